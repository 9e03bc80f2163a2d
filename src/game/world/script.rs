//! Story events: small programs, written in `roms/maps/`, that run when the party does something
//! on a square. `docs/modders/story.md` gives the language.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::arena::Arena;
use super::map::Map;
use super::perils::{BandTemplate, Chest};
use super::place::{Border, Edge, Place};
use super::plan::Fixture;
use super::{Clue, Flag};
use crate::game::log::Noise;
use crate::rules::magic::Power;
use crate::rules::{
    ArtId, Attribute, Calling, Class, Direction, Id, Intrinsics, Item, ItemKind, Monster, Race,
    Skill, Square,
};
use crate::text::Position;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Trigger {
    Enter,
    Search,
    /// Walking into something that does not give way.
    Push,
    Utter(String),
    Use(Id<ItemKind>),
}

impl Trigger {
    pub fn utterance(words: &str) -> Self {
        Self::Utter(plain_words(words))
    }
}

/// Speech as it is compared: without case, punctuation or extra spaces.
pub(crate) fn plain_words(words: &str) -> String {
    let letters: String =
        words.chars().filter(|c| c.is_alphanumeric() || c.is_whitespace()).collect();
    letters.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ")
}

#[derive(Debug)]
pub(crate) struct StoryEvent {
    /// Stable, because saves hold it.
    pub number: u8,
    /// Where it is written.
    pub source: Position,
    pub squares: BTreeSet<Square>,
    pub facing: Option<Direction>,
    pub trigger: Trigger,
    /// Once it has been played to its end, it never happens again.
    pub once: bool,
    pub condition: Requirement,
    pub program: Vec<Instruction>,
}

impl StoryEvent {
    /// All that it may do at once, on any of its ways.
    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        self.program
            .iter()
            .filter_map(|it| if let Instruction::Do(it) = it { Some(it) } else { None })
    }

    /// Its condition, and every other that it may test.
    pub fn requirements(&self) -> impl Iterator<Item = &Requirement> {
        let tested = self.program.iter().flat_map(|instruction| match instruction {
            Instruction::JumpUnless(requirement, _) => vec![requirement],
            Instruction::Choose(choices) => choices.iter().map(|it| &it.offered).collect(),
            _ => Vec::new(),
        });
        [&self.condition].into_iter().chain(tested)
    }

    /// Whether it does more than remark on the way past.
    pub fn interrupts(&self) -> bool {
        self.actions().any(|it| !matches!(it, Action::Note(_) | Action::Sound(_)))
            || self.actions().count() < self.program.len()
    }

    /// Everywhere that it may send the party.
    pub fn destinations(&self) -> impl Iterator<Item = Place> {
        self.actions().filter_map(|it| if let Action::Go(place) = it { Some(*place) } else { None })
    }
}

/// A drawing that stands before the party, or a picture that fills the view.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Portrait {
    pub art: ArtId,
    pub caption: Option<String>,
}

/// A place in a program.
pub(crate) type Address = usize;

#[derive(Clone, Debug)]
pub(crate) struct Choice {
    pub text: String,
    pub offered: Requirement,
    pub start: Address,
}

#[derive(Clone, Debug)]
pub(crate) struct Answer {
    /// Any of these will do.
    pub phrases: Vec<String>,
    pub start: Address,
}

#[derive(Clone, Debug)]
pub(crate) enum Instruction {
    Say(String),
    Choose(Vec<Choice>),
    /// The answer to a riddle can be worked out. Any other must stand in a clue.
    Ask {
        answers: Vec<Answer>,
        otherwise: Address,
        riddle: bool,
    },
    /// Has the player pick the member who acts from here on.
    Volunteer,
    JumpUnless(Requirement, Address),
    JumpIfLost(Roll, Address),
    Jump(Address),
    Fight(BandTemplate),
    FightIn(Id<Arena>),
    /// A fight that the party picks with the peaceful.
    Provoke(BandTemplate),
    Chest(Chest),
    /// By its place in the map's list.
    Shop(usize),
    Do(Action),
    /// Ends the event without finishing it.
    Stop,
    Win,
}

/// An instruction that does not wait for the player.
#[derive(Clone, Debug)]
pub(crate) enum Action {
    Note(String),
    Show(Option<Portrait>),
    Sound(Noise),
    Set(Id<Flag>),
    Clear(Id<Flag>),
    Clue(Id<Clue>),
    Give(Item),
    Take(Id<ItemKind>),
    Gold(u32),
    Pay(u32),
    Experience(u32),
    Raise(Attribute),
    Teach(Skill, u8),
    Apply(Arc<Power>),
    Go(Place),
    Back,
    /// To a direction, or at random.
    Face(Option<Direction>),
    Alter(Border, Edge),
    Wait(u32),
    /// Puts a fixture on some squares, or clears them.
    Build(BTreeSet<Square>, Option<Id<Fixture>>),
    /// Puts all the map's fixtures back as they began.
    Reset,
    /// The artifact that its quest holds for a calling, or else for the actor's.
    Prize(Option<Id<Calling>>),
    /// A monster becomes the party's ally, or ceases to be.
    Join(Id<Monster>),
    Part(Id<Monster>),
}

impl Action {
    /// The test whose answer it settles, and how.
    pub fn settles(&self) -> Option<(Test, bool)> {
        match *self {
            Self::Set(flag) => Some((Test::Flag(flag), true)),
            Self::Clear(flag) => Some((Test::Flag(flag), false)),
            Self::Clue(clue) => Some((Test::Clue(clue), true)),
            Self::Give(item) => Some((Test::Has(item.kind), true)),
            Self::Take(kind) => Some((Test::Has(kind), false)),
            Self::Join(kind) => Some((Test::With(kind), true)),
            Self::Part(kind) => Some((Test::With(kind), false)),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Test {
    Flag(Id<Flag>),
    Clue(Id<Clue>),
    Has(Id<ItemKind>),
    /// An event has been played to its end.
    Done(Id<Map>, u8),
    Visited(Id<Map>),
    /// The party has been at least this deep.
    Depth(u8),
    Gold(u32),
    /// Some member has reached this level.
    Level(u8),
    Day(u32),
    Night,
    /// A member of this kind is able to act.
    Class(Class),
    Race(Race),
    /// A member, of this calling if any, is pious in their first alignment.
    Worthy(Option<Id<Calling>>),
    /// A living member follows it.
    Calling(Id<Calling>),
    /// Of the living members.
    Anyone(Intrinsics),
    Everyone(Intrinsics),
    /// The party has an ally of this kind.
    With(Id<Monster>),
}

/// Tests, each with the answer that it must give. With none, it always holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Requirement(pub Vec<(Test, bool)>);

/// Words that are true if a requirement is met.
#[derive(Clone, Debug)]
pub(crate) struct Telling {
    pub when: Requirement,
    pub text: String,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Roll {
    Percent(i32),
    /// The actor's attribute and a ten-sided die must reach this.
    Attribute(Attribute, i32),
    Skill(Skill),
}
