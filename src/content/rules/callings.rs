//! Reads `callings/`.

use enum_map::EnumMap;
use strum::{Display, VariantArray};

use crate::content::records::Record;
use crate::content::values::{dice, flags, level, percentage, reference, row};
use crate::rules::{
    Calling, Dice, Icon, ItemKind, KitChoice, KitEntry, KitLine, Monster, Names, Proficiency, Sex,
    WeaponSkill,
};
use crate::text::{Keyword, Line, Parsed};

#[derive(Clone, Copy, PartialEq, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(super) enum Field {
    Name,
    About,
    FightsAs,
    Icons,
    Side,
    Race,
    Leanings,
    CastsAs,
    Title,
    Gains,
    #[strum(to_string = "knacks")]
    Abilities,
    Skill,
    Kit,
    Gold,
    Pet,
    Steed,
    FirstGift,
    Prize,
}

pub(super) fn read(
    record: &Record<Field>,
    items: &Names<ItemKind>,
    icons: &Names<Icon>,
    monsters: &Names<Monster>,
) -> Parsed<Calling> {
    let item = |line: &mut Line| reference(items, "an item", line);
    let mut titles = record.all(Field::Title, |line| Ok((level(line)?, title(line)?)))?;
    titles.sort_by_key(|&(level, _)| level);
    Ok(Calling {
        name: record.required(Field::Name, |line| line.text(14))?,
        description: record.or_default(Field::About, |line| line.text(200))?,
        class: record.required(Field::FightsAs, Line::keyword)?,
        icons: record
            .required(Field::Icons, |line| row(line, |line| reference(icons, "an icon", line)))?,
        side: record.optional(Field::Side, Line::keyword)?,
        race: record.optional(Field::Race, Line::keyword)?,
        leanings: record
            .or_default(Field::Leanings, |line| row(line, |line| line.number(-9..=9)))?,
        discipline: record.optional(Field::CastsAs, Line::keyword)?,
        titles,
        intrinsics: record.all(Field::Gains, |line| Ok((level(line)?, flags(line)?)))?,
        abilities: record.or_default(Field::Abilities, flags)?,
        arms: record.all(Field::Skill, skills)?.into_iter().flatten().collect(),
        kit: record.all(Field::Kit, |line| kit_line(line, items))?,
        gold: record.or_default(Field::Gold, dice)?,
        pets: record.or_default(Field::Pet, |line| {
            line.one_or_more(|line| reference(monsters, "a monster", line))
        })?,
        steed: record.optional(Field::Steed, |line| reference(monsters, "a monster", line))?,
        first_gift: record.optional(Field::FirstGift, item)?,
        prize: record.optional(Field::Prize, item)?,
    })
}

/// Reads `TITLE`, or `HIS / HERS`.
fn title(line: &mut Line) -> Parsed<EnumMap<Sex, String>> {
    let text = line.text(40)?;
    let (his, hers) = text.split_once(" / ").unwrap_or((&text, &text));
    Ok(EnumMap::from_fn(|sex| if sex == Sex::Male { his } else { hers }.to_owned()))
}

/// Reads `RANK WEAPON...`.
fn skills(line: &mut Line) -> Parsed<Vec<(WeaponSkill, Proficiency)>> {
    let rank = line.keyword()?;
    line.one_or_more(|line| Ok((line.keyword()?, rank)))
}

/// Reads entries joined by `else`.
fn kit_line(line: &mut Line, items: &Names<ItemKind>) -> Parsed<KitLine> {
    let mut entries = vec![entry(line, items)?];
    while line.eat("else") {
        entries.push(entry(line, items)?);
    }
    Ok(entries)
}

/// Reads `[CHANCE%] COUNT [CURSE-STATE] ITEM|ITEM... [plus DICE]`, or `any SORT` for the items.
fn entry(line: &mut Line, items: &Names<ItemKind>) -> Parsed<KitEntry> {
    let chance = line.take(percentage).unwrap_or(100).into();
    let count = line.convert("a count of up to 99, such as 3 or 1d10+5", |word| {
        word.parse().ok().filter(|count: &Dice| count.most() <= 99)
    })?;
    let curse = line.take(Keyword::from_word);
    let choice = if line.eat("any") {
        KitChoice::Any(line.keyword()?)
    } else {
        let find = |word: &str| word.split('|').map(|key| items.by_key(key)).collect();
        KitChoice::OneOf(line.convert("the keys of items, joined by `|`", find)?)
    };
    let plus = if line.eat("plus") { dice(line)? } else { Dice::default() };
    Ok(KitEntry { chance, count, choice, plus, curse })
}
