//! Rough ground, cover, the dark, and monsters that fill more than a square. All figures are ours.

use super::fixture::*;
use crate::rules::combat::odds::{self, Amount};
use crate::rules::combat::{Aim, Field, FighterId, Ground, Order, STEP_COST, Walker};
use crate::rules::{Class, Direction, Square};

fn north(squares: i16) -> Square {
    Field::CENTRE.walk(Direction::North, squares)
}

fn archer() -> Arena {
    let archer = equipped(hero(Class::Fighter, 9), &["long-bow", "arrows"]);
    Arena::duel(0, archer, "test-dummy").with_north(FOE, 5)
}

#[test]
fn rough_ground_takes_two_steps_and_a_route_goes_round_it_if_that_is_shorter() {
    let mut arena = archer().with_ground(Ground::Rough, |at| at.x == 10 && (6..10).contains(&at.y));
    let route = Walker::active(&arena.battle, rules()).route_to(north(4));
    assert_eq!(route.len(), 6);
    let points = arena.battle[HERO].points;
    arena.obey(Order::Step(Direction::North)).unwrap();
    assert_eq!(points - arena.battle[HERO].points, 2 * STEP_COST);
}

#[test]
fn cover_shelters_only_whoever_is_just_behind_it() {
    let chance = |cover| {
        let arena = archer().with_ground(Ground::Cover, |at| at == north(cover));
        odds::of_shots(&arena.battle, rules(), FOE).chance
    };
    assert_eq!([chance(1), chance(4)], [chance(6), chance(6) - 20]);
}

#[test]
fn cover_halves_a_monsters_missile() {
    let harm = |cover| {
        let arena = Arena::duel(0, hero(Class::Fighter, 1), "test-skirmisher").with_north(FOE, 5);
        let mut arena = arena.with_ground(Ground::Cover, |at| at == north(cover));
        arena.pass_to(FOE);
        arena.aim(Aim::Invoke(crate::rules::magic::Source::Talent(0)), HERO).unwrap();
        arena.creature(HERO).health.missing()
    };
    assert_eq!([harm(9), harm(1)], [9, 4]);
}

#[test]
fn a_blow_in_the_dark_is_three_harder() {
    let mut arena = Arena::duel(0, hero(Class::Fighter, 9), "test-dummy");
    let chance = |arena: &Arena| odds::of_blows(&arena.battle, rules(), FOE, Field::CENTRE).chance;
    let lit = chance(&arena);
    arena.battle.surroundings.is_dark = true;
    assert_eq!(chance(&arena), lit - 15);
}

#[test]
fn a_backstabbers_blade_adds_to_the_multiple() {
    let mut arena = Arena::duel(0, equipped(hero(Class::Thief, 1), &["exhibit-a"]), "test-dummy");
    let most =
        |arena: &Arena| match odds::of_blows(&arena.battle, rules(), FOE, Field::CENTRE).amount {
            Some(Amount::Between(_, most)) => most,
            other => panic!("{other:?}"),
        };
    let in_front = most(&arena);
    (arena.battle[FOE].engaged, arena.battle[FOE].facing) = (true, Direction::North);
    assert_eq!(most(&arena), 3 * in_front);
}

/// It fills 9,4 to 10,5.
fn giant() -> Arena {
    let mut arena = Arena::duel(0, hero(Class::Fighter, 1), "test-giant");
    (arena.battle[FOE].at, arena.battle[FOE].size) = (Square::new(9, 4), 2);
    arena
}

#[test]
fn a_great_monster_is_set_up_at_its_full_size_where_there_is_room() {
    let size = |seed| {
        Arena::set_up(seed, party(1).into(), &["test-giant"], open_field(), None).battle
            [FighterId(6)]
        .size
    };
    assert!((0..20).filter(|&seed| size(seed) == 2).count() >= 12);
}

#[test]
fn a_great_monster_is_struck_from_beside_any_of_its_squares() {
    let mut arena = giant();
    arena.battle[HERO].at = Square::new(11, 5);
    arena.obey(Order::Step(Direction::West)).unwrap();
    assert_eq!(arena.blows().len(), 1);
}

#[test]
fn a_great_monster_needs_a_gap_as_wide_as_itself() {
    let is_hurt = |gap: i16| {
        let mut arena =
            giant().with_ground(Ground::Wall, |at| at.y == 7 && !(9..9 + gap).contains(&at.x));
        for _ in 0..4 {
            arena.pass_to(FOE);
            arena.play_turn();
        }
        arena.creature(HERO).health.missing() > 0
    };
    assert_eq!([1, 2].map(is_hurt), [false, true]);
}
