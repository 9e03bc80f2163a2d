//! Where things are, in words and by the compass, for those who cannot see the screen.

use super::landmarks::{LandmarkKind, landmarks};
use crate::content::Colour;
use crate::content::art::Gallery;
use crate::game::{Border, Edge, Game, OUTDOOR_SIGHT};
use crate::rules::{Direction, Square};
use crate::screens::Session;
use crate::screens::widgets::Reader;
use crate::text::{Keyword, listed};

/// As in "3 north and 2 east".
pub(in crate::screens) fn offset(from: Square, to: Square) -> String {
    let (dx, dy) = (to.x - from.x, to.y - from.y);
    let legs = [(-dy, "north"), (dy, "south"), (dx, "east"), (-dx, "west")];
    let legs = legs.into_iter().filter(|&(steps, _)| steps > 0);
    Some(listed(legs.map(|(steps, way)| format!("{steps} {way}")), "and"))
        .filter(|words| !words.is_empty())
        .unwrap_or_else(|| "here".into())
}

/// As in "2 north, 1 east, 1 north".
pub(in crate::screens) fn directions(steps: &[Direction]) -> String {
    let legs =
        steps.chunk_by(PartialEq::eq).map(|leg| format!("{} {}", leg.len(), leg[0].spelling()));
    legs.collect::<Vec<_>>().join(", ")
}

/// What is said at every step: the square, the ways off it, and what is close by.
pub(super) fn surroundings(game: &Game, gallery: &Gallery) -> Vec<String> {
    let at = game.state().place.at;
    let mut near = landmarks(game.facts(), gallery);
    near.retain(|it| {
        let range = if it.kind == LandmarkKind::Thing && game.site().terrain(at).is_none() {
            1
        } else {
            OUTDOOR_SIGHT
        };
        (1..=range).contains(&it.at.range_to(at))
    });
    near.sort_by_key(|it| it.at.steps_to(at));
    let near: Vec<_> =
        near.iter().map(|it| format!("{}, {}", it.name, offset(at, it.at))).collect();
    let near = (!near.is_empty()).then(|| format!("Near: {}.", near.join("; ")));
    [position(game), ways(game, at)].into_iter().chain(near).chain(goals(game).take(1)).collect()
}

fn position(game: &Game) -> String {
    let place = game.state().place;
    match game.site().terrain(place.at) {
        Some(terrain) => format!("At {}, on {}.", place.at, terrain.name.to_lowercase()),
        None => format!("At {}, facing {}.", place.at, place.facing.spelling()),
    }
}

/// What lies on each side of a square.
pub(in crate::screens) fn ways(game: &Game, at: Square) -> String {
    let side = |way: Direction| {
        let (ground, edge) =
            (game.site().terrain(at.step(way)), game.senses().apparent_edge(Border::of(at, way)));
        let is_barred = game.facts().barrier(at.step(way)).is_some();
        let what = match (ground, edge) {
            (Some(ground), _) if is_barred => format!("{}, impassable", ground.name.to_lowercase()),
            (Some(ground), _) => ground.name.to_lowercase(),
            (_, Edge::Open) if is_barred => "nothing".into(),
            (_, Edge::Locked | Edge::Sealed) => "locked door".into(),
            (_, Edge::Discovered) => "secret door".into(),
            (_, Edge::Grate) => "bars".into(),
            (_, edge) => edge.spelling(),
        };
        format!("{way}: {what}.")
    };
    Direction::ALL.map(side).join(" ")
}

/// The squares on this map that the journal points to.
fn goals(game: &Game) -> impl Iterator<Item = String> {
    let at = game.state().place.at;
    game.quest_squares()
        .map(move |(square, quest)| format!("Journal, {}: {}.", quest.title, offset(at, square)))
}

/// Nearest first.
fn places(game: &Game, gallery: &Gallery) -> Vec<(Square, String)> {
    let notes = game.chart().notes.iter().map(|(&at, note)| (at, note.clone()));
    let mut places: Vec<_> = landmarks(game.facts(), gallery)
        .into_iter()
        .map(|it| (it.at, it.name))
        .chain(notes)
        .collect();
    places.sort_by_key(|(square, _)| square.steps_to(game.state().place.at));
    places
}

/// All that the party knows of this map, as a page to read.
pub(in crate::screens) fn bearings_page(session: &Session) -> Reader {
    let (game, at) = (&session.game, session.game.state().place.at);
    let unexplored = game.way_to_explore().filter(|_| game.site().terrain(at).is_none());
    let unexplored =
        unexplored.map(|steps| format!("Nearest unexplored: go {}.", directions(&steps)));
    let places = places(game, &session.content.looks.gallery).into_iter();
    let places = places.map(|(square, name)| format!("{name}: {}.", offset(at, square)));
    let lines = [position(game), ways(game, at)]
        .into_iter()
        .chain(goals(game))
        .chain(unexplored)
        .chain(places);
    let lines = lines.flat_map(|line| Reader::wrap("", &line, Colour::White));
    Reader::new(format!("Bearings: {}", game.map().name), lines.collect())
}
