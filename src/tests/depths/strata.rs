//! What makes one floor unlike another: its layout, its quirk, its vault and its shaft.

use std::collections::BTreeSet;

use super::fixture::*;
use super::floors::{dungeons, floors};
use super::play::*;
use crate::game::{Border, Delve, Edge, Event, Game, Halt, Refusal, Role, Temper};
use crate::rules::magic::Source;
use crate::rules::{
    Condition, Creature, Direction, Intrinsics, Item, Remains, Rng, Square, health,
};

fn tells(game: &mut Game, words: &str) -> bool {
    game.take_events()
        .iter()
        .any(|event| matches!(event, Event::Told(_, text) if text.contains(words)))
}

/// Walks up and down the room, undisturbed.
fn pacing(game: Game, steps: usize) -> Game {
    (0..steps).fold(game, |game, _| {
        game.at(MIDDLE.x, MIDDLE.y).with(|state| state.march.calm = u8::MAX).stepping()
    })
}

#[test]
fn each_stratum_has_a_layout_and_a_quirk_of_its_own() {
    let strata = || world().floors.iter().step_by(5);
    assert_eq!(BTreeSet::from_iter(strata().map(|it| it.kind)).len(), 10);
    assert_eq!(
        BTreeSet::from_iter(strata().map(|it| format!("{:?}", it.quirk.as_ref().unwrap()))).len(),
        10
    );
}

#[test]
fn a_fight_in_the_old_workings_wakes_the_neighbours_and_elsewhere_does_not() {
    let corner = MIDDLE.moved(4, 4);
    let temper = |depth| {
        let game = game(0, depth, champion("valkyrie")).with_band(corner, "newt", Temper::Asleep);
        game.meeting("newt", Temper::Awake).attacking().fighting().chart().bands[&corner].temper
    };
    assert_eq!([1, 6].map(temper), [Temper::Awake, Temper::Asleep]);
}

#[test]
fn a_patrol_of_the_oubliettes_hunts_from_afar() {
    let corner = MIDDLE.moved(4, 4);
    let stays = |depth| {
        let game = game(0, depth, plain()).at(6, 7).with_band(corner, "orc", Temper::Awake);
        game.restless().stepping().chart().bands.contains_key(&corner)
    };
    assert_eq!([6, 1].map(stays), [false, true]);
}

#[test]
fn half_of_the_corpses_in_the_catacombs_get_up_even_if_no_one_was_watching_the_time() {
    let rises = |depth, died, turn| {
        let corpse =
            Item { remains: Some(Remains { monster: monster("ogre"), died }), ..corpse("ogre") };
        let game = game(0, depth, plain())
            .with(|it| it.delve.turn = turn)
            .with_lying(AHEAD, corpse)
            .waiting(1);
        assert_eq!(game.chart().bands.is_empty(), game.chart().heaps.contains_key(&AHEAD));
        !game.chart().bands.is_empty()
    };
    assert_eq!([58, 59, 200].map(|turn| rises(11, 0, turn)), [false, true, true]);
    assert!(!rises(11, 1, 200) && !rises(10, 0, 200));
}

#[test]
fn the_air_works_on_those_who_walk_in_it_unprotected_but_never_kills() {
    let anyone = |game: Game, test: fn(&Creature) -> bool| game.party().members.iter().any(test);
    let is_hurt = |it: &Creature| it.health.missing() > 0;
    assert!((0..4).any(|seed| anyone(pacing(game(seed, 16, plain()), 40), |it| {
        it.is(Condition::Hallucinating)
    })));
    assert!(anyone(pacing(game(0, 26, hero("wizard", 20)), 60), |it| it.magic.missing() > 0));
    assert!(anyone(pacing(game(0, 31, plain()), 150), |it| it.has(rules(), Intrinsics::HUNGER)));
    assert!(anyone(pacing(game(0, 41, plain()).all_alike(), 30), is_hurt));
    assert!(!anyone(pacing(game(0, 41, wearing("ring-fire-resistance")).all_alike(), 30), is_hurt));
    assert!(!anyone(game(0, 41, plain()).waiting(30), is_hurt));
    assert!(!anyone(pacing(game(0, 41, plain()).alone(), 300), |it| it.health.now < 1));
}

#[test]
fn the_tide_bares_the_bottom_warns_and_comes_back_over_whoever_is_there() {
    let mut game = game(0, 21, plain()).with_fixture(AHEAD, "water").waiting(80);
    assert_eq!((game.site().role(AHEAD), game.routes().to(AHEAD)), (Role::Flats, None));
    game = game.stepping().waiting(30);
    assert!(tells(&mut game, "The tide is 10 turns off") && game.lead().health.missing() == 0);
    game = game.waiting(11);
    assert!(game.site().role(AHEAD) == Role::Water && game.lead().health.missing() > 0);
}

#[test]
fn nothing_teleports_recalls_or_digs_in_the_iron_wards() {
    for key in ["scroll-recall", "wand-digging"] {
        let mut game = game(0, 36, plain()).holding(item(key));
        assert_eq!(
            game.invoke(lead(), Source::Item(0), lead(), Halt::Standing),
            Err(Refusal::HeldFast)
        );
    }
    assert_eq!(game(0, 36, plain()).using(item("scroll-teleportation")).state().place.at, MIDDLE);
}

