//! Kinds of item, and single items with their enchantment.

use std::sync::Arc;

use bitflags::bitflags;
use enum_map::{Enum, EnumMap};
use strum::{Display, VariantArray};

use super::magic::Power;
use super::{Dice, Id, Rules};

/// What each point of enchantment adds to an item's worth, times that point's number.
const GOLD_PER_PLUS: u32 = 400;

/// How an item is readied. One of each may be, and they are listed in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, VariantArray)]
pub(crate) enum Gear {
    Armor,
    Shield,
    Weapon,
    Arrows,
    Jewel,
    Light,
}

/// Something that a readied item improves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, Display, VariantArray)]
#[strum(serialize_all = "title_case")]
pub(crate) enum Bonus {
    Armor,
    Swiftness,
    ToHit,
    Damage,
    Movement,
}

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct ItemTraits: u8 {
        const BLUNT = 1;
        const SILVER = 1 << 1;
        const BOW = 1 << 2;
        /// Needed to finish the game, so it can be neither dropped nor sold.
        const QUEST = 1 << 3;
        /// Counts as enchanted whatever its plus.
        const MAGIC = 1 << 4;
        /// Its power never runs out.
        const LASTING = 1 << 5;
    }
}

#[derive(Clone, Debug)]
pub(crate) struct ItemKind {
    pub name: String,
    pub description: String,
    pub gear: Option<Gear>,
    pub strength: u8,
    pub hands: u8,
    pub damage: Option<Dice>,
    pub bonuses: EnumMap<Bonus, i32>,
    pub traits: ItemTraits,
    /// The price of a new one.
    pub value: u32,
    /// The arrows or charges in a new one.
    pub count: u8,
    pub power: Option<Arc<Power>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Item {
    pub kind: Id<ItemKind>,
    pub plus: u8,
    pub count: u8,
    pub readied: bool,
}

impl Item {
    pub const PLUS_LIMIT: u8 = 9;
    pub const COUNT_LIMIT: u8 = 99;

    pub fn new(rules: &Rules, kind: Id<ItemKind>, plus: u8) -> Self {
        Self { kind, plus, count: rules.items[kind].count, readied: false }
    }

    pub fn is(self, rules: &Rules, traits: ItemTraits) -> bool {
        rules.items[self.kind].traits.intersects(traits)
    }

    pub fn gear(self, rules: &Rules) -> Option<Gear> {
        rules.items[self.kind].gear
    }

    pub fn is_enchanted(self, rules: &Rules) -> bool {
        self.plus > 0 || self.is(rules, ItemTraits::MAGIC)
    }

    pub fn name(self, rules: &Rules) -> String {
        let kind = &rules.items[self.kind];
        let plus = if self.plus > 0 { format!(" +{}", self.plus) } else { String::new() };
        let count = if kind.count > 1 { format!(" ({})", self.count) } else { String::new() };
        format!("{}{plus}{count}", kind.name)
    }

    /// Enchanted weapons and shields are lighter, but armor is not.
    pub fn strength_needed(self, rules: &Rules) -> u8 {
        let lighter = matches!(self.gear(rules), Some(Gear::Weapon | Gear::Shield));
        rules.items[self.kind].strength.saturating_sub(if lighter { self.plus } else { 0 })
    }

    pub fn bonus(self, rules: &Rules, bonus: Bonus) -> i32 {
        let enchanted = match self.gear(rules) {
            Some(Gear::Armor | Gear::Shield) => matches!(bonus, Bonus::Armor | Bonus::Swiftness),
            Some(Gear::Weapon | Gear::Arrows) => matches!(bonus, Bonus::ToHit | Bonus::Damage),
            _ => false,
        };
        rules.items[self.kind].bonuses[bonus] + if enchanted { self.plus.into() } else { 0 }
    }

    pub fn value(self, rules: &Rules) -> u32 {
        let (kind, plus) = (&rules.items[self.kind], u32::from(self.plus));
        let per_plus =
            if kind.gear == Some(Gear::Arrows) { GOLD_PER_PLUS / 10 } else { GOLD_PER_PLUS };
        let new = kind.value * (1 + plus) + per_plus * plus * plus;
        new * u32::from(self.count) / u32::from(kind.count)
    }
}
