//! What the floors of a dungeon are generated from.

use std::ops::RangeInclusive;
use std::sync::Arc;

use strum::{Display, VariantArray};

use super::map::{Map, StyleId};
use super::perils::BandTemplate;
use super::place::Edge;
use crate::rules::magic::Power;
use crate::rules::{Alignment, Altar, ArtId, Dice, Habitat, Id, ItemKind, Monster, Sort};

/// How one floor is filled.
#[derive(Clone, Debug)]
pub(crate) struct Stratum {
    pub map: Id<Map>,
    pub depth: u8,
    pub kind: FloorKind,
    pub quirk: Option<Quirk>,
    /// What is said on first reaching it.
    pub about: String,
    /// The percentage of rooms that are lit.
    pub lit_chance: i32,
    pub bands: Dice,
    /// The size of its bands, as a percentage of what is usual for their kinds.
    pub numbers: i32,
    /// The percentage chances of a band from much further down, and of a vault.
    pub stray_chance: i32,
    pub vault_chance: i32,
    pub finds: Dice,
    /// Traps, pools, altars and scenery.
    pub features: Dice,
    /// In one heap.
    pub gold: Dice,
}

/// A way of making a floor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Display, VariantArray)]
pub(crate) enum FloorKind {
    #[default]
    Rooms,
    Cells,
    Maze,
    Caves,
    Flooded,
    Palace,
    Kilns,
    Fortress,
    Chasm,
    Nave,
}

/// A rule that holds on the floors of one stratum.
#[derive(Clone, Debug)]
pub(crate) enum Quirk {
    /// A fight wakes the sleepers round about.
    Echoes,
    /// A band that is awake hunts the party from anywhere.
    Patrols,
    /// Corpses that are left lying may get up again, as this band.
    Rising(BandTemplate),
    /// Its water comes and goes.
    Tides,
    /// No teleport, recall or digging works.
    Warded,
    /// Moloch overhears every prayer.
    Godless,
    /// On one step in so many, this works on a member.
    Air(u16, Arc<Power>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Slope {
    Up,
    Down,
}

impl Slope {
    pub fn reversed(self) -> Self {
        if self == Self::Up { Self::Down } else { Self::Up }
    }
}

/// What a fixture is to the rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Role {
    #[default]
    Scenery,
    Stairs(Slope),
    /// To a map that lies off the floor, and back.
    Portal,
    Water,
    Lava,
    Altar(Altar),
    /// Only here is the amulet accepted.
    HighAltar(Alignment),
    Fountain,
    Trap,
    Glyph,
    /// A glyph that is gone once the floor is left.
    Rune,
    /// What lies on it belongs to the floor's shopkeeper.
    Shop,
    /// What an earthquake leaves.
    Rubble,
    Sink,
    /// It can be pushed, and fills a hole or a pool.
    Boulder,
    /// No one gets across it.
    Hole,
    /// Elbereth is written here.
    Ward(Ward),
    /// Drops the party some floors, with no way back.
    Shaft,
    /// Water that the tide has left.
    Flats,
}

/// How Elbereth has been written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub(crate) enum Ward {
    Dust,
    Lasting,
}

impl Role {
    pub fn is_liquid(self) -> bool {
        matches!(self, Self::Water | Self::Lava)
    }

    /// Whether it is a pool, or soon will be.
    pub fn is_sunken(self) -> bool {
        self.is_liquid() || self == Self::Flats
    }

    /// Whether it is for drinking from.
    pub fn is_spring(self) -> bool {
        matches!(self, Self::Fountain | Self::Sink)
    }

    /// Whether something can be dipped in it.
    pub fn is_wet(self) -> bool {
        self.is_spring() || self == Self::Water
    }

    pub fn altar(self) -> Option<Altar> {
        match self {
            Self::Altar(altar) => Some(altar),
            Self::HighAltar(side) => Some(Altar::Of(side)),
            _ => None,
        }
    }

    /// Whether it leads off the floor. Nothing removes these.
    pub fn is_exit(self) -> bool {
        matches!(self, Self::Stairs(_) | Self::Portal | Self::Shaft)
    }
}

/// Something built into a square.
#[derive(Clone, Debug)]
pub(crate) struct Fixture {
    pub name: String,
    /// What is said on stepping onto it.
    pub description: String,
    pub role: Role,
    /// Its mark on the map.
    pub symbol: Option<char>,
    pub prop: Option<ArtId>,
    /// Drawn over the floor.
    pub floor: Option<ArtId>,
    /// What a trap or a drink from it does. Any other fixture's works on all who step onto it.
    pub power: Option<Arc<Power>>,
    /// What a kick may bring out of a sink.
    pub hides: Vec<Id<Monster>>,
    /// Its numbers are the squares that one patch of it covers.
    pub habitat: Option<Habitat>,
}

/// A room with a theme.
#[derive(Clone, Debug)]
pub(crate) struct SetPiece {
    pub name: String,
    /// What is said on entering.
    pub description: String,
    /// The floors that may have it, and its weight against the others there.
    pub found: Option<(RangeInclusive<u8>, u16)>,
    /// The floors that are sure to have it.
    pub always: Vec<u8>,
    pub style: Option<StyleId>,
    pub is_dark: bool,
    /// It can be seen into through bars, and its bands and finds are from much further down.
    pub is_vault: bool,
    pub door: Option<Edge>,
    /// On every square that has nothing else.
    pub cover: Option<Id<Fixture>>,
    pub fixtures: Vec<(Dice, Id<Fixture>)>,
    pub garrisons: Vec<Garrison>,
    /// What lies under the first of its bands.
    pub kept: Vec<Id<ItemKind>>,
    pub stocks: Vec<(Dice, Stock)>,
    pub gold_heaps: Dice,
}

/// So many bands.
#[derive(Clone, Debug)]
pub(crate) struct Garrison {
    pub count: Dice,
    pub temper: Temper,
    /// `None` for whatever lives at that depth.
    pub band: Option<BandTemplate>,
}

/// What a find may be.
#[derive(Clone, Debug)]
pub(crate) enum Stock {
    /// With none, anything.
    Sorts(Vec<Sort>),
    Kinds(Vec<Id<ItemKind>>),
}

/// Saves store this by its order, so variants are only appended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
pub(crate) enum Temper {
    Asleep,
    Awake,
    Peaceful,
}
