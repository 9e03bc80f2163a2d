//! Spells that heal, cure and protect.

use super::stage::*;
use crate::rules::Condition::{
    self, Amnesic, Berserk, Bleeding, Blessed, Envenomed, Guarded, Heroic, Mantled, Quickened,
    Stunned, Terrified,
};
use crate::rules::combat::{Blow, FighterId};
use crate::rules::magic::{Area, Outcome};
use crate::rules::{
    Attribute, Creature, CurseState, Hunger, Intrinsics, Origin, Pool, experience, health,
};
use crate::tests::depths::fixture::*;

const ILLS: [Condition; 5] = [Bleeding, Stunned, Envenomed, Terrified, Amnesic];
const ILL_TURNS: u16 = 100;

/// What each heals, and the turns that it takes off each of the [`ILLS`].
const CURES: [(&str, &str, [u16; 5]); 16] = [
    ("mage-cure-light-wounds", "2d8", [15, 0, 0, 0, 0]),
    ("priest-cure-light-wounds", "2d10", [10, 0, 0, 0, 0]),
    ("priest-cure-serious-wounds", "4d10", [70, 0, 0, 0, 0]),
    ("priest-cure-serious-wounds-7", "4d10", [100, 0, 0, 0, 0]),
    ("priest-cure-critical-wounds", "6d10", [100, 0, 0, 0, 100]),
    ("priest-cure-mortal-wounds", "8d10", [100, 100, 0, 0, 0]),
    ("priest-cure-mortal-wounds-7", "8d10", [100, 100, 0, 0, 0]),
    ("priest-heal", "300", [100, 100, 0, 0, 0]),
    ("priest-healing", "2000", [100, 100, 0, 0, 0]),
    ("priest-holy-word", "1000", [100, 100, 100, 100, 0]),
    ("mage-cure-poison", "0", [0, 0, 100, 0, 0]),
    ("priest-neutralize-poison", "0", [0, 0, 100, 0, 0]),
    ("priest-slow-poison", "0", [0, 0, 50, 0, 0]),
    ("priest-remove-fear", "0", [0, 0, 0, 100, 0]),
    (HEROISM, "10", [0, 0, 0, 100, 0]),
    (BERSERKER, "30", [0, 0, 0, 100, 0]),
];

/// How long each lasts at the last level, and what it adds to the roll to hit and to swiftness.
const INSPIRATIONS: [(&str, Condition, &str, i32, i32); 8] = [
    ("priest-bless", Blessed, "1d12+12", 2, 1),
    ("priest-chant", Blessed, "1d24+24", 2, 1),
    ("priest-prayer", Blessed, "1d48+48", 2, 1),
    (HEROISM, Heroic, "1d25+25", 2, 0),
    (BERSERKER, Berserk, "1d25+25", 4, -2),
    ("mage-shield", Mantled, "1d20+30", 0, 10),
    (HASTE, Quickened, "1d20+50", 0, 0),
    (PROTECTION, Guarded, "1d25+150", 0, 0),
];

const HEAT_AND_COLD: Intrinsics = Intrinsics::FIRE_RESISTANCE.union(Intrinsics::COLD_RESISTANCE);
const ELEMENTS: Intrinsics = HEAT_AND_COLD
    .union(Intrinsics::ACID_RESISTANCE)
    .union(Intrinsics::SHOCK_RESISTANCE)
    .union(Intrinsics::POISON_RESISTANCE);
const WARDS: [(&str, Intrinsics, &str); 6] = [
    ("mage-resist-cold", Intrinsics::COLD_RESISTANCE, "1d20+20"),
    ("mage-resist-fire", Intrinsics::FIRE_RESISTANCE, "1d20+20"),
    ("mage-resist-poison", Intrinsics::POISON_RESISTANCE, "1d20+20"),
    ("mage-resistance", ELEMENTS, "1d20+20"),
    ("priest-resist-heat-and-cold", HEAT_AND_COLD, "1d10+10"),
    ("priest-sense-invisible", Intrinsics::SEE_INVISIBLE, "1d24+24"),
];

