//! Reads a map's grid, and the ways of naming squares on it.

use std::collections::{BTreeMap, BTreeSet};

use super::Lines;
use crate::game::{Border, Edge, Setting, Terrain};
use crate::rules::{Catalog, Direction, Id, Square};
use crate::text::{Line, Parsed};

pub(super) struct Grid {
    size: i16,
    /// The squares that have each character, in lower case.
    marks: BTreeMap<char, Vec<Square>>,
    pub terrains: Vec<Option<Id<Terrain>>>,
    pub edges: BTreeMap<Border, Edge>,
}

impl Grid {
    pub fn read(
        heading: &Line,
        lines: &mut Lines,
        setting: Setting,
        terrains: &Catalog<Terrain>,
    ) -> Parsed<Self> {
        let size = setting.size();
        let mut grid = Self::blank(size);
        let across = if setting == Setting::Outdoors { size } else { 2 * size + 1 };
        for y in 0..across {
            let (line, row) = row(heading, lines, y, across)?;
            for (x, symbol) in (0..).zip(row.chars()) {
                let placed = if setting == Setting::Outdoors {
                    grid.place_terrain(symbol, terrains)
                } else {
                    grid.place_masonry(x, y, symbol)
                };
                placed.map_err(|wanted| {
                    line.unexpected(
                        format_args!("{wanted} in column {}", x + 1),
                        &symbol.to_string(),
                    )
                })?;
            }
        }
        Ok(grid)
    }

    /// A grid with a character for each square, all of which are marks.
    pub fn of_marks(heading: &Line, lines: &mut Lines, size: i16) -> Parsed<Self> {
        let mut grid = Self::blank(size);
        let mut cases = BTreeMap::new();
        for y in 0..size {
            let written = lines.peek().map_or("", |line| { *line }.verbatim());
            let (line, row) = row(heading, lines, y, size)?;
            let mut marks = row.chars().zip(written.chars());
            if let Some((mark, _)) =
                marks.find(|&(it, case)| *cases.entry(it).or_insert(case) != case)
            {
                return Err(line
                    .error(format!("`{mark}` is in the grid in both cases, which are one mark")));
            }
            row.chars().for_each(|mark| grid.add_square(mark, None));
        }
        Ok(grid)
    }

    fn blank(size: i16) -> Self {
        Self { size, marks: BTreeMap::new(), terrains: Vec::new(), edges: BTreeMap::new() }
    }

    pub fn marked(&self, mark: char) -> &[Square] {
        self.marks.get(&mark).map_or(&[], Vec::as_slice)
    }

    fn place_terrain(
        &mut self,
        symbol: char,
        terrains: &Catalog<Terrain>,
    ) -> Result<(), &'static str> {
        let (id, _) = terrains
            .iter()
            .find(|(_, terrain)| terrain.symbol == symbol)
            .ok_or("a terrain's symbol")?;
        self.add_square(symbol, Some(id));
        Ok(())
    }

    fn add_square(&mut self, mark: char, terrain: Option<Id<Terrain>>) {
        let count = self.terrains.len() as i16;
        self.marks.entry(mark).or_default().push(Square::new(count % self.size, count / self.size));
        self.terrains.push(terrain);
    }

    /// Squares are at odd places, corners at even ones, and borders between them.
    fn place_masonry(&mut self, x: i16, y: i16, symbol: char) -> Result<(), &'static str> {
        let side = match (x % 2, y % 2) {
            (0, 0) => return if symbol == '+' { Ok(()) } else { Err("the `+` of a corner") },
            (0, _) => Direction::West,
            (_, 0) => Direction::North,
            _ => {
                self.add_square(symbol, None);
                return Ok(());
            }
        };
        let edge = match symbol {
            ' ' | '\t' if x.min(y) > 0 && x.max(y) < 2 * self.size => return Ok(()),
            '-' | '|' => Edge::Wall,
            'd' => Edge::Door,
            'l' => Edge::Locked,
            't' => Edge::Trapped,
            'm' => Edge::Sealed,
            's' => Edge::Secret,
            'a' => Edge::Arch,
            'g' => Edge::Grate,
            _ => return Err("a wall or door (- | D L T M S A G), or within the map a space,"),
        };
        self.edges.insert(Border::of(Square::new(x / 2, y / 2), side), edge);
        Ok(())
    }

    /// Reads marks, squares and rectangles, and an optional `within` to narrow them.
    pub fn places(&self, line: &mut Line) -> Parsed<BTreeSet<Square>> {
        const WHAT: &str =
            "a mark in the grid, or a square or rectangle on it such as 3,4 or 3,4-5,9";
        let mut squares = line.convert(WHAT, |word| self.named(word))?;
        while let Some(mut more) = line.take(|word| self.named(word)) {
            squares.append(&mut more);
        }
        if line.eat("within") {
            let bounds = line.convert(WHAT, |word| self.named(word))?;
            squares.retain(|square| bounds.contains(square));
        }
        if squares.is_empty() { Err(line.error("this leaves no squares")) } else { Ok(squares) }
    }

    pub fn place(&self, line: &mut Line) -> Parsed<Square> {
        line.convert("a square such as 3,4, or a mark that stands once in the grid", |word| {
            self.named(word).filter(|squares| squares.len() == 1)?.pop_first()
        })
    }

    fn named(&self, word: &str) -> Option<BTreeSet<Square>> {
        if let Ok(mark) = word.to_lowercase().parse::<char>() {
            return self.marks.get(&mark).map(|squares| squares.iter().copied().collect());
        }
        let (first, last) = word.split_once('-').unwrap_or((word, word));
        let (first, last) = (square(first, self.size)?, square(last, self.size)?);
        Some(
            (first.y..=last.y)
                .flat_map(|y| (first.x..=last.x).map(move |x| Square::new(x, y)))
                .collect(),
        )
    }
}

/// Reads row `y` of a grid that is so many characters across and down, in lower case.
fn row<'a>(
    heading: &Line,
    lines: &mut Lines<'a>,
    y: i16,
    across: i16,
) -> Parsed<(Line<'a>, String)> {
    let missing = || heading.error(format!("the grid needs {across} rows"));
    let mut line = lines.next().ok_or_else(missing)?;
    let row = line.verbatim().to_lowercase();
    match row.chars().count() {
        length if length == across as usize => Ok((line, row)),
        length => {
            Err(line
                .error(format!("row {} of the grid has {length} characters, not {across}", y + 1)))
        }
    }
}

/// A square such as `3,4`, if it is on a map of this size.
pub(super) fn square(word: &str, size: i16) -> Option<Square> {
    let (x, y) = word.split_once(',')?;
    Some(Square::new(x.parse().ok()?, y.parse().ok()?))
        .filter(|square| square.index(size).is_some())
}
