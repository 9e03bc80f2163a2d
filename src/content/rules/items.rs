//! Reads `roms/items/`.

use strum::{Display, VariantArray};

use super::Powers;
use crate::content::Files;
use crate::content::records::{catalog, dice, flags, records};
use crate::rules::{Bonus, Catalog, Item, ItemKind, Rules};
use crate::text::{Line, Parsed};

#[derive(Clone, Copy, PartialEq, Display, VariantArray)]
enum Field {
    Name,
    About,
    Gear,
    Strength,
    Hands,
    Damage,
    Bonus,
    Is,
    Value,
    Count,
    Power,
}

pub(super) fn load(files: &Files, powers: &Powers) -> Parsed<Catalog<ItemKind>> {
    catalog(records(&files.texts("roms/items")?, "item")?, |record| {
        let bonuses = record
            .all(Field::Bonus, |line| Ok((line.keyword::<Bonus>()?, line.number(-20..=20)?)))?;
        Ok(ItemKind {
            name: record.required(Field::Name, |line| line.text(22))?,
            description: record.or_default(Field::About, |line| line.text(140))?,
            gear: record.optional(Field::Gear, Line::keyword)?,
            strength: record.or_default(Field::Strength, |line| line.number(0..=99))?,
            hands: record.or_default(Field::Hands, |line| line.number(0..=2))?,
            damage: record.optional(Field::Damage, dice)?,
            bonuses: bonuses.into_iter().collect(),
            traits: record.or_default(Field::Is, flags)?,
            value: record.or_default(Field::Value, |line| line.number(0..=99_999))?,
            count: record
                .optional(Field::Count, |line| line.number(1..=Item::COUNT_LIMIT))?
                .unwrap_or(1),
            power: record.optional(Field::Power, |line| powers.read(line))?,
        })
    })
}

/// Reads an item such as `mace` or `mace+2`.
pub(in crate::content) fn read_item(rules: &Rules, line: &mut Line) -> Parsed<Item> {
    line.convert("an item, such as mace or mace+2", |word| {
        let (key, plus) = word.split_once('+').unwrap_or((word, "0"));
        let plus = plus.parse().ok().filter(|&plus| plus <= Item::PLUS_LIMIT)?;
        Some(Item::new(rules, rules.items.names.by_key(key)?, plus))
    })
}
