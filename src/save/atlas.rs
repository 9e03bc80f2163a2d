//! What the party has seen and changed on each map, to and from a save's sections.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::flaw::{Blame, Checked, each, ensure};
use super::floors;
use super::ids::{insert_once, known};
use super::layout::records::{BorderRecord, ChartRecord, NoteRecord, Rows, SpotRecord, TrapRecord};
use super::layout::{Ordinal, Sections, Set, Text};
use crate::game::{Border, Chart, Map, Squares, World};
use crate::rules::{Id, Square};

pub(super) type Atlas = BTreeMap<Id<Map>, Arc<Chart>>;
/// An atlas that is still being read.
pub(super) type Charts = BTreeMap<Id<Map>, Chart>;

pub(super) fn charts(atlas: &Atlas) -> Vec<ChartRecord> {
    let record = |(map, chart): (&Id<Map>, &Arc<Chart>)| ChartRecord {
        map: map.number(),
        visited: rows(&chart.visited),
        done: Set::fitting(chart.done.iter().copied()),
    };
    atlas.iter().map(record).collect()
}

pub(super) fn edges(atlas: &Atlas, world: &World) -> Vec<BorderRecord> {
    let record = |(map, border, &edge): (_, Border, _)| {
        let (square, side) = border.parts();
        BorderRecord { spot: SpotRecord::of(map, square), side: Ordinal(side), edge: Ordinal(edge) }
    };
    let listed = atlas.iter().flat_map(|(&id, chart)| {
        let map = &world.maps[id];
        let edges = chart.edges.iter().filter(move |&(_, &edge)| !floors::is_dug(map, edge));
        edges.map(move |(&border, edge)| (id, border, edge))
    });
    listed.map(record).collect()
}

pub(super) fn traps(atlas: &Atlas) -> Vec<TrapRecord> {
    entries(atlas, |chart| &chart.traps)
        .map(|(map, at, &state)| TrapRecord {
            spot: SpotRecord::of(map, at),
            state: Ordinal(state),
        })
        .collect()
}

pub(super) fn notes(atlas: &Atlas) -> Vec<NoteRecord> {
    entries(atlas, |chart| &chart.notes)
        .map(|(map, at, note)| NoteRecord {
            spot: SpotRecord::of(map, at),
            note: Text::fitting(note),
        })
        .collect()
}

/// One part of every chart, as a single list.
pub(super) fn entries<'a, K: Copy + 'a, V: 'a>(
    atlas: &'a Atlas,
    part: fn(&Chart) -> &BTreeMap<K, V>,
) -> impl Iterator<Item = (Id<Map>, K, &'a V)> {
    atlas.iter().flat_map(move |(&map, chart)| part(chart).iter().map(move |(&k, v)| (map, k, v)))
}

pub(super) fn restore(sections: &Sections, world: &World) -> Checked<Atlas> {
    let mut atlas = Charts::new();
    each(&sections.charts, |record| {
        let map = known(&world.maps.names, "map", record.map).field("map")?;
        insert_once(&mut atlas, map, record.restore(&world.maps[map]).field("visited")?)
    })
    .field("charts")?;
    each(&sections.edges, |record| {
        let (map, border) = record.border(world).field("spot")?;
        if world.maps[map].depth > 0 {
            floors::check_way(&world.maps[map], border, record.edge.0)?;
        }
        insert_once(&mut atlas.entry(map).or_default().edges, border, record.edge.0)
    })
    .field("edges")?;
    each(&sections.traps, |record| {
        let (map, at) = record.spot.restore(world).field("spot")?;
        insert_once(&mut atlas.entry(map).or_default().traps, at, record.state.0)
    })
    .field("traps")?;
    each(&sections.notes, |record| {
        let (map, at) = record.spot.restore(world).field("spot")?;
        insert_once(&mut atlas.entry(map).or_default().notes, at, record.note.as_str().to_owned())
    })
    .field("notes")?;
    floors::restore(sections, &mut atlas, world)?;
    Ok(atlas.into_iter().map(|(map, chart)| (map, Arc::new(chart))).collect())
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

impl ChartRecord {
    fn restore(&self, map: &Map) -> Checked<Chart> {
        let visited = on_map_squares(map, &self.visited)?;
        Ok(Chart { visited, done: self.done.iter().collect(), ..Chart::default() })
    }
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

impl BorderRecord {
    /// A map's south and east rims are named from the squares beyond them.
    fn border(&self, world: &World) -> Checked<(Id<Map>, Border)> {
        let (SpotRecord { map, x, y }, side) = (self.spot, self.side.0);
        let step = Square::default().step(side);
        let across = SpotRecord { map, x: x.saturating_add(step.x), y: y.saturating_add(step.y) };
        let (map, _) = across.restore(world).or_else(|_| self.spot.restore(world))?;
        Ok((map, Border::of(Square::new(x, y), side)))
    }
}
