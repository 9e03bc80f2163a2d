//! Which readied items a creature fights with.

use super::Item;
use crate::rules::{Creature, Gear, ItemTraits, Rules, WeaponSkill};

/// Whether an attack is made hand to hand, or by shooting or throwing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stance {
    Melee,
    Ranged,
}

pub(crate) fn weapon(creature: &Creature, rules: &Rules) -> Option<Item> {
    creature.pack.readied_as(rules, Gear::Weapon)
}

pub(crate) fn has_bow(creature: &Creature, rules: &Rules) -> bool {
    weapon(creature, rules).is_some_and(|weapon| weapon.is(rules, ItemTraits::BOW))
}

/// The slot of what it would shoot or throw.
pub(crate) fn missile(creature: &Creature, rules: &Rules) -> Option<usize> {
    let flies = |gear, traits| {
        let slot = creature.pack.readied_slot(rules, gear)?;
        creature.pack.items()[slot].is(rules, traits).then_some(slot)
    };
    let arrows =
        || creature.pack.readied_slot(rules, Gear::Arrows).filter(|_| has_bow(creature, rules));
    let thrown = flies(Gear::Arrows, ItemTraits::THROWN);
    let any = flies(Gear::Weapon, ItemTraits::RETURNING).or(thrown).or_else(arrows);
    any.filter(|_| creature.form.is_none())
}

/// Its missile, if that is thrown and not shot.
pub(crate) fn thrown(creature: &Creature, rules: &Rules) -> Option<Item> {
    let missile = creature.pack.items()[missile(creature, rules)?];
    missile.is(rules, ItemTraits::THROWN | ItemTraits::RETURNING).then_some(missile)
}

/// The readied items that count. A bow is no help hand to hand, nor arrows without one, and
/// what is thrown counts alone. In a borrowed shape nothing does.
pub(crate) fn in_use(
    creature: &Creature,
    rules: &Rules,
    stance: Stance,
) -> impl Iterator<Item = Item> {
    let is_ranged = stance == Stance::Ranged;
    let thrown = is_ranged.then(|| thrown(creature, rules)).flatten();
    let counts = move |item: &Item| match item.gear(rules) {
        _ if creature.form.is_some() => false,
        Some(Gear::Weapon | Gear::Arrows) if thrown.is_some() => thrown == Some(*item),
        Some(Gear::Arrows) => is_ranged,
        _ => is_ranged || !item.is(rules, ItemTraits::BOW),
    };
    creature.pack.readied().filter(counts)
}

/// The skill that its blows or shots call on.
pub(crate) fn skill_in_use(creature: &Creature, rules: &Rules, stance: Stance) -> WeaponSkill {
    let mut arms = in_use(creature, rules, stance).filter_map(|item| rules.items[item.kind].arm);
    arms.next().unwrap_or(WeaponSkill::BareHands)
}
