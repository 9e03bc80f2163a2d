//! The seven powers of the dead.

use super::stage::*;
use crate::game::Halt;
use crate::rules::combat::{Order, Verdict};
use crate::rules::magic::{Source, casting};
use crate::rules::{Condition, Creature, Direction, Refusal, Square, Status, experience, health};
use crate::tests::depths::fixture::*;

/// With the caster level that each needs, and the experience that it costs.
const POWERS: [(&str, u8, u32); 7] = [
    ("ghost-blink", 1, 1),
    ("ghost-terrify", 10, 20),
    ("ghost-confuse", 15, 45),
    ("ghost-teleport", 20, 100),
    ("ghost-nether-bolt", 25, 250),
    ("ghost-nether-ball", 35, 2100),
    ("ghost-darkness-storm", 45, 4500),
];

fn power(key: &str) -> Source {
    Source::Innate(id_of(&rules().innates, key))
}

fn ghost(level: u8) -> Creature {
    let mut ghost = hero("samurai", level);
    health::inflict(&mut ghost, rules(), Status::Dead);
    ghost
}

/// A ghost of the last level, with experience to spare.
fn haunt(key: &str, foes: &[&str]) -> Stage {
    let ghost = ghost(TOP_LEVEL);
    Stage::using(power(key), Creature { experience: ghost.experience + 9999, ..ghost }, foes)
}

#[test]
fn a_ghost_has_seven_powers_and_the_living_none() {
    assert_eq!(casting::innates(&ghost(1), rules()).len(), POWERS.len());
    assert_eq!(
        casting::power(&hero("samurai", TOP_LEVEL), rules(), power(POWERS[0].0)).err(),
        Some(Refusal::Useless)
    );
}

#[test]
fn each_power_needs_its_caster_level() {
    for ((key, needed, _), level) in
        POWERS.into_iter().flat_map(|it| (1..=TOP_LEVEL).map(move |level| (it, level)))
    {
        let ghost = ghost(level);
        let refusal = (ghost.caster_level() < needed).then_some(Refusal::LowCasterLevel(needed));
        assert_eq!(casting::power(&ghost, rules(), power(key)).err(), refusal);
    }
}

#[test]
fn each_power_costs_experience_that_nothing_restores() {
    for (key, _, cost) in POWERS {
        let mut stage = haunt(key, &["newt"]);
        let before = stage.start[HERO].creature.experience;
        stage.start[HERO].creature.losses.best_experience = before;
        let mut ghost = stage.cast().creature(HERO).clone();
        assert_eq!((experience::restore(&mut ghost), before - ghost.experience), (None, cost));
    }
}

#[test]
fn a_power_that_cannot_be_paid_for_is_refused() {
    let mut game = game(0, DEPTH, ghost(1));
    let mut blink = || game.invoke(member(0), power("ghost-blink"), member(0), Halt::Standing);
    assert_eq!([blink(), blink()], [Ok(()), Err(Refusal::NoExperience(1).into())]);
    assert_ne!(game.state().place.at, MIDDLE);
}

#[test]
fn paying_can_cost_a_level() {
    let mut stage = Stage::using(power("ghost-blink"), ghost(5), &["newt"]);
    assert_eq!(stage.cast().creature(HERO).level, 4);
}

#[test]
fn blink_goes_ten_squares_and_teleport_anywhere() {
    for (key, range) in [("ghost-blink", 10), ("ghost-teleport", 20)] {
        let mut stage = haunt(key, &["newt"]);
        stage.start[HERO].at = Square::new(0, 0);
        let leaps = stage.sample(HERO, |arena| arena.battle[HERO].at.range_to(Square::new(0, 0)));
        assert_eq!(leaps.into_iter().max(), Some(range));
    }
}

#[test]
fn terrify_and_confuse_last_3_and_a_die_of_the_level() {
    for (key, ill) in
        [("ghost-terrify", Condition::Terrified), ("ghost-confuse", Condition::Confused)]
    {
        assert_dice(
            "1d50+3",
            haunt(key, &["newt"])
                .sample(foe(0), |it| it.creature(foe(0)).conditions.turns(ill).into()),
        );
    }
}

#[test]
fn the_bolt_the_ball_and_the_storm_do_their_dice_and_only_darkness_hurts_the_undead() {
    for (key, damage, caught, hurts_undead) in [
        ("ghost-nether-bolt", dice(5, 5, 30 + 75), 1, false),
        ("ghost-nether-ball", dice(10, 10, 50 + 50), 3, false),
        ("ghost-darkness-storm", dice(10, 10, 250), 4, true),
    ] {
        let mut stage = haunt(key, &["newt"; 5]);
        stage.assert_damage(damage);
        assert_eq!((0..5).filter(|&index| stage.arena.damage_to(foe(index)) > 0).count(), caught);
        assert_eq!(haunt(key, &["zombie"]).cast().damage_to(foe(0)) > 0, hurts_undead);
    }
}

#[test]
fn a_ghost_needs_no_light_or_voice_but_cannot_strike() {
    let mut stage = haunt("ghost-nether-bolt", &["silent-spectre"]);
    (stage.start[foe(0)].at, stage.start.surroundings.is_dark) = (north(1), true);
    assert_eq!(stage.attempt(north(1)), Ok(()));
    stage.arena.battle = stage.start;
    let refusal = Refusal::Helpless("Samurai".into(), Status::Dead);
    assert_eq!(stage.arena.obey(Order::Step(Direction::North)), Err(refusal));
}

#[test]
fn ghosts_cannot_carry_on_a_fight_alone() {
    let mut stage = haunt("ghost-blink", &["newt"]);
    health::inflict(&mut stage.start[FRIEND].creature, rules(), Status::Dead);
    assert_eq!(stage.cast().battle.verdict(), Some(Verdict::Defeat));
}
