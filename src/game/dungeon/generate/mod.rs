//! Makes a map's chart. For a floor, that is to dig it and stock it.

mod bands;
mod kinds;
mod layout;
mod sketch;
mod stocking;

pub(crate) use bands::BandMaker;
pub(crate) use stocking::HALLS;

use crate::game::atlas::{Chart, Squares};
use crate::game::here::Here;
use crate::game::world::{Map, Setting};
use crate::rules::settings::Sight;
use crate::rules::{Id, Square};

/// Makes a map's chart, if the party has not been there.
pub(crate) fn open_chart(here: &mut Here, map: Id<Map>) {
    if here.atlas.get(map).is_none() {
        draw_chart(here, map, here.delve.seed);
    }
}

pub(crate) fn draw_chart(here: &mut Here, id: Id<Map>, seed: u64) {
    let (world, map) = (here.cx.world, &here.cx.world.maps[id]);
    let chart = match map.depth {
        0 => {
            let is_known = map.is_known
                || (world.rules.settings.sight == Sight::ByLight && map.setting == Setting::Town);
            let mapped = match map.setting {
                _ if !is_known => Squares::default(),
                Setting::Dungeon => map.hollows().collect(),
                _ => Square::board(map.size()).collect(),
            };
            Chart { fixtures: map.fixtures.clone(), mapped, ..Chart::default() }
        }
        depth => stocking::generate(world, here.party, here.delve, depth, seed),
    };
    here.atlas.insert(id, chart);
}
