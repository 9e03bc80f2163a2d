//! The marching order, the formation, and rest.

use super::fixture::*;
use crate::game::{Game, MINUTES_PER_DAY, Member, Refusal, Rest};
use crate::rules::{Class, Failing, Skill, Status, health};

const HOUR: u32 = 60;

fn rested(mut game: Game, minutes: u32, watch: Option<Member>) -> Game {
    let mut rest = game.begin_rest(minutes, watch).unwrap();
    while rest.minutes_left > 0 {
        game.rest_step(&mut rest);
    }
    game
}

fn weary() -> Game {
    game(0).with(|state| {
        state
            .party
            .members
            .iter_mut()
            .for_each(|member| (member.health.now, member.magic.now) = (10, 0))
    })
}

/// A camp where monsters wander, just as they arrive.
fn attacked(seed: u64, watch: Option<Member>) -> Game {
    let game = game(seed).with_member(thief(), |thief| thief.skills[Skill::SpotTrap] = 20);
    rested(game.at(5, 18), 30 * MINUTES_PER_DAY, watch)
}

#[test]
fn the_first_conscious_member_in_the_order_leads() {
    let mut game =
        game(0).with_member(mage(), |mage| _ = health::wound(mage, rules(), HERO_HEALTH));
    game.swap_members(fighter(), mage()).unwrap();
    assert_eq!(game.member(member(0)).class(), Some(Class::Mage));
    assert_eq!(game.party().leader(), member(1));
}

#[test]
fn the_formation_has_nine_places_and_one_member_to_each() {
    let mut game = game(0);
    let before = game.party().formation;
    game.post(fighter(), 8).and_then(|()| game.post(mage(), 8)).unwrap();
    assert_eq!((game.party().formation[0], game.party().formation[5]), (before[5], 8));
    assert_eq!(game.post(mage(), 9), Err(Refusal::NotNow));
}

#[test]
fn rest_restores_everyone_but_the_watch() {
    let game = weary();
    let needed = Rest::needed(game.party(), game.rules(), Some(cleric()));
    let game = rested(game, needed, Some(cleric()));
    let pools = |who| (game.member(who).health.now, game.member(who).magic.now);
    assert_eq!((pools(mage()), pools(cleric())), ((HERO_HEALTH, HERO_MAGIC), (10, 0)));
}

#[test]
fn only_the_well_and_the_poisoned_stand_watch() {
    for (status, fit) in [(Status::Poisoned, true), (Status::Paralyzed, false)] {
        let mut game = game(0).with_member(thief(), |thief| thief.conditions.set_status(status));
        assert_eq!(game.begin_rest(HOUR, Some(thief())).is_ok(), fit);
    }
}

#[test]
fn rest_lasts_at_most_249_days_23_hours_and_55_minutes() {
    let rest = game(0).begin_rest(u32::MAX, None).unwrap();
    assert_eq!(rest.minutes_left, 249 * MINUTES_PER_DAY + 23 * HOUR + 55);
}

#[test]
fn rest_wears_down_the_poisoned_and_stops_before_the_end() {
    let game = weary().with_member(thief(), |thief| thief.conditions.set_status(Status::Poisoned));
    let mut game = rested(game, 24 * HOUR, None);
    assert_eq!(game.member(thief()).health.now, 3);
    assert!(matches!(game.begin_rest(HOUR, None), Err(Refusal::Failing(_, Failing::Poison))));
}

#[test]
fn the_paralyzed_heal_and_are_freed_by_a_full_day() {
    let game = weary().with_member(thief(), |thief| thief.conditions.set_status(Status::Paralyzed));
    let short = rested(game.clone(), 23 * HOUR, None);
    assert!(short.member(thief()).status() == Status::Paralyzed);
    assert!(short.member(thief()).health.now > 10);
    assert_eq!(rested(game, 24 * HOUR, None).member(thief()).status(), Status::Ok);
}

#[test]
fn third_level_spells_take_36_hours_of_study() {
    let game = game(0).with_member(mage(), |mage| (mage.lore.known, mage.lore.granted) = (2, 3));
    let game = rested(game, 35 * HOUR, None);
    assert_eq!(game.member(mage()).lore.known, 2);
    assert_eq!(rested(game, HOUR, None).member(mage()).lore.known, 3);
}

#[test]
fn a_town_allows_no_rest_outside_an_inn() {
    assert_eq!(game(0).on("test-town").check_rest(), Err(Refusal::NoRestInTown));
}

fn able(game: &Game) -> usize {
    Member::all().filter(|&who| game.member(who).can_act()).count()
}

#[test]
fn with_no_watch_the_party_is_caught_asleep_and_loses_the_first_round() {
    let game = attacked(0, None);
    let battle = game.battle().unwrap();
    assert_eq!((battle.round(), able(&game)), (1, 0));
    assert!(battle.actor().creature.class().is_none());
}

#[test]
fn a_watch_who_spots_the_monsters_wakes_everyone() {
    // The 45 on top of Spot Trap is ours.
    assert_chance(20 + 45, |seed| able(&attacked(seed, Some(thief()))) == 6);
}

#[test]
fn a_rest_cannot_be_resumed_to_escape_a_battle() {
    let mut rest = game(0).begin_rest(HOUR, None).unwrap();
    let mut game = attacked(0, None);
    game.rest_step(&mut rest);
    assert!(game.battle().is_some() && rest.minutes_left == 0);
}
