//! Magic that changes a floor. None of it removes a way off the floor, or cuts a part of it off.

use pathfinding::prelude::bfs_reach;

use super::{stairs, stall};
use crate::game::atlas::{Site, is_precious};
use crate::game::dungeon::generate;
use crate::game::here::Here;
use crate::game::log::{Mood, Noise};
use crate::game::party::Member;
use crate::game::world::{Border, Edge, FIELD_SCALE, Role, Setting};
use crate::rules::combat::{QUAKE_CHANCE, RUIN_CHANCE};
use crate::rules::magic::Shaping;
use crate::rules::{self, Direction, Item, ItemTraits, Square, Traits};
use crate::text::listed;

/// In the battlefield's squares, as the books give it.
const DESTRUCTION_RADIUS: u8 = 15;
/// The squares that light reaches beyond the party's own.
const LIGHT_REACH: i16 = 4;

pub(crate) fn shape(here: &mut Here, shaping: Shaping, who: Member) {
    let at = here.place.at;
    let news = match shaping {
        Shaping::Light => light_up(here),
        Shaping::Alarm => {
            here.raise_alarm(here.map().size());
            "Everything on the floor has heard that."
        }
        Shaping::Purge => return purge(here),
        Shaping::Unbar => unbar(here),
        _ if here.map().depth == 0 => "The ground here will not be changed.",
        Shaping::Dig => dig(here, who),
        Shaping::Doors => raise_doors(here),
        Shaping::Stairs => cut_stairs(here),
        Shaping::Glyph | Shaping::Rune if here.site().role(at) != Role::Scenery => {
            "There is no clear ground here for a glyph."
        }
        Shaping::Glyph | Shaping::Rune => {
            here.build(at, if shaping == Shaping::Rune { Role::Rune } else { Role::Glyph });
            "A glyph shines underfoot."
        }
        Shaping::Destruction => destroy(here),
        Shaping::Remake => remake(here),
    };
    here.cx.tell(Mood::Plain, news);
}

/// The floor's artifacts turn up somewhere on the new one, and its living uniques may be met again.
/// It has no other treasure, or the spell would be a mint. The party must then be put down on it.
fn remake(here: &mut Here) -> &'static str {
    let (world, old) = (here.cx.world, std::mem::take(here.chart_mut()));
    let (rules, artifacts) = (&world.rules, here.delve.artifacts.clone());
    for (_, kind) in old.bands.values().flat_map(|band| &band.troops) {
        if rules.monsters[*kind].traits.contains(Traits::UNIQUE) {
            here.delve.uniques.remove(kind);
        }
    }
    generate::draw_chart(here, here.place.map, here.cx.rng.state());
    here.delve.artifacts = artifacts;
    let chart = here.chart_mut();
    chart.fixtures.retain(|_, id| !world.fixtures[*id].role.is_spring());
    chart.heaps.retain(|_, heap| {
        heap.gold = 0;
        heap.items.retain(|item| item.is(rules, ItemTraits::QUEST));
        !heap.is_empty()
    });
    let mut places = here.site().vacant_squares();
    places.retain(|&square| !here.site().is_shop(square));
    for item in old.heaps.into_values().flat_map(|heap| heap.items) {
        if item.is(rules, ItemTraits::ARTIFACT)
            && let Some(&square) = here.cx.rng.pick(&places)
        {
            here.chart_mut().heaps.entry(square).or_default().add(rules, item);
        }
    }
    "The floor thinks better of itself, and is another. Of all that lay on it, only artifacts are left."
}

/// Lights all that is open to the party's square, as far as the light reaches.
fn light_up(here: &mut Here) -> &'static str {
    let (site, at) = (here.site(), here.place.at);
    let spread = |&square: &Square| {
        square.neighbours(move |way, next| {
            site.edge(Border::of(square, way)) == Edge::Open
                && next.range_to(at) <= LIGHT_REACH
                && !site.is_rock(next)
        })
    };
    let reached: Vec<_> = bfs_reach(at, spread).collect();
    here.chart_mut().lit.extend(reached);
    "The place is lit."
}

fn purge(here: &mut Here) {
    destroy_items(here, here.place.at, |item| item.curse.is_cursed());
}

/// Spares what is precious, and tells of the rest if the party knew that it was there.
fn destroy_items(here: &mut Here, square: Square, is_doomed: impl Fn(Item) -> bool) {
    let rules = here.cx.rules();
    let lost = here.chart_mut().change_heap(square, |heap| {
        let lost = heap.items.extract_if(.., |item| is_doomed(*item) && !is_precious(rules, *item));
        let names: Vec<_> = lost.map(|item| item.name(rules)).collect();
        (heap.is_known && !names.is_empty()).then(|| listed(names, "and"))
    });
    if let Some(names) = lost.flatten() {
        here.cx.tell(Mood::Bad, format!("Destroyed: {names}."));
    }
}

fn unbar(here: &mut Here) -> &'static str {
    here.place.at.surroundings(1).for_each(|square| _ = here.clear_trap(square));
    if here.map().setting == Setting::Dungeon {
        replace_edges(here, Edge::is_door, Edge::Arch);
    }
    "Any doors and traps beside you fall to dust."
}

