//! The title picture, and the main menu over it.

use strum::{Display, VariantArray};

use super::creation::Creation;
use super::depths::Depths;
use super::import::FilePicker;
use super::roster::{Deletion, Forming};
use super::slides::Slides;
use super::trials::Trials;
use crate::content::Colour;
use crate::game::NewGame;
use crate::gfx::{GLYPH_HEIGHT, Rect};
use crate::hardware::keyboard::Key;
use crate::save::{SavedGame, laurels};
use crate::screens::canvas::{HINT_LINE, MENU_LINE};
use crate::screens::manual::{self, Contents};
use crate::screens::options::OptionsScreen;
use crate::screens::slots::Loading;
use crate::screens::widgets::{Confirm, Menu};
use crate::screens::{Canvas, Flow, Input, Picking, Response, Screen, ScreenName, Session, hints};
use crate::sound::Cue;

/// The foot of the title picture, which is blanked for the prompt and the hints.
const FOOT: Rect = Rect::new(0, 444, 640, 36);
/// Where the menu's panel ends. It grows upward with the options.
const MENU_FOOT: Rect = Rect::new(216, 428, 208, 0);
/// Where the panel for any message begins.
const NEWS_TOP: Rect = Rect::new(8, 136, 624, 0);
const PADDING: i32 = 8;

pub(in crate::screens) struct Title;

fn draw_title(canvas: &mut Canvas) {
    canvas.named_picture("title", Rect::SCREEN);
    canvas.fill(FOOT, Colour::Black);
}

fn panel_height(rows: usize) -> i32 {
    GLYPH_HEIGHT * rows as i32 + 2 * PADDING
}

/// The main menu has no message window, so one is put up when there is something to say.
fn draw_news(session: &Session, canvas: &mut Canvas) {
    let news: Vec<_> = session.log.window().collect();
    canvas.has_messages = true;
    if !news.is_empty() {
        let panel = Rect { height: panel_height(news.len()), ..NEWS_TOP };
        canvas.panel(panel);
        canvas.unspoken.push(panel);
        for (row, (colour, line)) in news.into_iter().enumerate() {
            canvas.text(panel.inset(PADDING, PADDING).corner().cell(0, row), &line, colour);
        }
    }
}

fn title_music() -> Option<Cue> {
    Some(Cue::Song("title".into()))
}

impl Screen for Title {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::Title
    }

    fn input(&mut self, session: &mut Session, _: Input) -> Response {
        Ok(Flow::swap(MainMenu::new(session)))
    }

    fn draw(&self, _: &Session, canvas: &mut Canvas) {
        draw_title(canvas);
        canvas.description.push(
            "The Search for Freedom. A flat world tilts among the stars, dragged by a chain."
                .into(),
        );
        canvas.centred(MENU_LINE, "Press any key", Colour::Yellow);
        canvas.centred(
            HINT_LINE,
            "Freedom: an unofficial remake of Howard Feldman's The Search for Freedom",
            Colour::Grey,
        );
        canvas.click_anywhere(Input::Key(Key::Enter));
    }

    fn music(&self, _: &Session) -> Option<Cue> {
        title_music()
    }
}

#[derive(Clone, Copy, PartialEq, Display, VariantArray)]
#[strum(serialize_all = "title_case")]
enum Action {
    Continue,
    #[strum(to_string = "Rewind to Safety")]
    Rewind,
    QuickStart,
    #[strum(to_string = "Form Party and Begin")]
    FormParty,
    #[strum(to_string = "Load a Saved Game")]
    Load,
    NewCharacter,
    #[strum(to_string = "Delete a Character")]
    DeleteCharacter,
    TheDepths,
    BattlesWon,
    Options,
    ViewDocumentation,
    About,
    #[strum(to_string = "Exit to DOS")]
    Exit,
}

pub(in crate::screens) struct MainMenu {
    menu: Menu<Action>,
    rows: usize,
    /// That of the game to continue.
    goal: Option<String>,
    /// The session's count of saves when the menu was made.
    save_count: u64,
}

impl MainMenu {
    /// Offers Continue only if there is something to continue.
    pub fn new(session: &mut Session) -> Self {
        let mut actions = Action::VARIANTS.to_vec();
        let latest = session.store.latest(&session.content);
        actions.retain(|action| match action {
            Action::Continue => latest.is_some(),
            Action::Rewind => latest.as_ref().is_some_and(SavedGame::can_rewind),
            Action::BattlesWon => laurels::any(&mut session.store),
            _ => true,
        });
        let menu = Menu::column(&actions, Action::Exit);
        let goal =
            latest.and_then(|it| Some(session.content.resume(it.state).goal()?.text.clone()));
        Self { menu, rows: actions.len(), goal, save_count: session.save_count }
    }
}

impl Screen for MainMenu {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::MainMenu
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        // It has no row, so that the arrow keys reach each of those by the same count.
        if input.is_letter('i') {
            session.log.clear_window();
            return Ok(match &mut session.picking {
                Picking::ByHost { is_wanted } => {
                    *is_wanted = true;
                    Flow::Stay
                }
                Picking::InGame => Flow::open(FilePicker::new(session)?),
            });
        }
        let Some(action) = self.menu.handle(input) else { return Ok(Flow::Stay) };
        session.log.clear_window();
        let world = session.content.world.clone();
        Ok(match action {
            Action::Continue | Action::Rewind => {
                let latest = session.store.latest(&session.content);
                let latest = latest.ok_or("The saved game is no longer there.")?;
                session.load(if action == Action::Rewind { latest.rewound() } else { latest })?;
                Flow::Stay
            }
            Action::QuickStart => {
                let party = world.campaign.quick_start.clone();
                Flow::open(Slides::opening(world, party, NewGame::seeded(session.seed)))
            }
            Action::FormParty => Flow::open(Forming::new(session)?),
            Action::Load => Flow::open(Loading::new(session)?),
            Action::NewCharacter => Flow::open(Creation::new(session)?),
            Action::DeleteCharacter => Flow::open(Deletion::default()),
            Action::TheDepths => Flow::open(Depths::new(session)?),
            Action::BattlesWon => Flow::open(Trials::new(session)?),
            Action::Options => Flow::open(OptionsScreen::default()),
            Action::ViewDocumentation => Flow::open(Contents::default()),
            Action::About => manual::about(session),
            Action::Exit => Flow::open(Confirm::exit_to_dos(session)),
        })
    }

    /// The game to continue may have been erased.
    fn refresh(&mut self, session: &mut Session) {
        if self.save_count != session.save_count {
            *self = Self::new(session);
        }
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        draw_title(canvas);
        let height = panel_height(self.rows);
        let panel = Rect { y: MENU_FOOT.y - height, height, ..MENU_FOOT };
        canvas.panel(panel);
        self.menu.draw_columns(canvas, panel.inset(PADDING, PADDING), self.rows);
        draw_news(session, canvas);
        if let Some(goal) =
            self.goal.as_ref().filter(|_| self.menu.highlighted() == Action::Continue)
        {
            canvas.centred(MENU_LINE, format!("Goal: {goal}"), Colour::Cyan);
        } else {
            canvas.centred(MENU_LINE, "I: Import characters from another game", Colour::Grey);
            canvas.hotspot(MENU_LINE, Input::Key(Key::Char('i')));
        }
        canvas.hints(&hints::column("exit"));
    }

    fn music(&self, _: &Session) -> Option<Cue> {
        title_music()
    }
}
