//! The title picture, and the main menu over it.

use strum::{Display, VariantArray};

use super::Slides;
use super::creation::Creation;
use super::descent::{Descent, Plan};
use super::roster::{Deletion, Forming};
use crate::content::Colour;
use crate::game::Outset;
use crate::gfx::Rect;
use crate::hardware::keyboard::Key;
use crate::screens::manual::{self, Contents};
use crate::screens::options::Settings;
use crate::screens::slots::{Purpose, Slots};
use crate::screens::widgets::{Confirm, Menu};
use crate::screens::{Canvas, Desk, Flow, Input, Response, Screen, ScreenName};
use crate::sound::Cue;

pub(in crate::screens) struct Title;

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
        canvas.named_picture("title", Rect::SCREEN);
        canvas.description =
            "The Search for Freedom. A flat world tilts among the stars, dragged by a chain."
                .into();
        canvas.fill(Rect::new(0, 444, 640, 36), Colour::Black);
        canvas.centred(Rect::new(0, 446, 640, 16), "Press any key", Colour::Yellow);
        canvas.centred(
            Rect::new(0, 464, 640, 16),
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
        canvas.named_picture("title", Rect::SCREEN);
        canvas.fill(Rect::new(0, 444, 640, 36), Colour::Black);
        let height = 16 * self.rows as i32 + 16;
        let panel = Rect::new(216, 428 - height, 208, height);
        canvas.panel(panel);
        self.menu.draw_columns(canvas, panel.inset(8, 8), self.rows);
        let news: Vec<_> = desk.log.window().collect();
        if !news.is_empty() {
            let note = Rect::new(8, 136, 624, 16 * news.len() as i32 + 16);
            canvas.panel(note);
            for (row, (colour, line)) in news.into_iter().enumerate() {
                canvas.text(note.corner().moved(8, 8).cell(0, row), line, *colour);
            }
        }
        canvas.hints(&[
            ("↑↓", "option"),
            ("Enter", "choose"),
            ("A-Z", "first letter"),
            ("Esc", "exit"),
        ]);
    }

    fn music(&self, _: &Desk) -> Option<Cue> {
        title_music()
    }
}
