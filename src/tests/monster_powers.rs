//! Each kind of power and immunity that a monster can have.

use super::fixture::*;
use crate::rules::combat::{Blow, FighterId, Ground, Report};
use crate::rules::magic::{Caster, resistance};
use crate::rules::{Attribute, Class, Creature, Status, health};

fn victim() -> Creature {
    hero(Class::Fighter, 1)
}

/// The victim lies asleep, so that the blow cannot miss.
fn touched(seed: u64, foe: &str, victim: Creature) -> Arena {
    let mut arena = Arena::duel(seed, victim, foe);
    arena.pass_to(FOE);
    health::inflict(&mut arena.battle[HERO].creature, rules(), Status::Asleep);
    arena.strike(FOE, HERO);
    arena
}

fn after_touch(seed: u64, foe: &str, victim: Creature) -> Creature {
    touched(seed, foe, victim).creature(HERO).clone()
}

/// The foe takes a turn from four squares off.
fn from_afar(seed: u64, foe: &str, victim: Creature) -> Arena {
    let mut arena = Arena::duel(seed, victim, foe).with_north(FOE, 4);
    arena.pass_to(FOE);
    arena.play_turn();
    arena
}

/// The most that a weapon of 1D6 does.
fn best_blow(weapon: &str, foe: &str) -> i32 {
    let attacker = equipped(victim(), &[weapon]);
    let damage = (0..100).map(|seed| {
        let mut arena = Arena::duel(seed, attacker.clone(), foe);
        arena.strike(HERO, FOE);
        arena.damage_to(FOE)
    });
    damage.max().unwrap()
}

#[test]
fn poison_paralysis_and_a_slaying_touch_take_an_average_character_one_time_in_four() {
    for (foe, status) in [
        ("test-viper", Status::Poisoned),
        ("test-ghoul", Status::Paralyzed),
        ("test-reaper", Status::Dead),
    ] {
        assert_chance(25, |seed| after_touch(seed, foe, victim()).status() == status);
    }
}

#[test]
fn luck_endurance_and_dexterity_each_help_against_a_touch() {
    let venom = monster("test-viper").touch.as_ref().unwrap();
    for attribute in [Attribute::Luck, Attribute::Endurance, Attribute::Dexterity] {
        let chance = |score| {
            let mut victim = victim();
            victim.attributes[attribute] = score;
            resistance::chance(venom, rules(), Caster::NOBODY, &victim)
        };
        assert!(chance(3) < chance(11) && chance(11) < chance(20), "{attribute}");
    }
}

#[test]
fn a_touch_needs_a_blow_that_gets_through_armor() {
    let armored = equipped(victim(), &["leather-armor+2"]);
    assert_chance(100, |seed| after_touch(seed, "test-reaper", armored.clone()).can_act());
}

#[test]
fn life_drain_takes_half_of_what_the_blow_left() {
    assert_chance(25, |seed| after_touch(seed, "test-wight", victim()).health.now == 48);
}

#[test]
fn a_thief_takes_gold_from_the_purse() {
    assert_eq!(touched(0, "test-thief", victim()).battle.purse, PURSE - 60);
}

#[test]
fn some_monsters_strike_several_blows() {
    assert_eq!(Arena::duel(0, victim(), "test-flurry").strike(FOE, HERO).len(), 3);
}

#[test]
fn breath_covers_an_area_and_ignores_armor() {
    let party = vec![equipped(victim(), &["leather-armor"]); 2];
    let dragon = FighterId(2);
    let mut arena = Arena::line_up(0, party, &["test-dragon"]).with_north(dragon, 4);
    arena.pass_to(dragon);
    arena.play_turn();
    assert_eq!([0, 1].map(|id| arena.creature(FighterId(id)).health.missing()), [20, 20]);
}

#[test]
fn a_gaze_turns_to_stone_from_a_distance() {
    assert_chance(25, |seed| {
        from_afar(seed, "test-gorgon", victim()).creature(HERO).status() == Status::Stoned
    });
}

#[test]
fn a_missile_is_blunted_by_armor() {
    let arena = from_afar(0, "test-archer", equipped(victim(), &["leather-armor"]));
    assert_eq!(arena.creature(HERO).health.missing(), 9 - 2);
}

#[test]
fn a_monster_casts_until_its_magic_runs_out() {
    let casts = |arena: &Arena| arena.reports.iter().any(|it| matches!(it, Report::Invoked { .. }));
    let mut arena = from_afar(0, "test-wizard", victim());
    assert!(casts(&arena) && arena.creature(HERO).health.missing() > 0);
    arena.pass_to(FOE);
    arena.play_turn();
    assert!(!casts(&arena));
}

#[test]
fn an_invisible_monster_is_harder_to_hit() {
    // By 4 in 20, which is ours.
    assert_chance(45 - 20, |seed| {
        Arena::duel(seed, victim(), "test-invisible").strike(HERO, FOE) == [Blow::Hit]
    });
}

#[test]
fn a_phasing_monster_walks_through_walls() {
    let attacks = |foe| {
        let arena = Arena::duel(0, victim(), foe).with_north(FOE, 4);
        let mut arena = arena.with_ground(Ground::Wall, |at| at.y == 8);
        arena.pass_to(FOE);
        arena.play_turn();
        !arena.blows().is_empty()
    };
    assert!(attacks("test-phasing") && !attacks("test-dummy"));
}

#[test]
fn some_monsters_need_silver_or_magic_or_are_proof_against_any_weapon() {
    let best = |foe| ["mace", "silver-mace", "mace+1"].map(|weapon| best_blow(weapon, foe));
    assert_eq!(best("test-tough"), [3, 3, 7]);
    assert_eq!(best("test-needs-silver"), [0, 6, 7]);
    assert_eq!(best("test-needs-magic"), [0, 0, 7]);
    assert_eq!(best("test-weapon-proof"), [0, 0, 0]);
    assert!(cast_on_foe(0, "magic-missile", 1, "test-weapon-proof").damage_to(FOE) > 0);
}
