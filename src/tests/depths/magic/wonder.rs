//! Wonder's table.

use std::sync::Arc;

use super::stage::*;
use crate::rules::combat::{FIELD_SIZE, Report};
use crate::rules::magic::{
    self, Area, Caster, Effect, Element, Outcome, Power, Radius, WorldEffect,
};
use crate::rules::{Condition, Creature, Pool, Rng, Square, Status};
use crate::tests::depths::fixture::*;

pub const WONDER: &str = "mage-wonder";

fn prize(roll: i32) -> &'static Arc<Power> {
    rules().book_spells[spell(WONDER)].power.lottery.as_ref().unwrap().prize(roll).unwrap()
}

/// A casting by a mage of the last level whose roll wins the same prize as this one.
fn win(roll: i32, foes: &[&str], prepare: fn(&mut Stage)) -> Arena {
    let mut stage = Stage::of(WONDER, foes);
    prepare(&mut stage);
    let is_won = |report: &Report| matches!(report, Report::Invoked { power, .. } if Arc::ptr_eq(power, prize(roll)));
    while !stage.cast().reports.iter().any(is_won) {}
    stage.arena
}

#[test]
fn the_table_has_the_rulebooks_twenty_three_rows() {
    let last = (1..=110).filter(|&roll| roll == 110 || !Arc::ptr_eq(prize(roll), prize(roll + 1)));
    let rows =
        [7, 13, 25].into_iter().chain((30..=100).step_by(5)).chain([103, 105, 107, 109, 110]);
    assert_eq!(last.collect::<Vec<_>>(), rows.collect::<Vec<_>>());
}

#[test]
fn the_roll_is_1d100_and_a_fifth_of_the_level() {
    let power = &rules().book_spells[spell(WONDER)].power;
    let [novice, master] = casters(WONDER).map(|hero| Caster::of(rules(), &hero));
    let wins = |caster, seed, roll| {
        Arc::ptr_eq(&power.unfold(&mut Rng::new(seed), caster)[0], prize(roll))
    };
    assert_chance(6, |seed| wins(novice, seed, 1));
    assert_chance(0, |seed| wins(master, seed, 1));
    assert_chance(3, |seed| wins(master, seed, 103));
}

#[test]
fn each_harmful_prize_has_its_shape_element_and_damage() {
    let ball = |least| Area::Ball(Radius { least, levels_per_square: None });
    let caster = Caster::of(rules(), &adept(WONDER));
    for (roll, area, element, beam, damage) in [
        (35, Area::Bolt, Element::Force, 40, dice(12, 4, 0)),
        (45, ball(3), Element::Poison, 0, fixed(45)),
        (50, Area::Beam, Element::Light, 0, dice(6, 8, 0)),
        (55, Area::Beam, Element::Shock, 0, dice(10, 6, 0)),
        (60, Area::Bolt, Element::Ice, 40, dice(16, 8, 0)),
        (65, Area::Bolt, Element::Acid, 50, dice(17, 8, 0)),
        (70, Area::Bolt, Element::Fire, 50, dice(19, 8, 0)),
        (75, Area::Bolt, Element::Curse, 0, fixed(75)),
        (80, ball(2), Element::Shock, 0, fixed(40)),
        (85, ball(2), Element::Acid, 0, fixed(90)),
        (90, ball(3), Element::Ice, 0, fixed(120)),
        (95, ball(3), Element::Fire, 0, fixed(130)),
        (100, Area::Bolt, Element::Curse, 0, fixed(150)),
        (109, Area::Sight, Element::Mana, 0, fixed(120)),
    ] {
        let power = prize(roll);
        let chance = power.beam.as_ref().map_or(0, |it| it.mean(caster.bases(None)));
        assert_eq!((power.area, power.element, chance), (area, element, beam), "{roll}");
        let hurt = |seed| {
            let rng = &mut Rng::new(seed);
            let mut bat = Creature::spawn(rules(), rng, monster("bat"));
            let Outcome::Hurt(damage) =
                magic::apply(power, rules(), rng, caster, &mut bat).outcomes[0]
            else {
                return 0;
            };
            damage
        };
        assert_rolls(damage, (0..40).map(hurt));
    }
}

#[test]
fn the_worst_rolls_clone_haste_or_heal_the_target() {
    let [novice, _] = casters(WONDER);
    let mut stage = Stage::with(novice, WONDER, &["newt"]);
    while invoked(stage.cast()) != ["Clone Monster"] {}
    assert_eq!(stage.arena.creature(foe(1)), stage.arena.creature(foe(0)));
    assert!(win(13, &["newt"], |_| {}).creature(foe(0)).is(Condition::Quickened));
    let healed = win(25, &["newt"], |stage| stage.start[foe(0)].creature.health.now -= 24);
    assert!((0..=20).contains(&healed.damage_to(foe(0))));
}

#[test]
fn middling_rolls_polymorph_or_confuse_it() {
    assert!(win(30, &["newt"], |_| {}).suffered(foe(0), Outcome::Transformed));
    assert!(win(40, &["newt"], |_| {}).creature(foe(0)).is(Condition::Confused));
}

#[test]
fn high_rolls_bring_an_earthquake_destruction_or_banishment() {
    let foes = ["newt", "rat", "newt"];
    let gone = |roll| {
        let arena = win(roll, &foes, |_| {});
        [0, 1, 2].map(|index| arena.battle[foe(index)].fled)
    };
    let quaked = win(103, &foes, |_| {}).battle.field;
    assert!(Square::board(FIELD_SIZE).any(|at| !quaked.is_passable(at)));
    assert!(prize(103).certain_effects().eq([&Effect::World(WorldEffect::Quake(12))]));
    assert_eq!([105, 107].map(gone), [[true; 3], [true, false, true]]);
}

#[test]
fn the_best_roll_heals_300_does_150_to_all_in_sight_and_slows_them_and_puts_them_to_sleep() {
    let arena = win(110, &["newt"; 2], |stage| {
        stage.start[HERO].creature.health = Pool { now: 1, most: 999 }
    });
    assert!(arena.suffered(HERO, Outcome::Healed(300)));
    let fate =
        [Outcome::Hurt(150), Outcome::Began(Condition::Sluggish), Outcome::Became(Status::Asleep)];
    assert_eq!([0, 1].map(|index| outcomes(&arena, foe(index))), [fate; 2]);
}
