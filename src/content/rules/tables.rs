//! Reads `roms/rules/tables.txt` and `classes.txt`.

use enum_map::EnumMap;
use strum::{Display, VariantArray};

use crate::content::Files;
use crate::content::records::{Record, dice, records, row};
use crate::rules::{Advance, Agility, Attribute, ClassRules, Rank, Scale, Tables};
use crate::text::{Keyword, Line, Parsed};

#[derive(Clone, Copy, PartialEq, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
enum Table {
    Maximum,
    Race,
    Level,
    Strength,
    Endurance,
    Dexterity,
    Charisma,
    Price,
}

#[derive(Clone, Copy, PartialEq, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
enum ClassField {
    Requires,
    Barred,
    CastsBy,
    BluntOnly,
    TurnsUndead,
    Skills,
    Gains,
    Level,
}

pub(super) fn load(files: &Files) -> Parsed<Tables> {
    let table_files = [files.text("roms/rules/tables.txt")?];
    let tables = records::<Table>(&table_files, "tables")?
        .pop()
        .ok_or_else(|| table_files[0].error("is empty"))?;
    let class_files = [files.text("roms/rules/classes.txt")?];
    let classes = records(&class_files, "class")?;
    let classes = classes
        .iter()
        .map(|record| Ok((record.heading.whole(Line::keyword)?, class(record)?)))
        .collect::<Parsed<_>>()?;
    let races = tables
        .all(Table::Race, |line| Ok((line.keyword()?, row(line, |line| line.number(-9..=9))?)))?;
    let prices = tables.all(Table::Price, |line| Ok((line.keyword()?, dice(line)?)))?;
    Ok(Tables {
        maximums: tables.required(Table::Maximum, |line| {
            row(line, |line| line.number(Attribute::LEAST..=99))
        })?,
        races: complete(races, &tables.heading)?,
        prices: complete(prices, &tables.heading)?,
        classes: complete(classes, &tables.heading)
            .map_err(|error| class_files[0].error(error.cause()))?,
        ranks: scale(&tables, Table::Level, |line| {
            Ok(Rank { experience: line.number(0..=99_999_999)?, spell_level: line.number(0..=9)? })
        })?,
        damage_bonus: scale(&tables, Table::Strength, modifier)?,
        hit_point_bonus: scale(&tables, Table::Endurance, modifier)?,
        agility: scale(&tables, Table::Dexterity, |line| {
            Ok(Agility {
                movement: line.number(1..=99)?,
                swiftness: modifier(line)?,
                to_hit: modifier(line)?,
                armor: modifier(line)?,
            })
        })?,
        price_percent: scale(&tables, Table::Charisma, |line| line.number(1..=999))?,
    })
}

fn class(record: &Record<ClassField>) -> Parsed<ClassRules> {
    let skills = |field| record.required(field, |line| row(line, |line| line.number(0..=50)));
    Ok(ClassRules {
        requisite: record
            .required(ClassField::Requires, |line| Ok((line.keyword()?, line.number(0..=99)?)))?,
        barred: record.or_default(ClassField::Barred, |line| line.each(Line::keyword))?,
        casts_by: record.optional(ClassField::CastsBy, Line::keyword)?,
        blunt_only: record.has(ClassField::BluntOnly),
        turns_undead: record.has(ClassField::TurnsUndead),
        first_skills: skills(ClassField::Skills)?,
        skill_gains: skills(ClassField::Gains)?,
        advances: scale(record, ClassField::Level, |line| {
            Ok(Advance {
                hit_dice: dice(line)?,
                attacks: line.number(1..=9)?,
                to_hit: modifier(line)?,
            })
        })?,
    })
}

fn modifier(line: &mut Line) -> Parsed<i32> {
    line.number(-99..=99)
}

/// Reads rows that each start with a score.
fn scale<F: Keyword + PartialEq, T>(
    record: &Record<F>,
    field: F,
    read: impl Fn(&mut Line) -> Parsed<T>,
) -> Parsed<Scale<T>> {
    let rows = record.all(field, |line| Ok((line.number(1..=99)?, read(line)?)))?;
    if rows.is_empty() {
        return Err(record.heading.error(format!("there are no `{}` rows", field.spelling())));
    }
    Ok(Scale(rows.into_iter().collect()))
}

/// Insists on a row for every variant of `K`.
fn complete<K: enum_map::Enum + Keyword + PartialEq, V>(
    mut rows: Vec<(K, V)>,
    blame: &Line,
) -> Parsed<EnumMap<K, V>> {
    EnumMap::try_from_fn(|key: K| {
        let index = rows.iter().position(|(name, _)| *name == key);
        index
            .map(|index| rows.swap_remove(index).1)
            .ok_or_else(|| blame.error(format!("nothing is given for `{}`", key.spelling())))
    })
}
