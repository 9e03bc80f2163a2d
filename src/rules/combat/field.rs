//! The ground that a battle is fought on.

use std::collections::VecDeque;

use crate::rules::{Direction, Intrinsics, Square};

pub(crate) const FIELD_SIZE: i16 = 21;
const SQUARES: usize = (FIELD_SIZE * FIELD_SIZE) as usize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
}

impl Ground {
    pub fn is_passable(self) -> bool {
        matches!(self, Self::Open | Self::Door | Self::SecretDoor)
    }

    /// The steps that it takes a creature to enter it, or `None` if it cannot.
    pub fn steps_for(self, has: Intrinsics) -> Option<i32> {
        match self {
            _ if self.is_passable() => Some(1),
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

#[derive(Clone, Debug)]
pub(crate) struct Field(Vec<Ground>);

impl Field {
    pub const CENTRE: Square = Square::new(FIELD_SIZE / 2, FIELD_SIZE / 2);

    pub fn from_fn(ground: impl FnMut(Square) -> Ground) -> Self {
        Self(Square::board(FIELD_SIZE).map(ground).collect())
    }

    /// `None` off the field.
    pub fn ground(&self, square: Square) -> Option<Ground> {
        square.index(FIELD_SIZE).map(|index| self.0[index])
    }

    pub(super) fn set(&mut self, square: Square, ground: Ground) {
        if let Some(index) = square.index(FIELD_SIZE) {
            self.0[index] = ground;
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
}

/// The shortest walks from one square to all that can be reached.
pub(super) struct Walks {
    /// For each square, the steps to it and the direction of the last one.
    found: [Option<(u16, Direction)>; SQUARES],
    /// Nearest first.
    pub reached: Vec<Square>,
}

impl Walks {
    pub fn from(start: Square, is_open: impl Fn(Square) -> bool) -> Self {
        let mut walks = Self { found: [None; SQUARES], reached: Vec::with_capacity(SQUARES) };
        let mut frontier = VecDeque::from([(start, 0)]);
        walks.note(start, 0, Direction::North);
        while let Some((square, steps)) = frontier.pop_front() {
            for way in Direction::ALL {
                let next = square.step(way);
                if walks.steps(next).is_none() && is_open(next) && walks.note(next, steps + 1, way)
                {
                    frontier.push_back((next, steps + 1));
                }
            }
        }
        walks
    }

    fn note(&mut self, square: Square, steps: u16, way: Direction) -> bool {
        let Some(index) = square.index(FIELD_SIZE) else { return false };
        self.found[index] = Some((steps, way));
        self.reached.push(square);
        true
    }

    fn entry(&self, square: Square) -> Option<(u16, Direction)> {
        self.found[square.index(FIELD_SIZE)?]
    }

    pub fn steps(&self, to: Square) -> Option<u16> {
        self.entry(to).map(|(steps, _)| steps)
    }

    /// Empty for a square that cannot be reached.
    pub fn path(&self, mut to: Square) -> Vec<Direction> {
        let mut path = Vec::new();
        while let Some((1.., way)) = self.entry(to) {
            path.push(way);
            to = to.step(way.reversed());
        }
        path.reverse();
        path
    }
}
