//! What monsters, and the party in a quick fight, choose to do.

use super::fixture::*;
use crate::rules::combat::{FighterId, Ground, Order, Report, Verdict};
use crate::rules::{Class, Square, Status, health};

const FRIEND: FighterId = FighterId(1);

/// A wall two squares north of the centre, with one gap.
fn walled(arena: Arena, gap: i16) -> Arena {
    arena.with_ground(Ground::Wall, |at| at.y == 8 && at.x != gap)
}

/// Whether a fighter comes to blows within so many turns, while the others stand still.
fn engages(mut arena: Arena, who: FighterId, turns: u32) -> bool {
    (0..turns).any(|_| {
        arena.pass_to(who);
        arena.play_turn();
        !arena.blows().is_empty()
    })
}

#[test]
fn a_monster_finds_its_way_round_a_wall() {
    let arena = Arena::duel(0, hero(Class::Fighter, 1), "test-dummy").with_north(FOE, 3);
    assert!(engages(walled(arena, 15), FOE, 3));
}

#[test]
fn a_body_in_the_doorway_stops_neither_side() {
    let foe = FighterId(2);
    for who in [HERO, foe] {
        let arena = Arena::line_up(0, party(1)[..2].to_vec(), &["test-dummy"]);
        let mut arena = walled(arena.with_north(FRIEND, 2).with_north(foe, 4), 10);
        health::inflict(&mut arena.battle[FRIEND].creature, rules(), Status::Dead);
        assert!(engages(arena, who, 2));
    }
}

#[test]
fn a_cleric_tends_a_fallen_friend_before_fighting() {
    let party = vec![hero(Class::Cleric, 1), hero(Class::Fighter, 1)];
    let mut arena = Arena::line_up(0, party, &["test-dummy"]);
    health::wound(&mut arena.battle[FRIEND].creature, rules(), HERO_HEALTH);
    arena.play_turn();
    assert_eq!(arena.creature(FRIEND).status(), Status::Ok);
}

#[test]
fn a_mage_blasts_a_crowd_but_not_with_a_friend_in_it() {
    let blasts = |friend_at| {
        let party = vec![hero(Class::Mage, 13), hero(Class::Fighter, 1)];
        let mut arena = Arena::line_up(0, party, &["test-undead"; 3]).with_north(HERO, -3);
        arena.battle[FRIEND].at = friend_at;
        // Enough for a Fireball, and for nothing grander.
        arena.battle[HERO].creature.magic.now = 6;
        arena.play_turn();
        let fireball =
            |it: &Report| matches!(it, Report::Invoked { power, .. } if power.name == "Fireball");
        arena.reports.iter().any(fireball)
    };
    assert!(blasts(Square::new(2, 2)) && !blasts(Square::new(11, 10)));
}

#[test]
fn a_fighter_passes_over_a_foe_that_its_weapon_cannot_harm() {
    let fighter = equipped(hero(Class::Fighter, 1), &["mace"]);
    let mut arena = Arena::line_up(0, vec![fighter], &["test-weapon-proof", "test-dummy"]);
    arena.play_turn();
    assert_eq!(arena.battle[HERO].quarry, Some(FighterId(2)));
}

#[test]
fn a_battle_in_which_no_one_is_hurt_is_given_up() {
    let mut arena = Arena::duel(0, hero(Class::Fighter, 1), "test-dummy");
    while arena.obey(Order::EndTurn).is_ok() {}
    assert_eq!((arena.battle.verdict(), arena.battle.round()), (Some(Verdict::Escape), 31));
}
