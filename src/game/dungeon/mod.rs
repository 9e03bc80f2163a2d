//! Life in a world that has generated floors: the floors themselves, what lies and lurks on them,
//! and what each turn brings. `docs/players/depths.md` states the rules.

mod altars;
mod bands;
mod epitaph;
mod finds;
mod heaps;
mod hunt;
mod layout;
mod meals;
mod meetings;
mod piety;
mod plan;
mod recall;
mod senses;
mod shaping;
mod stall;
mod stocking;
mod teleport;
mod treading;
mod turn;
mod ways;

use std::collections::{BTreeMap, BTreeSet};

pub(crate) use bands::{Band, Temper};
pub(crate) use epitaph::Epitaph;
pub(crate) use heaps::{HEAP_LIMIT, Heap, ItemPlace, is_precious};
pub(super) use hunt::Watch;
pub(crate) use layout::HALLS;
pub(crate) use meetings::Parley;
pub(crate) use plan::{Fixture, Garrison, Quest, Role, SetPiece, Slope, Stock, Stratum};
pub(crate) use senses::Sighting;
pub(crate) use stall::Bill;

use super::{Game, StyleId};
use crate::game::Squares;
use crate::rules::magic::Surroundings;
use crate::rules::{Appearance, Id, Intrinsics, ItemKind, Monster, Square};

/// Saves store this by its order, so variants are only appended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub(crate) enum Death {
    /// A saved game can be loaded afterwards.
    #[default]
    Forgiving,
    Permanent,
}

/// How far a party has come in the dungeon. In a world with no floors it stays as it begins.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Delve {
    /// The floors are made from it.
    pub seed: u64,
    pub death: Death,
    pub turn: u32,
    pub deepest: u8,
    /// The floor to which a recall from the town leads.
    pub recall_depth: u8,
    /// The turns until a recall takes effect, or 0 if there is none to come.
    pub recall: u8,
    pub kills: u32,
    /// How many artifacts the gods have given.
    pub gifts: u8,
    /// The kinds of item that are still unknown, and what each goes by.
    pub appearances: BTreeMap<Id<ItemKind>, Id<Appearance>>,
    /// Those that have been made, and so will not be again.
    pub artifacts: BTreeSet<Id<ItemKind>>,
    pub uniques: BTreeSet<Id<Monster>>,
    /// The bands that a detection has shown, until the party next moves.
    pub detected: Squares,
}

impl Game {
    /// 0 anywhere but on a generated floor.
    pub fn depth(&self) -> u8 {
        self.map().depth
    }

    pub fn fixture(&self, square: Square) -> Option<&Fixture> {
        self.chart().fixtures.get(&square).map(|&id| &self.world.fixtures[id])
    }

    pub fn role(&self, square: Square) -> Role {
        self.fixture(square).map_or(Role::Scenery, |fixture| fixture.role)
    }

    pub fn role_underfoot(&self) -> Role {
        self.role(self.state.place.at)
    }

    pub fn set_piece(&self, square: Square) -> Option<&SetPiece> {
        self.chart().rooms.get(&square).map(|&id| &self.world.set_pieces[id])
    }

    /// `None` off the map.
    pub fn style(&self, square: Square) -> Option<StyleId> {
        let own = self.set_piece(square).and_then(|piece| piece.style);
        own.or(self.map().cell(square).map(|cell| cell.style))
    }

    /// Whether a square is solid stone.
    pub fn is_rock(&self, square: Square) -> bool {
        self.map().cell(square).is_none() || (self.depth() > 0 && self.chart().is_walled_in(square))
    }

    /// Whether any living member has one of these.
    pub fn party_has(&self, any: Intrinsics) -> bool {
        self.living().any(|member| member.has(self.rules(), any))
    }

    pub fn surroundings(&self) -> Surroundings {
        let role = self.role_underfoot();
        Surroundings {
            depth: self.depth(),
            is_dark: self.is_dark(),
            is_night: self.state.time.is_night(),
            underfoot: self.underfoot().iter().map(|item| item.kind).collect(),
            altar: role.altar(),
            has_glyph: matches!(role, Role::Glyph | Role::Rune),
        }
    }

    /// Builds the first fixture that has a role into a square of this map.
    fn build(&mut self, square: Square, role: Role) {
        if let Some(fixture) = self.world.fixture_for(role) {
            let chart = self.chart_mut();
            chart.fixtures.insert(square, fixture);
            chart.traps.remove(&square);
        }
    }
}
