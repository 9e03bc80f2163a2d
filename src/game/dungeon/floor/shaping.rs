//! Magic that changes a floor. None of it removes a way off the floor, or cuts a part of it off.

use pathfinding::prelude::bfs_reach;

use super::{stairs, stall};
use crate::game::atlas::is_precious;
use crate::game::dungeon::generate;
use crate::game::here::Here;
use crate::game::log::{Mood, Noise};
use crate::game::party::Member;
use crate::game::world::{Border, Edge, FIELD_SCALE, Role, Setting};
use crate::rules::combat::{QUAKE_CHANCE, RUIN_CHANCE};
use crate::rules::magic::Shaping;
use crate::rules::{self, Direction, ItemTraits, Square, Traits};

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

/// The floor's artifacts turn up somewhere on the new one, and its living uniques may be met
/// again. The slain ones stay slain. The party must then be put down on it.
fn remake(here: &mut Here) -> &'static str {
    let (rules, old) = (here.cx.rules(), std::mem::take(here.chart_mut()));
    for (_, kind) in old.bands.values().flat_map(|band| &band.troops) {
        here.delve.uniques.remove(kind);
    }
    generate::draw_chart(here, here.place.map, here.cx.rng.state());
    let mut places = here.site().vacant_squares();
    places.retain(|&square| !here.site().is_shop(square));
    for item in old.heaps.into_values().flat_map(|heap| heap.items) {
        if item.is(rules, ItemTraits::ARTIFACT)
            && let Some(&square) = here.cx.rng.pick(&places)
        {
            here.chart_mut().heaps.entry(square).or_default().add(rules, item);
        }
    }
    "The floor thinks better of itself, and is another."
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
    let (rules, at) = (here.cx.rules(), here.place.at);
    here.chart_mut().change_heap(at, |heap| {
        heap.items.retain(|&item| !item.curse.is_cursed() || is_precious(rules, item));
    });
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
    if site.role_underfoot().is_liquid() || site.role(place.ahead()).is_liquid() {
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

fn cut_stairs(here: &mut Here) -> &'static str {
    let (site, at) = (here.site(), here.place.at);
    let has_treasure = site.underfoot().iter().any(|&item| is_precious(here.cx.rules(), item));
    if site.role(at).is_exit() || site.role(at).is_liquid() || has_treasure {
        return "Something here will not make way for stairs.";
    }
    let slope = stairs::any_slope(here);
    here.chart_mut().heaps.remove(&at);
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
    here.raise_alarm(radius.into());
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

/// Puts out the light round the party, and gives those squares but for its own.
fn darken(here: &mut Here, radius: u8) -> Vec<Square> {
    let at = here.place.at;
    let reach = at.surroundings((i16::from(radius) + FIELD_SCALE - 1) / FIELD_SCALE);
    let squares: Vec<_> = reach.filter(|&it| it != at && !here.site().is_rock(it)).collect();
    let lit = &mut here.chart_mut().lit;
    squares.iter().chain([&at]).for_each(|&square| lit.remove(square));
    squares
}

fn bury(here: &mut Here, square: Square) {
    let rules = here.cx.rules();
    here.chart_mut().change_heap(square, |heap| {
        heap.gold = 0;
        heap.items.retain(|&item| is_precious(rules, item));
    });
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
