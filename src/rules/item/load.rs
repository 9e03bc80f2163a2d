//! What things weigh, and what carrying too much does. Weights are in tenths of a pound.

use strum::VariantArray;

use super::Item;
use crate::rules::{Attribute, Creature, Intrinsics, ItemTraits, Rules, Sort};

/// What each point of Strength and of Endurance can carry, and what anyone can.
const PER_POINT: i32 = 25;
const LEAST: i32 = 50;
/// No one can carry more, and a rider always can.
const MOST: i32 = 1000;
/// What wounded legs take off that.
const LAMENESS: i32 = 200;
const BALL_AND_CHAIN: i32 = 480;
const NUTRITION_PER_WEIGHT: i32 = 50;

/// Each begins at half as much again of one's capacity.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display, strum::VariantArray,
)]
pub(crate) enum Burden {
    Burdened,
    Stressed,
    Strained,
    Overtaxed,
    Overloaded,
}

impl Burden {
    /// The eighths of its movement that it leaves.
    pub fn eighths(self) -> i32 {
        match self {
            Self::Burdened => 6,
            Self::Stressed => 4,
            Self::Strained => 3,
            Self::Overtaxed => 1,
            Self::Overloaded => 0,
        }
    }

    /// What it adds to the roll needed to hit.
    pub fn aim_penalty(self) -> i32 {
        2 * self as i32 + 1
    }
}

/// Of the whole stack. A kind that gives no weight has that of its sort.
pub(crate) fn weight(item: Item, rules: &Rules) -> i32 {
    let kind = &rules.items[item.kind];
    let each = match kind.sort {
        _ if kind.weight > 0 => kind.weight,
        _ if item.is(rules, ItemTraits::CORPSE) => item.nutrition(rules),
        Some(Sort::Weapon) => 40 * i32::from(kind.hands.max(1)),
        Some(Sort::Food) => 1 + kind.nutrition / NUTRITION_PER_WEIGHT,
        Some(Sort::Staff | Sort::Book) => 30,
        Some(Sort::Ring | Sort::Scroll | Sort::Wand) => 5,
        Some(Sort::Missile | Sort::Gem) => 1,
        Some(
            Sort::Armor
            | Sort::Helm
            | Sort::Cloak
            | Sort::Gloves
            | Sort::Boots
            | Sort::Amulet
            | Sort::Potion
            | Sort::Tool,
        )
        | None => 10,
    };
    each * if item.stacks(rules) { item.count.into() } else { 1 }
}

/// A bag of holding halves the weight of all that is not readied.
pub(crate) fn carried(creature: &Creature, rules: &Rules) -> i32 {
    let total = |readied| -> i32 {
        let items = creature.pack.items().iter().filter(|item| item.readied == readied);
        items.map(|&item| weight(item, rules)).sum()
    };
    let share = if creature.pack.find(rules, ItemTraits::HOLDING).is_some() { 2 } else { 1 };
    let is_chained = creature.acquired.has(Intrinsics::PUNISHMENT);
    total(true) + total(false) / share + if is_chained { BALL_AND_CHAIN } else { 0 }
}

/// What it can carry without a burden. `None` for one with no calling, who is limited only by the
/// room in the pack.
pub(crate) fn capacity(creature: &Creature, rules: &Rules) -> Option<i32> {
    creature.career.as_ref()?;
    let score = |attribute| i32::from(creature.attribute(rules, attribute));
    let own =
        MOST.min(LEAST + PER_POINT * (score(Attribute::Strength) + score(Attribute::Endurance)));
    let limps =
        creature.acquired.has(Intrinsics::WOUNDED_LEGS) && !creature.has(rules, Intrinsics::FLYING);
    Some(match () {
        () if creature.acquired.has(Intrinsics::RIDING) => MOST,
        () if limps => LEAST.max(own - LAMENESS),
        () => own,
    })
}

pub(crate) fn burden(creature: &Creature, rules: &Rules) -> Option<Burden> {
    let capacity = capacity(creature, rules)?;
    let excess = usize::try_from(carried(creature, rules) - capacity - 1).ok()?;
    Burden::VARIANTS.get(2 * excess / capacity as usize).or(Burden::VARIANTS.last()).copied()
}
