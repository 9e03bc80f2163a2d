//! The built-in monsters against what the manual says of them. Their figures are not tested.

use super::fixture::*;
use crate::rules::magic::{self, Caster, CreatureEffect, Effect, Nature, Outcome, Power};
use crate::rules::{Class, Intrinsics, Monster, Rng, Status, Traits, health};

/// Every monster named, by key, must pass the test.
#[track_caller]
fn assert_all(keys: &str, test: impl Fn(&Monster) -> bool) {
    for key in keys.split_whitespace() {
        assert!(test(monster(key)), "{key}");
    }
}

fn is(traits: Traits) -> impl Fn(&Monster) -> bool {
    move |monster| monster.traits.contains(traits)
}

fn touches(test: impl Fn(&Effect) -> bool) -> impl Fn(&Monster) -> bool {
    move |monster| monster.touch.iter().flat_map(|power| power.certain_effects()).any(&test)
}

fn uses(nature: Nature) -> impl Fn(&Monster) -> bool {
    move |monster| monster.talents.iter().any(|talent| talent.power.nature == nature)
}

#[test]
fn the_manuals_monsters_have_their_touches() {
    let inflicts = |status| {
        touches(move |effect| *effect == Effect::Creature(CreatureEffect::Inflict(status)))
    };
    assert_all("viper poisonous-spider cachlodyte werewolf", inflicts(Status::Poisoned));
    assert_all(
        "ghost ghoul dweezil laughing-lizard lost-soul pennagalaan wererat",
        inflicts(Status::Paralyzed),
    );
    assert_all("dark-spirit wight lost-hiker banshee", |monster| {
        monster.touch.as_ref().is_some_and(|touch| touch.name == "Life Sap")
    });
}

#[test]
fn the_manuals_monsters_have_their_spells_breaths_and_missiles() {
    assert_all("evil-mage evil-cleric necromancer lesser-demon troll-mage", uses(Nature::Spell));
    assert_all("black-dragon red-dragon yellow-dragon", uses(Nature::Breath));
    assert_all("baby-dragon", |monster| monster.talents.is_empty());
    assert_all("spine-shooter", uses(Nature::Missile));
}

#[test]
fn the_manuals_monsters_have_their_natures() {
    assert_all("dark-spirit ghost spirithound", is(Traits::UNDEAD | Traits::NEEDS_SILVER));
    assert_all("lost-hiker banshee", is(Traits::UNDEAD | Traits::NEEDS_MAGIC));
    assert_all("baby-dragon black-dragon red-dragon yellow-dragon", is(Traits::DRAGON));
    assert_all("lesser-demon", is(Traits::HELLSPAWN));
    assert_all("fire-sprite", is(Traits::FIERY));
    assert_all("xorn", |it| it.intrinsics.contains(Intrinsics::PHASING));
    assert_all(
        "bat bear lion ogre poisonous-spider laughing-lizard hill-giant white-wolf",
        is(Traits::PEACEFUL),
    );
}

#[test]
fn every_talent_is_affordable_and_only_the_undead_can_be_turned() {
    for (_, monster) in rules().monsters.iter() {
        let name = &monster.name;
        assert!(monster.talents.iter().all(|talent| talent.cost <= monster.magic), "{name}");
        assert!(monster.turning.is_empty() || monster.traits.contains(Traits::UNDEAD), "{name}");
    }
}

#[test]
fn every_touch_and_talent_does_something_to_a_wounded_character() {
    let works = |power: &Power| {
        (0..50).any(|seed| {
            let mut target = hero(Class::Fighter, 1);
            health::wound(&mut target, rules(), 10);
            let outcomes =
                magic::apply(power, rules(), &mut Rng::new(seed), Caster::NOBODY, &mut target)
                    .outcomes;
            let telling = |it: &Outcome| matches!(it, Outcome::Healed(_) | Outcome::Began(_));
            outcomes.iter().any(|outcome| outcome.is_harmful() || telling(outcome))
        })
    };
    for (_, monster) in rules().monsters.iter() {
        for power in monster.talents.iter().map(|talent| &talent.power).chain(&monster.touch) {
            assert!(works(power), "{}'s {}", monster.name, power.name);
        }
    }
}
