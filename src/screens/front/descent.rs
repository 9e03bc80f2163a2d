//! The menu of The Depths, on which a descent is planned.

use std::sync::Arc;

use strum::{Display, VariantArray};

use super::Slides;
use super::hall::Hall;
use super::muster::Muster;
use crate::content::Colour;
use crate::game::{Death, Member, NewGame, PARTY_SIZE, World};
use crate::gfx::Rect;
use crate::hardware::keyboard::Key;
use crate::rules::{Creature, Ruleset};
use crate::screens::canvas::{SIDE, VIEW};
use crate::screens::widgets::{Menu, Typing};
use crate::screens::{Canvas, Flow, Input, Response, Screen, ScreenName, Session, hints};
use crate::text::listed;

/// Few enough to be read out to a friend.
const SEED_DIGITS: u32 = 9;
const BLURB: Rect = Rect::new(360, 48, 264, 128);
const MENU: Rect = Rect::new(376, 200, 232, 132);

/// What has been chosen so far. Each screen hands it on to the next.
#[derive(Clone)]
pub(super) struct Plan {
    pub world: Arc<World>,
    pub new_game: NewGame,
    pub party: [Option<Creature>; PARTY_SIZE],
}

impl Plan {
    pub fn new(session: &Session) -> Response<Self> {
        Ok(Self {
            world: session.content.world_of(Ruleset::Depths)?.clone(),
            new_game: NewGame::seeded(session.seed % 10_u64.pow(SEED_DIGITS)),
            party: Default::default(),
        })
    }

    pub fn begin_with(&self, party: [Creature; PARTY_SIZE]) -> Flow {
        Flow::open(Slides::opening(self.world.clone(), party, self.new_game))
    }

    /// Those in every place of the party but this one.
    pub fn besides(&self, place: usize) -> impl Iterator<Item = &Creature> {
        let others = self.party.iter().enumerate().filter(move |&(other, _)| other != place);
        others.filter_map(|(_, member)| member.as_ref())
    }
}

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

pub(super) struct Descent {
    plan: Plan,
    menu: Menu<Action>,
    /// A seed that is being typed.
    seed: Option<Typing>,
}

impl Descent {
    pub fn new(plan: Plan) -> Self {
        Self { plan, menu: Menu::column(Action::VARIANTS, Action::Back), seed: None }
    }

    fn choose(&mut self, session: &mut Session, action: Action) -> Flow {
        let (plan, death) = (&mut self.plan, Death::VARIANTS);
        match action {
            Action::QuickStart => return plan.begin_with(plan.world.campaign.quick_start.clone()),
            Action::MakeParty => return Flow::swap(Muster::new(plan.clone(), Member::default())),
            Action::Seed => self.seed = Some(Typing::default()),
            Action::Death => {
                plan.new_game.death = death[(plan.new_game.death as usize + 1) % death.len()]
            }
            Action::HallOfFame => return Flow::open(Hall::visit(session)),
            Action::Back => return Flow::Close,
        }
        Flow::Stay
    }

    fn explanation(&self) -> String {
        match (self.menu.highlighted(), self.plan.new_game.death) {
            (Action::QuickStart, _) => {
                let world = &self.plan.world;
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

impl Screen for Descent {
    fn name(&self, _: &Session) -> ScreenName {
        if self.seed.is_some() { ScreenName::Entry } else { ScreenName::Depths }
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        session.log.clear_window();
        let Some(typing) = &mut self.seed else {
            return Ok(self.menu.handle(input).map_or(Flow::Stay, |it| self.choose(session, it)));
        };
        match input {
            Input::Key(Key::Esc) => self.seed = None,
            Input::Key(Key::Enter) => {
                self.plan.new_game.seed = typing.text.parse().unwrap_or(self.plan.new_game.seed);
                self.seed = None;
            }
            Input::Key(Key::Char(other)) if !other.is_ascii_digit() => {
                return Err("A seed is written in digits.".into());
            }
            _ => typing.handle(input, SEED_DIGITS as usize)?,
        }
        Ok(Flow::Stay)
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        let NewGame { seed, death } = self.plan.new_game;
        canvas.named_picture("depths-shaft", VIEW);
        canvas.description = "Under a small town, floor lies below floor, down to a fire.".into();
        canvas.stage(session);
        canvas.heading(SIDE, "The Depths");
        let blurb = format!(
            "Under the town of Downgate lie {} floors that no one has mapped. Lead six \
             adventurers to the bottom, and bring the Amulet back to their gods. Take all the \
             time you like, for as long as the food lasts.",
            self.plan.world.bottom()
        );
        canvas.paragraph(BLURB, &blurb, Colour::White);
        canvas.rule(Rect { y: MENU.y - 12, ..SIDE });
        self.menu.draw_columns(canvas, MENU, Action::VARIANTS.len());
        self.draw_setting(canvas, Action::Seed, seed.to_string());
        self.draw_setting(canvas, Action::Death, death.to_string());
        canvas.advice(session, &self.explanation());
        match &self.seed {
            Some(typing) => {
                canvas.hotspots.clear();
                typing.draw(canvas, &format!("Seed (Enter for {seed}):"));
            }
            None => canvas.hints(&hints::column("back")),
        }
    }
}
