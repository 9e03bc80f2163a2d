//! Reads the story statements that take one line.

use strum::{Display, VariantArray};

use super::scope::Scope;
use crate::game::story::{Deed, Instruction, Portrait};
use crate::game::{Border, Chest, GOLD_LIMIT, MINUTES_PER_DAY, Map, Place};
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
    Chest,
    Shop,
    Go,
    Move,
    Back,
    Face,
    Make,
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
        let deed = match line.keyword()? {
            Verb::Say => return line.text(SPEECH_LENGTH).map(Instruction::Say),
            Verb::Who => return Ok(Instruction::Volunteer),
            Verb::Fight => return scope.band(line).map(Instruction::Fight),
            Verb::Chest => return self.hoard(line).map(Instruction::Chest),
            Verb::Shop => {
                let find = |key: &str| shops.iter().position(|shop| shop.eq_ignore_ascii_case(key));
                return line.convert("the key of a shop above", find).map(Instruction::Shop);
            }
            Verb::Provoke => return scope.band(line).map(Instruction::Provoke),
            Verb::Prize => Deed::Prize,
            Verb::Stop => return Ok(Instruction::Stop),
            Verb::Win => return Ok(Instruction::Win),
            Verb::Note => Deed::Note(line.text(SPEECH_LENGTH)?),
            Verb::Meet => {
                let person = line.convert("the key of a person", |key| {
                    scope.cast.people.get(&key.to_lowercase())
                })?;
                Deed::Show(Some(Portrait { art: person.art, caption: Some(person.name.clone()) }))
            }
            Verb::Show => Deed::Show(Some(Portrait {
                art: scope.art(line)?,
                caption: (!line.is_done()).then(|| line.text(30)).transpose()?,
            })),
            Verb::Hide => Deed::Show(None),
            Verb::Sound => Deed::Sound(line.keyword()?),
            Verb::Set => Deed::Set(scope.flag(line)?),
            Verb::Clear => Deed::Clear(scope.flag(line)?),
            Verb::Clue => Deed::Clue(scope.clue(line)?),
            Verb::Give => Deed::Give(scope.item(line)?),
            Verb::Take => Deed::Take(scope.item_kind(line)?),
            Verb::Gold => Deed::Gold(line.number(1..=GOLD_LIMIT)?),
            Verb::Pay => Deed::Pay(line.number(1..=GOLD_LIMIT)?),
            Verb::Xp => Deed::Experience(line.number(1..=99_999)?),
            Verb::Raise => Deed::Raise(line.keyword()?),
            Verb::Teach => Deed::Teach(line.keyword()?, line.number(1..=99)?),
            Verb::Apply => Deed::Apply(scope.powers.read(line)?),
            Verb::Go => Deed::Go(scope.arrival(line)?),
            Verb::Move => Deed::Go(Place { map, at: grid.place(line)?, facing: line.keyword()? }),
            Verb::Back => Deed::Back,
            Verb::Face => Deed::Face((!line.eat("anywhere")).then(|| line.keyword()).transpose()?),
            Verb::Make => {
                Deed::Alter(Border::of(grid.place(line)?, line.keyword()?), line.keyword()?)
            }
            Verb::Wait => Deed::Wait(line.number(1..=30 * MINUTES_PER_DAY)?),
        };
        Ok(Instruction::Do(deed))
    }

    /// Reads `GOLD [trap TRAP] ITEM...`.
    fn hoard(self, line: &mut Line) -> Parsed<Chest> {
        let gold = line.number(0..=GOLD_LIMIT)?;
        let trap = line.eat("trap").then(|| self.scope.powers.read(line)).transpose()?;
        Ok(Chest { gold, trap, items: line.each(|line| self.scope.item(line))? })
    }
}