const MEALS: [&str; 2] = ["mage-satisfy-hunger", "priest-satisfy-hunger"];
/// With what each leaves of a heavy curse.
const UNCURSINGS: [(&str, CurseState); 2] =
    [("priest-remove-curse", CurseState::Doomed), ("priest-dispel-curse", CurseState::Uncursed)];
const BERSERKER: &str = "mage-berserker";
const HASTE: &str = "mage-haste-self";
const HEROISM: &str = "mage-heroism";
const PROTECTION: &str = "priest-protection-from-evil";
const REMEMBRANCE: &str = "priest-remembrance";
const RESTORATION: &str = "priest-restoration";

pub fn spells() -> Vec<&'static str> {
    let tables = [&CURES.map(|it| it.0)[..], &INSPIRATIONS.map(|it| it.0), &WARDS.map(|it| it.0)];
    [&tables.concat()[..], &MEALS, &UNCURSINGS.map(|it| it.0), &[REMEMBRANCE, RESTORATION]].concat()
}

/// A stage for a spell, whom it is for, and the turns that pass for that one as it is cast.
fn tend(key: &str) -> (Stage, FighterId, u16) {
    trying(key);
    let is_touch = rules().book_spells[spell(key)].power.area == Area::Targets(1);
    (Stage::of(key, &["newt"]), if is_touch { FRIEND } else { HERO }, (!is_touch).into())
}

/// A companion who was changed thus and then had a spell cast on him, outside battle.
fn treated(key: &str, change: impl FnOnce(&mut Creature)) -> Creature {
    let game = floor(0, key).with_member(member(1), change);
    cast_upon(game, key, member(1).into()).member(member(1)).clone()
}

#[test]
fn each_cure_heals_its_dice() {
    for (key, dice, _) in CURES {
        let (mut stage, whom, _) = tend(key);
        stage.start[whom].creature.health = Pool { now: 1, most: Pool::LIMIT };
        let healed = |it: &Outcome| if let Outcome::Healed(points) = it { *points } else { 0 };
        assert_dice(
            dice,
            stage.sample(whom, |arena| outcomes(arena, whom).iter().map(healed).sum()),
        );
    }
}

#[test]
fn each_cure_eases_its_own_ills_and_no_others() {
    for (key, _, relief) in CURES {
        let (mut stage, whom, passed) = tend(key);
        ILLS.iter()
            .for_each(|&ill| stage.start[whom].creature.conditions.set_turns(ill, ILL_TURNS));
        let conditions = stage.cast_on(whom).creature(whom).conditions.clone();
        assert_eq!(
            ILLS.map(|ill| conditions.turns(ill)),
            relief.map(|it| (ILL_TURNS - it).saturating_sub(passed))
        );
    }
}

#[test]
fn each_inspiration_lasts_its_dice_and_moves_the_roll_to_hit_and_swiftness() {
    for (key, boon, dice, aim, swiftness) in INSPIRATIONS {
        let (mut stage, whom, passed) = tend(key);
        assert_dice(
            dice,
            stage.sample(whom, |it| (it.creature(whom).conditions.turns(boon) + passed).into()),
        );
        let before = stage.start[whom].creature.profile(rules());
        let after = stage.cast_on(whom).creature(whom).profile(rules());
        assert_eq!(
            (before.to_hit - after.to_hit, after.swiftness - before.swiftness),
            (aim, swiftness)
        );
    }
}

#[test]
fn the_heroic_and_the_berserk_cannot_be_frightened() {
    for key in [HEROISM, BERSERKER] {
        let mut hero = Stage::of(key, &["newt"]).cast().creature(HERO).clone();
        assert_eq!(health::add_condition(&mut hero, rules(), Terrified, 10), None);
    }
}

#[test]
fn haste_doubles_movement_and_a_second_casting_adds_only_five_turns() {
    let mut stage = Stage::of(HASTE, &["newt"]);
    let movement = stage.start[HERO].creature.profile(rules()).movement;
    assert_eq!(stage.cast().creature(HERO).profile(rules()).movement, 2 * movement);
    stage.start[HERO].creature.conditions.set_turns(Quickened, 11);
    assert_eq!(stage.cast().creature(HERO).conditions.turns(Quickened), 15);
}

