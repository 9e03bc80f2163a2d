//! The ground that a battle is fought on.

use std::collections::{BTreeMap, BTreeSet};

use super::Body;
use super::walks::Walks;
use crate::rules::magic::Element;
use crate::rules::{Intrinsics, Square};

pub(crate) const FIELD_SIZE: i16 = 21;
pub(super) const SQUARES: usize = (FIELD_SIZE * FIELD_SIZE) as usize;
const CLOUD_ROUNDS: u8 = 3;

/// Saves store this by its order, so variants are only appended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "title_case")]
pub(crate) enum Ground {
    #[default]
    Open,
    Door,
    /// Looks like a wall and stops missiles, but can be walked through.
    SecretDoor,
    Wall,
    /// Deep water or bars: missiles cross it, but feet do not.
    Gap,
    /// These two can be crossed by those with the intrinsics for it.
    Water,
    Lava,
    /// Rubble, brush or mud, which takes two steps to enter.
    Rough,
    /// Like a gap, but it also shelters whoever is just behind it.
    Cover,
}

impl Ground {
    pub fn is_passable(self) -> bool {
        matches!(self, Self::Open | Self::Door | Self::SecretDoor | Self::Rough)
    }

    /// The steps that it takes a creature to enter it, or `None` if it cannot.
    pub fn steps_for(self, has: Intrinsics) -> Option<i32> {
        match self {
            Self::Rough if !has.contains(Intrinsics::FLYING) => Some(2),
            _ if self.is_passable() => Some(1),
            Self::Cover => has.intersects(Intrinsics::FLYING | Intrinsics::PHASING).then_some(1),
            Self::Wall | Self::Gap => has.contains(Intrinsics::PHASING).then_some(1),
            Self::Water if has.intersects(Intrinsics::BUOYANT) => Some(1),
            Self::Water => has.intersects(Intrinsics::WADING).then_some(2),
            _ => has.contains(Intrinsics::FLYING).then_some(1),
        }
    }

    pub(super) fn is_opaque(self) -> bool {
        matches!(self, Self::Wall | Self::SecretDoor)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Field {
    /// Row by row.
    ground: Vec<Ground>,
    /// Burning clouds, and the rounds that each has left.
    pub clouds: BTreeMap<Square, u8>,
    pub glyphs: BTreeSet<Square>,
}

impl Field {
    pub const CENTRE: Square = Square::new(FIELD_SIZE / 2, FIELD_SIZE / 2);

    pub fn from_fn(ground: impl FnMut(Square) -> Ground) -> Self {
        let ground = Square::board(FIELD_SIZE).map(ground).collect();
        Self { ground, clouds: BTreeMap::new(), glyphs: BTreeSet::new() }
    }

    /// `None` off the field.
    pub fn ground(&self, square: Square) -> Option<Ground> {
        square.index(FIELD_SIZE).map(|index| self.ground[index])
    }

    pub fn set(&mut self, square: Square, ground: Ground) {
        if let Some(index) = square.index(FIELD_SIZE) {
            self.ground[index] = ground;
        }
    }

    /// The squares of a line through `towards`, from the one after `from` to the field's edge.
    pub(super) fn ray(from: Square, towards: Square) -> impl Iterator<Item = Square> {
        let times = FIELD_SIZE / from.range_to(towards).max(1) + 1;
        let end = from.moved((towards.x - from.x) * times, (towards.y - from.y) * times);
        from.line_to(end).take_while(|square| square.index(FIELD_SIZE).is_some())
    }

    pub(super) fn is_opaque(&self, square: Square) -> bool {
        self.ground(square).is_some_and(Ground::is_opaque)
    }

    pub fn is_passable(&self, square: Square) -> bool {
        self.ground(square).is_some_and(Ground::is_passable)
    }

    pub fn is_edge(square: Square) -> bool {
        square.range_to(Self::CENTRE) == FIELD_SIZE / 2
    }

    /// The wall, if any, at which something flying between two squares stops short.
    pub fn obstruction(&self, from: Square, to: Square) -> Option<Square> {
        from.line_to(to).find(|&square| square != to && self.is_opaque(square))
    }

    /// Whether the last square that a shot crosses before its target is cover.
    pub fn shelters(&self, from: Square, to: Square) -> bool {
        let last = from.line_to(to).take_while(|&square| square != to).last();
        last.is_some_and(|square| self.ground(square) == Some(Ground::Cover))
    }

    /// Whether someone on foot could get from a square to the edge, and so flee.
    pub fn has_way_out(&self, from: Square) -> bool {
        Walks::over(self, from).reached.into_iter().any(Self::is_edge)
    }

    /// Whether something with this range would fly all the way.
    pub(super) fn is_in_shot(&self, from: Square, to: Square, range: i32) -> bool {
        i32::from(from.range_to(to)) <= range && self.obstruction(from, to).is_none()
    }

    pub(super) fn is_burning(&self, square: Square) -> bool {
        self.clouds.contains_key(&square)
    }

    /// Sets fire to the open squares round a body, but not to its own.
    pub(super) fn ignite_ring(&mut self, body: Body, radius: i16) {
        for square in body.squares().flat_map(|it| it.surroundings(radius)) {
            if !body.contains(square) && self.is_passable(square) {
                self.clouds.insert(square, CLOUD_ROUNDS);
            }
        }
    }

    pub(super) fn thin_clouds(&mut self) {
        self.clouds.retain(|_, rounds| {
            *rounds -= 1;
            *rounds > 0
        });
    }

    /// Whether ice magic that covers these squares is lost in the flames.
    pub(super) fn quenches(
        &self,
        element: Element,
        mut path: impl Iterator<Item = Square>,
    ) -> bool {
        element == Element::Ice && !self.clouds.is_empty() && path.any(|it| self.is_burning(it))
    }
}
