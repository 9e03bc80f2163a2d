//! Hunger, meals and corpses. The figures are ours.

use super::fixture::*;
use super::play::*;
use crate::game::{Halt, ItemPlace, Refusal, Target, Temper};
use crate::rules::magic::Source;
use crate::rules::{self, Attribute, Condition, Hunger, Intrinsics, Item, Remains, Status};

#[test]
fn without_food_one_grows_hungry_then_weak_then_faint_and_then_starves() {
    let mut hero = plain();
    for (turns, hunger) in [
        (1699, Hunger::Fed),
        (1, Hunger::Hungry),
        (200, Hunger::Weak),
        (98, Hunger::Fainting),
        (402, Hunger::Starving),
    ] {
        hero = aged(hero, 0, turns);
        assert_eq!(hero.hunger(), Some(hunger));
        assert_eq!(hero.attribute(rules(), Attribute::Strength) < 11, hunger >= Hunger::Weak);
    }
    assert_eq!(aged(hero, 0, 110).status(), Status::Dead);
}

#[test]
fn the_faint_swoon_on_one_turn_in_20() {
    let faint = with_stomach(plain(), -10);
    assert_chance(5, |seed| aged(faint.clone(), seed, 1).is(Condition::Fainting));
}

#[test]
fn the_hungry_help_themselves_to_rations_from_any_pack_but_not_to_corpses() {
    let game = room(with_stomach(plain(), 150)).holding(corpse("jackal"));
    let fed = game.clone().carrying(member(4), &["food-ration"]).waiting(2);
    assert_eq!((stomach(fed.lead()), fed.party().items().count()), (149 + 800, 1));
    assert_eq!(game.waiting(2).lead().hunger(), Some(Hunger::Hungry));
}

#[test]
fn rest_stops_for_one_who_grows_weak() {
    let mut game = room(with_stomach(plain(), 55));
    let mut rest = game.begin_rest(600, None).unwrap();
    game.rest_step(&mut rest);
    assert_eq!((rest.minutes_left, stomach(game.lead())), (0, 49));
}

#[test]
fn the_slain_leave_corpses_that_can_be_eaten_from_the_ground() {
    let hunter = with_stomach(champion("valkyrie"), 500);
    let after =
        |foe| room(hunter.clone()).alone().meeting(foe, Temper::Awake).attacking().fighting();
    let mut game = after("lichen");
    game.read_on().unwrap();
    let remains = Remains { monster: monster("lichen"), died: game.state().delve.turn };
    assert_eq!(game.site().underfoot(), [Item { remains: Some(remains), ..item("corpse") }]);
    let before = stomach(game.lead());
    game.eat_item(lead(), ItemPlace::Ground(0)).unwrap();
    assert!(stomach(game.lead()) >= before + 199 && game.site().underfoot().is_empty());
    assert_eq!(after("zombie").site().underfoot(), []);
}

#[test]
fn a_corpse_is_safe_for_150_turns_and_gone_after_1000() {
    let on_turn = |turn| room(plain()).with(|state| state.delve.turn = turn);
    assert!(!on_turn(150).eating(corpse("jackal")).lead().is(Condition::Sick));
    assert!(on_turn(151).eating(corpse("jackal")).lead().is(Condition::Sick));
    let left = |turn| {
        on_turn(turn).with_lying(AHEAD, corpse("jackal")).stepping().site().underfoot().len()
    };
    assert_eq!((left(1000), left(1001)), (1, 0));
}

#[test]
fn tinned_meat_keeps_and_keeps_its_virtue() {
    let mut game = room(wearing("tinning-kit")).holding(corpse("floating-eye"));
    game.invoke(lead(), Source::Item(0), Target::Item(lead(), 1), Halt::Standing).unwrap();
    let mut game = game.with(|state| state.delve.turn = 5000);
    game.eat_item(lead(), ItemPlace::Pack(1)).unwrap();
    assert!(game.lead().has(rules(), Intrinsics::TELEPATHY) && !game.lead().is(Condition::Sick));
}

#[test]
fn poisonous_meat_spares_a_barbarian_and_dragon_meat_gives_a_resistance() {
    let harm = |calling| room(hero(calling, 1)).eating(corpse("kobold")).lead().health.missing();
    assert!(harm("barbarian") == 0 && harm("tourist") > 0);
    let fed = room(plain()).eating(corpse("red-dragon"));
    assert!(fed.lead().has(rules(), Intrinsics::FIRE_RESISTANCE));
    assert_eq!((fed.lead().hunger(), fed.lead().status()), (Some(Hunger::Satiated), Status::Ok));
}

#[test]
fn what_is_not_food_is_refused() {
    let reply = room(wearing("mace")).eat_item(lead(), ItemPlace::Pack(0));
    assert_eq!(reply, Err(Refusal::Rules(rules::Refusal::Inedible)));
}
