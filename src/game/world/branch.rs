//! The ways between the generated floors and the maps that lie off them.

use super::perils::BandTemplate;
use super::place::Place;
use super::plan::Fixture;
use crate::rules::{Calling, Id};
use crate::text::Position;

/// A way from a floor to a map that lies off it.
#[derive(Clone, Debug)]
pub(crate) struct Entrance {
    pub depth: u8,
    /// What the party stands on to take it. Several may share one.
    pub fixture: Id<Fixture>,
    pub to: Place,
    pub admits: Admission,
    /// Where it is written, if a map has it.
    pub source: Option<Position>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Admission {
    Anyone,
    /// A party with a member who is pious in their first alignment, and of this calling if any.
    Worthy(Option<Id<Calling>>),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct QuestGate {
    /// The floor that has its portal, and below which no one goes without what a quest yields.
    pub depth: u8,
    pub entrance: Place,
}

/// The way up, for a party that has the amulet.
#[derive(Clone, Debug)]
pub(crate) struct Climb {
    /// Stairs pass by every floor whose depth is not a multiple of this.
    pub stride: u8,
    /// Where the last of them come out.
    pub summit: Place,
    /// Who is waiting at each depth.
    pub hunters: Vec<(u8, BandTemplate)>,
}
