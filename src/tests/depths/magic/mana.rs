//! The most mana, how it comes back, and casting beyond it.

use super::stage::*;
use crate::game::Game;
use crate::rules::magic::{Outcome, Source, casting, mana};
use crate::rules::{Attribute, Condition, Creature, Exertion, Rng, TurnContext, regrowth, turn};
use crate::tests::depths::fixture::*;

const CLOUD: &str = "mage-stinking-cloud";

/// The rulebook's ninth-level ranger, with 18/73 in Intelligence.
pub fn ranger() -> Creature {
    knowing(scholar("elf", 5, 25), &[CLOUD])
}

fn mana_in(hero: Creature, keys: &[&str]) -> i32 {
    mana::maximum(&equipped(hero, keys), rules())
}

/// The ranger after a Stinking Cloud for which she was two points short.
fn overcast(seed: u64) -> (Creature, Vec<Outcome>) {
    let mut ranger = equipped(ranger(), &["ring-free-action"]);
    (ranger.magic.now, ranger.attributes[Attribute::Endurance]) = (3, 20);
    let outcomes =
        casting::pay_for(&mut ranger, rules(), &mut Rng::new(seed), Source::Book(spell(CLOUD)));
    (ranger, outcomes)
}

#[test]
fn the_ninth_level_ranger_has_eighteen_mana() {
    assert_eq!(ranger().magic.most, 18);
}

#[test]
fn half_a_point_of_mana_earns_a_whole_one() {
    assert_eq!([4, 5, 6, 9].map(|score| scholar("wizard", 1, score).magic.most), [0, 0, 1, 2]);
}

#[test]
fn gloves_cost_a_quarter_of_the_mana_unless_they_give_free_action_or_dexterity() {
    let gloves = ["leather-gloves", "gloves-of-free-action", "gauntlets-of-dexterity"];
    assert_eq!(gloves.map(|key| mana_in(ranger(), &[key])), [13, 18, 18]);
    assert_eq!(mana_in(ranger(), &["leather-gloves", "ring-free-action"]), 13);
}

#[test]
fn gloves_do_not_hinder_prayer() {
    for hero in ["priest", "knight"].map(|calling| scholar(calling, 9, 18)) {
        assert_eq!(mana_in(hero.clone(), &["leather-gloves"]), hero.magic.most);
    }
}

#[test]
fn each_pound_of_armor_over_the_limit_costs_a_point() {
    let loss = |calling| {
        let hero = scholar(calling, TOP_LEVEL, 18);
        hero.magic.most - mana_in(hero, &["plate-mail", "helmet"])
    };
    assert_eq!(["wizard", "priest", "rogue", "knight", "elf"].map(loss), [12, 7, 7, 2, 2]);
}

#[test]
fn readying_gloves_lowers_the_mana_at_once() {
    let mut game = game(0, DEPTH, ranger()).carrying(member(0), &["leather-gloves"]);
    game.toggle_ready(member(0), 1).unwrap();
    let mana = game.member(member(0)).magic;
    assert_eq!((mana.now, mana.most), (13, 13));
}

#[test]
fn the_resting_ranger_with_regeneration_regains_0_224_a_turn_and_keeps_the_fractions() {
    let mut ranger = equipped(ranger(), &["ring-regeneration"]);
    ranger.magic.now = 0;
    for _ in 0..10 {
        turn::pass(
            &mut ranger,
            rules(),
            &mut Rng::new(0),
            TurnContext { exertion: Exertion::Resting, is_night: false },
        );
    }
    assert_eq!((ranger.magic.now, ranger.regrowth.mana), (2, 24_000));
}

#[test]
fn hunger_slows_the_return_of_mana() {
    let parts = |nutrition| {
        let mut ranger = ranger();
        ranger.stomach.as_mut().unwrap().nutrition = nutrition;
        regrowth::parts_per_turn(&ranger, rules(), 100, Exertion::Active)
    };
    assert_eq!([900, 100, 20, -20, -300].map(parts), [30_800, 30_800, 15_800, 5_800, 800]);
}

#[test]
fn searching_and_camping_bring_mana_back_twice_as_fast_as_walking() {
    let parts = |spend: fn(&mut Game)| {
        let mut game = game(0, DEPTH, ranger()).with_member(member(0), |it| it.magic.now = 0);
        spend(&mut game);
        game.member(member(0)).regrowth.mana
    };
    let camp = |game: &mut Game| {
        let mut rest = game.begin_rest(1, None).unwrap();
        game.rest_step(&mut rest);
    };
    assert_eq!(parts(|game| game.step().unwrap()), 6_200);
    assert_eq!([parts(|game| game.look().unwrap()), parts(camp)], [11_600; 2]);
}

#[test]
fn a_spell_costs_its_mana_whether_or_not_it_fails() {
    let results = (0..40).map(|seed| {
        let mut ranger = ranger();
        let outcomes =
            casting::pay_for(&mut ranger, rules(), &mut Rng::new(seed), Source::Book(spell(CLOUD)));
        assert_eq!((ranger.magic.now, ranger.can_act()), (13, true));
        outcomes.contains(&Outcome::Fizzled)
    });
    assert!((1..40).contains(&results.filter(|&failed| failed).count()));
}

#[test]
fn casting_two_points_short_faints_for_1d11_turns_despite_free_action() {
    let turns = trials(|seed| {
        let (ranger, _) = overcast(seed);
        assert_eq!((ranger.magic.now, ranger.can_act()), (0, false));
        ranger.conditions.turns(Condition::Fainting).into()
    });
    assert_dice("1d11", turns);
}

#[test]
fn casting_short_harms_endurance_half_the_time_and_one_time_in_eight_for_good() {
    let endurance = |seed| {
        let (mut ranger, _) = overcast(seed);
        let now = ranger.attribute(rules(), Attribute::Endurance);
        assert!((18..=20).contains(&now));
        ranger.losses.restore_attributes();
        (now, ranger.attribute(rules(), Attribute::Endurance))
    };
    assert_chance(50, |seed| endurance(seed).0 < 20);
    assert_chance(12, |seed| endurance(seed).1 < 20);
}

#[test]
fn a_spell_cast_short_can_still_work() {
    assert_chance(32, |seed| overcast(seed).1.contains(&Outcome::Fizzled));
    let mut stage = Stage::with(ranger(), CLOUD, &["newt"]);
    stage.start[HERO].creature.magic.now = 0;
    let arena = stage.cast();
    assert!(
        arena.damage_to(foe(0)) == 14 && arena.suffered(HERO, Outcome::Began(Condition::Fainting))
    );
}
