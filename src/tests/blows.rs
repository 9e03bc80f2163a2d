//! Hitting and hurting, hand to hand and with a bow.

use super::fixture::*;
use crate::rules::combat::{Aim, Blow, Field, FighterId, Order, Report, Side};
use crate::rules::{
    Class, Condition, Creature, Direction, Expiry, Gear, Refusal, Skill, Status, health,
};

/// A first-level fighter, whose to-hit score is 12.
fn swordsman(weapon: &str) -> Creature {
    equipped(hero(Class::Fighter, 1), &[weapon])
}

fn hits(seed: u64, attacker: &Creature, foe: &str) -> bool {
    Arena::duel(seed, attacker.clone(), foe).strike(HERO, FOE) != [Blow::Miss]
}

/// The damage of each blow that lands.
fn damage(attacker: &Creature, foe: &str) -> Vec<i32> {
    let landed = trials(|seed| {
        let mut arena = Arena::duel(seed, attacker.clone(), foe);
        (arena.strike(HERO, FOE) != [Blow::Miss]).then(|| arena.damage_to(FOE))
    });
    landed.into_iter().flatten().collect()
}

/// Two thieves, one north and one south of a foe, whom the first to move strikes.
fn pincer(seed: u64, thief: &Creature) -> Arena {
    let (party, foe) = (vec![thief.clone(); 2], FighterId(2));
    let arena = Arena::set_up(seed, party, &["test-dummy"], open_field(), Some(Side::Monsters));
    let mut arena = arena.with_north(foe, 1).with_north(FighterId(1), 2);
    arena.strike(arena.battle.active(), foe);
    health::heal(&mut arena.battle[foe].creature, FOE_HEALTH);
    arena
}

#[test]
fn a_twenty_sided_die_must_reach_the_to_hit_score_plus_swiftness() {
    let fighter = swordsman("mace");
    assert_eq!(fighter.profile(rules()).to_hit, 12);
    assert_chance(45, |seed| hits(seed, &fighter, "test-dummy"));
    assert_chance(20, |seed| hits(seed, &fighter, "test-nimble"));
}

#[test]
fn a_score_above_20_always_misses_and_one_below_2_seldom_does() {
    let mut oaf = swordsman("mace");
    oaf.conditions.set(Condition::Clumsy, 9, Expiry::EndOfBattle);
    assert_chance(0, |seed| {
        let mut arena = Arena::duel(seed, oaf.clone(), "test-dummy");
        health::inflict(&mut arena.battle[FOE].creature, rules(), Status::Asleep);
        arena.strike(HERO, FOE) != [Blow::Miss]
    });
    assert_chance(95, |seed| {
        Arena::duel(seed, swordsman("mace"), "test-dummy").strike(FOE, HERO) != [Blow::Miss]
    });
}

#[test]
fn a_blow_does_the_weapons_damage_less_armor() {
    assert_dice("1d2", damage(&hero(Class::Fighter, 1), "test-dummy"));
    assert_dice("2d4", damage(&swordsman("hammer"), "test-dummy"));
    assert_dice("2d4-1", damage(&swordsman("hammer+2"), "test-plated"));
    assert_dice("0", damage(&swordsman("knife"), "test-plated"));
}

#[test]
fn higher_levels_strike_several_blows() {
    let blows = |class, level| Arena::duel(0, hero(class, level), "test-dummy").strike(HERO, FOE);
    assert_eq!([3, 4, 7, 10].map(|level| blows(Class::Fighter, level).len()), [1, 2, 3, 4]);
    assert_eq!([5, 6, 11].map(|level| blows(Class::Mage, level).len()), [1, 2, 3]);
}

#[test]
fn a_foe_turns_to_face_its_first_attacker() {
    let mut arena = Arena::duel(0, swordsman("mace"), "test-dummy");
    arena.battle[FOE].facing = Direction::North;
    arena.strike(HERO, FOE);
    assert!(matches!(arena.reports[0], Report::Attacked { backstab: false, .. }));
    assert_eq!(arena.battle[FOE].facing, Direction::South);
}

#[test]
fn a_second_attacker_behind_it_hits_more_often_and_harder() {
    // A thief's 40% gains 20, and the damage doubles, both by our choice.
    let (thief, foe) = (equipped(hero(Class::Thief, 1), &["mace"]), FighterId(2));
    let mut wounds = Vec::new();
    assert_chance(60, |seed| {
        let mut arena = pincer(seed, &thief);
        let hit = arena.strike(arena.battle.active(), foe) == [Blow::Hit];
        wounds.extend(hit.then(|| arena.damage_to(foe) / 2));
        hit
    });
    assert_dice("1d6", wounds);
}

#[test]
fn a_critical_hit_kills_outright() {
    let mut assassin = swordsman("knife");
    assassin.skills[Skill::CriticalHit] = 50;
    assert_chance(50, |seed| {
        let mut arena = Arena::duel(seed, assassin.clone(), "test-dummy");
        health::inflict(&mut arena.battle[FOE].creature, rules(), Status::Asleep);
        arena.strike(HERO, FOE);
        arena.creature(FOE).status() == Status::Dead
    });
}

#[test]
fn a_critical_hit_only_does_more_to_the_mighty_and_the_bodiless() {
    let mut assassin = swordsman("mace");
    assassin.skills[Skill::CriticalHit] = 100;
    for foe in ["test-mighty", "test-bodiless"] {
        assert_dice("1d6", damage(&assassin, foe).into_iter().map(|doubled| doubled / 2));
    }
}

#[test]
fn firing_needs_a_bow_and_arrows_and_a_target_in_range() {
    let fire = |gear: &[&str], squares| {
        let arena = Arena::duel(0, equipped(hero(Class::Thief, 1), gear), "test-dummy");
        arena.with_north(HERO, -3).with_north(FOE, squares).aim(Aim::Fire, FOE)
    };
    assert_eq!(fire(&["long-bow"], 9), Err(Refusal::NoBow));
    assert_eq!(fire(&["arrows"], 9), Err(Refusal::NoBow));
    assert_eq!(fire(&["long-bow", "arrows"], 9), Ok(()));
    assert_eq!(fire(&["long-bow", "arrows"], 10), Err(Refusal::OutOfRange(12)));
}

#[test]
fn an_archer_looses_an_arrow_for_each_blow_while_they_last() {
    let archer = equipped(hero(Class::Fighter, 10), &["long-bow", "arrows"]);
    let mut arena = Arena::duel(0, archer, "test-dummy");
    let volleys = [(); 3].map(|()| {
        arena.pass_to(HERO);
        arena.aim(Aim::Fire, FOE).unwrap();
        arena.blows().len()
    });
    assert_eq!(volleys, [4, 4, 2]);
    assert_eq!(arena.creature(HERO).pack.readied_as(rules(), Gear::Arrows), None);
}

#[test]
fn arrows_never_backstab() {
    let mut arena = pincer(0, &equipped(hero(Class::Thief, 1), &["long-bow", "arrows"]));
    arena.obey(Order::Act(Aim::Fire, Field::CENTRE.step(Direction::North))).unwrap();
    assert!(matches!(arena.reports[0], Report::Attacked { shooting: true, backstab: false, .. }));
}
