//! A breadth-first search of the field.
//!
//! The tactician searches on every turn. `pathfinding::bfs_reach` hashes each square, and takes ten
//! times as long as this array does.

use super::field::{FIELD_SIZE, Field, SQUARES};
use crate::rules::{Direction, Square};

/// The shortest walks from one square to all that can be reached. The order in which ties fall is
/// part of the rules, since recordings depend on it.
pub(super) struct Walks {
    /// For each square, the steps to it and the direction of the last one.
    found: [Option<(u16, Direction)>; SQUARES],
    /// Nearest first.
    pub reached: Vec<Square>,
}

impl Walks {
    pub fn new(start: Square, is_open: impl Fn(Square) -> bool) -> Self {
        let mut walks = Self { found: [None; SQUARES], reached: Vec::with_capacity(SQUARES) };
        walks.note(start, 0, Direction::North);
        // The squares that have been reached and not yet visited are the queue.
        let mut visited = 0;
        while let Some(&square) = walks.reached.get(visited) {
            let steps = walks.steps(square).unwrap_or(0) + 1;
            for way in Direction::ALL {
                let next = square.step(way);
                if walks.steps(next).is_none() && is_open(next) {
                    walks.note(next, steps, way);
                }
            }
            visited += 1;
        }
        walks
    }

    /// Over plain ground, as if no one stood on it.
    pub fn over(field: &Field, start: Square) -> Self {
        Self::new(start, |square| field.is_passable(square))
    }

    fn note(&mut self, square: Square, steps: u16, way: Direction) {
        if let Some(index) = square.index(FIELD_SIZE) {
            self.found[index] = Some((steps, way));
            self.reached.push(square);
        }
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
