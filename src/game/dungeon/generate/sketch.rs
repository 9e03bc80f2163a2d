//! The shape of a floor before it has any doors: which squares belong together.

use std::collections::{BTreeMap, BTreeSet};

use crate::game::world::Edge;
use crate::rules::{Rng, Square};

/// What may stand in a new doorway, each with its weight.
pub(super) type Doorways = &'static [(Edge, u16)];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Room {
    corner: Square,
    width: i16,
    height: i16,
}

impl Room {
    pub const fn new(x: i16, y: i16, width: i16, height: i16) -> Self {
        Self { corner: Square::new(x, y), width, height }
    }

    /// A room of this size, anywhere inside this one.
    pub fn any_part(self, rng: &mut Rng, width: i16, height: i16) -> Self {
        let corner = self
            .corner
            .moved(between(rng, 0, self.width - width), between(rng, 0, self.height - height));
        Self { corner, width, height }
    }

    pub fn squares(self) -> impl Iterator<Item = Square> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| self.corner.moved(x, y)))
    }

    pub fn middle(self) -> Square {
        self.corner.moved(self.width / 2, self.height / 2)
    }

    pub fn contains(self, square: Square) -> bool {
        (0..self.width).contains(&(square.x - self.corner.x))
            && (0..self.height).contains(&(square.y - self.corner.y))
    }

    /// With the rock round it, which keeps room for corridors.
    pub fn widened(self) -> Self {
        Self { corner: self.corner.moved(-1, -1), width: self.width + 2, height: self.height + 2 }
    }
}

/// From `least` to `most`.
pub(super) fn between(rng: &mut Rng, least: i16, most: i16) -> i16 {
    least + rng.below((most - least + 1) as usize) as i16
}

/// What a zone is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Use {
    /// Where stairs, finds and bands are put.
    Chamber,
    /// Only for getting about.
    Passage,
    /// A chamber with no stairs, which can be seen into through bars.
    Cell,
    /// For a set piece. It has one way in.
    Hall,
}

/// Squares that are open to each other, where they touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Zone {
    number: usize,
    pub purpose: Use,
}

#[derive(Default)]
pub(super) struct Sketch {
    pub zones: BTreeMap<Square, Zone>,
    /// Water or lava. Any way that is dug across it is a causeway.
    pub pools: BTreeSet<Square>,
    painted: usize,
}

impl Sketch {
    /// Makes a new zone, over whatever was there.
    pub fn paint(&mut self, purpose: Use, squares: impl IntoIterator<Item = Square>) {
        self.painted += 1;
        for square in squares {
            self.zones.insert(square, Zone { number: self.painted, purpose });
            self.pools.remove(&square);
        }
    }

    pub fn purpose(&self, square: Square) -> Option<Use> {
        self.zones.get(&square).map(|zone| zone.purpose)
    }

    /// Whether a room would touch nothing that has been painted.
    pub fn has_space_for(&self, room: Room) -> bool {
        room.widened().squares().all(|square| !self.zones.contains_key(&square))
    }

    /// The same with every square moved.
    pub fn moved(self, to: impl Fn(Square) -> Square) -> Self {
        Self {
            zones: self.zones.into_iter().map(|(square, zone)| (to(square), zone)).collect(),
            pools: self.pools.into_iter().map(to).collect(),
            ..self
        }
    }
}
