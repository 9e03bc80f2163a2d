//! Reads `items/`, and the `guises/` that unknown items go by.

use std::sync::Arc;

use strum::{Display, VariantArray};

use super::Powers;
use crate::content::Shelf;
use crate::content::records::{Record, catalog, records};
use crate::content::values::{depth, dice, flags, flags_before, reference, weight};
use crate::rules::magic::Power;
use crate::rules::{
    Bonus, Calling, Catalog, Grant, Guise, Item, ItemKind, Keeping, Names, Rarity, Rules, Sort,
};
use crate::text::{Keyword, Line, Parsed};

const NAME_LENGTH: usize = 28;

#[derive(Clone, Copy, PartialEq, Display, VariantArray)]
enum Field {
    Name,
    About,
    Sort,
    Gear,
    Strength,
    Hands,
    Weight,
    Damage,
    Skill,
    Brand,
    Bane,
    Touch,
    Bonus,
    Raises,
    Readied,
    Carried,
    Is,
    Side,
    Nutrition,
    Value,
    Count,
    Batch,
    Found,
    Guise,
    Power,
}

#[derive(Clone, Copy, PartialEq, Display, VariantArray)]
enum GuiseField {
    Name,
    Sort,
}

/// What an item may refer to.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub powers: &'a Powers,
    pub guises: &'a Names<Guise>,
    pub callings: &'a Names<Calling>,
}

pub(super) fn guises(shelf: Shelf) -> Parsed<Catalog<Guise>> {
    catalog(records(&shelf.texts("guises")?, "guise")?, |record| {
        Ok(Guise {
            name: record.required(GuiseField::Name, |line| line.text(NAME_LENGTH))?,
            sort: record.optional(GuiseField::Sort, Line::keyword)?,
        })
    })
}

pub(super) fn load(shelf: Shelf, context: Context) -> Parsed<Catalog<ItemKind>> {
    catalog(records(&shelf.texts("items")?, "item")?, |record| kind(record, context))
}

fn kind(record: &Record<Field>, context: Context) -> Parsed<ItemKind> {
    let name = record.required(Field::Name, |line| line.text(NAME_LENGTH))?;
    let sort = record.optional(Field::Sort, Line::keyword)?;
    let bonuses =
        record.all(Field::Bonus, |line| Ok((line.keyword::<Bonus>()?, line.number(-20..=20)?)))?;
    let grants = |field, keeping| record.all(field, |line| grant(line, keeping, context.callings));
    let power = record.optional(Field::Power, |line| context.powers.read(line))?;
    Ok(ItemKind {
        power: power.map(|power| announced(power, &name, sort)),
        name,
        description: record.or_default(Field::About, |line| line.text(140))?,
        sort,
        gear: record.optional(Field::Gear, Line::keyword)?,
        strength: record.or_default(Field::Strength, |line| line.number(0..=99))?,
        hands: record.or_default(Field::Hands, |line| line.number(0..=2))?,
        weight: record.or_default(Field::Weight, |line| line.number(0..=999))?,
        damage: record.optional(Field::Damage, dice)?,
        arm: record.optional(Field::Skill, Line::keyword)?,
        brand: record.optional(Field::Brand, Line::keyword)?,
        bane: record.or_default(Field::Bane, flags)?,
        touch: record.optional(Field::Touch, |line| context.powers.read(line))?,
        bonuses: bonuses.into_iter().collect(),
        raises: record
            .optional(Field::Raises, |line| Ok((line.keyword()?, line.number(-20..=20)?)))?,
        grants: [
            grants(Field::Readied, Keeping::Readied)?,
            grants(Field::Carried, Keeping::Carried)?,
        ]
        .concat(),
        traits: record.or_default(Field::Is, flags)?,
        side: record.optional(Field::Side, Line::keyword)?,
        nutrition: record.or_default(Field::Nutrition, |line| line.number(0..=2000))?,
        value: record.or_default(Field::Value, |line| line.number(0..=99_999))?,
        count: record
            .optional(Field::Count, |line| line.number(1..=Item::COUNT_LIMIT))?
            .unwrap_or(1),
        batch: record.optional(Field::Batch, dice)?,
        rarity: record.optional(Field::Found, |line| {
            Ok(Rarity { depth: depth(line)?, weight: weight(line)? })
        })?,
        guise: record.optional(Field::Guise, |line| reference(context.guises, "a guise", line))?,
    })
}

/// Reads `INTRINSIC... [for CALLING]`.
fn grant(line: &mut Line, keeping: Keeping, callings: &Names<Calling>) -> Parsed<Grant> {
    Ok(Grant {
        intrinsics: flags_before(&["for"], line)?,
        keeping,
        calling: line.eat("for").then(|| reference(callings, "a calling", line)).transpose()?,
    })
}

/// An item of a sort says what is done with it, so that many can share one power.
fn announced(power: Arc<Power>, name: &str, sort: Option<Sort>) -> Arc<Power> {
    let Some(sort) = sort else { return power };
    let flourish = format!("{} the {name}. {}", sort.verb(), power.flourish);
    Arc::new(Power { flourish, ..(*power).clone() })
}

/// Reads an item such as `mace`, `mace+2` or `blessed water`.
pub(in crate::content) fn read_item(rules: &Rules, line: &mut Line) -> Parsed<Item> {
    let grace = line.take(Keyword::from_word).unwrap_or_default();
    line.convert("an item, such as mace or mace+2", |word| {
        let (key, plus) = word.split_once('+').unwrap_or((word, "0"));
        let plus = plus.parse().ok().filter(|plus| (0..=Item::PLUS_LIMIT).contains(plus))?;
        Some(Item { grace, ..Item::new(rules, rules.items.names.by_key(key)?, plus) })
    })
}