#[test]
fn only_moloch_hears_a_prayer_in_his_house() {
    let mut sick = with_faith(plain(), |it| it.patience = 0);
    health::add_condition(&mut sick, rules(), Condition::Sick, 50);
    assert_eq!(
        [45, 46].map(|depth| game(0, depth, sick.clone()).praying().lead().is(Condition::Sick)),
        [false, true]
    );
}

#[test]
fn a_vault_shows_its_guards_through_bars_keeps_them_in_and_is_left_alone_by_auto() {
    let (mut vaults, mut barred, mut strong) = (0, 0, 0);
    for game in floors() {
        let site = game.site();
        let Some(&lair) = site.chart.bands.keys().find(|&&it| site.is_guarded(it)) else {
            continue;
        };
        let room: Vec<_> = site.reached_from(lair).collect();
        assert!(room.iter().all(|&it| site.is_guarded(it) && !site.vacant_squares().contains(&it)));
        assert!(room.iter().any(|it| site.chart.heaps.contains_key(it)));
        let mut walls =
            room.iter().flat_map(|&at| Direction::ALL.map(|way| site.edge(Border::of(at, way))));
        vaults += 1;
        barred += usize::from(walls.any(|edge| edge == Edge::Grate));
        strong += usize::from(site.is_stray(lair));
        let mapped = game.clone().with_chart(|chart| {
            chart.mapped = Square::board(20).filter(|it| !site.is_guarded(*it)).collect()
        });
        let mut at = mapped.state().place.at;
        for way in mapped.way_to_explore().unwrap_or_default() {
            at = at.step(way);
            assert!(!site.is_guarded(at));
        }
    }
    assert!(
        vaults > 400 && 100 * barred > 95 * vaults && 100 * strong > 75 * vaults,
        "{vaults} {barred} {strong}"
    );
}

#[test]
fn a_stray_is_called_deadly_until_the_party_has_outgrown_it() {
    let met =
        |level| game(0, 3, hero("tourist", level)).all_alike().meeting("ogre", Temper::Asleep);
    assert!(tells(&mut met(3), "no shame in running") && !tells(&mut met(12), "no shame"));
    let has_stray = |game: &Game| {
        game.chart().bands.keys().any(|&it| game.site().is_stray(it) && !game.site().is_guarded(it))
    };
    let strays: Vec<_> = floors().filter(has_stray).map(|game| game.map().depth).collect();
    assert!(strays.len() > 5 * dungeons().len() && strays.iter().all(|&depth| depth > 2));
}

#[test]
fn a_shaft_drops_three_floors_but_not_past_the_quest_or_into_the_sanctum() {
    let foot = |depth| {
        after_keys(&game(0, depth, plain()).with_fixture(MIDDLE, "shaft"), "key >").map().depth
    };
    assert_eq!([1, 23, 25, 26, 47].map(foot), [4, 25, 25, 29, 49]);
}

#[test]
fn the_lower_floors_have_no_torches_but_have_potions_and_scrolls_of_their_own() {
    let found = |depth| {
        let (mut rng, mut delve) = (Rng::new(0), Delve::default());
        BTreeSet::from_iter(
            (0..3000).map(|_| delve.find(rules(), &mut rng, depth, &[]).unwrap().kind),
        )
    };
    let (top, bottom) = (found(1), found(50));
    for (key, is_deep) in
        [("torch", false), ("club", false), ("potion-ruin", true), ("scroll-undoing", true)]
    {
        assert_eq!(
            [&top, &bottom].map(|it| it.contains(&item(key).kind)),
            [!is_deep, is_deep],
            "{key}"
        );
    }
    assert!(!knows(&new_game(0), "potion-setting") && !knows(&new_game(0), "scroll-undoing"));
}

#[test]
fn a_vault_that_has_been_found_can_be_walked_to_by_name() {
    let named = floors().take(40).find_map(|game| {
        let site = game.site();
        let vault = Square::board(20).find_map(|it| site.vault_beside(it))?.name.clone();
        Some((game.clone(), vault))
    });
    let (game, vault) = named.unwrap();
    let mapped = game.with_chart(|chart| chart.mapped = Square::board(20).collect());
    after_keys(&mapped, &format!("key w;type {vault};expect {vault}  "));
}

#[test]
fn the_clock_of_the_drowned_halls_counts_down_to_the_tide() {
    for (turn, news) in [(70, "Ebb in 10"), (110, "Flood in 10")] {
        after_keys(
            &game(0, 21, plain()).with(|it| it.delve.turn = turn),
            &format!("expect {news}"),
        );
    }
}

#[test]
fn a_deadly_sleeper_is_not_attacked_by_one_key_too_many() {
    let met = game(0, 3, plain()).meeting("ogre", Temper::Asleep);
    assert!(after_keys(&met, "key a;expect Really attack;key n").battle().is_none());
}
