//! Spells that do damage. Each is tried at the first level that can cast it, and at the last.

use super::stage::*;
use crate::rules::combat::{Field, Ground};
use crate::rules::magic::{Element, Outcome};
use crate::rules::{Condition, CurseState, Dice, Item, Pool};
use crate::tests::depths::fixture::*;

/// By caster level.
type Damage = fn(i32) -> Dice;

/// With a mage's or priest's percentage chance of a beam at the last level.
const BOLTS: [(&str, Element, Damage, u8); 9] = [
    ("mage-magic-missile", Element::Force, |level| dice(3 + (level - 1) / 5, 4, 0), 40),
    ("mage-lightning-bolt", Element::Shock, |level| dice(3 + (level - 5) / 6, 6, 0), 100),
    ("mage-frost-bolt", Element::Ice, |level| dice(5 + (level - 5) / 4, 8, 0), 40),
    ("mage-fire-bolt", Element::Fire, |level| dice(6 + (level - 5) / 4, 8, 0), 50),
    ("mage-acid-bolt", Element::Acid, |level| dice(8 + (level - 5) / 4, 8, 0), 50),
    ("mage-rend-soul", Element::Nether, |level| dice(11, level, 0), 12),
    ("mage-chaos-strike", Element::Chaos, |level| dice(13, level, 0), 50),
    (RIFT, Element::Gravity, |level| dice(level, 7, 40), 100),
    (ANNIHILATION, Element::Curse, |_| fixed(200), 0),
];

/// With the radius, and the damage at the centre as so much and so many halves of the level.
const BALLS: [(&str, Element, i32, i32, i32); 9] = [
    ("mage-stinking-cloud", Element::Poison, 2, 10, 1),
    ("mage-frost-ball", Element::Ice, 2, 30, 2),
    ("mage-fire-ball", Element::Fire, 2, 55, 2),
    (SHOCK_WAVE, Element::Sound, 2, 10, 2),
    ("mage-explosion", Element::Shards, 2, 20, 4),
    ("mage-cloudkill", Element::Poison, 3, 40, 1),
    ("mage-acid-ball", Element::Acid, 2, 40, 2),
    ("mage-ice-storm", Element::Ice, 3, 50, 4),
    ("mage-mana-storm", Element::Mana, 3, 300, 4),
];

/// Those that hurt every foe of one kind that they reach, with one of that kind.
const BANES: [(&str, &str, Damage); 9] = [
    (LIGHTS[0], "bat", |level| dice(2, level / 2, 0)),
    (LIGHTS[1], "bat", |level| dice(2, level / 2, 0)),
    ("mage-spear-of-light", "bat", |_| dice(6, 8, 0)),
    ("mage-turn-stone-to-mud", "gargoyle", |_| dice(1, 30, 20)),
    ("priest-dispel-undead", "zombie", |level| dice(1, 3 * level, 0)),
    ("priest-dispel-undead-9", "zombie", |level| dice(1, 4 * level, 0)),
    (DISPEL_EVIL, "goblin", |level| dice(1, 3 * level, 0)),
    ("priest-dispel-evil-9", "goblin", |level| dice(1, 4 * level, 0)),
    ("priest-holy-word", "goblin", |level| dice(1, 4 * level, 0)),
];

const LIGHTS: [&str; 2] = ["mage-light-area", "priest-call-light"];
const ANNIHILATION: &str = "priest-annihilation";
const DISPEL_EVIL: &str = "priest-dispel-evil";
const METEORS: &str = "mage-meteor-swarm";
const ORB: &str = "priest-orb-of-draining";
const RIFT: &str = "mage-rift";
const SHOCK_WAVE: &str = "mage-shock-wave";

pub fn spells() -> Vec<&'static str> {
    [&BOLTS.map(|it| it.0)[..], &BALLS.map(|it| it.0), &BANES.map(|it| it.0), &[METEORS, ORB]]
        .concat()
}

/// A stage for each of a spell's [`casters`], with the caster level.
fn stages(key: &str, foes: &[&str]) -> [(Stage, i32); 2] {
    trying(key);
    casters(key).map(|hero| (Stage::with(hero.clone(), key, foes), hero.caster_level().into()))
}

