//! Making characters, their secondary attributes, and gaining levels.

use strum::VariantArray;

use super::fixture::*;
use crate::rules::Attribute::{self, *};
use crate::rules::magic::casting;
use crate::rules::{Attributes, Class, Race, Recruit, Refusal, Rng, Skill, advancement};

fn recruit(race: Race, score: u8) -> Recruit {
    Recruit { race, attributes: Attributes::from_fn(|_| score) }
}

#[test]
fn attributes_run_from_3_to_20_or_21_for_charisma_and_luck() {
    for &race in Race::VARIANTS {
        for recruit in trials(|seed| Recruit::roll(rules(), &mut Rng::new(seed), race)) {
            for (attribute, score) in recruit.attributes {
                let most = if matches!(attribute, Charisma | Luck) { 21 } else { 20 };
                assert!((3..=most).contains(&score), "{race} with {attribute} {score}");
            }
        }
    }
}

#[test]
fn race_shifts_the_same_dice() {
    let roll = |race| Recruit::roll(rules(), &mut Rng::new(1), race).attributes;
    let (elf, dwarf) = (roll(Race::Elf), roll(Race::Dwarf));
    let gaps = Attribute::VARIANTS.iter().map(|&at| i32::from(dwarf[at]) - i32::from(elf[at]));
    assert_eq!(gaps.collect::<Vec<_>>(), [3, -4, 1, -3, 3, -3, -2]);
}

#[test]
fn dwarves_and_teddies_have_two_classes_each() {
    let open_to = |race| -> Vec<_> {
        let classes = Class::VARIANTS.iter().copied();
        classes.filter(|&class| recruit(race, 12).check_class(rules(), class).is_ok()).collect()
    };
    assert_eq!(open_to(Race::Human), Class::VARIANTS);
    assert_eq!(open_to(Race::Elf), Class::VARIANTS);
    assert_eq!(open_to(Race::Dwarf), [Class::Fighter, Class::Cleric]);
    assert_eq!(open_to(Race::Teddy), [Class::Thief, Class::Mage]);
}

#[test]
fn each_class_needs_12_in_its_own_attribute() {
    for (&class, attribute) in
        Class::VARIANTS.iter().zip([Strength, Dexterity, Wisdom, Intelligence])
    {
        let refusal = recruit(Race::Human, 11).check_class(rules(), class);
        assert_eq!(refusal, Err(Refusal::TooLow(attribute, 12)));
    }
}

#[test]
fn everyone_starts_at_level_1_with_300_xp_and_nothing_else() {
    let (icon, _) = rules().icons.iter().next().unwrap();
    let [fighter, thief, cleric, mage] = [Class::Fighter, Class::Thief, Class::Cleric, Class::Mage]
        .map(|class| recruit(Race::Human, 12).enlist(rules(), class, "A".into(), icon));
    for hero in [&fighter, &thief, &cleric, &mage] {
        assert_eq!((hero.level, hero.experience, hero.lore.known), (1, 300, 0));
        assert_eq!(hero.pack.items(), []);
    }
    assert_eq!((fighter.magic.most, thief.magic.most), (0, 0));
    assert!(cleric.magic.most > 0 && mage.magic.most > 0);
    assert!(thief.skill(rules(), Skill::PickLock) > fighter.skill(rules(), Skill::PickLock));
}

#[test]
fn the_quick_start_party_is_two_fighters_a_thief_two_clerics_and_a_mage() {
    let party = &world().campaign.quick_start;
    let count = |&class| party.iter().filter(|hero| hero.class() == Some(class)).count();
    assert_eq!(Class::VARIANTS.iter().map(count).collect::<Vec<_>>(), [2, 1, 2, 1]);
}

