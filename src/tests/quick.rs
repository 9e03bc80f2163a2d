//! What the tactician will not do with a party, and when it hands the fight back.

use super::fixture::*;
use crate::rules::combat::ai::{self, StandingOrders};
use crate::rules::combat::{Aim, FighterId, Ground, Order, odds};
use crate::rules::{Class, Creature, Direction, Pool, Rng, Status, health};

const FRIEND: FighterId = FighterId(1);
const MONSTER: FighterId = FighterId(2);

/// The first member is to act, with the foe beside the second.
fn pair(first: Creature, second: Creature, foe: &str) -> Arena {
    let mut arena =
        Arena::with_allies(0, vec![first, second], Vec::new(), &[foe], open_field(), None);
    arena.battle.turns.queue = [HERO, FRIEND, MONSTER].into();
    let at = arena.battle[HERO].at;
    arena.battle[HERO].points = 12;
    arena.battle[FRIEND].at = at.step(Direction::East);
    arena.battle[MONSTER].at = at.moved(1, -1);
    arena
}

fn choice(arena: &Arena, orders: StandingOrders) -> Order {
    ai::choose_orders(&arena.battle, rules(), &mut Rng::new(0), ai::Tactics::Quick(orders))
        .pop()
        .unwrap()
}

/// The fighter at whom the tactician would cast something, if any.
fn cast_at(arena: &Arena) -> Option<FighterId> {
    let Order::Act(Aim::Invoke(_), square) = choice(arena, StandingOrders::default()) else {
        return None;
    };
    arena.battle.roster.occupant(square).or(Some(HERO))
}

fn with_friend_down(foe: &str) -> Arena {
    let mut arena = pair(hero(Class::Cleric, 1), hero(Class::Mage, 1), foe);
    health::wound(&mut arena.battle[FRIEND].creature, rules(), HERO_HEALTH);
    arena
}

#[test]
fn it_does_not_heal_the_dead() {
    let mut arena = with_friend_down("test-dummy");
    arena.battle[MONSTER].at = arena.battle[HERO].at.moved(0, -8);
    assert_eq!(cast_at(&arena), Some(FRIEND));
    health::inflict(&mut arena.battle[FRIEND].creature, rules(), Status::Dead);
    assert_ne!(cast_at(&arena), Some(FRIEND));
}

#[test]
fn it_leaves_the_fallen_down_beside_a_foe_whose_next_blow_would_kill_them() {
    let mut arena = with_friend_down("ogre");
    assert_ne!(cast_at(&arena), Some(FRIEND));
    arena.battle[MONSTER].at = arena.battle[HERO].at.moved(0, -8);
    assert_eq!(cast_at(&arena), Some(FRIEND));
}

#[test]
fn a_weak_arm_leaves_a_sleeper_to_a_strong_one() {
    let strikes = |first, second| {
        let mut arena = pair(first, second, "test-dummy");
        health::inflict(&mut arena.battle[MONSTER].creature, rules(), Status::Asleep);
        matches!(choice(&arena, StandingOrders::default()), Order::Strike(..))
    };
    let (weak, strong) = (hero(Class::Mage, 1), equipped(hero(Class::Fighter, 1), &["mace+4"]));
    assert_eq!((strikes(weak.clone(), strong.clone()), strikes(strong, weak)), (false, true));
}

#[test]
fn it_spends_no_magic_on_a_remnant_or_against_orders() {
    let mut arena = pair(hero(Class::Mage, 3), hero(Class::Fighter, 1), "test-brawler");
    arena.battle[MONSTER].creature.health = Pool::full(150);
    assert!(cast_at(&arena).is_some());
    let spare = StandingOrders { spares_magic: true, ..StandingOrders::default() };
    assert!(!matches!(choice(&arena, spare), Order::Act(..)));
    arena.battle[MONSTER].creature.health.now = 30;
    assert_eq!(cast_at(&arena), None);
}

#[test]
fn a_sleeper_whom_only_the_weak_can_get_at_is_struck() {
    let strong = equipped(hero(Class::Fighter, 1), &["mace+4"]);
    let mut arena = pair(hero(Class::Thief, 1), strong, "test-dummy");
    let at = arena.battle[HERO].at;
    (arena.battle[MONSTER].at, arena.battle[FRIEND].at) = (at.moved(0, -1), at.moved(0, 1));
    health::inflict(&mut arena.battle[MONSTER].creature, rules(), Status::Asleep);
    let corridor = arena.with_ground(Ground::Wall, |square| square.x != at.x);
    assert!(matches!(choice(&corridor, StandingOrders::default()), Order::Strike(..)));
}

#[test]
fn it_casts_no_area_spell_over_a_friend_who_is_down() {
    let mut arena = pair(hero(Class::Mage, 13), hero(Class::Fighter, 13), "test-dummy");
    health::wound(&mut arena.battle[FRIEND].creature, rules(), HERO_HEALTH);
    let Order::Act(aim, square) = choice(&arena, StandingOrders::default()) else {
        panic!("no spell")
    };
    let victims = odds::of_action(&arena.battle, rules(), aim, square);
    assert_eq!(Vec::from_iter(victims.into_iter().map(|(whom, _)| whom)), [MONSTER]);
}

#[test]
fn it_leaves_alone_a_foe_that_is_out_of_the_fight() {
    let mut arena =
        pair(equipped(hero(Class::Fighter, 1), &["mace"]), hero(Class::Fighter, 1), "test-dummy");
    assert!(matches!(choice(&arena, StandingOrders::default()), Order::Strike(_)));
    health::inflict(&mut arena.battle[MONSTER].creature, rules(), Status::Poisoned);
    assert_eq!(choice(&arena, StandingOrders::default()), Order::EndTurn);
}
