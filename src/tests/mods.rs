//! What a mod can bring to The Search: The Depths' effects and settings, allies, and realms.

use std::path::Path;

use super::fixture::*;
use crate::game::{ALLY_LIMIT, Game, Halt, MINUTES_PER_DAY, Phase, Refusal, Reply, Rest, Target};
use crate::rules::combat::Verdict;
use crate::rules::magic::Source;
use crate::rules::{Condition, Pool, Status, health};
use crate::save::{self, SavedGame};

/// The thief holds a wand of this effect, in a hall with these additions.
fn with_wand(effect: &str, hall: &str) -> (Variant, Game) {
    let variant = Variant::new();
    let power = format!("power modded\nname Modded\nwhen any\narea user\neffect {effect}\n");
    variant.write("powers/modded.txt", &power).furnish(hall);
    variant.write("items/modded.txt", "item 9000 wand\nname Wand\ncount 9\npower modded\n");
    let world = variant.load();
    let give = |it: &mut crate::rules::Creature| {
        _ = it.pack.add(&world.rules, item_in(&world.rules, "wand"));
    };
    let game = game_in(&world, 0).with_member(thief(), give);
    (variant, game)
}

fn zap(game: &mut Game) -> Reply {
    game.invoke(thief(), Source::Item(0), Target::Member(thief()), Halt::Standing)
}

fn rest(game: &mut Game, minutes: u32) {
    let mut rest = game.begin_rest(minutes, None).unwrap();
    while rest.minutes_left > 0 {
        game.rest_step(&mut rest);
    }
}

#[track_caller]
fn assert_survives_a_save(variant: &Variant, game: &Game) {
    let saved = SavedGame::of(game.state().clone(), 0);
    let bytes = save::encode(&saved, game.world());
    assert_eq!(save::decode(Path::new("modded"), &bytes, &variant.content()).unwrap(), saved);
}

#[test]
fn a_condition_wears_off_with_steps_and_with_rest() {
    let (_, mut game) = with_wand("bring blind 2", "");
    let is_blind = |game: &Game| game.member(thief()).is(Condition::Blind);
    zap(&mut game).unwrap();
    let mut sleepers = game.clone();
    game.step().unwrap();
    assert!(is_blind(&game));
    game.step().unwrap();
    assert!(!is_blind(&game));
    let needed = Rest::needed(sleepers.party(), sleepers.rules(), None);
    rest(&mut sleepers, needed);
    assert_eq!((needed, is_blind(&sleepers)), (2, false));
}

#[test]
fn detection_tells_of_set_fights_chests_and_wanderers() {
    let hall = "event 1 at 12,7 on enter\nfight 1 test-frail\nend\n\
        event 2 at 9,10 on search\nchest 50\nend\n";
    let news = |effect, y| {
        let mut game = with_wand(effect, hall).1.at(if y == 10 { 10 } else { 0 }, y);
        zap(&mut game).unwrap();
        game.news()
    };
    assert!(news("detect monsters", 10).contains("a sign 3 north and 2 east of here"));
    assert!(news("detect treasure", 10).contains("a sign 1 west of here"));
    assert!(news("detect food", 10).contains("no sign of any"));
    let wanderers = format!("{} wander here", monster("test-frail").plural);
    assert!(news("detect monsters", 19).contains(&wanderers));
}

#[test]
fn what_magic_maps_and_lights_is_saved() {
    let (variant, mut game) = with_wand("detect everything", "");
    zap(&mut game).unwrap();
    assert_eq!(game.chart().mapped.iter().count(), 400);
    assert_survives_a_save(&variant, &game);
}

#[test]
fn what_cannot_work_here_is_refused_before_it_is_paid_for() {
    let in_combat = crate::rules::Refusal::OnlyInCombat.into();
    for (effect, refusal) in [
        ("summon 3", in_combat),
        ("travel recall", Refusal::NoFloors),
        ("shape stairs", Refusal::NoFloors),
    ] {
        let (_, mut game) = with_wand(effect, "");
        let before = game.state().clone();
        assert_eq!((zap(&mut game), game.state()), (Err(refusal), &before), "{effect}");
    }
}

