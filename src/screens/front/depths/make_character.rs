//! Making a character for The Depths: calling, sex, race, side, attributes and name.

use std::sync::Arc;

use enum_map::EnumMap;
use strum::VariantArray;

use super::callings;
use super::descent::Descent;
use super::stage::{Next, Stage};
use crate::content::Colour;
use crate::game::{Member, World};
use crate::gfx::{Point, Rect};
use crate::hardware::keyboard::Key;
use crate::rules::{
    Alignment, Attributes, Calling, Creature, NAME_LIMIT, NewCharacter, Race, Recruit, Rules, Sex,
    calling, kit,
};
use crate::screens::canvas::{VIEW, WHOLE};
use crate::screens::front::recruiting::{
    RollChoice, SCORE_COLUMNS, SCORE_PITCH, UNDER_CAPTION, draw_attributes, draw_captioned,
    fresh_name,
};
use crate::screens::widgets::{List, Menu, Typing, draw_likeness};
use crate::screens::{Canvas, Input, Likeness, Response, ScreenName, Session, hints};

const CALLINGS: Rect = Rect::new(16, 44, 168, 208);
const ICON: Rect = Rect::new(16, 268, 160, 160);
const FACTS: Rect = Rect::new(192, 44, 432, 384);
const LABEL_WIDTH: i32 = 96;
/// Hit points and mana, under the attributes.
const POOLS: Point = Point::new(72, 276);

#[derive(Clone, Copy, PartialEq, PartialOrd, VariantArray)]
enum Step {
    Calling,
    Sex,
    Race,
    Side,
    Roll,
    Name,
    Summary,
}

/// Each step keeps its widget, so that going back finds things as they were left.
pub(super) struct MakeCharacter {
    world: Arc<World>,
    place: Member,
    step: Step,
    callings: List,
    sexes: Menu<Sex>,
    races: Menu<Race>,
    sides: Menu<Alignment>,
    roll_menu: Menu<RollChoice>,
    attributes: Attributes,
    name: Typing,
    /// Who it is made of, if anyone, and the world that they come from.
    guest: Option<(Creature, Arc<World>)>,
}

impl MakeCharacter {
    pub fn new(world: Arc<World>, place: Member) -> Response<Self> {
        if world.rules.callings.iter().len() == 0 {
            return Err("This world has no callings to choose from.".into());
        }
        Ok(Self {
            world,
            place,
            step: Step::Calling,
            callings: List::default(),
            sexes: Menu::bar(Sex::VARIANTS, Sex::Male),
            races: Menu::bar(Race::VARIANTS, Race::Human),
            sides: Menu::bar(Alignment::VARIANTS, Alignment::Neutral),
            roll_menu: RollChoice::menu(),
            attributes: Attributes::default(),
            name: Typing::default(),
            guest: None,
        })
    }

    /// Starts on a calling that fights as the guest's class does.
    pub fn of_guest(mut self, guest: Creature, home: Arc<World>) -> Self {
        let suits = |(_, it): (_, &Calling)| Some(it.class) == guest.class() && it.race.is_none();
        let first = self.rules().callings.iter().position(suits);
        self.callings = List::starting_at(first.unwrap_or(0));
        self.races.point_at(guest.race().unwrap_or(Race::Human));
        (self.attributes, self.name.text) = (guest.attributes, guest.name.clone());
        Self { guest: Some((guest, home)), ..self }
    }

    fn enlist(&self) -> Creature {
        let mut creature = self.novice().enlist(self.rules());
        if let Some((guest, home)) = &self.guest {
            kit::take_over(&mut creature, self.rules(), guest, &home.rules);
        }
        creature
    }

    fn rules(&self) -> &Rules {
        &self.world.rules
    }

    /// Whoever the highlights describe.
    fn novice(&self) -> NewCharacter {
        let callings: Vec<_> = self.rules().callings.iter().collect();
        let (id, calling) = callings[self.callings.at(callings.len())];
        let race = calling.race.unwrap_or(self.races.highlighted());
        NewCharacter {
            name: self.name.text.trim().into(),
            calling: id,
            sex: self.sexes.highlighted(),
            side: calling.side.unwrap_or(self.sides.highlighted()),
            recruit: Recruit { race, attributes: self.attributes },
        }
    }

    fn calling(&self) -> &Calling {
        &self.rules().callings[self.novice().calling]
    }

    /// Those that the calling leaves to the player.
    fn steps(&self) -> impl DoubleEndedIterator<Item = Step> {
        Step::VARIANTS.iter().copied().filter(|step| match step {
            Step::Race | Step::Roll | Step::Name if self.guest.is_some() => false,
            Step::Race => self.calling().race.is_none(),
            Step::Side => self.calling().side.is_none(),
            _ => true,
        })
    }

    fn go_on(&mut self, descent: &mut Descent, session: &mut Session) -> Next {
        let Some(next) = self.steps().find(|&step| step > self.step) else {
            descent.party[self.place.index()] = Some(self.enlist());
            return Next::PartyAfter(self.place);
        };
        self.step = next;
        if next == Step::Roll {
            self.roll_menu = RollChoice::menu();
            self.roll(session);
        }
        Next::Stay
    }

    fn go_back(&mut self) -> Next {
        let Some(last) = self.steps().rfind(|&step| step < self.step) else {
            return Next::Party(self.place);
        };
        self.step = last;
        Next::Stay
    }

    fn roll(&mut self, session: &mut Session) {
        let race = self.races.highlighted();
        self.attributes = self.calling().roll(self.rules(), &mut session.rng, race).attributes;
    }

