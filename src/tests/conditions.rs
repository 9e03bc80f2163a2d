//! Conditions in The Search, where only a mod brings on those that are counted in turns.

use super::fixture::*;
use crate::rules::magic::Outcome;
use crate::rules::{Class, Condition, Expiry, Relief, Status, health, turn};

#[test]
fn a_condition_wears_off_outside_battle() {
    let mut fighter = hero(Class::Fighter, 1);
    health::add_condition(&mut fighter, rules(), Condition::Blind, 2);
    let turns = [(); 2].map(|()| turn::pass_conditions(&mut fighter, rules()));
    assert_eq!(turns, [vec![], vec![Outcome::Ended(Condition::Blind)]]);
}

#[test]
fn the_manuals_statuses_do_not_wear_off() {
    for status in [Status::Ok, Status::Asleep, Status::Paralyzed, Status::Poisoned, Status::Dead] {
        let mut fighter = hero(Class::Fighter, 1);
        health::inflict(&mut fighter, rules(), status);
        let before = fighter.clone();
        assert_eq!(turn::pass_conditions(&mut fighter, rules()), []);
        assert_eq!(fighter, before);
    }
}

#[test]
fn either_remedy_lifts_paralysis_however_it_came() {
    for expiry in [Expiry::Turns(9), Expiry::Rounds(2), Expiry::WhenCured] {
        let mut cured = hero(Class::Fighter, 1);
        cured.conditions.set(Condition::Paralyzed, 0, expiry);
        let mut relieved = cured.clone();
        assert!(!cured.can_act());
        health::cure(&mut cured, Status::Paralyzed);
        relieved.conditions.relieve(Condition::Paralyzed, Relief::WHOLE);
        assert!(cured.can_act() && relieved.can_act(), "{expiry:?}");
    }
}

#[test]
fn a_battles_end_lifts_only_what_was_for_the_battle() {
    let outlasts = |expiry| {
        let mut conditions = hero(Class::Fighter, 1).conditions;
        conditions.set(Condition::Paralyzed, 0, expiry);
        conditions.end_battle();
        conditions.has(Condition::Paralyzed)
    };
    assert_eq!([Expiry::Turns(9), Expiry::WhenCured].map(outlasts), [true; 2]);
    assert_eq!([Expiry::Rounds(9), Expiry::Hits(9), Expiry::EndOfBattle].map(outlasts), [false; 3]);
}
