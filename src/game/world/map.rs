//! Towns, dungeon levels and outdoor areas, as they are before the party changes them.

use std::collections::BTreeMap;
use std::sync::Arc;

use pathfinding::prelude::bfs_reach;
use strum::{Display, VariantArray};

use super::perils::Wanderers;
use super::place::{Border, Edge, Place};
use super::plan::Fixture;
use super::script::{Requirement, StoryEvent};
use super::shop::Shop;
use crate::rules::magic::Power;
use crate::rules::{ArtId, Direction, Id, Item, Square};

/// A square of a map is this many across on the battlefield.
pub(crate) const FIELD_SCALE: i16 = 4;

/// One of the styles in `roms/styles/`. The game only carries it to the screens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct StyleId(pub usize);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, VariantArray)]
pub(crate) enum Setting {
    Town,
    #[default]
    Dungeon,
    Outdoors,
}

impl Setting {
    /// The squares along each side of a map.
    pub fn size(self) -> i16 {
        if self == Self::Outdoors { 32 } else { 20 }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, VariantArray, enum_map::Enum)]
pub(crate) enum Realm {
    #[default]
    Earth,
    Aegea,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, VariantArray)]
pub(crate) enum Footing {
    #[default]
    Firm,
    /// Needs mountaineering.
    Steep,
    Water,
    Impassable,
}

#[derive(Clone, Debug)]
pub(crate) struct Terrain {
    pub name: String,
    pub symbol: char,
    pub tile: ArtId,
    pub footing: Footing,
    /// To walk onto a square of it.
    pub minutes: u32,
    /// Monsters come on one step in this many.
    pub danger: u16,
    /// Behind monsters that are met here.
    pub backdrop: ArtId,
    pub field_ground: ArtId,
    pub field_obstacle: ArtId,
    /// The percentage of the battlefield that obstacles take.
    pub clutter: i32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Cell {
    pub style: StyleId,
    /// What this part of the map is called, if not by the map's name.
    pub district: Option<Arc<str>>,
    pub terrain: Option<Id<Terrain>>,
    pub trap: Option<Arc<Power>>,
    pub anti_magic: bool,
    /// It has no roof, so it is never dark.
    pub is_open_air: bool,
    /// No monsters wander here.
    pub safe: bool,
}

/// A drawing that stands on a square or hangs on one of its walls.
#[derive(Clone, Debug)]
pub(crate) struct Decor {
    pub art: ArtId,
    pub wall: Option<Direction>,
    pub shown: Requirement,
}

#[derive(Debug, Default)]
pub(crate) struct Map {
    pub name: String,
    pub setting: Setting,
    pub realm: Realm,
    /// The party level that it is made for, which sets the traps on its chests.
    pub level: u8,
    /// 0 unless it is a generated floor, which is solid rock until its chart is drawn.
    pub depth: u8,
    /// The depth of the floor that it lies off, if it is part of a dungeon but is not generated.
    pub off: Option<u8>,
    /// The party has a plan of it from the start.
    pub is_known: bool,
    pub song: String,
    /// The style of its streets and buildings, where no zone says otherwise.
    pub style: StyleId,
    /// The style of the outer wall, seen from under the sky.
    pub rim: StyleId,
    /// Where it is on its realm's outdoor map.
    pub site: Square,
    /// The square in front of its inn, and the way to the door.
    pub haven: Option<(Square, Direction)>,
    /// Monsters come on one step in this many, or never if 0. Outdoors the terrain decides.
    pub danger: u16,
    pub cells: Vec<Cell>,
    pub edges: BTreeMap<Border, Edge>,
    pub decor: BTreeMap<Square, Vec<Decor>>,
    /// Those that its chart begins with.
    pub fixtures: BTreeMap<Square, Id<Fixture>>,
    /// Where its own stairs and portals lead, if not to the floors.
    pub exits: BTreeMap<Square, Place>,
    pub wanderers: Vec<Wanderers>,
    /// What monsters' chests may hold.
    pub loot: Vec<Item>,
    pub shops: Vec<Shop>,
    pub events: Vec<StoryEvent>,
}

impl Map {
    /// The squares that no wall shuts off from its stairs and other fixtures. The rest are rock.
    pub fn hollows(&self) -> impl Iterator<Item = Square> {
        let onward = move |&square: &Square| {
            square.neighbours(move |way, next| {
                self.cell(next).is_some()
                    && self.edges.get(&Border::of(square, way)) != Some(&Edge::Wall)
            })
        };
        self.fixtures.keys().flat_map(move |&it| bfs_reach(it, onward))
    }

    pub fn size(&self) -> i16 {
        self.setting.size()
    }

    /// `None` off the map.
    pub fn cell(&self, square: Square) -> Option<&Cell> {
        square.index(self.size()).map(|index| &self.cells[index])
    }

    pub fn edge(&self, border: Border) -> Edge {
        self.edges.get(&border).copied().unwrap_or(if self.depth > 0 {
            Edge::Wall
        } else {
            Edge::Open
        })
    }
}
