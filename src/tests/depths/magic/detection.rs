//! Spells that find things on a floor.

use super::stage::*;
use crate::game::{Border, Edge, Game, Heap, Temper};
use crate::rules::{Direction, Square};
use crate::tests::depths::fixture::*;

/// What [`hidden`] lays out, in a row from west to east.
const THINGS: [&str; 9] =
    ["beast", "evil", "invisible", "gold", "item", "magic", "trap", "door", "stairs"];
const DETECTIONS: [(&str, &str); 11] = [
    ("mage-detect-monsters", "beast evil"),
    ("priest-detect-monsters", "beast evil"),
    ("mage-detect-invisible", "invisible"),
    ("priest-detect-evil", "evil"),
    ("mage-detect-treasure", "gold"),
    ("mage-detect-objects", "item magic"),
    ("mage-detect-enchantment", "magic"),
    ("priest-find-traps", "trap"),
    ("priest-detect-doors-stairs", "door stairs"),
    ("mage-find-hidden-traps-doors", "trap door stairs"),
    (DETECTION, "beast evil invisible gold item magic trap door stairs"),
];
const CLAIRVOYANCE: &str = "priest-clairvoyance";
const DETECTION: &str = "priest-detection";
const SURROUNDINGS: &str = "priest-sense-surroundings";

pub fn spells() -> Vec<&'static str> {
    [&DETECTIONS.map(|it| it.0)[..], &[CLAIRVOYANCE, SURROUNDINGS]].concat()
}

fn place(index: usize) -> Square {
    MIDDLE.moved(index as i16 - ROOM_REACH, -ROOM_REACH)
}

fn door() -> Border {
    Border::of(place(7), Direction::South)
}

/// The party stands in a lit cell, so many squares south of the row of [`THINGS`].
fn hidden(key: &str, range: i16) -> Game {
    let cell = place(4).walk(Direction::South, range);
    let game = floor(0, key).at(cell.x, cell.y).with_chart(|chart| {
        chart
            .edges
            .retain(|border, _| Direction::ALL.iter().all(|&way| *border != Border::of(cell, way)));
        chart.edges.insert(door(), Edge::Secret);
        chart.heaps.insert(place(3), Heap { gold: 10, ..Heap::default() });
        chart.lit = [cell].into_iter().collect();
    });
    let bands = ["newt", "goblin", "black-light"].into_iter().enumerate();
    bands
        .fold(game, |game, (index, key)| game.with_band(place(index), key, Temper::Asleep))
        .with_lying(place(4), item("mace"))
        .with_lying(place(5), item("mace+1"))
        .with_fixture(place(6), "pit")
        .with_fixture(place(8), "stairs-down")
}

fn found(game: &Game) -> String {
    let chart = game.chart();
    let is_found = |&(index, _): &(usize, _)| match place(index) {
        _ if index == 7 => game.site().edge(door()) == Edge::Discovered,
        at if index == 8 => chart.knows(at),
        at => {
            game.senses().sightings().contains_key(&at)
                || chart.heaps.get(&at).is_some_and(|heap| heap.is_known)
                || chart.traps.contains_key(&at)
        }
    };
    THINGS.into_iter().enumerate().filter(is_found).map(|it| it.1).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_detection_finds_its_own_quarry_and_nothing_else() {
    for (key, quarry) in DETECTIONS {
        assert_eq!(found(&cast(hidden(key, 8), key)), quarry, "{key}");
    }
}

#[test]
fn detection_reaches_eight_squares() {
    assert_eq!(found(&cast(hidden(DETECTION, 10), DETECTION)), "");
}

#[test]
fn detected_monsters_are_shown_only_until_the_party_moves() {
    let mut game = cast(hidden(DETECTION, 8), DETECTION).with_chart(|chart| {
        chart.edges.insert(Border::of(MIDDLE.moved(0, ROOM_REACH), Direction::North), Edge::Open);
    });
    game = game.with_chart(|chart| {
        _ = chart.edges.remove(&Border::of(MIDDLE.moved(0, 3), Direction::North))
    });
    game.step().unwrap();
    assert_eq!(found(&game), "gold item magic trap door stairs");
}

#[test]
fn sense_surroundings_maps_what_is_near_but_not_what_lies_there() {
    let game = cast(hidden(SURROUNDINGS, 10), SURROUNDINGS);
    assert_eq!((game.chart().knows(MIDDLE), game.chart().knows(place(4))), (true, false));
    assert_eq!(found(&cast(hidden(SURROUNDINGS, 8), SURROUNDINGS)), "stairs");
}

#[test]
fn clairvoyance_lights_and_maps_the_whole_floor_with_its_items() {
    let game = cast(hidden(CLAIRVOYANCE, 12), CLAIRVOYANCE);
    assert!(
        MIDDLE.surroundings(ROOM_REACH).all(|at| game.chart().knows(at) && game.site().is_lit(at))
    );
    assert_eq!(found(&game), "gold item magic stairs");
}
