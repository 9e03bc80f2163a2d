//! Reads the story statements that take one line.

use strum::{Display, VariantArray};

use super::scope::Scope;
use crate::content::values::reference;
use crate::game::{
    Action, Border, Chest, GOLD_LIMIT, Instruction, MINUTES_PER_DAY, Map, Place, Portrait,
};
use crate::rules::Id;
use crate::text::{Line, Parsed};

/// Four lines of the message window, which leaves one for what follows.
const SPEECH_LENGTH: usize = 290;

#[derive(Clone, Copy, Display, VariantArray)]
enum Verb {
    Say,
    Note,
    Meet,
    Show,
    Hide,
    Sound,
    Who,
    Set,
    Clear,
    Clue,
    Give,
    Take,
    Gold,
    Pay,
    Xp,
    Raise,
    Teach,
    Apply,
    Fight,
    Provoke,
    Prize,
    Join,
    Part,
    Chest,
    Shop,
    Go,
    Move,
    Back,
    Face,
    Make,
    Build,
    Reset,
    Wait,
    Stop,
    Win,
}

/// The map on which statements are being read.
#[derive(Clone, Copy)]
pub(super) struct Stage<'a> {
    pub scope: &'a Scope<'a>,
    pub map: Id<Map>,
    /// The keys of its shops so far.
    pub shops: &'a [String],
}

impl Stage<'_> {
    pub fn statement(self, line: &mut Line) -> Parsed<Instruction> {
        let Self { scope, map, shops } = self;
        let grid = &scope.outlines[&map].grid;
        let action = match line.keyword()? {
            Verb::Say => return line.text(SPEECH_LENGTH).map(Instruction::Say),
            Verb::Who => return Ok(Instruction::Volunteer),
            Verb::Fight if line.eat("in") => {
                return reference(scope.arena_names, "an arena", line).map(Instruction::FightIn);
            }
            Verb::Fight => return scope.band(line).map(Instruction::Fight),
            Verb::Chest => return self.hoard(line).map(Instruction::Chest),
            Verb::Shop => {
                let find = |key: &str| shops.iter().position(|shop| shop.eq_ignore_ascii_case(key));
                return line.convert("the key of a shop above", find).map(Instruction::Shop);
            }
            Verb::Provoke => return scope.band(line).map(Instruction::Provoke),
            Verb::Prize => Action::Prize(scope.any_calling(line)),
            Verb::Join => Action::Join(scope.monster(line)?),
            Verb::Part => Action::Part(scope.monster(line)?),
            Verb::Stop => return Ok(Instruction::Stop),
            Verb::Win => return Ok(Instruction::Win),
            Verb::Note => Action::Note(line.text(SPEECH_LENGTH)?),
            Verb::Meet => {
                let person = line.convert("the key of a person", |key| {
                    scope.cast.people.get(&key.to_lowercase())
                })?;
                Action::Show(Some(Portrait { art: person.art, caption: Some(person.name.clone()) }))
            }
            Verb::Show => Action::Show(Some(Portrait {
                art: scope.art(line)?,
                caption: (!line.is_done()).then(|| line.text(30)).transpose()?,
            })),
            Verb::Hide => Action::Show(None),
            Verb::Sound => Action::Sound(line.keyword()?),
            Verb::Set => Action::Set(scope.flag(line)?),
            Verb::Clear => Action::Clear(scope.flag(line)?),
            Verb::Clue => Action::Clue(scope.clue(line)?),
            Verb::Give => Action::Give(scope.item(line)?),
            Verb::Take => Action::Take(scope.item_kind(line)?),
            Verb::Gold => Action::Gold(line.number(1..=GOLD_LIMIT)?),
            Verb::Pay => Action::Pay(line.number(1..=GOLD_LIMIT)?),
            Verb::Xp => Action::Experience(line.number(1..=99_999)?),
            Verb::Raise => Action::Raise(line.keyword()?),
            Verb::Teach => Action::Teach(line.keyword()?, line.number(1..=99)?),
            Verb::Apply => Action::Apply(scope.powers.read(line)?),
            Verb::Go => Action::Go(scope.arrival(line)?),
            Verb::Move => Action::Go(Place { map, at: grid.place(line)?, facing: line.keyword()? }),
            Verb::Back => Action::Back,
            Verb::Face => {
                Action::Face((!line.eat("anywhere")).then(|| line.keyword()).transpose()?)
            }
            Verb::Make => {
                Action::Alter(Border::of(grid.place(line)?, line.keyword()?), line.keyword()?)
            }
            Verb::Build => Action::Build(
                grid.places(line)?,
                (!line.eat("nothing")).then(|| scope.fixture(line)).transpose()?,
            ),
            Verb::Reset => Action::Reset,
            Verb::Wait => Action::Wait(line.number(1..=30 * MINUTES_PER_DAY)?),
        };
        Ok(Instruction::Do(action))
    }

    /// Reads `GOLD [trap TRAP] ITEM...`.
    fn hoard(self, line: &mut Line) -> Parsed<Chest> {
        let gold = line.number(0..=GOLD_LIMIT)?;
        let trap = line.eat("trap").then(|| self.scope.powers.read(line)).transpose()?;
        Ok(Chest { gold, trap, items: line.each(|line| self.scope.item(line))? })
    }
}
