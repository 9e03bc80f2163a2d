//! What the party has seen of one map, and what it has changed there.

use std::collections::{BTreeMap, BTreeSet};

use pathfinding::prelude::bfs_reach;
use strum::VariantArray;

use super::band::Band;
use super::heap::Heap;
use super::squares::Squares;
use crate::game::world::{Border, Edge, Fixture, Map, Role, SetPiece, Temper, World};
use crate::rules::{Direction, Id, Item, ItemTraits, Monster, Rules, Square, Traits};

/// The longest note that a player can put on the map.
pub(crate) const NOTE_LIMIT: usize = 40;
/// What a shopkeeper who has been attacked wants.
const AMENDS: u32 = 1000;

/// Saves store this by its order, so variants are only appended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, VariantArray)]
pub(crate) enum TrapState {
    Spotted,
    /// Disarmed or sprung.
    Gone,
}

/// What the party owes a floor's shopkeeper.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bill {
    pub goods: u32,
    pub damages: u32,
}

impl Bill {
    pub fn total(self) -> u32 {
        if self == Self::default() { AMENDS } else { self.goods.saturating_add(self.damages) }
    }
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

    /// Writes the player's own note on a square. An empty one rubs it out.
    pub fn write_note(&mut self, map: &Map, square: Square, note: &str) {
        self.notes.remove(&square);
        if !note.trim().is_empty() && map.cell(square).is_some() {
            self.notes.insert(square, note.trim().chars().take(NOTE_LIMIT).collect());
        }
    }

    /// Builds the first fixture that has a role into a square.
    pub fn build(&mut self, world: &World, square: Square, role: Role) {
        if let Some(fixture) = world.fixture_for(role) {
            self.fixtures.insert(square, fixture);
            // A spent trap of the map's own stays spent.
            self.traps.retain(|&at, state| {
                at != square || (role != Role::Trap && *state == TrapState::Gone)
            });
        }
    }

    /// Changes the heap on a square, if there is one, and clears it away once it is empty.
    pub fn change_heap<T>(&mut self, at: Square, change: impl FnOnce(&mut Heap) -> T) -> Option<T> {
        let result = change(self.heaps.get_mut(&at)?);
        self.heaps.retain(|_, heap| !heap.is_empty());
        Some(result)
    }

    /// Makes heaps known, and gives the number that there are.
    pub fn notice_heaps(&mut self, wanted: impl Fn(Square, &Heap) -> bool) -> usize {
        let heaps = self.heaps.iter_mut().filter(|(square, heap)| wanted(**square, heap));
        heaps.map(|(_, heap)| heap.is_known = true).count()
    }

    pub fn set_temper(&mut self, square: Square, temper: Temper) {
        self.bands.entry(square).and_modify(|band| band.temper = temper);
    }

    /// Wakes the sleepers within so many squares.
    pub fn raise_alarm(&mut self, at: Square, range: i16) {
        for (square, band) in &mut self.bands {
            if band.temper == Temper::Asleep && square.range_to(at) <= range {
                band.temper = Temper::Awake;
            }
        }
    }

    /// It stays where it is if another is in its way. It takes the amulet along, if it has it.
    pub fn move_band(&mut self, rules: &Rules, from: Square, to: Square) {
        if !self.bands.contains_key(&to)
            && let Some(band) = self.bands.remove(&from)
        {
            self.bands.insert(to, band);
            let is_amulet = |item: &mut Item| item.is(rules, ItemTraits::OFFERING);
            let taken = self.change_heap(from, |heap| heap.items.extract_if(.., is_amulet).next());
            if let Some(amulet) = taken.flatten() {
                self.heaps.entry(to).or_default().add(rules, amulet);
            }
        }
    }

    /// Removes the monsters of some kinds. A band that has no one left is gone.
    pub fn remove_monsters(&mut self, goes: impl Fn(Id<Monster>) -> bool) {
        self.bands.retain(|_, band| {
            band.troops.retain(|&(_, kind)| !goes(kind));
            band.survivors.retain(|it| !goes(it.kind));
            !band.troops.is_empty()
        });
    }

    /// Removes a monster's family.
    pub fn banish(&mut self, rules: &Rules, kind: Id<Monster>) {
        let monsters = &rules.monsters;
        self.remove_monsters(|id| {
            monsters[id].family == monsters[kind].family
                && !monsters[id].traits.contains(Traits::UNIQUE)
        });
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
    pub fn is_as_open_as(&self, before: &Self, world: &World) -> bool {
        let plain_parts =
            |chart: &Self| chart.parts(|it| chart.is_dry(world, it), |edge| edge != Edge::Secret);
        self.is_connected(world) && plain_parts(self) <= plain_parts(before)
    }

    fn is_dry(&self, world: &World, square: Square) -> bool {
        self.fixtures.get(&square).is_none_or(|&id| !world.fixtures[id].role.is_sunken())
    }

    /// Into how many parts the squares that count fall, going only by the edges that join.
    fn parts(&self, counts: impl Fn(Square) -> bool, joins: fn(Edge) -> bool) -> usize {
        let sides = self.edges.keys().map(|border| border.parts());
        let squares = sides.flat_map(|(square, way)| [square, square.step(way)]);
        let mut unreached: BTreeSet<_> = squares.filter(|&it| counts(it)).collect();
        let onward = |&square: &Square| {
            let is_joined = move |way| self.edges.get(&Border::of(square, way)).copied();
            let counts = &counts;
            square.neighbours(move |way, next| {
                is_joined(way).is_some_and(|edge| edge != Edge::Grate && joins(edge))
                    && counts(next)
            })
        };
        let mut parts = 0;
        while let Some(first) = unreached.pop_first() {
            bfs_reach(first, onward).for_each(|square| _ = unreached.remove(&square));
            parts += 1;
        }
        parts
    }
}