#[test]
fn dexterity_and_strength_shape_the_profile() {
    let mut fighter = hero(Class::Fighter, 1);
    let plain = fighter.profile(rules());
    assert_eq!((plain.damage.to_string().as_str(), plain.movement), ("1D2", 10));
    (fighter.attributes[Dexterity], fighter.attributes[Strength]) = (18, 17);
    let able = fighter.profile(rules());
    assert_eq!((able.movement, able.swiftness, able.armor), (15, 2, 2));
    assert_eq!((able.to_hit, able.damage.to_string().as_str()), (plain.to_hit - 2, "1D2+6"));
}

#[test]
fn a_level_brings_the_class_hit_dice_and_the_endurance_bonus() {
    for (class, level, endurance, dice) in [
        (Class::Fighter, 1, 11, "3d10"),
        (Class::Cleric, 8, 17, "3d8+2"),
        (Class::Thief, 9, 5, "3d6-1"),
        (Class::Mage, 10, 20, "3d4+4"),
        (Class::Fighter, 9, 15, "4"),
        (Class::Cleric, 9, 3, "1"),
    ] {
        let gains = trials(|seed| {
            let mut hero = hero(class, level);
            hero.attributes[Endurance] = endurance;
            advancement::gain_level(&mut hero, rules(), &mut Rng::new(seed));
            hero.health.most - HERO_HEALTH
        });
        assert_dice(dice, gains);
    }
}

#[test]
fn a_level_brings_magic_by_wisdom_or_intelligence() {
    for (class, attribute) in [(Class::Cleric, Wisdom), (Class::Mage, Intelligence)] {
        let [dull, bright] = [12, 18].map(|score| {
            let mut hero = hero(class, 1);
            hero.attributes[attribute] = score;
            advancement::gain_level(&mut hero, rules(), &mut Rng::new(0)).1
        });
        assert!(0 < dull && dull < bright);
    }
}

#[test]
fn a_level_brings_better_skills_and_two_stat_points() {
    let mut thief = hero(Class::Thief, 1);
    advancement::gain_level(&mut thief, rules(), &mut Rng::new(0));
    assert!(thief.skills.values().all(|&skill| skill > 0));
    thief.attributes[Luck] = 20;
    assert_eq!(advancement::spend_stat_point(&mut thief, rules(), Luck), Ok(()));
    assert_eq!(
        advancement::spend_stat_point(&mut thief, rules(), Luck),
        Err(Refusal::AtMaximum(Luck))
    );
    assert_eq!(advancement::spend_stat_point(&mut thief, rules(), Wisdom), Ok(()));
    assert_eq!(
        advancement::spend_stat_point(&mut thief, rules(), Wisdom),
        Err(Refusal::NoStatPoints)
    );
}

#[test]
fn skills_stop_at_99_and_critical_hit_at_50() {
    let mut thief = hero(Class::Thief, 1);
    Skill::VARIANTS.iter().for_each(|&skill| advancement::practise(&mut thief, skill, 200));
    assert_eq!(thief.skills.into_array(), [99, 99, 99, 50]);
}

#[test]
fn training_needs_the_experience_and_ends_at_level_13() {
    let mut fighter = hero(Class::Fighter, 8);
    fighter.experience = 19_999;
    assert_eq!(
        advancement::check_trainable(&fighter, rules()),
        Err(Refusal::Inexperienced("Fighter".into(), 1))
    );
    fighter.earn(1);
    assert_eq!(advancement::check_trainable(&fighter, rules()), Ok(()));
    (fighter.level, fighter.experience) = (13, 999_999);
    assert_eq!(
        advancement::check_trainable(&fighter, rules()),
        Err(Refusal::FullyTrained("Fighter".into()))
    );
}

#[test]
fn a_caster_knows_every_spell_of_the_levels_studied() {
    let known =
        |class| [3, 4, 7, 10].map(|level| casting::spells(&hero(class, level), rules()).count());
    assert_eq!(known(Class::Cleric), [9, 19, 29, 34]);
    assert_eq!(known(Class::Mage), [9, 19, 26, 32]);
    assert_eq!(known(Class::Thief), [0; 4]);
}
