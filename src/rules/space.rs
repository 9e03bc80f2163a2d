//! Squares and compass directions, on maps and on the battlefield.

use std::fmt;

use strum::{Display, VariantArray};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Display, VariantArray,
)]
pub(crate) enum Direction {
    #[default]
    North,
    East,
    South,
    West,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// Turned clockwise by so many quarters.
    pub fn turned(self, quarters: usize) -> Self {
        Self::ALL[(self as usize + quarters) % 4]
    }

    pub fn right(self) -> Self {
        self.turned(1)
    }

    pub fn reversed(self) -> Self {
        self.turned(2)
    }

    pub fn left(self) -> Self {
        self.turned(3)
    }
}

/// Counted from the north-west corner. It may lie off the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Square {
    pub x: i16,
    pub y: i16,
}

impl Square {
    pub const fn new(x: i16, y: i16) -> Self {
        Self { x, y }
    }

    /// Every square of a board with this side, row by row.
    pub fn board(side: i16) -> impl Iterator<Item = Self> {
        (0..side).flat_map(move |y| (0..side).map(move |x| Self { x, y }))
    }

    /// The squares within `range` of this one, row by row.
    pub fn surroundings(self, range: i16) -> impl Iterator<Item = Self> {
        Self::board(2 * range + 1).map(move |spot| self.moved(spot.x - range, spot.y - range))
    }

    pub fn moved(self, dx: i16, dy: i16) -> Self {
        Self::new(self.x + dx, self.y + dy)
    }

    /// The square's place in [`Square::board`], if it is on it.
    pub fn index(self, side: i16) -> Option<usize> {
        ((0..side).contains(&self.x) && (0..side).contains(&self.y))
            .then(|| (self.y * side + self.x) as usize)
    }

    pub fn step(self, way: Direction) -> Self {
        self.walk(way, 1)
    }

    /// Those of the four beside it that pass a test, which is given the way there too.
    pub fn neighbours(self, test: impl Fn(Direction, Self) -> bool) -> impl Iterator<Item = Self> {
        let beside = Direction::ALL.into_iter().map(move |way| (way, self.step(way)));
        beside.filter_map(move |(way, next)| test(way, next).then_some(next))
    }

    pub fn walk(self, way: Direction, steps: i16) -> Self {
        match way {
            Direction::North => Self { y: self.y - steps, ..self },
            Direction::East => Self { x: self.x + steps, ..self },
            Direction::South => Self { y: self.y + steps, ..self },
            Direction::West => Self { x: self.x - steps, ..self },
        }
    }

    /// The range in squares, where a diagonal counts as one.
    pub fn range_to(self, other: Self) -> i16 {
        (self.x - other.x).abs().max((self.y - other.y).abs())
    }

    /// The steps that walking would take with nothing in the way.
    pub fn steps_to(self, other: Self) -> i16 {
        (self.x - other.x).abs() + (self.y - other.y).abs()
    }

    /// The direction that comes nearest to pointing at `other`.
    pub fn bearing(self, other: Self) -> Direction {
        Direction::ALL
            .into_iter()
            .min_by_key(|&way| self.step(way).range_to(other) * 2 + self.step(way).steps_to(other))
            .unwrap_or_default()
    }

    /// The squares of a straight line, from the one after this to `end`.
    pub fn line_to(self, end: Self) -> impl Iterator<Item = Self> {
        let length = self.range_to(end);
        let along = move |from: i16, to: i16, step: i16| {
            from + (2 * (to - from) * step + length).div_euclid(2 * length)
        };
        (1..=length)
            .map(move |step| Self::new(along(self.x, end.x, step), along(self.y, end.y, step)))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}
