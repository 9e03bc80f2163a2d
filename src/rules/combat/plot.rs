//! What is to happen in an arena: its cues, hazards and goals. `docs/modders/arenas.md` gives the
//! language that they are written in. A [`Stage`](super::Stage) keeps how far they have got.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Ground, Side};
use crate::rules::magic::Power;
use crate::rules::{ArtId, Id, Monster, Square};

pub(crate) type Squares = BTreeSet<Square>;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Plot {
    pub cues: Vec<Cue>,
    pub hazards: Vec<Hazard>,
    /// The most pressing first.
    pub goals: Vec<Goal>,
    pub threats: Vec<Threat>,
}

/// Something that an arena remembers for one battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Switch(pub u8);

/// A question about the battle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Sign {
    /// This round has begun.
    Round(u32),
    /// At least so many of a kind are on their feet.
    Standing(usize, Id<Monster>),
    /// One of a kind has less than this percentage of its hit points.
    Below(i32, Id<Monster>),
    /// At least so many members who can act are on these squares.
    Held(usize, Squares),
    /// One of a kind is on any of these squares.
    At(Id<Monster>, Squares),
    Switch(Switch),
}

/// Signs, each with the answer that it must give. With none, it always holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Signs(pub Vec<(Sign, bool)>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Cue {
    pub timing: Timing,
    pub signs: Signs,
    pub deeds: Vec<Deed>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Timing {
    /// The first time that its signs hold.
    Once,
    /// Each time that they come to hold.
    Whenever,
    /// As the first round and each so many after it begin, if they hold then.
    Every { rounds: u32, first: u32 },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Deed {
    Say(String),
    Set(Switch, bool),
    Make(Ground, Squares),
    /// One on each square, or as near to it as there is room.
    Enter(Side, Id<Monster>, Squares),
    Leave(Id<Monster>),
    Move(Id<Monster>, Square),
    /// Drags each member so many squares towards one.
    Pull(u8, Square),
    /// Turns aside this percentage of the harm that comes to a kind.
    Ward(Id<Monster>, i32),
    Apply(Arc<Power>, Whom),
    /// By its place among the threats.
    Warn(usize),
    Darken(bool),
    Win,
    Lose,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Whom {
    Side(Side),
    Kind(Id<Monster>),
    /// Anyone on these squares.
    On(Squares),
}

/// An attack whose squares are shown before it falls.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Threat {
    pub power: Arc<Power>,
    /// It comes to nothing if no monster of this kind is left to make it.
    pub by: Option<Id<Monster>>,
    pub zone: Zone,
    /// It strikes the party's foes too.
    pub is_blind: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Zone {
    Fixed(Squares),
    /// Within this range of its maker.
    Around(i16),
    /// Within a range of each of so many members, picked by chance.
    Members {
        count: usize,
        range: i16,
    },
    /// Within this range of a line from its maker through a member, as far as a wall.
    Line(i16),
    /// All that its maker can see.
    Sight,
}

/// Ground that works a power on whoever ends a turn there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Hazard {
    pub power: Arc<Power>,
    pub art: ArtId,
    pub squares: Squares,
    pub signs: Signs,
    /// It works on the party's foes too.
    pub is_blind: bool,
}

/// What the player is told to do, for as long as its signs hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Goal {
    pub task: Task,
    pub signs: Signs,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Task {
    Strike(Id<Monster>),
    Spare(Id<Monster>),
    Guard(Id<Monster>),
    /// Keep so many members on these squares.
    Hold(usize, Squares),
    Shun(Squares),
    /// Only advice.
    Heed,
}
