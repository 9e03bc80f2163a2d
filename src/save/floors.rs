//! What a chart holds in a world with generated floors, to and from a save's sections.

use std::collections::BTreeMap;

use super::character::{points, pool};
use super::flaw::{Blame, Checked, Flaw, each, ensure};
use super::ids::{check_distinct, insert_once, known};
use super::item::loose;
use super::layout::depths::{
    ArticleRecord, BandRecord, FeatureRecord, FloorRecord, HeapRecord, LyingRecord, SurveyRecord,
    SurvivorRecord, TroopRecord,
};
use super::layout::records::{Rows, SpotRecord};
use super::layout::{Ordinal, Sections};
use super::spots::{Charts, entries, on_map_squares, rows};
use crate::game::{Atlas, Band, Bill, Border, Chart, Edge, Heap, Map, Squares, Survivor, World};
use crate::rules::{Direction, Id, Names, Square};

/// Whether an edge is one of the many that a [`FloorRecord`] holds as bits.
pub(super) fn is_dug(map: &Map, edge: Edge) -> bool {
    map.depth > 0 && edge == Edge::Open
}

pub(super) fn floors(atlas: &Atlas, world: &World) -> Vec<FloorRecord> {
    let floors = atlas.iter().filter(|&(map, _)| world.maps[map].depth > 0);
    floors.map(|(map, chart)| FloorRecord::of(map, chart)).collect()
}

pub(super) fn surveys(atlas: &Atlas) -> Vec<SurveyRecord> {
    let blank = (&Squares::new(), &Squares::new(), Bill::default());
    (atlas.iter().filter(|(_, chart)| (&chart.mapped, &chart.lit, chart.bill) != blank))
        .map(|(map, chart)| SurveyRecord {
            map: map.number(),
            mapped: rows(&chart.mapped),
            lit: rows(&chart.lit),
            goods: chart.bill.goods,
            damages: chart.bill.damages,
        })
        .collect()
}

pub(super) fn features<T>(
    atlas: &Atlas,
    part: fn(&Chart) -> &BTreeMap<Square, Id<T>>,
) -> Vec<FeatureRecord> {
    spots(atlas, part).map(|(spot, id)| FeatureRecord { spot, id: id.number() }).collect()
}

pub(super) fn heaps(atlas: &Atlas) -> Vec<HeapRecord> {
    spots(atlas, |chart| &chart.heaps)
        .map(|(spot, heap)| HeapRecord { spot, gold: heap.gold, known: heap.is_known })
        .collect()
}

pub(super) fn loot(atlas: &Atlas) -> Vec<LyingRecord> {
    spots(atlas, |chart| &chart.heaps)
        .flat_map(|(spot, heap)| {
            heap.items.iter().map(move |item| LyingRecord { spot, item: ArticleRecord::of(item) })
        })
        .collect()
}

pub(super) fn bands(atlas: &Atlas) -> Vec<BandRecord> {
    spots(atlas, |chart| &chart.bands)
        .map(|(spot, band)| BandRecord { spot, temper: Ordinal(band.temper) })
        .collect()
}

pub(super) fn troops(atlas: &Atlas) -> Vec<TroopRecord> {
    spots(atlas, |chart| &chart.bands)
        .flat_map(|(spot, band)| {
            let band = band.troops.iter();
            band.map(move |&(count, id)| TroopRecord { spot, monster: id.number(), count })
        })
        .collect()
}

pub(super) fn survivors(atlas: &Atlas) -> Vec<SurvivorRecord> {
    let record = |spot, Survivor { kind, health, slowings }| SurvivorRecord {
        spot,
        monster: kind.number(),
        hit_points: points(health.now),
        max_hit_points: points(health.most),
        slowings,
    };
    spots(atlas, |chart| &chart.bands)
        .flat_map(|(spot, band)| band.survivors.iter().map(move |&it| record(spot, it)))
        .collect()
}

fn spots<'a, V: 'a>(
    atlas: &'a Atlas,
    part: fn(&Chart) -> &BTreeMap<Square, V>,
) -> impl Iterator<Item = (SpotRecord, &'a V)> {
    entries(atlas, part).map(|(map, at, value)| (SpotRecord::of(map, at), value))
}

/// On a generated floor only the ways between its squares are listed.
pub(super) fn check_way(map: &Map, border: Border, edge: Edge) -> Checked<()> {
    let (square, side) = border.parts();
    let is_inside = [square, square.step(side)].iter().all(|&it| map.cell(it).is_some());
    ensure(is_inside, format_args!("the {side} side of {square} is bedrock"))?;
    ensure(edge != Edge::Wall, "the walls of a generated floor are not listed")
}

pub(super) fn restore(sections: &Sections, charts: &mut Charts, world: &World) -> Checked<()> {
    check_distinct(sections.floors.iter().map(|record| record.map)).field("floors")?;
    each(&sections.floors, |record| record.restore(charts, world)).field("floors")?;
    check_distinct(sections.surveys.iter().map(|record| record.map)).field("surveys")?;
    each(&sections.surveys, |record| record.restore(charts, world)).field("surveys")?;
    each(&sections.fixtures, |record| {
        record.restore(charts, world, (&world.fixtures.names, "fixture"), |it| &mut it.fixtures)
    })
    .field("fixtures")?;
    each(&sections.rooms, |record| {
        record.restore(charts, world, (&world.set_pieces.names, "set piece"), |it| &mut it.rooms)
    })
    .field("rooms")?;
    each(&sections.heaps, |record| {
        let (chart, at) = locate(record.spot, charts, world)?;
        let heap = Heap { gold: record.gold, items: Vec::new(), is_known: record.known };
        insert_once(&mut chart.heaps, at, heap)
    })
    .field("heaps")?;
    each(&sections.loot, |record| record.restore(charts, world)).field("loot")?;
    restore_bands(sections, charts, world)?;
    // A floor that has a chart is never dug again.
    let is_listed = |map: Id<Map>| sections.floors.iter().any(|it| it.map == map.number());
    match charts.keys().find(|&&map| world.maps[map].depth > 0 && !is_listed(map)) {
        Some(&map) => Err(Flaw::new(format_args!("{} is missing", world.maps[map].name))),
        None => Ok(()),
    }
    .field("floors")
}