fn element(key: &str) -> Element {
    rules().book_spells[spell(key)].power.element
}

fn wounds<const N: usize>(arena: &Arena) -> [i32; N] {
    std::array::from_fn(|index| arena.damage_to(foe(index)))
}

#[test]
fn each_bolt_does_its_dice() {
    for (key, kind, damage, _) in BOLTS {
        assert_eq!(element(key), kind);
        for (mut stage, level) in stages(key, &["newt"]) {
            stage.assert_damage(damage(level));
        }
    }
}

#[test]
fn each_bolt_has_its_chance_of_being_a_beam_that_hits_those_behind() {
    for (key, .., chance) in BOLTS {
        trying(key);
        let mut stage = Stage::of(key, &["newt"; 2]);
        assert_chance(chance, |_| stage.cast().damage_to(foe(1)) > 0);
    }
}

#[test]
fn a_rangers_bolts_beam_as_a_mages_of_half_the_level() {
    for (key, chance) in [("mage-magic-missile", 15), ("mage-fire-bolt", 25)] {
        let mut stage =
            Stage::with(knowing(scholar("elf", TOP_LEVEL, 40), &[key]), key, &["newt"; 2]);
        assert_chance(chance, |_| stage.cast().damage_to(foe(1)) > 0);
    }
}

#[test]
fn a_bolt_passes_a_friend_and_stops_at_the_first_foe() {
    let mut stage = Stage::of(ANNIHILATION, &["newt"; 2]);
    stage.start[FRIEND].at = north(2);
    let arena = stage.cast_on(foe(1));
    assert_eq!((wounds(arena), arena.creature(FRIEND).health.missing()), ([200, 0], 0));
}

#[test]
fn resistance_lets_a_third_through_and_immunity_nothing() {
    let damage = |monster| Stage::of("mage-fire-ball", &[monster]).cast().damage_to(foe(0));
    assert_eq!(["newt", "baby-dragon", "magma-hound"].map(damage), [105, 35, 0]);
}

#[test]
fn each_ball_does_a_half_a_third_and_a_quarter_further_out_as_far_as_its_radius() {
    for (key, kind, radius, base, halves) in BALLS {
        assert_eq!(element(key), kind);
        for (mut stage, level) in stages(key, &["newt"; 5]) {
            let centre = base + level * halves / 2;
            let felt = |range| if range <= radius { centre / (range + 1) } else { 0 };
            assert_eq!(wounds(stage.cast()), [0, 1, 2, 3, 4].map(felt));
        }
    }
}

#[test]
fn a_ball_burns_friends_but_not_through_a_wall() {
    let mut stage = Stage::of("mage-fire-ball", &["newt"; 3]);
    stage.start[FRIEND].at = north(RANGE - 1);
    stage.start[foe(1)].at = north(-RANGE);
    stage.start.field = walled(north(RANGE + 1));
    let arena = stage.cast();
    assert_eq!((wounds(arena), arena.creature(FRIEND).health.missing()), ([105, 0, 0], 52));
}

#[test]
fn each_bane_hurts_all_of_its_kind_and_no_others() {
    for (key, victim, damage) in BANES {
        for (mut stage, level) in stages(key, &[victim, "newt", victim]) {
            if LIGHTS.contains(&key) {
                (0..3).for_each(|it| stage.start[foe(it)].at = north(1).moved(it as i16 - 1, 0));
            }
            stage.assert_damage(damage(level));
            assert_eq!(wounds(stage.cast()).map(|it| it > 0), [true, false, true]);
        }
    }
}

#[test]
fn light_reaches_a_square_further_for_each_ten_levels() {
    for key in LIGHTS {
        assert_eq!(
            wounds(Stage::of(key, &["bat"; 3]).cast()).map(|it| it > 0),
            [true, true, false]
        );
    }
}

#[test]
fn dispelling_needs_a_line_of_sight() {
    let mut stage = Stage::of(DISPEL_EVIL, &["goblin"]);
    stage.start.field = walled(north(2));
    assert_eq!(wounds(stage.cast()), [0]);
}

#[test]
fn annihilation_spares_the_undead_demons_elementals_golems_and_vortices() {
    for monster in ["zombie", "imp", "earth-elemental", "clay-soldier", "fog-cloud"] {
        assert_eq!(wounds(Stage::of(ANNIHILATION, &[monster]).cast()), [0], "{monster}");
    }
}

