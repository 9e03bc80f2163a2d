//! The menu of The Depths, on which a descent is planned.

use strum::{Display, VariantArray};

use super::descent::{Descent, SEED_DIGITS};
use super::stage::{Next, Stage};
use crate::content::Colour;
use crate::game::{Death, Member, NewGame};
use crate::gfx::Rect;
use crate::hardware::keyboard::Key;
use crate::screens::canvas::{SIDE, VIEW};
use crate::screens::front::hall::Hall;
use crate::screens::widgets::{Menu, Typing};
use crate::screens::{Canvas, Flow, Input, Response, ScreenName, Session, hints};
use crate::text::listed;

const BLURB: Rect = Rect::new(360, 48, 264, 128);
const MENU: Rect = Rect::new(376, 200, 232, 132);

#[derive(Clone, Copy, PartialEq, Display, VariantArray)]
enum Action {
    #[strum(to_string = "Quick Start")]
    QuickStart,
    #[strum(to_string = "Make a Party")]
    MakeParty,
    Seed,
    Death,
    #[strum(to_string = "Hall of Fame")]
    HallOfFame,
    Back,
}

pub(super) struct DepthsMenu {
    menu: Menu<Action>,
    /// A seed that is being typed.
    seed: Option<Typing>,
}

impl DepthsMenu {
    pub fn new() -> Self {
        Self { menu: Menu::column(Action::VARIANTS, Action::Back), seed: None }
    }

    fn choose(&mut self, descent: &mut Descent, session: &mut Session, action: Action) -> Next {
        match action {
            Action::QuickStart => {
                Next::Elsewhere(descent.begin_with(descent.world.campaign.quick_start.clone()))
            }
            Action::MakeParty => Next::Party(Member::default()),
            Action::Seed => {
                self.seed = Some(Typing::default());
                Next::Stay
            }
            Action::Death => {
                let death = &mut descent.new_game.death;
                *death = Death::VARIANTS[(*death as usize + 1) % Death::VARIANTS.len()];
                Next::Stay
            }
            Action::HallOfFame => Next::Elsewhere(Flow::open(Hall::new(session))),
            Action::Back => Next::Elsewhere(Flow::Close),
        }
    }

    fn explanation(&self, descent: &Descent) -> String {
        match (self.menu.highlighted(), descent.new_game.death) {
            (Action::QuickStart, _) => {
                let world = &descent.world;
                let heroes = world.campaign.quick_start.iter().map(|hero| {
                    let calling = hero.calling(&world.rules).map_or("hero", |it| &it.name);
                    format!("{} the {calling}", hero.name)
                });
                format!("Go down with the ready party: {}.", listed(heroes, "and"))
            }
            (Action::MakeParty, _) => {
                "Make six adventurers of your own, or make a few and take ready heroes for the \
                 rest."
                    .into()
            }
            (Action::Seed, _) => {
                "The same seed always makes the same floors. Type a friend's to try the dungeon \
                 that they did."
                    .into()
            }
            (Action::Death, Death::Forgiving) => {
                "Forgiving: if the whole party falls, you can load a saved game and try again."
                    .into()
            }
            (Action::Death, Death::Permanent) => {
                "Permanent: the game is saved for you, and there is no going back. If the whole \
                 party falls, its save goes with it. The score is doubled."
                    .into()
            }
            (Action::HallOfFame, _) => "The best scores of those who went before.".into(),
            (Action::Back, _) => "Back to the main menu.".into(),
        }
    }

    /// Writes a setting at the right of its option.
    fn draw_setting(&self, canvas: &mut Canvas, action: Action, value: String) {
        let row = Menu::<Action>::row_in(MENU, Action::VARIANTS.len(), action as usize);
        let colour = if self.menu.highlighted() == action { Colour::White } else { Colour::Cyan };
        canvas.text(row.cell(MENU.columns() - 1 - value.chars().count(), 0), value, colour);
    }
}

impl Stage for DepthsMenu {
    fn name(&self) -> ScreenName {
        if self.seed.is_some() { ScreenName::Entry } else { ScreenName::Depths }
    }

    fn input(
        &mut self,
        descent: &mut Descent,
        session: &mut Session,
        input: Input,
    ) -> Response<Next> {
        let Some(typing) = &mut self.seed else {
            return Ok(self
                .menu
                .handle(input)
                .map_or(Next::Stay, |it| self.choose(descent, session, it)));
        };
        match input {
            Input::Key(Key::Esc) => self.seed = None,
            Input::Key(Key::Enter) => {
                descent.new_game.seed = typing.text.parse().unwrap_or(descent.new_game.seed);
                self.seed = None;
            }
            Input::Key(Key::Char(other)) if !other.is_ascii_digit() => {
                return Err("A seed is written in digits.".into());
            }
            _ => typing.handle(input, SEED_DIGITS as usize)?,
        }
        Ok(Next::Stay)
    }

    fn draw(&self, descent: &Descent, session: &Session, canvas: &mut Canvas) {
        let NewGame { seed, death } = descent.new_game;
        canvas.named_picture("depths-shaft", VIEW);
        canvas
            .description
            .push("Under a small town, floor lies below floor, down to a fire.".into());
        canvas.stage(session);
        canvas.heading(SIDE, "The Depths");
        let blurb = format!(
            "Under the town of Downgate lie {} floors that no one has mapped. Lead six \
             adventurers to the bottom, and bring the Amulet back to their gods. Take all the \
             time you like, for as long as the food lasts.",
            descent.world.bottom()
        );
        canvas.paragraph(BLURB, &blurb, Colour::White);
        canvas.rule(Rect { y: MENU.y - 12, ..SIDE });
        self.menu.draw_columns(canvas, MENU, Action::VARIANTS.len());
        self.draw_setting(canvas, Action::Seed, seed.to_string());
        self.draw_setting(canvas, Action::Death, death.to_string());
        canvas.advice(session, &self.explanation(descent));
        match &self.seed {
            Some(typing) => {
                canvas.hotspots.clear();
                typing.draw(canvas, &format!("Seed (Enter for {seed}):"));
            }
            None => canvas.hints(&hints::column("back")),
        }
    }
}
