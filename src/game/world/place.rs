//! Where the party stands, and what stands between two squares.

use strum::{Display, VariantArray};

use super::map::Map;
use crate::rules::{Direction, Id, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    pub map: Id<Map>,
    pub at: Square,
    pub facing: Direction,
}

/// A square of a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Spot {
    pub map: Id<Map>,
    pub at: Square,
}

impl From<Place> for Spot {
    fn from(Place { map, at, .. }: Place) -> Self {
        Self { map, at }
    }
}

impl Place {
    pub fn ahead(self) -> Square {
        self.at.step(self.facing)
    }

    pub fn border(self) -> Border {
        Border::of(self.at, self.facing)
    }
}

/// The line between two squares, named as the north or west side of one of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Border {
    square: Square,
    side: Direction,
}

impl Border {
    pub fn of(square: Square, side: Direction) -> Self {
        match side {
            Direction::North | Direction::West => Self { square, side },
            Direction::South | Direction::East => {
                Self { square: square.step(side), side: side.reversed() }
            }
        }
    }

    pub fn parts(self) -> (Square, Direction) {
        (self.square, self.side)
    }
}

/// What stands on a border. Saves store this by its order, so variants are only appended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, VariantArray)]
pub(crate) enum Edge {
    #[default]
    Open,
    Wall,
    Door,
    Locked,
    /// Locked, with a trap in the lock.
    Trapped,
    /// Magically locked: only the story opens it.
    Sealed,
    Secret,
    /// A secret door that the party knows of.
    Discovered,
    Arch,
    Grate,
}

impl Edge {
    /// Whether the party can simply walk through.
    pub fn is_passable(self) -> bool {
        matches!(self, Self::Open | Self::Door | Self::Secret | Self::Discovered | Self::Arch)
    }

    /// Whether it is a door that is not magically locked.
    pub fn is_door(self) -> bool {
        self.is_locked() || matches!(self, Self::Door | Self::Secret | Self::Discovered)
    }

    /// Whether it has a lock that can be picked, bashed or opened by a spell.
    pub fn is_locked(self) -> bool {
        matches!(self, Self::Locked | Self::Trapped)
    }
}
