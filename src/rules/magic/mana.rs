//! The mana of those who cast from books.

use super::{Outcome, study};
use crate::rules::{Attribute, Career, Creature, Gear, Intrinsics, Item, Rules, intrinsic};

/// Gloves that hinder leave this percentage of the mana.
const GLOVED_PERCENT: i32 = 75;

const TENTHS_PER_POUND: i32 = 10;

/// The most mana that it can have as it is dressed. A borrowed shape lends its own.
pub(crate) fn maximum(creature: &Creature, rules: &Rules) -> i32 {
    let lent = creature.form.map_or(0, |form| rules.monsters[form.monster].magic);
    let (Some(discipline), Some((aptitude, levels))) =
        (creature.discipline(rules), study::aptitude_and_levels(creature, rules))
    else {
        return lent;
    };
    let hundredths = aptitude.mana_per_100_levels * levels;
    let mut mana = hundredths / 100 + i32::from(hundredths >= 50);
    let gloves = creature.pack.readied_as(rules, Gear::Gloves);
    if !discipline.prays() && gloves.is_some_and(|gloves| !is_deft_in(creature, rules, gloves)) {
        mana = mana * GLOVED_PERCENT / 100;
    }
    let armor = creature.pack.readied().filter(|item| item.gear(rules).is_some_and(Gear::is_armor));
    let weight: i32 = armor.map(|item| rules.items[item.kind].weight).sum();
    let excess = (weight - rules.tables.disciplines[discipline].armor_limit).max(0);
    let gained = creature.career.as_ref().map_or(0, |career| career.mana_gained.into());
    (mana + gained - excess / TENTHS_PER_POUND).max(lent)
}

/// Works the maximum out afresh for one who has a calling. A class adds it up level by level.
pub(crate) fn refit(creature: &mut Creature, rules: &Rules) {
    if creature.calling(rules).is_some() {
        creature.magic.most = maximum(creature, rules);
        creature.magic.now = creature.magic.now.min(creature.magic.most);
    }
}

/// Moves the maximum of one who casts from books, for good.
pub(super) fn shift(creature: &mut Creature, rules: &Rules, points: i32) -> Option<Outcome> {
    creature.discipline(rules)?;
    let (before, career) = (creature.magic.most, creature.career.as_mut()?);
    career.mana_gained = (i32::from(career.mana_gained) + points.max(-before))
        .clamp(-Career::MANA_LIMIT, Career::MANA_LIMIT) as i16;
    refit(creature, rules);
    let change = creature.magic.most - before;
    creature.magic.restore(change);
    (change != 0).then_some(Outcome::Deepened(change))
}

fn is_deft_in(creature: &Creature, rules: &Rules, gloves: Item) -> bool {
    intrinsic::conferred_by(creature, rules, gloves).contains(Intrinsics::FREE_ACTION)
        || gloves.boost(rules, Attribute::Dexterity) > 0
}
