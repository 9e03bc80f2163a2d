//! Weight. What it bears on is the rulebook's, and the figures are ours.

use super::fixture::*;
use super::play::*;
use crate::game::Slope;
use crate::rules::{Burden, Creature, Item, health, load};

/// A plain hero can carry 60 pounds, and a ration weighs 1.7.
fn with_rations(mut creature: Creature, count: u8) -> Creature {
    creature.pack.add(rules(), Item { count, ..item("food-ration") }).unwrap();
    creature
}

#[test]
fn each_half_of_the_capacity_again_is_a_worse_burden_and_costs_more_movement() {
    let laden = [35, 36, 53, 71, 89].map(|count| with_rations(plain(), count));
    let burdens = laden.each_ref().map(|it| load::burden(it, rules()));
    use Burden::{Burdened, Overtaxed, Strained, Stressed};
    assert_eq!(burdens, [None, Some(Burdened), Some(Stressed), Some(Strained), Some(Overtaxed)]);
    assert!(laden.map(|it| it.profile(rules()).movement).is_sorted_by(|a, b| a >= b));
    assert!(
        with_rations(plain(), 36).profile(rules()).movement < plain().profile(rules()).movement
    );
}

#[test]
fn wounded_legs_lower_the_capacity_unless_their_owner_flies() {
    for (mut creature, loss) in [(plain(), 200), (shaped("bat"), 0)] {
        let sound = load::capacity(&creature, rules()).unwrap();
        health::lame(&mut creature, 9);
        assert_eq!(load::capacity(&creature, rules()), Some(sound - loss));
    }
}

#[test]
fn a_bag_of_holding_halves_what_is_not_readied() {
    let bagged = with_rations(wearing("bag-of-holding"), 60);
    assert_eq!(load::burden(&bagged, rules()), None);
}

#[test]
fn the_party_shares_out_a_load_unbidden_and_loses_none_of_it() {
    let game = after_keys(&room(with_rations(plain(), 90)), "key l;expect too much to carry");
    assert!(game.party().members.iter().all(|it| load::burden(it, rules()).is_none()));
    assert_eq!(game.party().items().map(|it| it.count).sum::<u8>(), 90);
}

#[test]
fn the_burdened_fall_down_stairs_and_the_strained_wear_themselves_out() {
    let laden = room(with_rations(plain(), 40)).alone().with_fixture(MIDDLE, "stairs-down");
    assert!(laden.taking(Slope::Down).lead().health.missing() > 0);
    let strained = with_rations(plain(), 71);
    assert!((0..20).any(|turns| aged(strained.clone(), 0, turns).health.missing() > 0));
    assert!(stomach(&aged(strained, 0, 100)) < stomach(&aged(plain(), 0, 100)));
}
