//! Initiative, movement, and the orders other than attacks and spells.

use super::fixture::*;
use crate::rules::Direction::{East, North, South, West};
use crate::rules::combat::{Aim, Field, FighterId, Ground, Order, Report, Verdict};
use crate::rules::magic::Outcome;
use crate::rules::{Attribute, Class, Refusal, Square, Status, health};

const FRIEND: FighterId = FighterId(1);

fn duel() -> Arena {
    Arena::duel(0, hero(Class::Fighter, 1), "test-dummy")
}

/// The hero, and a friend to the south.
fn pair() -> Arena {
    Arena::line_up(0, party(1)[..2].to_vec(), &["test-dummy"])
}

fn turns(seed: u64, level: u8, wisdom: u8, foe: &str) -> bool {
    let mut cleric = hero(Class::Cleric, level);
    cleric.attributes[Attribute::Wisdom] = wisdom;
    let mut arena = Arena::duel(seed, cleric, foe);
    arena.aim(Aim::TurnUndead, FOE).unwrap();
    arena.creature(FOE).status() == Status::Dead
}

#[test]
fn the_faster_tend_to_go_first() {
    let goes_first = |seed, foe| {
        let arena = Arena::set_up(seed, vec![hero(Class::Mage, 1)], &[foe], open_field(), None);
        arena.battle.active() == HERO
    };
    // The party wins ties.
    assert_chance(55, |seed| goes_first(seed, "test-dummy"));
    assert_chance(0, |seed| goes_first(seed, "test-nimble"));
}

#[test]
fn a_step_costs_2_and_an_attack_needs_3() {
    let mut arena = duel();
    arena.obey(Order::Walk(vec![East, West, East, West])).unwrap();
    assert_eq!(arena.battle[HERO].points, 2);
    assert_eq!(arena.obey(Order::Step(North)), Err(Refusal::NoMovement(3)));
    arena.obey(Order::Step(South)).unwrap();
    assert_eq!(arena.obey(Order::Step(South)), Err(Refusal::NoMovement(2)));
}

#[test]
fn an_attack_ends_the_turn() {
    let mut arena = duel();
    arena.strike(HERO, FOE);
    assert_eq!(arena.battle.round(), 2);
}

#[test]
fn steps_can_be_taken_back_as_far_as_the_last_stand() {
    let mut arena = duel();
    for order in [Order::Step(East), Order::Stand, Order::Walk(vec![East, East]), Order::Retrace] {
        arena.obey(order).unwrap();
    }
    assert_eq!((arena.battle[HERO].at, arena.battle[HERO].points), (Field::CENTRE.step(East), 8));
}

#[test]
fn walls_and_water_block_but_secret_doors_do_not() {
    let step = |ground| {
        duel().with_ground(ground, |at| at == Field::CENTRE.step(East)).obey(Order::Step(East))
    };
    assert_eq!([Ground::Wall, Ground::Gap].map(step), [const { Err(Refusal::Blocked) }; 2]);
    assert_eq!([Ground::Door, Ground::SecretDoor].map(step), [Ok(()), Ok(())]);
}

#[test]
fn a_helpless_friend_is_dragged_aside_and_put_back_on_retracing() {
    let mut arena = pair();
    let places = |arena: &Arena| [arena.battle[HERO].at, arena.battle[FRIEND].at];
    let [mine, theirs] = places(&arena);
    health::inflict(&mut arena.battle[FRIEND].creature, rules(), Status::Paralyzed);
    arena.obey(Order::Step(South)).unwrap();
    assert_eq!(places(&arena), [theirs, mine]);
    arena.obey(Order::Retrace).unwrap();
    assert_eq!(places(&arena), [mine, theirs]);
}

#[test]
fn delay_lets_the_next_go_first_and_keeps_the_points() {
    let mut arena = Arena::set_up(0, party(1).to_vec(), &["test-dummy"], open_field(), None);
    let first = arena.battle.active();
    arena.battle[first].points = 7;
    arena.obey(Order::Delay).unwrap();
    assert_ne!(arena.battle.active(), first);
    arena.obey(Order::EndTurn).unwrap();
    assert_eq!((arena.battle.active(), arena.battle[first].points), (first, 7));
    assert_eq!(duel().obey(Order::Delay), Err(Refusal::LastToAct));
}

