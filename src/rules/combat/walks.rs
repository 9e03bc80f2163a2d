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
    /// `steps_into` gives 1, 2 for slow ground, or `None` for a square that is closed.
    pub fn new(start: Square, steps_into: impl Fn(Square) -> Option<i32>) -> Self {
        let mut walks = Self { found: [None; SQUARES], reached: Vec::with_capacity(SQUARES) };
        let first = walks.note(start, 0, Direction::North);
        walks.reached.extend(first);
        // Each pass goes on from all that lies so many steps away. Slow ground waits a pass.
        let (mut visited, mut slow) = (0, Vec::new());
        while visited < walks.reached.len() || !slow.is_empty() {
            let ring = visited..walks.reached.len();
            visited = ring.end;
            walks.reached.append(&mut slow);
            for index in ring {
                let square = walks.reached[index];
                let so_far = walks.steps(square).unwrap_or(0);
                for way in Direction::ALL {
                    let next = square.step(way);
                    if walks.steps(next).is_none()
                        && let Some(steps) = steps_into(next)
                    {
                        let noted = walks.note(next, so_far + steps as u16, way);
                        if steps == 1 { &mut walks.reached } else { &mut slow }.extend(noted);
                    }
                }
            }
        }
        walks
    }

    /// Over whatever anyone can walk on, as if it were all plain and no one stood on it.
    pub fn over(field: &Field, start: Square) -> Self {
        Self::new(start, |square| field.is_passable(square).then_some(1))
    }

    /// Gives the square back if it is on the field.
    fn note(&mut self, square: Square, steps: u16, way: Direction) -> Option<Square> {
        self.found[square.index(FIELD_SIZE)?] = Some((steps, way));
        Some(square)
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
