//! Spells that hinder monsters or are rid of them, and the standard chance to resist.

use super::stage::*;
use crate::game::Temper;
use crate::rules::combat::{Consequence, Report};
use crate::rules::magic::Outcome;
use crate::rules::{Condition, Direction, Status, Traits};
use crate::tests::depths::fixture::*;

const ASLEEP: Outcome = Outcome::Became(Status::Asleep);
const CONFUSED: Outcome = Outcome::Began(Condition::Confused);
const TERRIFIED: Outcome = Outcome::Began(Condition::Terrified);

/// With what each does, to how many of two foes at hand and one far off, and a monster that is
/// proof against it.
const HEXES: [(&str, Outcome, usize, &str); 8] = [
    (CONFUSE, CONFUSED, 1, "mad-monk"),
    (BEDLAM, CONFUSED, 2, "mad-monk"),
    (SLEEP, ASLEEP, 1, "zombie"),
    ("priest-sanctuary", ASLEEP, 2, "zombie"),
    ("mage-mass-sleep", ASLEEP, 3, "zombie"),
    (SCARE, TERRIFIED, 1, "lawful-priest"),
    (SLOW, Outcome::Began(Condition::Sluggish), 1, UNIQUE),
    (POLYMORPH, Outcome::Transformed, 1, UNIQUE),
];
const TELEPORTS: [&str; 2] = ["mage-teleport-other", "priest-teleport-other"];
const BANISH_EVIL: &str = "priest-banish-evil";
const BANISHMENT: &str = "mage-banishment";
const BEDLAM: &str = "mage-bedlam";
const CONFUSE: &str = "mage-confuse-monster";
const MASS_BANISHMENT: &str = "mage-mass-banishment";
const POLYMORPH: &str = "mage-polymorph-other";
const PROBING: &str = "priest-probing";
const SCARE: &str = "priest-scare-monster";
const SLEEP: &str = "mage-sleep-monster";
const SLOW: &str = "mage-slow-monster";
const TURN_UNDEAD: &str = "priest-turn-undead";

/// Evil, and of too low a level to resist.
const UNIQUE: &str = "troll-fighter";

pub fn spells() -> Vec<&'static str> {
    let others = [BANISH_EVIL, BANISHMENT, MASS_BANISHMENT, PROBING, TURN_UNDEAD];
    [&HEXES.map(|it| it.0)[..], &TELEPORTS, &others].concat()
}

fn at_hand(key: &str, foes: &[&str]) -> Stage {
    let mut stage = Stage::of(key, foes);
    for (foe, at) in
        stage.start.roster.fighters[2..].iter_mut().zip([north(1), north(1).moved(1, 0), north(9)])
    {
        foe.at = at.moved(0, 1 - i16::from(foe.size));
    }
    stage
}

fn gone<const N: usize>(arena: &Arena) -> [bool; N] {
    std::array::from_fn(|index| arena.battle[foe(index)].fled)
}

fn turns(stage: &mut Stage, index: usize, ill: Condition) -> Vec<i32> {
    stage.sample(foe(0), |arena| arena.creature(foe(index)).conditions.turns(ill).into())
}

#[test]
fn each_hex_takes_hold_of_those_whom_it_reaches() {
    for (key, outcome, count, _) in HEXES {
        let mut stage = at_hand(key, &["newt"; 3]);
        let arena = stage.cast();
        assert_eq!(
            (0..3).filter(|&index| arena.suffered(foe(index), outcome)).count(),
            count,
            "{key}"
        );
    }
}

#[test]
fn each_hex_is_wasted_on_the_unique_and_on_those_who_are_proof_against_it() {
    for (key, .., proof) in HEXES {
        for monster in [UNIQUE, proof] {
            let mut stage = at_hand(key, &[monster]);
            assert_eq!(outcomes(stage.cast(), foe(0)), [Outcome::Unaffected], "{key}");
        }
    }
}

#[test]
fn each_hex_is_resisted_by_a_monster_above_the_casters_level() {
    for key in HEXES.map(|it| it.0).into_iter().chain([TURN_UNDEAD]) {
        let mut stage = at_hand(key, &["ghoul"]);
        stage.start[foe(0)].creature.level = 51;
        assert_eq!(outcomes(stage.cast(), foe(0)), [Outcome::Resisted], "{key}");
    }
}

#[test]
fn the_standard_chance_to_resist_is_a_die_of_the_level_less_ten_under_the_monsters_less_ten() {
    let mut stage = Stage::with(knowing(scholar("wizard", 12, 40), &[SLEEP]), SLEEP, &["newt"]);
    for (level, chance) in [(11, 0), (12, 10), (16, 50), (20, 90), (21, 100)] {
        stage.start[foe(0)].creature.level = level;
        assert_chance(chance, |_| stage.cast().suffered(foe(0), Outcome::Resisted));
    }
}

#[test]
fn confusion_and_fear_last_1_and_3_dice_of_half_the_level() {
    use Condition::{Confused, Terrified};
    for (key, ill) in
        [(CONFUSE, Confused), (BEDLAM, Confused), (SCARE, Terrified), (TURN_UNDEAD, Terrified)]
    {
        assert_dice("3d25+1", turns(&mut Stage::of(key, &["zombie"]), 0, ill));
    }
}