#[test]
fn with_the_setting_what_is_dropped_lies_there_and_turns_are_counted() {
    let variant = Variant::new();
    variant.write("rules/settings.txt", "settings\ndropped on-ground\nturns counted\n");
    let mut game = game_in(&variant.load(), 0).carrying(thief(), &["mace"]);
    game.step().and_then(|()| game.drop_item(thief(), 0)).unwrap();
    assert_eq!((game.site().underfoot(), game.state().delve.turn), (&[item("mace")][..], 1));
    assert_survives_a_save(&variant, &game);
    game.pick_up(mage(), 0).unwrap();
    assert_eq!(game.member(mage()).pack.items(), [item("mace")]);
}

/// Runs these statements, as far as the first that waits.
fn after(statements: &str) -> (Variant, Game) {
    let variant = Variant::new();
    variant.furnish(&format!("event 1 at . on utter begin\n{statements}\nend"));
    let mut game = game_in(&variant.load(), 0);
    game.utter(thief(), "begin").unwrap();
    (variant, game)
}

#[test]
fn allies_join_up_to_the_limit_are_saved_and_can_be_asked_for() {
    let (variant, mut game) = after(&"join test-frail\n".repeat(ALLY_LIMIT + 1));
    assert!(game.party().allies.0.len() == ALLY_LIMIT && game.news().contains("too many"));
    assert_survives_a_save(&variant, &game);
    let test = "if with test-frail\ngold 1\nend\n";
    let (_, game) = after(&format!("{test}join test-frail\n{test}part test-frail\n{test}"));
    assert_eq!((game.party().purse.gold - PURSE, game.party().allies.0.len()), (1, 0));
}

#[test]
fn an_ally_fights_and_comes_out_with_the_party() {
    let (_, mut game) = after("join test-brawler\nfight 1 test-frail");
    assert_eq!(game.battle().unwrap().roster.allies().count(), 1);
    while game.battle().unwrap().verdict().is_none() {
        game.play_turn().unwrap();
    }
    assert_eq!(game.battle().unwrap().verdict(), Some(Verdict::Victory));
    game.leave_battle().unwrap();
    assert_eq!(game.party().allies.0.len(), 1);
}

#[test]
fn a_fallen_ally_is_gone_and_a_wounded_one_mends_in_eight_hours() {
    let (_, game) = after("join test-brawler\njoin test-dummy\nfight 1 test-frail");
    let mut game = game.with(|state| {
        let Phase::Battle(fight) = &mut state.phase else { panic!("there is no fight") };
        let [.., fallen, wounded, _] = &mut fight.battle.roster.fighters[..] else { return };
        health::inflict(&mut fallen.creature, rules(), Status::Dead);
        wounded.creature.health.now = 1;
    });
    while game.leave_battle().is_err() {
        game.play_turn().unwrap();
    }
    game.read_on().unwrap();
    assert!(game.news().contains("is lost."));
    rest(&mut game, MINUTES_PER_DAY / 3);
    assert_eq!(
        Vec::from_iter(game.party().allies.0.iter().map(|it| it.health)),
        [Pool::full(FOE_HEALTH)]
    );
}

#[test]
fn a_realm_says_what_comes_of_raising_the_dead_in_it() {
    let (variant, game) = with_wand("cure dead", "");
    variant.replace("powers/modded.txt", "area user", "area party");
    variant.write("realms/earth.txt", "realm earth\n  raising fails No one answers.\n");
    let mut game = Game::resume(variant.load(), game.state().clone())
        .with_member(mage(), |it| _ = health::inflict(it, rules(), Status::Dead));
    zap(&mut game).unwrap();
    assert!(game.news().contains("No one answers.") && !game.member(mage()).is_living());
}
