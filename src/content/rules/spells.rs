//! Reads `spells/`, `books/` and `innates/`: powers, with who may use them and at what cost.

use std::sync::Arc;

use strum::{Display, VariantArray};

use super::powers::{Field, Powers};
use crate::content::GameFiles;
use crate::content::records::{Record, catalog, records};
use crate::content::values::{flag, level, reference};
use crate::rules::magic::{
    BookSpell, Discipline, Eligibility, Innate, Nature, Power, Price, Spell, Terms,
};
use crate::rules::{Calling, Catalog, ItemKind, Names};
use crate::text::{Line, Parsed};

#[derive(Clone, Copy, Display, VariantArray)]
enum Currency {
    Experience,
    Nutrition,
}

pub(super) fn spells(game_files: GameFiles, powers: &mut Powers) -> Parsed<Catalog<Spell>> {
    catalog(records(&game_files.texts("spells")?, "spell")?, |record| {
        Ok(Spell {
            class: record.required(Field::Class, Line::keyword)?,
            level: record.required(Field::Level, |line| line.number(1..=9))?,
            cost: record.required(Field::Cost, |line| line.number(0..=999))?,
            toll: record.or_default(Field::Toll, |line| line.number(0..=999))?,
            power: own_or_borrowed(record, powers, Nature::Spell)?,
        })
    })
}

pub(super) fn book_spells(
    game_files: GameFiles,
    powers: &mut Powers,
    items: &Names<ItemKind>,
) -> Parsed<Catalog<BookSpell>> {
    catalog(records(&game_files.texts("books")?, "spell")?, |record| {
        let (book, volume, slot) = record.required(Field::Book, |line| {
            Ok((
                reference(items, "an item", line)?,
                line.number(1..=99)?,
                line.parse::<char>("one letter")?,
            ))
        })?;
        Ok(BookSpell {
            book,
            volume,
            slot: slot.to_ascii_lowercase(),
            terms: record.all(Field::Terms, terms)?.into_iter().collect(),
            power: own_or_borrowed(record, powers, Nature::Spell)?,
        })
    })
}

/// Reads `CASTER LEVEL MANA FAILURE EXPERIENCE`.
fn terms(line: &mut Line) -> Parsed<(Discipline, Option<Terms>)> {
    let discipline = line.keyword()?;
    let terms = Terms {
        level: level(line)?,
        mana: line.number(1..=999)?,
        failure: line.number(0..=100)?,
        experience: line.number(0..=9999)?,
    };
    Ok((discipline, Some(terms)))
}

pub(super) fn innates(
    game_files: GameFiles,
    powers: &mut Powers,
    callings: &Names<Calling>,
) -> Parsed<Catalog<Innate>> {
    catalog(records(&game_files.texts("innates")?, "innate")?, |record| {
        Ok(Innate {
            eligibility: record.required(Field::Of, |line| {
                if line.eat("ghost") {
                    Ok(Eligibility::Ghost)
                } else {
                    flag(line).map(Eligibility::Having)
                }
            })?,
            level: record.required(Field::Level, level)?,
            adept: record.optional(Field::Adept, |line| {
                Ok((reference(callings, "a calling", line)?, level(line)?))
            })?,
            price: record.required(Field::Price, |line| match line.keyword()? {
                Currency::Experience => line.number(0..=999_999).map(Price::Experience),
                Currency::Nutrition => line.number(0..=999).map(Price::Nutrition),
            })?,
            power: own_or_borrowed(record, powers, Nature::Innate)?,
        })
    })
}

/// The record's own power or the one that it is `like`, which others may then name by its key.
fn own_or_borrowed(
    record: &Record<Field>,
    powers: &mut Powers,
    nature: Nature,
) -> Parsed<Arc<Power>> {
    let power = match record.optional(Field::Like, |line| powers.read(line))? {
        Some(twin) => twin,
        None => {
            let power = powers.power(record, nature)?;
            Arc::new(Power {
                flourish: format!("casts {}. {}", power.name, power.flourish),
                ..power
            })
        }
    };
    powers.define(record.key(), power)
}
