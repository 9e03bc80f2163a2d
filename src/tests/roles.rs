//! How monsters of each role go about a fight, and those who think better of it.

use super::fixture::*;
use crate::game::{Encounter, Phase, Reaction};
use crate::rules::combat::{Field, FighterId, Part, Side};
use crate::rules::{Class, Creature, Direction, Rng};

fn after_turn_of(mut arena: Arena, who: FighterId) -> Arena {
    arena.pass_to(who);
    arena.play_turn();
    arena
}

#[test]
fn an_archer_backs_off_and_shoots() {
    let arena = after_turn_of(Arena::duel(0, hero(Class::Fighter, 1), "test-skirmisher"), FOE);
    assert_eq!(arena.battle[FOE].at.steps_to(Field::CENTRE), 4);
    assert_eq!(arena.creature(HERO).health.missing(), 9);
}

#[test]
fn a_pack_goes_round_the_fighter_for_the_mage() {
    let quarry = |foe| {
        let party = vec![hero(Class::Fighter, 1), hero(Class::Mage, 1)];
        after_turn_of(Arena::line_up(0, party, &[foe]), FighterId(2)).battle[FighterId(2)].quarry
    };
    assert_eq!(["test-nimble", "test-hound"].map(quarry), [Some(HERO), Some(FighterId(1))]);
}

#[test]
fn a_healer_mends_from_behind_its_guard() {
    let (medic, mut arena) = (
        FighterId(2),
        Arena::line_up(0, vec![hero(Class::Fighter, 1)], &["test-dummy", "test-medic"]),
    );
    arena.battle[FOE].creature.health.now = FOE_HEALTH / 2;
    let arena = after_turn_of(arena, medic);
    assert_eq!(arena.damage_to(FOE), FOE_HEALTH / 2 - 30);
    assert!(arena.battle[medic].at.steps_to(Field::CENTRE) > 3);
}

#[test]
fn a_wrecker_goes_for_what_is_being_guarded() {
    let (urn, mut arena) = (
        FighterId(2),
        Arena::line_up(0, vec![hero(Class::Fighter, 1)], &["test-sapper", "test-urn"]),
    );
    (arena.battle[urn].side, arena.battle[urn].part) = (Side::Party, Part::Thing);
    arena.battle[urn].at = Field::CENTRE.walk(Direction::South, 3);
    assert_eq!(after_turn_of(arena, FOE).battle[FOE].quarry, Some(urn));
}

#[test]
fn only_a_band_far_beneath_the_party_can_be_shooed_away() {
    let phase_after = |level, key| {
        let monsters =
            vec![Creature::spawn(rules(), &mut Rng::new(0), id_of(&rules().monsters, key))];
        let mut game = game(0).with(|state| {
            state.party.members = party(level);
            state.phase = Phase::Encounter(Encounter { monsters, alert: true, lair: None });
        });
        let is_offered = game.can_wave_off();
        game.react(Reaction::WaveOff).unwrap();
        assert_eq!(game.is_roaming(), is_offered);
        is_offered
    };
    let cases = [(4, "test-dummy"), (3, "test-dummy"), (13, "test-mighty")];
    assert_eq!(cases.map(|(level, key)| phase_after(level, key)), [true, false, false]);
}
