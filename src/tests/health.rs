//! Hit points, and how the statuses replace one another.

use super::fixture::*;
use crate::rules::{Attribute, Class, Creature, Status, advancement, health};

fn fighter_who_is(status: Status) -> Creature {
    let mut fighter = hero(Class::Fighter, 1);
    health::inflict(&mut fighter, rules(), status);
    fighter
}

#[test]
fn one_falls_at_0_and_dies_below_minus_9() {
    for (left, status) in
        [(1, Status::Ok), (0, Status::Unconscious), (-9, Status::Unconscious), (-10, Status::Dead)]
    {
        let mut fighter = fighter_who_is(Status::Ok);
        health::wound(&mut fighter, rules(), HERO_HEALTH - left);
        assert_eq!((fighter.status(), fighter.shown_health()), (status, left.max(0)));
    }
}

#[test]
fn healing_makes_up_hidden_losses_first_and_stops_at_the_maximum() {
    let mut fighter = fighter_who_is(Status::Ok);
    health::wound(&mut fighter, rules(), HERO_HEALTH + 5);
    health::heal(&mut fighter, 5);
    assert_eq!(fighter.status(), Status::Unconscious);
    health::heal(&mut fighter, 999);
    assert_eq!((fighter.status(), fighter.health.now), (Status::Ok, HERO_HEALTH));
}

#[test]
fn poison_takes_half_the_hit_points_once_and_3_strength_while_it_lasts() {
    let mut fighter = fighter_who_is(Status::Poisoned);
    health::inflict(&mut fighter, rules(), Status::Poisoned);
    assert_eq!((fighter.health.now, fighter.attribute(rules(), Attribute::Strength)), (50, 7));
    while advancement::improve(&mut fighter, rules(), Attribute::Strength).is_ok() {}
    assert_eq!(fighter.attribute(rules(), Attribute::Strength), 17);
    health::cure(&mut fighter, Status::Poisoned);
    assert_eq!(fighter.attribute(rules(), Attribute::Strength), 20);
}

#[test]
fn the_poisoned_die_where_others_would_fall() {
    let mut fighter = fighter_who_is(Status::Poisoned);
    let left = fighter.health.now;
    health::wound(&mut fighter, rules(), left);
    assert_eq!(fighter.status(), Status::Dead);
}

#[test]
fn poison_and_paralysis_replace_each_other() {
    let mut fighter = fighter_who_is(Status::Paralyzed);
    for status in [Status::Poisoned, Status::Paralyzed] {
        health::inflict(&mut fighter, rules(), status);
        assert_eq!(fighter.status(), status);
    }
}

#[test]
fn a_hit_or_any_healing_wakes_a_sleeper() {
    let (mut hit, mut healed) = (fighter_who_is(Status::Asleep), fighter_who_is(Status::Asleep));
    health::wound(&mut hit, rules(), 0);
    health::heal(&mut healed, 1);
    assert_eq!((hit.status(), healed.status()), (Status::Ok, Status::Ok));
}

#[test]
fn only_the_well_and_the_poisoned_can_act() {
    use Status::{Asleep, Dead, Ok, Paralyzed, Poisoned, Stoned};
    let able = [Ok, Poisoned, Asleep, Paralyzed, Stoned, Dead].map(|s| fighter_who_is(s).can_act());
    assert_eq!(able, [true, true, false, false, false, false]);
}

#[test]
fn the_dead_and_the_stoned_are_past_healing_and_harm() {
    for status in [Status::Dead, Status::Stoned] {
        let mut fighter = fighter_who_is(status);
        let before = fighter.clone();
        health::wound(&mut fighter, rules(), 30);
        health::heal(&mut fighter, 10);
        health::inflict(&mut fighter, rules(), Status::Poisoned);
        assert_eq!(fighter, before);
    }
}
