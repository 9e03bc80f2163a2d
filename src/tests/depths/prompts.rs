//! What the screens tell a player in The Depths, and where they stop to let one think.

use std::ops::RangeInclusive;

use super::fixture::*;
use super::play::*;
use crate::game::{Border, Edge, Game, Temper};
use crate::machine::Machine;
use crate::rules::{Direction, Item};
use crate::screens::ScreenName;
use crate::tests::views::{play, showing};

fn after(game: &Game, keys: &str) -> Machine {
    let mut machine = showing(game);
    play(&mut machine, &format!("key {keys}"));
    machine
}

#[track_caller]
fn assert_logged(machine: &mut Machine, words: &str) {
    play(machine, &format!("key F2 End\nexpect {words}\nkey Esc"));
}

#[test]
fn a_recall_ends_a_rest_and_breaks_camp() {
    let game = room(hardy(plain())).with(|state| {
        (state.party.members[0].health.now, state.delve.recall) = (1, 5);
    });
    let machine = after(&game, "e h");
    assert_eq!((machine.screen(), machine.session().game.map().depth), (ScreenName::Adventure, 0));
}

#[test]
fn walking_stops_at_a_trap() {
    let ring = || MIDDLE.surroundings(1).filter(|&square| square != MIDDLE);
    let game =
        ring().fold(room(hardy(plain())).all_alike(), |game, it| game.with_fixture(it, "pit"));
    let place = after(&game, "a").session().game.state().place;
    assert!(place.at.steps_to(MIDDLE) <= 1, "{place:?}");
}

#[test]
fn walking_says_what_it_has_stopped_for() {
    let (stairs, lair) = (MIDDLE.moved(0, -4), MIDDLE.moved(3, -4));
    let game = room(plain())
        .with_fixture(stairs, "stairs-down")
        .with_band(lair, "newt", Temper::Asleep)
        .with_chart(|chart| chart.mapped.extend(MIDDLE.surroundings(ROOM_REACH)));
    let mut machine = after(&game, ">");
    assert_logged(&mut machine, "To the east: Newt, asleep.");
    assert_eq!(machine.session().game.state().place.at, MIDDLE.moved(0, -2));
}

#[test]
fn a_master_is_never_caught_asleep_and_has_its_say() {
    let mut machine = after(&room(plain()).with_band(AHEAD, "medusa", Temper::Asleep), "m Up");
    play(&mut machine, "expect face to face with the Medusa\nexpect Look at me");
}

#[test]
fn those_who_rise_together_share_a_line() {
    let game = room(champion("tourist")).with_band(AHEAD, "ogre", Temper::Asleep);
    let mut machine = after(&game, "m Up a q q q q q");
    assert_logged(&mut machine, "Tourist and Tourist reach level");
}

#[test]
fn a_fight_counts_its_rounds_as_turns() {
    let mut game = room(champion("knight")).meeting("ogre", Temper::Awake).attacking();
    while game.battle().unwrap().verdict().is_none() {
        game.play_turn().unwrap();
    }
    let expected = game.state().delve.turn + game.battle().unwrap().round();
    game.leave_battle().unwrap();
    assert_eq!(game.state().delve.turn, expected);
}

#[test]
fn food_is_sold_a_piece_at_a_time_and_arrows_by_the_sheaf() {
    let shop = room(plain())
        .with_fixture(MIDDLE, "shop-floor")
        .with_band(MIDDLE.moved(3, 3), "shopkeeper", Temper::Peaceful)
        .holding(Item { count: 5, ..item("food-ration") })
        .holding(item("arrows"));
    let machine = after(&shop, "g s Enter y Down Enter y");
    let left = Item { count: 4, ..item("food-ration") };
    assert_eq!(machine.session().game.lead().pack.items(), [left]);
}

#[test]
fn a_priest_whose_altar_is_taken_turns_on_the_party() {
    let temple = world().set_pieces.iter().next().unwrap().0;
    let mut game = room(hero("tourist", 30))
        .with_fixture(MIDDLE, "lawful-altar")
        .with_band(AHEAD, "lawful-priest", Temper::Peaceful)
        .with_chart(|chart| chart.rooms.extend([(MIDDLE, temple), (AHEAD, temple)]))
        .with_chart(|chart| {
            _ = chart.edges.insert(Border::of(MIDDLE, Direction::North), Edge::Grate)
        });
    while game.site().fixture(MIDDLE).unwrap().name.contains("Law") {
        assert_eq!(game.chart().bands[&AHEAD].temper, Temper::Peaceful);
        game = game.offering(corpse("yeti"));
    }
    assert_eq!(game.chart().bands[&AHEAD].temper, Temper::Awake);
}

#[test]
fn the_true_amulet_makes_itself_known_and_wakes_the_floor() {
    let (game, far) = (room(plain()), MIDDLE.moved(4, 4));
    let mut amulet = item("amulet-of-ages");
    amulet.secrets.appearance = game.state().delve.appearances.get(&amulet.kind).copied();
    let mut game = game.with_lying(MIDDLE, amulet).with_band(far, "newt", Temper::Asleep);
    game.pick_up(lead(), 0).unwrap();
    assert_eq!(game.lead().pack.items(), [item("amulet-of-ages")]);
    assert_eq!(game.chart().bands[&far].temper, Temper::Awake);
}

#[test]
fn exploring_does_not_come_back_to_a_pool_that_it_has_found_in_the_dark() {
    let dark = room(plain()).with_chart(|chart| {
        chart.lit.clear();
        chart.mapped.insert(MIDDLE);
    });
    let mut machine = after(&dark.with_fixture(AHEAD, "water"), "m Up");
    assert_eq!(machine.screen(), ScreenName::Brink);
    play(&mut machine, "key Esc a");
    assert_ne!(machine.screen(), ScreenName::Brink);
    assert_ne!(machine.session().game.state().place.at, MIDDLE);
}

#[test]
fn exploring_does_not_dither_where_a_peaceful_band_goes_in_and_out_of_sight() {
    // Both ends of a corridor are dark. The nearer lies behind a band that is just out of sight.
    let corridor = |reach: RangeInclusive<i16>| reach.map(|east| MIDDLE.moved(east, 0));
    let game = room(plain())
        .with_chart(|chart| {
            let borders = corridor(-8..=6).map(|square| Border::of(square, Direction::East));
            chart.edges = borders.map(|border| (border, Edge::Open)).collect();
            chart.lit = corridor(-7..=6).collect();
            chart.mapped = chart.lit.clone();
        })
        .with_band(MIDDLE.moved(6, 0), "newt", Temper::Peaceful);
    let machine = after(&game, "a");
    assert!(machine.session().game.chart().visited.contains(&MIDDLE.moved(-8, 0)));
    assert_eq!(machine.screen(), ScreenName::Encounter);
}