#[test]
fn fleeing_is_from_the_edge_and_fails_against_the_swift() {
    assert_eq!(duel().obey(Order::Flee), Err(Refusal::NotAtEdge));
    let escapes = |seed, foe| {
        let mut arena = Arena::duel(seed, hero(Class::Thief, 1), foe).with_north(HERO, 10);
        arena.obey(Order::Flee).unwrap();
        arena.battle.verdict() == Some(Verdict::Escape)
    };
    // The 80 is ours.
    assert_chance(80, |seed| escapes(seed, "test-dummy"));
    assert_chance(0, |seed| escapes(seed, "test-nimble"));
}

#[test]
fn sleepers_may_wake_by_themselves() {
    let mut arena = duel();
    health::inflict(&mut arena.battle[FOE].creature, rules(), Status::Asleep);
    arena.rounds_until(FOE, Outcome::Recovered(Status::Asleep));
    assert!(arena.creature(FOE).can_act());
}

#[test]
fn turning_follows_the_table_and_wisdom_counts_for_two_levels() {
    assert_chance(56, |seed| turns(seed, 1, 15, "test-undead"));
    assert_chance(73, |seed| turns(seed, 1, 20, "test-undead"));
    assert_chance(56, |seed| turns(seed, 3, 3, "test-undead"));
}

#[test]
fn only_clerics_turn_and_only_the_undead_are_turned() {
    assert_eq!(duel().aim(Aim::TurnUndead, FOE), Err(Refusal::NotACleric));
    assert_chance(0, |seed| turns(seed, 13, 20, "test-dummy"));
}

#[test]
fn a_spell_that_is_refused_costs_nothing() {
    let mut arena = Arena::duel(0, hero(Class::Cleric, 3), "test-dummy").with_north(FOE, 4);
    assert_eq!(arena.cast("sleep", FOE), Err(Refusal::OutOfRange(3)));
    assert_eq!(arena.cast("safety", HERO), Err(Refusal::NotInCombat));
    assert_eq!(arena.cast("holy-water", FOE), Err(Refusal::UnknownSpell("Cleric".into())));
    let nowhere = Order::Act(Aim::Invoke(spell("sleep")), Square::new(9, 9));
    assert_eq!(arena.obey(nowhere), Err(Refusal::NoTarget));
    assert_eq!((arena.creature(HERO).magic.now, arena.battle[HERO].points), (HERO_MAGIC, 10));
    arena.battle[HERO].creature.magic.now = 0;
    assert!(matches!(arena.cast("fear", FOE), Err(Refusal::NoMagic(_))));
}

#[test]
fn a_spell_stops_at_a_wall_and_is_wasted() {
    let arena = Arena::duel(0, hero(Class::Mage, 1), "test-dummy").with_north(FOE, 4);
    let mut arena = arena.with_ground(Ground::Wall, |at| at.y == 8);
    arena.cast("magic-missile", FOE).unwrap();
    assert!(matches!(arena.reports[0], Report::Wasted { wall: Square { y: 8, .. }, .. }));
    assert!(arena.damage_to(FOE) == 0 && arena.creature(HERO).magic.now < HERO_MAGIC);
}

#[test]
fn powerful_spells_are_resisted_less_as_the_casters_level_rises_but_weak_ones_are_not() {
    // The percentages are ours.
    let resists = |seed, key, level| {
        cast_on_foe(seed, key, level, "test-plated").suffered(FOE, Outcome::Resisted)
    };
    assert_chance(50, |seed| resists(seed, "slow", 4));
    assert_chance(15, |seed| resists(seed, "slow", 11));
    assert_chance(30, |seed| resists(seed, "clumsiness", 1));
    assert_chance(30, |seed| resists(seed, "clumsiness", 11));
}
