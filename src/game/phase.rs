//! What the game is waiting for.

use super::party::Member;
use super::world::{Address, Arena, Chest, Ending, Instruction, Map, Portrait, StoryEvent, World};
use crate::rules::combat::Battle;
use crate::rules::{Creature, Id, Square};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use = "the game must enter it"]
pub(crate) enum Phase {
    /// Free to walk or camp.
    #[default]
    Roaming,
    /// For the player to read on.
    Pause,
    Choice(Vec<String>),
    /// For a typed answer.
    Question,
    /// For a member to step forward.
    Volunteer,
    Lock(Lock),
    /// A trap has been spotted on the square ahead.
    Trap,
    /// The square ahead is water or lava that would harm someone.
    Brink,
    /// For the square, within this range, that a controlled teleport is to end on.
    Landing(i16),
    Encounter(Encounter),
    Battle(Box<Fight>),
    Spoils(Spoils),
    /// A shop of this map, by its place in the list.
    Shop(Id<Map>, usize),
    Ended(Ending),
}

impl Phase {
    pub fn is_roaming(&self) -> bool {
        matches!(self, Self::Roaming)
    }

    /// As in "in a battle". `None` if the party is in the middle of nothing.
    pub fn activity(&self) -> Option<&'static str> {
        match self {
            Self::Roaming | Self::Ended(_) => None,
            Self::Pause | Self::Choice(_) | Self::Question | Self::Volunteer => Some("in a scene"),
            Self::Lock(Lock::Door) => Some("at a locked door"),
            Self::Lock(Lock::Chest(_)) => Some("at a chest"),
            Self::Trap => Some("at a trap"),
            Self::Brink => Some("at the edge of a pool"),
            Self::Landing(_) => Some("in mid-teleport"),
            Self::Encounter(_) => Some("at a meeting"),
            Self::Battle(_) => Some("in a battle"),
            Self::Spoils(_) => Some("after a victory"),
            Self::Shop(..) => Some("in a shop"),
        }
    }

    /// This, unless it leaves the party free, and then whatever comes next.
    pub fn or_else(self, next: impl FnOnce() -> Self) -> Self {
        if self.is_roaming() { next() } else { self }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Lock {
    /// The one ahead of the party.
    Door,
    Chest(Chest),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Encounter {
    pub monsters: Vec<Creature>,
    /// Whether they have seen the party.
    pub alert: bool,
    /// Their square, if they are one of the floor's own bands.
    pub lair: Option<Square>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fight {
    pub battle: Battle,
    /// The monsters' square, if they are one of the floor's own bands.
    pub lair: Option<Square>,
    pub arena: Option<Id<Arena>>,
}

/// What a victory has left to be dealt with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Spoils {
    pub chest: Option<Chest>,
}

/// A story event under way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RunningEvent {
    pub map: Id<Map>,
    /// Its place in the map's list.
    pub index: usize,
    pub next: Address,
    pub actor: Member,
    /// Who or what it is showing.
    pub portrait: Option<Portrait>,
}

impl RunningEvent {
    pub fn event<'a>(&self, world: &'a World) -> &'a StoryEvent {
        &world.maps[self.map].events[self.index]
    }

    /// The instruction that is waiting for the player.
    pub fn waiting<'a>(&self, world: &'a World) -> Option<&'a Instruction> {
        self.event(world).program.get(self.next.checked_sub(1)?)
    }
}
