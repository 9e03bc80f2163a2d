//! Teleports and recall.

use std::collections::BTreeSet;

use super::stage::*;
use crate::game::{Event, Game};
use crate::rules::Square;
use crate::rules::combat::FIELD_SIZE;
use crate::tests::depths::fixture::*;

/// With the range of each at the first level that can cast it.
const TELEPORTS: [(&str, i16); 5] = [
    ("mage-phase-door", 10),
    ("priest-blink", 10),
    ("priest-portal", 3 * 5),
    ("mage-teleport-self", 5 * 7),
    ("priest-teleport-self", 8 * 10),
];
const LEVELS: [&str; 2] = ["mage-teleport-level", "priest-teleport-level"];
const RECALLS: [&str; 2] = ["mage-word-of-recall", "priest-word-of-recall"];

pub fn spells() -> Vec<&'static str> {
    [&TELEPORTS.map(|it| it.0)[..], &LEVELS, &RECALLS].concat()
}

fn in_town(game: Game) -> Game {
    game.with(|state| state.place = world().campaign.start)
}

/// Searches until the party is somewhere else, and gives the turns that took.
fn await_recall(game: &mut Game) -> Option<i32> {
    let map = game.state().place.map;
    (1..=40).find(|_| {
        game.look().unwrap();
        game.state().place.map != map
    })
}

#[test]
fn in_battle_a_teleport_moves_the_caster_up_to_its_range() {
    for (key, range) in TELEPORTS {
        let [novice, _] = casters(key);
        let mut stage = Stage::with(novice, key, &["newt"]);
        // Off the floors, even a long one stays on the field.
        (stage.start[HERO].at, stage.start.surroundings.depth) = (Square::new(0, 0), 0);
        let leaps = stage.sample(HERO, |arena| arena.battle[HERO].at.range_to(Square::new(0, 0)));
        let (longest, range) = (leaps.iter().max().unwrap(), range.min(FIELD_SIZE - 1));
        assert!(!leaps.contains(&0) && (range - 1..=range).contains(longest), "{key}");
    }
}

#[test]
fn on_a_floor_a_teleport_moves_the_party_a_square_for_each_four() {
    for (key, range) in TELEPORTS {
        let ([novice, _], corner) = (casters(key), MIDDLE.moved(ROOM_REACH, ROOM_REACH));
        let start = game(0, DEPTH, novice).at(corner.x, corner.y);
        let leap = |seed| cast(start.clone().seeded(seed), key).state().place.at.range_to(corner);
        assert_eq!((0..30).map(leap).max(), Some((range / 4).min(2 * ROOM_REACH)), "{key}");
    }
}

#[test]
fn teleport_level_goes_a_floor_up_or_down_but_only_down_from_town_and_up_from_the_gate_or_bottom() {
    for key in LEVELS {
        let depths = |game: Game| {
            let depths: BTreeSet<_> =
                (0..6).map(|seed| cast(game.clone().seeded(seed), key).map().depth).collect();
            Vec::from_iter(depths)
        };
        assert_eq!(depths(floor(0, key)), [DEPTH - 1, DEPTH + 1]);
        assert_eq!(depths(in_town(floor(0, key))), [1]);
        assert_eq!([25, 50].map(|depth| depths(game(0, depth, adept(key)))), [[24], [49]]);
    }
}

#[test]
fn recall_takes_the_party_to_town_after_14_and_1d20_turns() {
    for key in RECALLS {
        let delay = |seed| {
            let mut game = cast(floor(seed, key), key);
            let searches = await_recall(&mut game).unwrap();
            assert_eq!(game.map().depth, 0);
            // The casting is the first turn.
            searches + 1
        };
        assert_dice("1d20+14", (0..20).map(delay));
    }
}

#[test]
fn recall_from_town_leads_to_the_deepest_floor_unless_that_was_reset() {
    let key = RECALLS[0];
    for (is_reset, depth) in [(false, 20), (true, DEPTH)] {
        let mut game = cast(floor(0, key).with(|state| state.delve.recall_depth = 20), key);
        assert!(game.take_events().contains(&Event::Recalling));
        if is_reset {
            game.reset_recall();
        }
        await_recall(&mut game);
        let mut game = cast(game.with_member(member(0), |it| *it = adept(key)), key);
        await_recall(&mut game);
        assert_eq!(game.map().depth, depth);
    }
}

#[test]
fn a_second_recall_calls_off_the_first() {
    let key = RECALLS[0];
    let game = cast(floor(0, key), key).with_member(member(0), |it| *it = adept(key));
    assert_eq!(await_recall(&mut cast(game, key)), None);
}