#[test]
fn protection_repels_an_evil_monster_of_no_higher_level_50_times_in_the_level_and_1d100() {
    for (monster, level, chance) in [("goblin", 50, 55), ("goblin", 51, 0), ("newt", 1, 0)] {
        let mut stage = Stage::of(PROTECTION, &[monster]);
        (stage.start[foe(0)].at, stage.start[foe(0)].creature.level) = (north(1), level);
        let arena = stage.cast_on(HERO);
        arena.pass_to(foe(0));
        let start = arena.battle.clone();
        assert_chance(chance, |_| {
            arena.battle = start.clone();
            arena.strike(foe(0), HERO) == [Blow::Repelled]
        });
    }
}

#[test]
fn each_ward_grants_its_intrinsics_for_its_dice() {
    for (key, intrinsics, dice) in WARDS {
        let (mut stage, whom, _) = tend(key);
        let gifts = stage.sample(whom, |arena| arena.creature(whom).acquired.sources().to_vec());
        assert_eq!(gifts[0].iter().map(|gift| gift.intrinsics).collect::<Intrinsics>(), intrinsics);
        for index in 0..gifts[0].len() {
            assert_eq!(gifts[0][index].origin, Origin::Spell(spell(key)));
            assert_dice(dice, gifts.iter().map(|all| all[index].turns.unwrap().into()));
        }
    }
}

#[test]
fn a_second_ward_adds_to_the_time_of_the_first() {
    let (mut stage, whom, _) = tend(WARDS[0].0);
    stage.start[whom].creature = stage.cast_on(whom).creature(whom).clone();
    let first = stage.start[whom].creature.acquired.sources()[0].turns.unwrap();
    assert_dice(
        "1d20+20",
        stage.sample(whom, |it| {
            (it.creature(whom).acquired.sources()[0].turns.unwrap() - first).into()
        }),
    );
}

#[test]
fn satisfy_hunger_leaves_the_starving_and_the_bloated_alike_well_fed() {
    for (key, nutrition) in MEALS.into_iter().flat_map(|key| [(key, -300), (key, 1900)]) {
        let game = floor(0, key)
            .with_member(member(0), |it| it.stomach.as_mut().unwrap().nutrition = nutrition);
        assert_eq!(
            cast_upon(game, key, member(0).into()).member(member(0)).hunger(),
            Some(Hunger::Fed)
        );
    }
}

#[test]
fn curses_are_lifted_from_what_is_readied_and_heavy_ones_only_by_dispel_curse() {
    for (key, heavy) in UNCURSINGS {
        let freed = treated(key, |it| {
            *it = equipped(it.clone(), &["mace", "helmet", "potion-healing"]);
            let curses = [CurseState::Cursed, CurseState::Doomed, CurseState::Cursed];
            it.pack.items_mut().zip(curses).for_each(|(item, curse)| item.curse = curse);
        });
        let curse_states: Vec<_> = freed.pack.items().iter().map(|item| item.curse).collect();
        assert_eq!(curse_states, [CurseState::Uncursed, heavy, CurseState::Cursed]);
    }
}

#[test]
fn restoration_gives_back_every_drained_attribute() {
    let drained = [Attribute::Strength, Attribute::Wisdom];
    let restored = treated(RESTORATION, |it| {
        drained.into_iter().for_each(|what| _ = health::sap(it, what, 4))
    });
    assert_eq!(drained.map(|what| restored.attribute(rules(), what)), [Attribute::AVERAGE; 2]);
}

#[test]
fn remembrance_gives_back_drained_experience_and_its_levels() {
    let restored = treated(REMEMBRANCE, |it| {
        *it = hero("tourist", 8);
        (0..2).for_each(|_| _ = experience::drain_level(it, rules()));
    });
    assert_eq!((restored.level, restored.experience), (8, 1280));
}
