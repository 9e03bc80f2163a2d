//! What the party has seen and changed on each map, to and from a save's sections.

use super::flaw::{Blame, Checked, each};
use super::floors;
use super::ids::{insert_once, known};
use super::layout::records::{BorderRecord, ChartRecord, NoteRecord, SpotRecord, TrapRecord};
use super::layout::{Ordinal, Sections, Set, Text};
use super::spots::{Charts, entries, on_map_squares, rows};
use crate::game::{Atlas, Border, Chart, Map, World};
use crate::rules::{Id, Square};

pub(super) fn charts(atlas: &Atlas) -> Vec<ChartRecord> {
    let record = |(map, chart): (Id<Map>, &Chart)| ChartRecord {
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
    let listed = atlas.iter().flat_map(|(id, chart)| {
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
    Ok(atlas.into_iter().collect())
}

impl ChartRecord {
    fn restore(&self, map: &Map) -> Checked<Chart> {
        let visited = on_map_squares(map, &self.visited)?;
        Ok(Chart { visited, done: self.done.iter().collect(), ..Chart::default() })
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
