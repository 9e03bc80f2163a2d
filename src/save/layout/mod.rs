//! The bytes and the JSON of saves and rosters. Nothing here knows what the content holds.

mod container;
pub(super) mod depths;
mod field;
mod group;
pub(super) mod records;
mod roster;
pub(super) mod scene;
mod seal;
mod sections;
#[cfg(test)]
mod shape;
mod types;

pub(super) use container::MARK as SAVE_MARK;
pub(super) use field::{Field, halves, whole};
pub(super) use roster::{MARK as ROSTER_MARK, Roster};
pub(super) use sections::{Scene, Sections};
#[cfg(test)]
use shape::Shape;
pub(super) use types::{Bits, List, Ordinal, Set, Text};
