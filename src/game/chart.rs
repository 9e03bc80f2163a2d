//! What the party has seen of a map, and what it has changed there.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};

use strum::VariantArray;

use super::{Border, Cell, Decor, Edge, Game, Map, Reply, Squares, Terrain, World};
use crate::game::dungeon::{Band, Bill, Fixture, Heap, SetPiece};
use crate::rules::magic::PartyEffect;
use crate::rules::{Direction, Id, Square};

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
    /// Known from afar, whether or not they have been visited.
    pub mapped: Squares,
    pub lit: Squares,
    pub fixtures: BTreeMap<Square, Id<Fixture>>,
    /// The set piece that each square is part of.
    pub rooms: BTreeMap<Square, Id<SetPiece>>,
    pub heaps: BTreeMap<Square, Heap>,
    pub bands: BTreeMap<Square, Band>,
    pub bill: Bill,
}

impl Chart {
    pub fn knows(&self, square: Square) -> bool {
        self.visited.contains(&square) || self.mapped.contains(&square)
    }

    /// On a generated floor, where every border that is not listed is a wall.
    pub fn is_walled_in(&self, square: Square) -> bool {
        Direction::ALL.into_iter().all(|way| !self.edges.contains_key(&Border::of(square, way)))
    }

    /// Whether each square of a generated floor can be reached from the others, and each dry one
    /// without wading.
    pub fn is_connected(&self, world: &World) -> bool {
        self.parts(|square| self.is_dry(world, square), |_| true) <= 1
            && self.parts(|_| true, |_| true) <= 1
    }

    /// Whether it is connected, and no more of it lies behind secret doors than did `before`.
    pub(super) fn is_as_open_as(&self, before: &Self, world: &World) -> bool {
        let plain_parts =
            |chart: &Self| chart.parts(|it| chart.is_dry(world, it), |edge| edge != Edge::Secret);
        self.is_connected(world) && plain_parts(self) <= plain_parts(before)
    }

    fn is_dry(&self, world: &World, square: Square) -> bool {
        self.fixtures.get(&square).is_none_or(|&id| !world.fixtures[id].role.is_liquid())
    }

    /// Into how many parts the squares that count fall, going only by the edges that join.
    fn parts(&self, counts: impl Fn(Square) -> bool, joins: fn(Edge) -> bool) -> usize {
        let sides = self.edges.keys().map(|border| border.parts());
        let mut unreached: BTreeSet<_> = sides
            .flat_map(|(square, way)| [square, square.step(way)])
            .filter(|&it| counts(it))
            .collect();
        let mut parts = 0;
        while let Some(first) = unreached.pop_first() {
            parts += 1;
            let mut frontier = vec![first];
            while let Some(square) = frontier.pop() {
                let is_way = |&way: &Direction| {
                    self.edges.get(&Border::of(square, way)).is_some_and(|&edge| joins(edge))
                };
                let onward = Direction::ALL.into_iter().filter(is_way).map(|way| square.step(way));
                frontier.extend(onward.filter(|next| unreached.remove(next)));
            }
        }
        parts
    }
}

impl Game {
    /// The chart of the map that the party is on.
    pub fn chart(&self) -> &Chart {
        static BLANK: LazyLock<Chart> = LazyLock::new(Chart::default);
        self.state.atlas.get(&self.state.place.map).map_or(&BLANK, |chart| chart)
    }

    pub(super) fn chart_mut(&mut self) -> &mut Chart {
        self.chart_of(self.state.place.map)
    }

    pub(super) fn chart_of(&mut self, map: Id<Map>) -> &mut Chart {
        Arc::make_mut(self.state.atlas.entry(map).or_default())
    }

    pub fn edge(&self, border: Border) -> Edge {
        self.chart().edges.get(&border).copied().unwrap_or_else(|| self.map().edge(border))
    }

    /// What the party takes a border for.
    pub fn apparent_edge(&self, border: Border) -> Edge {
        match self.edge(border) {
            Edge::Secret if self.is_blessed(PartyEffect::MagicLantern) => Edge::Discovered,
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
