//! The first-person view in words, for a screen reader.

use super::contents::{band_name, fixture_name, heap_name};
use crate::content::art::Gallery;
use crate::game::{Border, Edge, Game, Sighting};
use crate::gfx::VIEW_DEPTH;
use crate::rules::{Direction, Square};

pub(super) fn describe(game: &Game, gallery: &Gallery) -> String {
    let (at, facing) = (game.state().place.at, game.state().place.facing);
    let sides = [("Ahead", facing), ("Left", facing.left()), ("Right", facing.right())];
    let sides = sides.map(|(name, way)| format!("{name}: {}.", look(game, gallery, way)));
    let bands = game.senses().sightings().into_iter().filter_map(|(square, sighting)| {
        let how = if sighting == Sighting::Seen { "In sight" } else { "Out of sight" };
        Some(format!(
            "{how}, {}: {}.",
            bearing(at, facing, square),
            band_name(game, square, sighting)?
        ))
    });
    sides.into_iter().chain(bands).collect::<Vec<_>>().join(" ")
}

/// What lies in a straight line from the party.
fn look(game: &Game, gallery: &Gallery, way: Direction) -> String {
    let at = game.state().place.at;
    let edge = |steps| game.senses().apparent_edge(Border::of(at.walk(way, steps), way));
    let open = (0..VIEW_DEPTH.into()).take_while(|&steps| edge(steps) == Edge::Open).count() as i16;
    let mut things = String::new();
    for (steps, square) in (0..=open).map(|steps| (steps, at.walk(way, steps))) {
        for decor in
            game.facts().decor(square).filter(|it| it.wall.map_or(steps > 0, |wall| wall == way))
        {
            things += &format!(", {}", gallery.file(decor.art).stem().replace('-', " "));
            if decor.wall.is_none() {
                things += &format!(" at {steps}");
            }
        }
        let contents = [fixture_name(game, square), heap_name(game, square)];
        for name in contents.into_iter().flatten().filter(|_| steps > 0) {
            things += &format!(", {name} at {steps}");
        }
    }
    let barrier = match edge(open) {
        Edge::Open => "more beyond",
        Edge::Wall | Edge::Secret => "a wall",
        Edge::Arch => "an arch",
        Edge::Grate => "bars",
        Edge::Door | Edge::Locked | Edge::Trapped | Edge::Sealed | Edge::Discovered => "a door",
    };
    if open == 0 {
        format!("{barrier}{things}")
    } else {
        format!("{open} open, then {barrier}{things}")
    }
}

/// Such as "2 ahead and 1 left".
fn bearing(at: Square, facing: Direction, square: Square) -> String {
    let names = ["ahead", "behind", "left", "right"];
    let ways = [facing, facing.reversed(), facing.left(), facing.right()];
    let legs = names.into_iter().zip(ways).filter_map(|(name, way)| {
        let unit = Square::default().step(way);
        let steps = (square.x - at.x) * unit.x + (square.y - at.y) * unit.y;
        (steps > 0).then(|| format!("{steps} {name}"))
    });
    legs.collect::<Vec<_>>().join(" and ")
}