fn raise_doors(here: &mut Here) -> &'static str {
    replace_edges(here, |edge| matches!(edge, Edge::Open | Edge::Arch), Edge::Door);
    "Doors close in around you."
}

/// Of those round the party's square.
fn replace_edges(here: &mut Here, is_replaced: fn(Edge) -> bool, new: Edge) {
    for border in Direction::ALL.map(|way| Border::of(here.place.at, way)) {
        if is_replaced(here.site().edge(border)) {
            here.chart_mut().edges.insert(border, new);
        }
    }
}

fn dig(here: &mut Here, who: Member) -> &'static str {
    let (site, place) = (here.site(), here.place);
    if site.map.cell(place.ahead()).is_none() {
        return "This is the bedrock, and it does not yield.";
    }
    if matches!(site.edge_ahead(), Edge::Open | Edge::Arch) {
        return "There is no wall ahead to dig.";
    }
    if site.role_underfoot().is_sunken() || site.role(place.ahead()).is_sunken() {
        return "No one can dig at the edge of a pool.";
    }
    let is_shop_wall = site.is_in_shop() || site.is_shop(place.ahead());
    here.chart_mut().edges.insert(place.border(), Edge::Open);
    here.cx.sound(Noise::Bash);
    if is_shop_wall {
        stall::break_wall(here, who);
    }
    "The wall ahead gives way."
}

/// Whether stairs could be cut underfoot without harm to anything that matters.
pub(crate) fn has_room_for_stairs(site: Site) -> bool {
    let role = site.role_underfoot();
    let is_furnished =
        role.is_exit() || role.is_sunken() || role.is_spring() || role.altar().is_some();
    let has_treasure = site.underfoot().iter().any(|&item| is_precious(&site.world.rules, item));
    !(is_furnished || has_treasure || site.is_in_shop())
}

fn cut_stairs(here: &mut Here) -> &'static str {
    let at = here.place.at;
    if !has_room_for_stairs(here.site()) {
        return "Something here will not make way for stairs.";
    }
    let slope = stairs::any_slope(here);
    bury(here, at);
    here.build(at, Role::Stairs(slope));
    "Stairs open at your feet."
}

pub(crate) fn quake(here: &mut Here, radius: u8) {
    if here.map().depth == 0 {
        return here.cx.tell(Mood::Plain, rules::Refusal::FixedGround.to_string());
    }
    for square in darken(here, radius) {
        if here.cx.rng.percent(QUAKE_CHANCE) {
            wreck(here, square);
        }
    }
    // It is heard twice as far as it is felt.
    here.raise_alarm(2 * in_floor_squares(radius));
    here.cx.sound(Noise::Explosion);
    here.cx.tell(Mood::Plain, "The ground heaves, and rock comes down.");
}

fn destroy(here: &mut Here) -> &'static str {
    let rules = here.cx.rules();
    for square in darken(here, DESTRUCTION_RADIUS) {
        bury(here, square);
        let bands = &mut here.chart_mut().bands;
        bands.retain(|&at, band| at != square || band.traits(rules).contains(Traits::UNIQUE));
        if here.cx.rng.percent(RUIN_CHANCE) {
            wreck(here, square);
        }
    }
    here.cx.sound(Noise::Explosion);
    "There is a searing blast of light."
}

fn in_floor_squares(field_squares: u8) -> i16 {
    (i16::from(field_squares) + FIELD_SCALE - 1) / FIELD_SCALE
}

/// Puts out the light round the party, and gives those squares but for its own.
fn darken(here: &mut Here, radius: u8) -> Vec<Square> {
    let at = here.place.at;
    let reach = at.surroundings(in_floor_squares(radius));
    let squares: Vec<_> = reach.filter(|&it| it != at && !here.site().is_rock(it)).collect();
    let lit = &mut here.chart_mut().lit;
    squares.iter().chain([&at]).for_each(|&square| lit.remove(square));
    squares
}

fn bury(here: &mut Here, square: Square) {
    destroy_items(here, square, |_| true);
    let buried = here
        .chart_mut()
        .change_heap(square, |heap| (std::mem::take(&mut heap.gold), heap.is_known));
    if let Some((gold @ 1.., true)) = buried {
        here.cx.tell(Mood::Bad, format!("Destroyed: {gold} gold."));
    }
}

/// Buries what is on a square, and throws down one of its walls or throws one up.
fn wreck(here: &mut Here, square: Square) {
    bury(here, square);
    if here.site().fixture(square).is_none() {
        here.build(square, Role::Rubble);
    }
    let way = Direction::North.turned(here.cx.rng.below(4));
    let (site, border, beyond) = (here.site(), Border::of(square, way), square.step(way));
    if site.map.cell(beyond).is_none() {
        return;
    }
    let mut chart = site.chart.clone();
    if chart.edges.remove(&border).is_none() {
        chart.edges.insert(border, Edge::Open);
    }
    let walls_in = chart.is_walled_in(square) || chart.is_walled_in(beyond);
    if !walls_in && chart.is_as_open_as(site.chart, site.world) {
        *here.chart_mut() = chart;
    }
}
