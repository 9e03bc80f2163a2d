//! The chance of failure, and the reward of a first success.

use super::mana::ranger;
use super::stage::*;
use crate::rules::magic::{Outcome, Source, casting, failure};
use crate::rules::{Condition, Creature, CurseState, Rng};
use crate::tests::depths::fixture::*;

const CLOUD: &str = "mage-stinking-cloud";
const BLESS: &str = "priest-bless";
const LIGHT_STUN: (Condition, u16) = (Condition::Stunned, 10);
const HEAVY_STUN: (Condition, u16) = (Condition::Stunned, 60);
const AMNESIA: (Condition, u16) = (Condition::Amnesic, 10);

fn failure(mut hero: Creature, key: &str, ills: &[(Condition, u16)]) -> i32 {
    ills.iter().for_each(|&(ill, turns)| hero.conditions.set_turns(ill, turns));
    failure::chance(&hero, rules(), spell(key)).unwrap()
}

#[test]
fn the_ranger_with_three_mana_fails_32_47_64_and_95_times_in_a_hundred() {
    let mut ranger = ranger();
    ranger.magic.now = 3;
    let cases = [&[][..], &[LIGHT_STUN], &[AMNESIA], &[HEAVY_STUN, AMNESIA]];
    assert_eq!(cases.map(|ills| failure(ranger.clone(), CLOUD, ills)), [32, 47, 64, 95]);
}

#[test]
fn only_mages_and_priests_can_get_below_five_in_a_hundred() {
    let least = |(calling, key), score| failure(scholar(calling, TOP_LEVEL, score), key, &[]);
    let casters =
        [("wizard", CLOUD), ("priest", BLESS), ("elf", CLOUD), ("rogue", CLOUD), ("knight", BLESS)];
    assert_eq!(casters.map(|it| least(it, 40)), [0, 0, 5, 5, 5]);
    assert_eq!(casters.map(|it| least(it, 25)), [4, 4, 5, 5, 5]);
    assert_eq!(casters.map(|it| least(it, 10)), [20; 5]);
}

#[test]
fn stunning_and_amnesia_count_after_the_least_chance() {
    let master = || scholar("wizard", TOP_LEVEL, 25);
    let cases = [&[LIGHT_STUN][..], &[HEAVY_STUN], &[AMNESIA], &[LIGHT_STUN, AMNESIA]];
    assert_eq!(cases.map(|ills| failure(master(), CLOUD, ills)), [19, 29, 8, 38]);
}

#[test]
fn an_edge_adds_25_for_a_priest_unless_it_is_blessed_or_a_scalpel() {
    let penalty = |calling, weapon, curse| {
        let mut armed = equipped(scholar(calling, 1, 18), &[weapon]);
        armed.pack.get_mut(0).unwrap().curse = curse;
        failure(armed, BLESS, &[]) - failure(scholar(calling, 1, 18), BLESS, &[])
    };
    assert_eq!(penalty("priest", "long-sword", CurseState::Uncursed), 25);
    assert_eq!(penalty("priest", "long-sword", CurseState::Blessed), 0);
    for (calling, weapon) in [("priest", "mace"), ("healer", "scalpel"), ("knight", "long-sword")] {
        assert_eq!(penalty(calling, weapon, CurseState::Uncursed), 0);
    }
}

#[test]
fn a_spell_that_fails_does_nothing() {
    let mut stage = Stage::with(ranger(), CLOUD, &["newt"]);
    assert_chance(22, |_| {
        stage.attempt(north(RANGE)).unwrap();
        let failed = stage.arena.suffered(HERO, Outcome::Fizzled);
        assert_eq!(failed, stage.arena.damage_to(foe(0)) == 0);
        failed
    });
}

#[test]
fn only_the_first_success_earns_the_spells_experience_times_its_level() {
    let (mut ranger, mut rng) = (ranger(), Rng::new(0));
    let (before, mut has_succeeded) = (ranger.experience, false);
    for _ in 0..20 {
        ranger.magic.now = ranger.magic.most;
        let outcomes = casting::pay_for(&mut ranger, rules(), &mut rng, Source::Book(spell(CLOUD)));
        has_succeeded |= !outcomes.contains(&Outcome::Fizzled);
        assert_eq!(ranger.experience - before, if has_succeeded { 3 * 7 } else { 0 });
    }
    assert!(has_succeeded);
}