#[test]
fn the_orb_does_3d6_and_half_again_the_level_or_a_quarter_for_a_paladin() {
    for (mut stage, level) in stages(ORB, &["newt"]) {
        stage.assert_damage(dice(3, 6, level * 3 / 2));
    }
    let paladin = knowing(scholar("knight", 24, 40), &[ORB]);
    Stage::with(paladin, ORB, &["newt"]).assert_damage(dice(3, 6, 50));
}

#[test]
fn the_orb_does_double_to_the_evil() {
    let damages = Stage::of(ORB, &["goblin"]).sample(foe(0), |arena| arena.damage_to(foe(0)));
    assert_rolls(dice(3, 6, 75), damages.into_iter().map(|damage| damage / 2));
}

#[test]
fn the_orb_widens_from_two_squares_to_three_at_the_thirtieth_caster_level() {
    let caught = |level| {
        let mut stage =
            Stage::with(knowing(scholar("priest", level, 40), &[ORB]), ORB, &["newt"; 5]);
        wounds::<5>(stage.cast()).iter().filter(|&&damage| damage > 0).count()
    };
    assert_eq!([17, 18, TOP_LEVEL].map(caught), [3, 4, 4]);
}

#[test]
fn the_orb_destroys_the_cursed_items_underfoot() {
    let cursed = Item { curse: CurseState::Cursed, ..item("mace") };
    let game = floor(0, ORB).with_lying(MIDDLE, cursed).with_lying(MIDDLE, item("club"));
    let kinds: Vec<_> =
        win_with(game, ORB, "newt").site().underfoot().iter().map(|it| it.kind).collect();
    assert!(kinds.contains(&item("club").kind) && !kinds.contains(&cursed.kind));
}

#[test]
fn each_meteor_of_the_swarm_bursts_on_the_first_foe_in_its_way() {
    for (mut stage, level) in stages(METEORS, &["newt"; 4]) {
        let (count, damage) = (2 + level / 20, 30 + level / 2);
        assert_eq!(wounds(stage.cast_on(foe(3))), [count * damage, count * (damage / 2), 0, 0]);
    }
}

#[test]
fn a_meteor_flies_on_past_one_that_the_last_has_killed() {
    let mut stage = Stage::of(METEORS, &["newt"; 2]);
    stage.start[foe(0)].creature.health = Pool::full(1);
    stage.start[foe(1)].at = north(RANGE + 3);
    assert_eq!(stage.cast_on(foe(1)).damage_to(foe(1)), 3 * 55);
}

#[test]
fn shock_wave_stuns_half_of_those_whom_it_catches() {
    let mut stage = Stage::of(SHOCK_WAVE, &["newt"]);
    assert_chance(50, |_| stage.cast().creature(foe(0)).is(Condition::Stunned));
}

#[test]
fn rift_flings_a_monster_up_to_ten_squares_unless_it_makes_its_level_in_127() {
    let mut stage = Stage::of(RIFT, &["evil-hero"]);
    assert_chance(70, |_| {
        let arena = stage.cast();
        assert!(arena.battle[foe(0)].at.range_to(north(RANGE)) <= 10);
        arena.suffered(foe(0), Outcome::Teleported)
    });
}

#[test]
fn rift_does_less_than_half_to_a_gravity_hound_and_never_moves_it() {
    let mut stage = Stage::of(RIFT, &["gravity-hound"]);
    for (damage, at) in stage.sample(foe(0), |it| (it.damage_to(foe(0)), it.battle[foe(0)].at)) {
        assert!((40..130).contains(&damage) && at == north(RANGE), "{damage}");
    }
}

#[test]
fn stone_to_mud_melts_only_the_first_wall_in_its_way() {
    let mut stage = Stage::of("mage-turn-stone-to-mud", &["newt"]);
    stage.start.field = Field::from_fn(|at| if at.y < 3 { Ground::Wall } else { Ground::Open });
    let field = &stage.cast().battle.field;
    assert_eq!([8, 9].map(|it| field.ground(north(it)).unwrap()), [Ground::Open, Ground::Wall]);
}
