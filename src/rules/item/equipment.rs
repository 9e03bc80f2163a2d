//! What a creature can carry, wear and wield.

use std::sync::Arc;

use super::Item;
use crate::rules::magic::Power;
use crate::rules::{Attribute, Creature, Gear, ItemTraits, Monster, Refusal, Rules, calling};

pub(crate) fn stow(creature: &mut Creature, rules: &Rules, item: Item) -> Result<(), Refusal> {
    creature.pack.add(rules, item)
}

/// The same, and gives the slot that the item has gone into.
pub(crate) fn stow_at(
    creature: &mut Creature,
    rules: &Rules,
    item: Item,
) -> Result<usize, Refusal> {
    let before = creature.pack.clone();
    stow(creature, rules, item)?;
    Ok(before.items().iter().zip(creature.pack.items()).take_while(|(old, new)| old == new).count())
}

/// Whether it could ever ready the item, with nothing else in the way.
pub(crate) fn check_suits(creature: &Creature, rules: &Rules, item: Item) -> Result<(), Refusal> {
    let gear = item.gear(rules).ok_or(Refusal::NotGear)?;
    let sharp = matches!(gear, Gear::Weapon | Gear::Arrows) && !item.is(rules, ItemTraits::BLUNT);
    if sharp && calling::shuns_blades(creature, rules) {
        Err(Refusal::Sharp)
    } else if creature.attribute(rules, Attribute::Strength) < item.strength_needed(rules) {
        Err(Refusal::TooLow(Attribute::Strength, item.strength_needed(rules)))
    } else {
        Ok(())
    }
}

/// The slot of what must be unreadied before an item can be readied.
pub(crate) fn rival_of(creature: &Creature, rules: &Rules, item: Item) -> Option<usize> {
    let gear = item.gear(rules)?;
    let taken = creature.pack.readied().filter(|other| other.gear(rules) == Some(gear)).count();
    creature.pack.readied_slot(rules, gear).filter(|_| taken >= gear.places())
}

/// Readies the item in a slot, and gives what was put away to make room for it. If it is refused,
/// some of that may have been put away already.
pub(crate) fn change_to(
    creature: &mut Creature,
    rules: &Rules,
    slot: usize,
) -> Result<Vec<usize>, Refusal> {
    let item = creature.pack.get(slot)?;
    check_suits(creature, rules, item)?;
    let mut put_away = Vec::from_iter(rival_of(creature, rules, item));
    put_away.iter().try_for_each(|&rival| toggle_ready(creature, rules, rival))?;
    put_away.extend(free_hands(creature, rules, rules.items[item.kind].hands)?);
    toggle_ready(creature, rules, slot).map(|()| put_away)
}

/// Puts away what can best be spared until so many hands are free, and gives the slots of that.
pub(crate) fn free_hands(
    creature: &mut Creature,
    rules: &Rules,
    hands: u8,
) -> Result<Vec<usize>, Refusal> {
    let mut put_away = Vec::new();
    for gear in [Gear::Light, Gear::Shield, Gear::Weapon] {
        let takes_a_hand = |&slot: &usize| rules.items[creature.pack.items()[slot].kind].hands > 0;
        if creature.pack.free_hands(rules) < hands
            && let Some(slot) = creature.pack.readied_slot(rules, gear).filter(takes_a_hand)
        {
            toggle_ready(creature, rules, slot)?;
            put_away.push(slot);
        }
    }
    Ok(put_away)
}

/// Readies the item in a slot, which shows its plus and any curse, or unreadies it.
pub(crate) fn toggle_ready(
    creature: &mut Creature,
    rules: &Rules,
    slot: usize,
) -> Result<(), Refusal> {
    let item = creature.pack.get(slot)?;
    if !item.readied {
        check_suits(creature, rules, item)?;
        if let Some(rival) = rival_of(creature, rules, item) {
            return Err(Refusal::InTheWay(creature.pack.get(rival)?.name(rules)));
        }
        if rules.items[item.kind].hands > creature.pack.free_hands(rules) {
            return Err(Refusal::HandsFull);
        }
    } else if item.curse.is_cursed() && item.gear(rules) != Some(Gear::Arrows) {
        return Err(Refusal::Stuck(item.noun(rules)));
    }
    let item = creature.pack.get_mut(slot)?;
    (item.readied, item.secrets.plus, item.secrets.curse) = (!item.readied, false, false);
    Ok(())
}

pub(crate) fn is_bare(creature: &Creature, rules: &Rules) -> bool {
    !creature.pack.readied().any(|item| item.gear(rules).is_some_and(|gear| gear <= Gear::Weapon))
}

/// What a monster's flesh, living or dead, would do to this creature's hand.
pub(crate) fn peril_of_touching<'a>(
    creature: &Creature,
    rules: &Rules,
    monster: &'a Monster,
) -> Option<&'a Arc<Power>> {
    let is_gloved =
        || creature.form.is_none() && creature.pack.readied_as(rules, Gear::Gloves).is_some();
    monster.touch.as_ref().filter(|touch| touch.petrifies() && !is_gloved())
}