#[test]
fn more_fear_adds_its_whole_time_and_more_confusion_half() {
    let most = |key, ill| {
        let mut stage = Stage::of(key, &["newt"]);
        stage.start[foe(0)].creature.conditions.set_turns(ill, 100);
        turns(&mut stage, 0, ill).into_iter().max().unwrap() - 100
    };
    assert!(
        most(SCARE, Condition::Terrified) > 38
            && (20..=38).contains(&most(CONFUSE, Condition::Confused))
    );
}

#[test]
fn bedlam_is_weaker_and_easier_to_resist_further_from_its_centre() {
    let mut stage = Stage::of(BEDLAM, &["newt", "newt", "mummy", "newt", "newt", "newt"]);
    assert_dice("3d12+1", turns(&mut stage, 1, Condition::Confused));
    assert_dice("3d5+1", turns(&mut stage, 4, Condition::Confused));
    let arena = stage.cast();
    assert!(arena.suffered(foe(2), Outcome::Resisted) && outcomes(arena, foe(5)).is_empty());
}

#[test]
fn turn_undead_routs_all_the_undead_in_sight_and_no_others() {
    let mut stage = Stage::of(TURN_UNDEAD, &["zombie", "goblin", "skeleton"]);
    let arena = stage.cast();
    assert_eq!(
        [0, 1, 2].map(|index| arena.battle[foe(index)].is_routed(rules())),
        [true, false, true]
    );
}

#[test]
fn a_scared_monster_runs_away() {
    let mut stage = at_hand(SCARE, &["newt"]);
    let arena = stage.cast();
    arena.pass_to(foe(0));
    arena.play_turn();
    assert!(arena.blows().is_empty() && arena.battle[foe(0)].at.steps_to(north(0)) > 2);
}

#[test]
fn slow_monster_halves_movement_again_and_again() {
    let mut stage = Stage::of(SLOW, &["werewolf"]);
    let speeds = [(); 2].map(|()| {
        let slowed = stage.cast().creature(foe(0)).clone();
        stage.start[foe(0)].creature = slowed.clone();
        slowed.profile(rules()).movement
    });
    assert_eq!(speeds, [13 / 2, 13 / 4]);
}

#[test]
fn polymorph_fails_on_a_monsters_level_in_90_and_otherwise_leaves_an_unhurt_one_of_its_depth() {
    let mut stage = Stage::of(POLYMORPH, &["soldier-ant"]);
    stage.start[foe(0)].creature.health.now = 1;
    assert_chance(90, |_| {
        let arena = stage.cast();
        let (now, is_changed) =
            (arena.creature(foe(0)), arena.suffered(foe(0), Outcome::Transformed));
        assert_eq!(now.health.missing() == 0, is_changed);
        assert!(now.level <= (9 + DEPTH) / 2 + 5 && !now.traits(rules()).contains(Traits::UNIQUE));
        is_changed
    });
}

#[test]
fn teleport_other_clears_a_line_but_only_moves_the_unique() {
    for key in TELEPORTS {
        let mut stage = Stage::of(key, &["newt", UNIQUE, "lich", "newt"]);
        stage.start[foe(3)].at = north(-RANGE);
        let arena = stage.cast();
        assert_eq!(gone(arena), [true, false, true, false]);
        assert!(arena.suffered(foe(1), Outcome::Teleported));
    }
}

#[test]
fn banish_evil_sends_away_only_the_evil() {
    assert_eq!(
        gone(Stage::of(BANISH_EVIL, &["goblin", "newt", "lich"]).cast()),
        [true, false, true]
    );
}

#[test]
fn banishment_takes_a_family_at_1d4_each_and_mass_banishment_everyone_at_1d3() {
    let toll = |arena: &Arena| {
        outcomes(arena, HERO)
            .iter()
            .map(|it| if let Outcome::Hurt(damage) = it { *damage } else { 0 })
            .sum()
    };
    for (key, newt_goes, dice) in [(BANISHMENT, false, "2d4"), (MASS_BANISHMENT, true, "3d3")] {
        let mut stage = Stage::of(key, &["troll", "newt", "troll-mage", UNIQUE]);
        assert_eq!(gone(stage.cast()), [true, newt_goes, true, false]);
        assert_dice(dice, stage.sample(foe(0), toll));
    }
}

#[test]
fn banishment_takes_the_family_from_the_whole_floor() {
    let [kin, stranger] = [2, 3].map(|steps| MIDDLE.walk(Direction::East, steps));
    let game = floor(0, BANISHMENT).with_band(kin, "giant-rat", Temper::Asleep);
    let game = win_with(game.with_band(stranger, "newt", Temper::Asleep), BANISHMENT, "rat");
    assert_eq!(game.chart().bands.keys().collect::<Vec<_>>(), [&stranger]);
}

#[test]
fn two_banishments_in_one_battle_take_both_families_from_the_floor() {
    let mut stage = Stage::of(BANISHMENT, &["rat", "newt", "giant-rat"]);
    stage.cast().pass_to(HERO);
    stage.start = stage.arena.battle.clone();
    let consequences = stage.cast_on(foe(1)).battle.take_consequences();
    assert_eq!(consequences.iter().filter(|it| matches!(it, Consequence::Banished(_))).count(), 2);
}

#[test]
fn probing_tells_of_every_foe_in_sight() {
    let mut stage = Stage::of(PROBING, &["newt", "lich", "rat"]);
    stage.start.field = walled(north(-3));
    stage.start[foe(2)].at = north(-RANGE);
    let probed = stage.cast().reports.iter().filter_map(|report| match report {
        Report::Identified(whom) => Some(*whom),
        _ => None,
    });
    assert_eq!(probed.collect::<Vec<_>>(), [foe(0), foe(1)]);
}
