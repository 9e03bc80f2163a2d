//! Reads `items/`, and the appearances in `guises/` that unknown items go by.

use std::sync::Arc;

use strum::{Display, VariantArray};

use super::Powers;
use crate::content::GameFiles;
use crate::content::art::{ArtKind, Gallery};
use crate::content::records::{Record, catalog, records};
use crate::content::values::{depth, dice, flags, flags_before, reference, weight};
use crate::rules::magic::Power;
use crate::rules::{
    Appearance, Bonus, Calling, Catalog, Grant, GrantWhile, Item, ItemKind, Names, Rarity, Rules,
    Sort,
};
use crate::text::{Keyword, Line, Parsed};

const NAME_LENGTH: usize = 28;

#[derive(Clone, Copy, PartialEq, Display, VariantArray)]
enum Field {
    Name,
    About,
    Picture,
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
    #[strum(to_string = "guise")]
    Appearance,
    Power,
    Muddled,
    Vapour,
    Engraves,
}

#[derive(Clone, Copy, PartialEq, Display, VariantArray)]
enum AppearanceField {
    Name,
    Sort,
}

/// What an item may refer to.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub gallery: &'a Gallery,
    pub powers: &'a Powers,
    pub appearances: &'a Names<Appearance>,
    pub callings: &'a Names<Calling>,
}

pub(super) fn appearances(game_files: GameFiles) -> Parsed<Catalog<Appearance>> {
    catalog(records(&game_files.texts("guises")?, "guise")?, |record| {
        Ok(Appearance {
            name: record.required(AppearanceField::Name, |line| line.text(NAME_LENGTH))?,
            sort: record.optional(AppearanceField::Sort, Line::keyword)?,
        })
    })
}

pub(super) fn load(game_files: GameFiles, context: Context) -> Parsed<Catalog<ItemKind>> {
    catalog(records(&game_files.texts("items")?, "item")?, |record| kind(record, context))
}

fn kind(record: &Record<Field>, context: Context) -> Parsed<ItemKind> {
    let name = record.required(Field::Name, |line| line.text(NAME_LENGTH))?;
    let sort = record.optional(Field::Sort, Line::keyword)?;
    let bonuses =
        record.all(Field::Bonus, |line| Ok((line.keyword::<Bonus>()?, line.number(-20..=20)?)))?;
    let grants =
        |field, grant_while| record.all(field, |line| grant(line, grant_while, context.callings));
    let power = |field| record.optional(field, |line| context.powers.read(line));
    let announced = |power, verb| announced(power, &name, verb);
    let verb = sort.map(Sort::verb);
    Ok(ItemKind {
        power: power(Field::Power)?.map(|it| announced(it, verb)),
        muddled: power(Field::Muddled)?.map(|it| announced(it, verb)),
        vapour: power(Field::Vapour)?.map(|it| announced(it, Some("hurls"))),
        engraves: power(Field::Engraves)?,
        name,
        description: record.or_default(Field::About, |line| line.text(140))?,
        picture: record
            .optional(Field::Picture, |line| context.gallery.read(ArtKind::Icons, line))?,
        sort,
        gear: record.optional(Field::Gear, Line::keyword)?,
        strength: record.or_default(Field::Strength, |line| line.number(0..=99))?,
        hands: record.or_default(Field::Hands, |line| line.number(0..=2))?,
        weight: record.or_default(Field::Weight, |line| line.number(0..=999))?,
        damage: record.optional(Field::Damage, dice)?,
        arm: record.optional(Field::Skill, Line::keyword)?,
        brand: record.optional(Field::Brand, Line::keyword)?,
        bane: record.or_default(Field::Bane, flags)?,
        touch: power(Field::Touch)?,
        bonuses: bonuses.into_iter().collect(),
        raises: record
            .optional(Field::Raises, |line| Ok((line.keyword()?, line.number(-20..=20)?)))?,
        grants: [
            grants(Field::Readied, GrantWhile::Readied)?,
            grants(Field::Carried, GrantWhile::Carried)?,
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
            let (first, weight) = (depth(line)?, weight(line)?);
            let last_depth =
                if line.eat("until") { line.number(first..=u8::MAX)? } else { u8::MAX };
            Ok(Rarity { depth: first, last_depth, weight })
        })?,
        appearance: record
            .optional(Field::Appearance, |line| reference(context.appearances, "a guise", line))?,
    })
}

/// Reads `INTRINSIC... [for CALLING]`.
fn grant(line: &mut Line, grant_while: GrantWhile, callings: &Names<Calling>) -> Parsed<Grant> {
    Ok(Grant {
        intrinsics: flags_before(&["for"], line)?,
        grant_while,
        calling: line.eat("for").then(|| reference(callings, "a calling", line)).transpose()?,
    })
}

/// An item of a sort says what is done with it, so that many can share one power.
fn announced(power: Arc<Power>, name: &str, verb: Option<&str>) -> Arc<Power> {
    let Some(verb) = verb else { return power };
    let flourish = format!("{verb} the {name}. {}", power.flourish);
    Arc::new(Power { flourish, ..(*power).clone() })
}

/// Reads an item such as `mace`, `mace+2` or `blessed water`.
pub(in crate::content) fn read_item(rules: &Rules, line: &mut Line) -> Parsed<Item> {
    let curse = line.take(Keyword::from_word).unwrap_or_default();
    line.convert("an item, such as mace or mace+2", |word| {
        let (key, plus) = word.split_once('+').unwrap_or((word, "0"));
        let plus = plus.parse().ok().filter(|plus| (0..=Item::PLUS_LIMIT).contains(plus))?;
        Some(Item { curse, ..Item::new(rules, rules.items.names.by_key(key)?, plus) })
    })
}
