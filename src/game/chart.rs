//! What the party has seen of a map, and what it has changed there.

use std::collections::{BTreeMap, BTreeSet};

use strum::VariantArray;

use super::{Border, Cell, Decor, Edge, Game, Reply, Squares, Terrain};
use crate::rules::Square;
use crate::rules::magic::Blessing;

/// The longest note that a player can put on the map.
pub(crate) const NOTE_LIMIT: usize = 40;

/// Saves store this by its order, so variants are only appended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, VariantArray)]
pub(crate) enum TrapState {
    Spotted,
    /// Disarmed or sprung.
    Gone,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Chart {
    pub visited: Squares,
    /// The numbers of the story events that have been played to their end.
    pub done: BTreeSet<u8>,
    /// Where they differ from the map's.
    pub edges: BTreeMap<Border, Edge>,
    pub traps: BTreeMap<Square, TrapState>,
    pub notes: BTreeMap<Square, String>,
}

impl Game {
    /// The chart of the map that the party is on.
    pub fn chart(&self) -> &Chart {
        static BLANK: Chart = Chart {
            visited: Squares::new(),
            done: BTreeSet::new(),
            edges: BTreeMap::new(),
            traps: BTreeMap::new(),
            notes: BTreeMap::new(),
        };
        self.state.atlas.get(&self.state.place.map).unwrap_or(&BLANK)
    }

    pub(super) fn chart_mut(&mut self) -> &mut Chart {
        self.state.atlas.entry(self.state.place.map).or_default()
    }

    pub fn edge(&self, border: Border) -> Edge {
        self.chart().edges.get(&border).copied().unwrap_or_else(|| self.map().edge(border))
    }

    /// What the party takes a border for.
    pub fn apparent_edge(&self, border: Border) -> Edge {
        match self.edge(border) {
            Edge::Secret if self.is_blessed(Blessing::MagicLantern) => Edge::Discovered,
            Edge::Secret => Edge::Wall,
            Edge::Trapped => Edge::Locked,
            edge => edge,
        }
    }

    /// The square that the party is on.
    pub fn cell(&self) -> Option<&Cell> {
        self.map().cell(self.state.place.at)
    }

    pub fn terrain(&self, square: Square) -> Option<&Terrain> {
        self.map().cell(square)?.terrain.map(|id| &self.world.terrains[id])
    }

    /// The drawings on a square that the story has not removed.
    pub fn decor(&self, square: Square) -> impl Iterator<Item = &Decor> {
        self.map()
            .decor
            .get(&square)
            .into_iter()
            .flatten()
            .filter(|decor| self.holds(&decor.shown, self.state.place.map))
    }

    /// Writes the player's own note on a square. An empty one rubs it out.
    pub fn write_note(&mut self, square: Square, note: &str) -> Reply {
        self.check_roaming()?;
        self.chart_mut().notes.remove(&square);
        if !note.trim().is_empty() && self.map().cell(square).is_some() {
            self.chart_mut().notes.insert(square, note.trim().chars().take(NOTE_LIMIT).collect());
        }
        Ok(())
    }
}