    fn draw_callings(&self, canvas: &mut Canvas) {
        let (rules, calling) = (self.rules(), self.calling());
        canvas.frame(WHOLE);
        canvas.heading(WHOLE, "Choose a Calling");
        let rows = rules.callings.iter().map(|(_, it)| (Colour::Grey, it.name.clone()));
        self.callings.draw(canvas, CALLINGS, rows);
        let art = rules.icons[calling.icons[self.sexes.highlighted()]].art;
        draw_likeness(canvas, art, ICON);
        let mut left = canvas.paragraph(FACTS, &calling.description, Colour::White);
        for (label, fact) in callings::facts(rules, calling) {
            let area = Rect { y: left.y + 8, height: (left.height - 8).max(0), ..FACTS };
            let beside = Rect { x: area.x + LABEL_WIDTH, width: area.width - LABEL_WIDTH, ..area };
            canvas.paragraph(area, label, Colour::Cyan);
            left = canvas.paragraph(beside, &fact, Colour::Grey);
        }
        canvas.hints(&[("↑↓", "calling"), ("Enter", "choose"), ("Esc", "back")]);
    }

    /// The character so far: attributes in the view, and a likeness beside them.
    fn draw_novice(&self, session: &Session, canvas: &mut Canvas, title: &str) {
        let (rules, calling, novice) = (self.rules(), self.calling(), self.novice());
        let (creature, race) = (self.enlist(), novice.recruit.race);
        let scores = (self.step >= Step::Roll).then_some(self.attributes);
        let modifiers = EnumMap::from_fn(|it| rules.tables.races[race][it] + calling.leanings[it]);
        canvas.stage(session);
        canvas.heading(VIEW, title);
        let rank = calling::title(&creature, rules).unwrap_or(&calling.name);
        draw_attributes(canvas, &self.name, rank, scores, modifiers);
        if scores.is_some() {
            let pools = [("Hit Points", creature.health), ("Mana", creature.magic)];
            for (row, (label, pool)) in (0..).zip(pools) {
                let at = POOLS.moved(0, SCORE_PITCH * row);
                canvas.entry(at, SCORE_COLUMNS, label, pool.most, Colour::White);
            }
        }
        draw_captioned(canvas, Likeness::of(rules, &creature), callings::kind(rules, &creature));
        let born = creature.intrinsics(rules);
        if !born.is_empty() {
            canvas.paragraph(UNDER_CAPTION, &format!("Born with {born}."), Colour::Grey);
        }
        canvas.advice(session, &self.advice());
        canvas.hints(&hints::bar("back"));
    }

    fn advice(&self) -> String {
        let calling = self.calling();
        match (self.step, calling.discipline) {
            (Step::Calling | Step::Sex, _) => {
                "It changes the icon and some titles, and no figure.".into()
            }
            (Step::Race, _) => {
                "The figures in brackets are added to the dice. They are the race's \
                                and the calling's together."
                    .into()
            }
            (Step::Side, _) => {
                "A side is a god: the one who hears your prayers, and on whose altar \
                                you must offer the Amulet."
                    .into()
            }
            (Step::Roll, Some(discipline)) => {
                format!(
                    "Roll as often as you like. This calling's magic rests on {}.",
                    discipline.attribute()
                )
            }
            (Step::Roll, None) => "Roll as often as you like.".into(),
            (Step::Name | Step::Summary, _) => {
                format!("Kit: {}", callings::kit(self.rules(), calling))
            }
        }
    }
}

impl Stage for MakeCharacter {
    fn name(&self) -> ScreenName {
        match self.step {
            Step::Calling => ScreenName::Calling,
            Step::Name => ScreenName::Entry,
            _ => ScreenName::Novice,
        }
    }

    fn input(
        &mut self,
        descent: &mut Descent,
        session: &mut Session,
        input: Input,
    ) -> Response<Next> {
        let is_enter = input == Input::Key(Key::Enter);
        let is_done = match self.step {
            _ if input == Input::Key(Key::Esc) => return Ok(self.go_back()),
            Step::Calling => {
                let count = self.rules().callings.iter().len();
                self.callings.handle(input, count).is_some()
            }
            Step::Sex => self.sexes.handle(input).is_some(),
            Step::Race => self.races.handle(input).is_some(),
            Step::Side => self.sides.handle(input).is_some(),
            Step::Roll => match self.roll_menu.handle(input) {
                Some(RollChoice::Back) => return Ok(self.go_back()),
                Some(RollChoice::Reroll) => {
                    self.roll(session);
                    false
                }
                choice => choice.is_some(),
            },
            Step::Name if is_enter => {
                fresh_name(&self.name, "party", descent.besides(self.place.index()))?;
                true
            }
            Step::Name => {
                self.name.handle(input, NAME_LIMIT)?;
                false
            }
            Step::Summary => is_enter,
        };
        Ok(if is_done { self.go_on(descent, session) } else { Next::Stay })
    }

    fn draw(&self, _: &Descent, session: &Session, canvas: &mut Canvas) {
        match self.step {
            Step::Calling => self.draw_callings(canvas),
            Step::Sex => {
                self.draw_novice(session, canvas, "Choose a Sex");
                self.sexes.draw_bar(canvas);
            }
            Step::Race => {
                self.draw_novice(session, canvas, "Choose a Race");
                self.races.draw_bar(canvas);
            }
            Step::Side => {
                self.draw_novice(session, canvas, "Choose a Side");
                self.sides.draw_bar(canvas);
            }
            Step::Roll => {
                self.draw_novice(session, canvas, "Roll Attributes");
                self.roll_menu.draw_bar(canvas);
            }
            Step::Name => {
                self.draw_novice(session, canvas, "Name Your Character");
                self.name.draw(canvas, "Name:");
            }
            Step::Summary => {
                self.draw_novice(session, canvas, "Ready to Go Down");
                canvas.prompt("Add this character to the party?");
                canvas.hints(&hints::ADD_CHARACTER);
            }
        }
    }
}