fn restore_bands(sections: &Sections, charts: &mut Charts, world: &World) -> Checked<()> {
    let may_lurk = sections.lurkers.is_empty() || world.has_floors();
    ensure(may_lurk, "only a game that has generated floors has these").field("lurkers")?;
    each(&sections.lurkers, |record| {
        let (chart, at) = locate(record.spot, charts, world)?;
        insert_once(&mut chart.bands, at, Band::new(Vec::new(), record.temper.0))
    })
    .field("lurkers")?;
    each(&sections.troops, |record| {
        let (chart, at) = locate(record.spot, charts, world)?;
        let kind =
            known(&world.rules.monsters.names, "monster", record.monster).field("monster")?;
        let band = chart.bands.get_mut(&at).ok_or_else(|| Flaw::new("no band stands there"))?;
        band.troops.push((record.count, kind));
        Ok(())
    })
    .field("troops")?;
    each(&sections.survivors, |record| record.restore(charts, world)).field("survivors")?;
    each(&sections.lurkers, |record| {
        let (chart, at) = locate(record.spot, charts, world)?;
        ensure(!chart.bands[&at].troops.is_empty(), "this band has no monsters")
    })
    .field("lurkers")
    .map(drop)
}

fn locate<'a>(
    spot: SpotRecord,
    charts: &'a mut Charts,
    world: &World,
) -> Checked<(&'a mut Chart, Square)> {
    let (map, at) = spot.restore(world).field("spot")?;
    Ok((charts.entry(map).or_default(), at))
}

impl FloorRecord {
    fn of(map: Id<Map>, chart: &Chart) -> Self {
        let (mut north, mut west) = (Squares::new(), Squares::new());
        for (border, _) in chart.edges.iter().filter(|&(_, &edge)| edge == Edge::Open) {
            match border.parts() {
                (square, Direction::North) => north.insert(square),
                (square, _) => west.insert(square),
            }
        }
        Self { map: map.number(), north: rows(&north), west: rows(&west) }
    }

    fn restore(&self, charts: &mut Charts, world: &World) -> Checked<()> {
        let id = known(&world.maps.names, "map", self.map).field("map")?;
        let (map, chart) = (&world.maps[id], charts.entry(id).or_default());
        ensure(map.depth > 0, format_args!("{} is not a generated floor", map.name))
            .field("map")?;
        let mut dig = |open: &Rows, side| {
            on_map_squares(map, open)?.iter().try_for_each(|square| {
                let border = Border::of(square, side);
                check_way(map, border, Edge::Open)?;
                insert_once(&mut chart.edges, border, Edge::Open)
            })
        };
        dig(&self.north, Direction::North).field("north")?;
        dig(&self.west, Direction::West).field("west")
    }
}

impl SurveyRecord {
    fn restore(&self, charts: &mut Charts, world: &World) -> Checked<()> {
        let id = known(&world.maps.names, "map", self.map).field("map")?;
        let (map, chart) = (&world.maps[id], charts.entry(id).or_default());
        chart.mapped = on_map_squares(map, &self.mapped).field("mapped")?;
        chart.lit = on_map_squares(map, &self.lit).field("lit")?;
        chart.bill = Bill { goods: self.goods, damages: self.damages };
        Ok(())
    }
}

impl FeatureRecord {
    fn restore<T>(
        &self,
        charts: &mut Charts,
        world: &World,
        (names, what): (&Names<T>, &str),
        part: fn(&mut Chart) -> &mut BTreeMap<Square, Id<T>>,
    ) -> Checked<()> {
        let (map, at) = self.spot.restore(world).field("spot")?;
        let id = known(names, what, self.id).field("id")?;
        insert_once(part(charts.entry(map).or_default()), at, id)
    }
}

impl SurvivorRecord {
    fn restore(&self, charts: &mut Charts, world: &World) -> Checked<()> {
        let (chart, at) = locate(self.spot, charts, world)?;
        let band = chart.bands.get_mut(&at).ok_or_else(|| Flaw::new("no band stands there"))?;
        band.survivors.push(Survivor {
            kind: known(&world.rules.monsters.names, "monster", self.monster).field("monster")?,
            health: pool(self.hit_points, self.max_hit_points).field("hit_points")?,
            slowings: self.slowings,
        });
        Ok(())
    }
}

impl LyingRecord {
    fn restore(&self, charts: &mut Charts, world: &World) -> Checked<()> {
        let ((chart, at), rules) = (locate(self.spot, charts, world)?, &world.rules);
        let heap = chart.heaps.get_mut(&at).ok_or_else(|| Flaw::new("no heap lies there"))?;
        let item = self.item.restore(rules).and_then(loose).field("item")?;
        heap.items.push(item);
        Ok(())
    }
}
