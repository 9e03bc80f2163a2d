//! Locked doors and chests.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use super::fixture::*;
use crate::game::{Attempt, Edge, Game, Lock, Phase, World};
use crate::rules::{Attribute, Refusal, Skill, Status};

/// The row beyond the test hall's doors.
const BEYOND: i16 = 2;

/// Bad luck rules out duds and lucky escapes, as far as it can.
fn unlucky_thief(game: Game, skill: u8) -> Game {
    game.with_member(thief(), |thief| {
        (thief.skills[Skill::PickLock], thief.attributes[Attribute::Luck]) = (skill, 0)
    })
}

fn try_door(game: Game, edge: Edge, attempt: Attempt) -> Game {
    let mut game = game.before(edge);
    game.step().unwrap();
    game.try_lock(if attempt == Attempt::Spell { mage() } else { thief() }, attempt).unwrap();
    game
}

fn at_chest(seed: u64, skill: u8) -> Game {
    static WORLD: LazyLock<Arc<World>> = LazyLock::new(|| {
        let event = "event 1 at . on utter chest\nchest 40 trap freeze dagger\nend";
        Variant::new().furnish(event).load()
    });
    let mut game = unlucky_thief(game_in(&WORLD, seed), skill);
    game.utter(thief(), "chest").unwrap();
    game
}

/// Tells whether the trap went off. The chest must yield its hoard either way.
fn open_chest(seed: u64, skill: u8, attempt: Attempt) -> bool {
    let who = if attempt == Attempt::Spell { mage() } else { thief() };
    let mut game = at_chest(seed, skill);
    game.try_lock(who, attempt).unwrap();
    assert!(game.party().purse.gold == PURSE + 40 && game.party().has_item(item("dagger").kind));
    game.member(who).status() == Status::Paralyzed
}

#[test]
fn picking_a_door_succeeds_by_skill_and_earns_5_xp() {
    assert_chance(70, |seed| {
        let game = try_door(unlucky_thief(game(seed), 70), Edge::Locked, Attempt::Pick);
        let through = game.state().place.at.y == BEYOND;
        assert_eq!(game.member(thief()).experience, if through { 305 } else { 300 });
        through
    });
}

#[test]
fn bashing_goes_by_strength_and_hurts_when_it_fails() {
    // The percentages are ours.
    for (strength, percent) in [(10, 15), (18, 55)] {
        assert_chance(percent, |seed| {
            let game = game(seed)
                .with_member(thief(), |thief| thief.attributes[Attribute::Strength] = strength);
            let game = try_door(game, Edge::Locked, Attempt::Force);
            let through = game.state().place.at.y == BEYOND;
            assert_eq!(game.member(thief()).health.now == HERO_HEALTH, through);
            through
        });
    }
}

#[test]
fn a_slipped_pick_springs_a_needle_or_a_jolt_from_a_trapped_door() {
    let sprung = trials(|seed| {
        let news = try_door(unlucky_thief(game(seed), 0), Edge::Trapped, Attempt::Pick).news();
        ["Poison Needle", "Electric Jolt"].into_iter().find(|trap| news.contains(trap))
    });
    assert_eq!(BTreeSet::from_iter(sprung), [Some("Electric Jolt"), Some("Poison Needle")].into());
}

#[test]
fn open_passes_a_trapped_door_unharmed_and_leaves_it_unlocked() {
    let game = try_door(game(0), Edge::Trapped, Attempt::Spell);
    let place = game.state().place;
    assert_eq!((place.at.y, game.member(mage()).health.now), (BEYOND, HERO_HEALTH));
    assert!(game.member(mage()).magic.now < HERO_MAGIC);
    let game = game.at(place.at.x, BEYOND + 1);
    assert_eq!(game.site().edge(game.state().place.border()), Edge::Door);
}

#[test]
fn a_lock_can_be_ignored_but_not_charmed_by_a_fighter() {
    let mut game = game(0).before(Edge::Locked);
    game.step().unwrap();
    let refusal = Refusal::UnknownSpell("Fighter".into());
    assert_eq!(game.try_lock(fighter(), Attempt::Spell), Err(refusal.into()));
    assert!(matches!(game.phase(), Phase::Lock(Lock::Door)));
    game.walk_away().unwrap();
    assert!(game.is_roaming() && game.state().place.at.y > BEYOND);
}

#[test]
fn a_magically_locked_door_offers_no_lock_to_try() {
    let mut game = game(0).before(Edge::Sealed);
    game.step().unwrap();
    assert!(game.is_roaming() && game.state().place.at.y > BEYOND);
}

#[test]
fn a_chest_always_opens_but_its_trap_depends_on_how() {
    assert_chance(30, |seed| open_chest(seed, 70, Attempt::Pick));
    // "Usually" is 80% by our choice.
    assert_chance(80, |seed| open_chest(seed, 70, Attempt::Force));
    assert_chance(0, |seed| open_chest(seed, 0, Attempt::Spell));
}

#[test]
fn a_chest_that_is_left_gives_nothing() {
    let mut game = at_chest(0, 0);
    game.walk_away().unwrap();
    assert!(game.is_roaming() && game.party().purse.gold == PURSE);
}
