//! The ills that are counted in turns. The figures are ours.

use super::fixture::*;
use super::play::*;
use crate::game::{Game, Halt, Refusal};
use crate::rules::combat::{Blow, Order, Report, Side, sight};
use crate::rules::magic::{Outcome, Source, failure, study};
use crate::rules::{self, Condition, Creature, CurseState, Direction, Status, health};
use crate::tests::fixture::open_field;

fn suffering(ill: Condition, turns: i32) -> Creature {
    let mut hero = plain();
    health::add_condition(&mut hero, rules(), ill, turns).unwrap();
    hero
}

#[test]
fn each_ill_comes_from_some_monster_and_has_a_remedy() {
    use Assault::{Blows, Talent};
    let ills = [
        (Condition::Blind, Blows("raven"), "potion-extra-healing"),
        (Condition::Confused, Talent("nymph", "Beguile"), "staff-curing"),
        (Condition::Stunned, Blows("ogre"), "unicorn-horn"),
        (Condition::Bleeding, Blows("crocodile"), "potion-healing"),
        (Condition::Terrified, Talent("orc-shaman", "Scare"), "potion-heroism"),
        (Condition::Amnesic, Blows("doppleganger"), "potion-restore-ability"),
        (Condition::Hallucinating, Talent("black-light", "Black Flash"), "unicorn-horn"),
        (Condition::Envenomed, Blows("killer-bee"), "potion-antidote"),
        (Condition::Sick, Blows("mummy"), "potion-antidote"),
        (Condition::Petrifying, Blows("cockatrice"), "scroll-stone-to-flesh"),
    ];
    for (ill, cause, remedy) in ills {
        assert!(cause.until(&plain(), Outcome::Began(ill)).is_some(), "{ill}");
        let game = room(suffering(ill, 50)).using(with_curse(remedy, CurseState::Blessed));
        assert!(!game.lead().is(ill), "{ill}");
    }
}

#[test]
fn an_ill_wears_off_but_sickness_and_stoning_end_worse() {
    let ends = [
        (Condition::Blind, Status::Ok),
        (Condition::Sick, Status::Dead),
        (Condition::Petrifying, Status::Stoned),
    ];
    for (ill, end) in ends {
        assert!(aged(suffering(ill, 10), 0, 9).is(ill));
        let after = aged(suffering(ill, 10), 0, 10);
        assert_eq!((after.is(ill), after.status()), (false, end));
    }
}

#[test]
fn the_blind_cannot_read_or_see_their_foes() {
    let blind = suffering(Condition::Blind, 50);
    let mut game = room(blind.clone()).holding(item("scroll-light"));
    let refusal = rules::Refusal::Hampered("Tourist".into(), Condition::Blind);
    assert_eq!(
        game.invoke(lead(), Source::Item(0), lead(), Halt::Standing),
        Err(Refusal::Rules(refusal))
    );
    assert!(!sight::is_known(&duel(0, blind, "newt").battle, rules(), FOE));
}

#[test]
fn the_confused_stagger_on_three_turns_in_five() {
    let confused = suffering(Condition::Confused, 50);
    assert_chance(60, |seed| {
        let party = vec![confused.clone()];
        let arena = Arena::set_up(seed, party, &["newt"], open_field(), Some(Side::Monsters));
        matches!(arena.reports.first(), Some(Report::Staggered(HERO)))
    });
}

#[test]
fn a_stun_spoils_the_aim_and_a_heavy_one_more() {
    let to_hit = |hero: Creature| hero.profile(rules()).to_hit - plain().profile(rules()).to_hit;
    assert_eq!([50, 51].map(|turns| to_hit(suffering(Condition::Stunned, turns))), [1, 4]);
}

#[test]
fn cuts_and_venom_waste_a_point_a_turn_and_deep_cuts_more() {
    let lost = |ill, turns| aged(suffering(ill, turns), 0, 10).health.missing();
    assert_eq!(lost(Condition::Envenomed, 200), 10);
    assert_eq!((lost(Condition::Bleeding, 50), lost(Condition::Bleeding, 150)), (10, 30));
}

#[test]
fn the_terrified_cannot_strike() {
    let mut arena = duel(0, suffering(Condition::Terrified, 50), "newt");
    let refusal = rules::Refusal::Hampered("Tourist".into(), Condition::Terrified);
    assert_eq!(arena.obey(Order::Step(Direction::North)), Err(refusal));
}

#[test]
fn amnesia_doubles_the_chance_that_a_spell_fails() {
    let (spell, _) = rules()
        .book_spells
        .iter()
        .find(|(id, _)| study::terms(&hero("wizard", 1), rules(), *id).is_some())
        .unwrap();
    let clear = room(hero("wizard", 3));
    let chance = |game: &Game| failure::chance(game.lead(), rules(), spell).unwrap();
    assert_eq!(chance(&clear.clone().using(item("scroll-amnesia"))), 2 * chance(&clear));
}

#[test]
fn the_hallucinating_attack_a_phantom_one_time_in_five() {
    let seer = suffering(Condition::Hallucinating, 50);
    assert_chance(20, |seed| duel(seed, seer.clone(), "newt").strike(HERO, FOE) == [Blow::Astray]);
}

#[test]
fn a_party_that_is_all_paralyzed_waits_it_out() {
    let mut game = room(plain()).entering("sleeping-gas");
    assert!(game.is_roaming() && game.party().able().count() > 0 && game.state().delve.turn > 2);
    assert!(game.news().contains("No one can move."));
}
