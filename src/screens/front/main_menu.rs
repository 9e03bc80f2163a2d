//! The title picture, and the main menu over it.

use strum::{Display, VariantArray};

use super::Slides;
use super::creation::Creation;
use super::descent::{Descent, Plan};
use super::roster::{Deletion, Forming};
use crate::content::Colour;
use crate::game::Outset;
use crate::gfx::{GLYPH_HEIGHT, Rect};
use crate::hardware::keyboard::Key;
use crate::screens::canvas::{HINT_LINE, MENU_LINE};
use crate::screens::manual::{self, Contents};
use crate::screens::options::Settings;
use crate::screens::slots::{Purpose, Slots};
use crate::screens::widgets::{Confirm, Menu};
use crate::screens::{Canvas, Desk, Flow, Input, Response, Screen, ScreenName, hints};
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
fn draw_news(desk: &Desk, canvas: &mut Canvas) {
    let news: Vec<_> = desk.log.window().collect();
    if !news.is_empty() {
        let panel = Rect { height: panel_height(news.len()), ..NEWS_TOP };
        canvas.panel(panel);
        for (row, (colour, line)) in news.into_iter().enumerate() {
            canvas.text(panel.inset(PADDING, PADDING).corner().cell(0, row), line, *colour);
        }
    }
}

fn title_music() -> Option<Cue> {
    Some(Cue::Song("title".into()))
}

impl Screen for Title {
    fn name(&self, _: &Desk) -> ScreenName {
        ScreenName::Title
    }

    fn input(&mut self, desk: &mut Desk, _: Input) -> Response {
        Ok(Flow::swap(MainMenu::new(desk)))
    }

    fn draw(&self, _: &Desk, canvas: &mut Canvas) {
        draw_title(canvas);
        canvas.description =
            "The Search for Freedom. A flat world tilts among the stars, dragged by a chain."
                .into();
        canvas.centred(MENU_LINE, "Press any key", Colour::Yellow);
        canvas.centred(
            HINT_LINE,
            "Freedom: an unofficial remake of Howard Feldman's The Search for Freedom",
            Colour::Grey,
        );
        canvas.click_anywhere(Input::Key(Key::Enter));
    }

    fn music(&self, _: &Desk) -> Option<Cue> {
        title_music()
    }
}

#[derive(Clone, Copy, PartialEq, Display, VariantArray)]
#[strum(serialize_all = "title_case")]
enum Action {
    Continue,
    QuickStart,
    #[strum(to_string = "Form Party and Begin")]
    FormParty,
    #[strum(to_string = "Load a Saved Game")]
    Load,
    NewCharacter,
    #[strum(to_string = "Delete a Character")]
    DeleteCharacter,
    TheDepths,
    Options,
    ViewDocumentation,
    About,
    #[strum(to_string = "Exit to DOS")]
    Exit,
}

pub(super) struct MainMenu {
    menu: Menu<Action>,
    rows: usize,
}

impl MainMenu {
    /// Offers Continue only if there is something to continue.
    pub fn new(desk: &mut Desk) -> Self {
        let mut actions = Action::VARIANTS.to_vec();
        if desk.store.latest(&desk.content).is_none() {
            actions.retain(|&action| action != Action::Continue);
        }
        Self { menu: Menu::column(&actions, Action::Exit), rows: actions.len() }
    }

    /// Leaves a finished game behind.
    pub fn restart(desk: &mut Desk) -> Flow {
        desk.log.clear_window();
        Flow::Restart(Box::new(Self::new(desk)))
    }
}

impl Screen for MainMenu {
    fn name(&self, _: &Desk) -> ScreenName {
        ScreenName::MainMenu
    }

    fn input(&mut self, desk: &mut Desk, input: Input) -> Response {
        let Some(action) = self.menu.handle(input) else { return Ok(Flow::Stay) };
        desk.log.clear_window();
        let world = desk.content.world.clone();
        Ok(match action {
            Action::Continue => {
                let latest = desk
                    .store
                    .latest(&desk.content)
                    .map(|slot| desk.store.load(slot, &desk.content))
                    .transpose()?
                    .flatten();
                desk.restore(latest.ok_or("The saved game is no longer there.")?);
                Flow::Stay
            }
            Action::QuickStart => {
                let party = world.campaign.quick_start.clone();
                Flow::open(Slides::opening(world, party, Outset::seeded(desk.seed)))
            }
            Action::FormParty => Flow::open(Forming::new(desk)?),
            Action::Load => Flow::open(Slots::new(desk, Purpose::Load)?),
            Action::NewCharacter => Flow::open(Creation::new(desk)?),
            Action::DeleteCharacter => Flow::open(Deletion::default()),
            Action::TheDepths => Flow::open(Descent::new(Plan::new(desk)?)),
            Action::Options => Flow::open(Settings::default()),
            Action::ViewDocumentation => Flow::open(Contents::default()),
            Action::About => manual::about(desk),
            Action::Exit => Flow::open(Confirm::exit_to_dos(desk)),
        })
    }

    fn draw(&self, desk: &Desk, canvas: &mut Canvas) {
        draw_title(canvas);
        let height = panel_height(self.rows);
        let panel = Rect { y: MENU_FOOT.y - height, height, ..MENU_FOOT };
        canvas.panel(panel);
        self.menu.draw_columns(canvas, panel.inset(PADDING, PADDING), self.rows);
        draw_news(desk, canvas);
        canvas.hints(&hints::column("exit"));
    }

    fn music(&self, _: &Desk) -> Option<Cue> {
        title_music()
    }
}
