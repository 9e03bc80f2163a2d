//! Squares of maps, to and from a save's records.

use std::collections::BTreeMap;

use super::flaw::{Blame, Checked, ensure};
use super::ids::known;
use super::layout::Set;
use super::layout::records::{Rows, SpotRecord};
use crate::game::{Atlas, Chart, Map, Squares, World};
use crate::rules::{Id, Square};

/// An atlas that is still being read.
pub(super) type Charts = BTreeMap<Id<Map>, Chart>;

/// One part of every chart, as a single list.
pub(super) fn entries<'a, K: Copy + 'a, V: 'a>(
    atlas: &'a Atlas,
    part: fn(&Chart) -> &BTreeMap<K, V>,
) -> impl Iterator<Item = (Id<Map>, K, &'a V)> {
    atlas.iter().flat_map(move |(map, chart)| part(chart).iter().map(move |(&k, v)| (map, k, v)))
}

pub(super) fn on_map(map: &Map, square: Square) -> Checked<Square> {
    ensure(map.cell(square).is_some(), format_args!("{square} is not on the map of {}", map.name))?;
    Ok(square)
}

pub(super) fn rows(squares: &Squares) -> Rows {
    squares.rows().map(Set::from)
}

pub(super) fn on_map_squares(map: &Map, rows: &Rows) -> Checked<Squares> {
    let squares = Squares::from_rows(rows.each_ref().map(u32::from));
    // If a square is off the map, so is the last of its row.
    for (y, row) in (0..).zip(squares.rows()) {
        row.checked_ilog2().map(|x| on_map(map, Square::new(x as i16, y))).transpose()?;
    }
    Ok(squares)
}

impl SpotRecord {
    pub fn of(map: Id<Map>, Square { x, y }: Square) -> Self {
        Self { map: map.number(), x, y }
    }

    pub fn restore(&self, world: &World) -> Checked<(Id<Map>, Square)> {
        let map = known(&world.maps.names, "map", self.map).field("map")?;
        Ok((map, on_map(&world.maps[map], Square::new(self.x, self.y))?))
    }
}
