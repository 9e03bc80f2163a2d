//! Reads `rules/tables.txt` and `classes.txt`. A game's own are laid over those in `roms/rules/`.

use enum_map::EnumMap;
use strum::{Display, VariantArray};

use crate::content::GameFiles;
use crate::content::records::{Record, only_record, records};
use crate::content::values::{dice, flags, level, row};
use crate::rules::magic::{Aptitude, Discipline, DisciplineRules};
use crate::rules::{
    Advance, Agility, Attribute, Class, ClassRules, PACK_LIMIT, PACK_SIZE, Rank, SACK_ROOM, Scale,
    Tables,
};
use crate::text::{Keyword, Line, Parsed, TextFile};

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
    Pack,
    StatPoints,
    Heritage,
    Aptitude,
    Caster,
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

pub(super) fn load(game_files: GameFiles) -> Parsed<Tables> {
    let table_files = game_files.layers("rules/tables.txt")?;
    let mut tables = only_record(&table_files[0], "tables")?;
    for file in &table_files[1..] {
        tables.overlay(only_record(file, "tables")?, &[Table::Race, Table::Price, Table::Heritage]);
    }
    let class_files = game_files.layers("rules/classes.txt")?;
    let classes = classes(&class_files)?;
    let heritage = tables.all(Table::Heritage, |line| Ok((line.keyword()?, flags(line)?)))?;
    let aptitudes = tables.has(Table::Aptitude).then(|| scale(&tables, Table::Aptitude, aptitude));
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
            Ok(Rank { experience: line.number(0..=999_999_999)?, spell_level: line.number(0..=9)? })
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
        pack_size: tables
            .optional(Table::Pack, |line| line.number(PACK_SIZE..=PACK_LIMIT - SACK_ROOM))?
            .unwrap_or(PACK_SIZE),
        stat_points: tables.required(Table::StatPoints, |line| line.number(0..=9))?,
        heritage: heritage.into_iter().collect(),
        aptitudes: aptitudes.transpose()?.unwrap_or_default(),
        disciplines: tables.all(Table::Caster, discipline)?.into_iter().collect(),
    })
}

/// A second record for a class is laid over the first.
fn classes(files: &[TextFile]) -> Parsed<Vec<(Class, ClassRules)>> {
    let mut merged: Vec<(Class, Record<ClassField>)> = Vec::new();
    for record in records(files, "class")? {
        let name = record.heading.whole(Line::keyword)?;
        match merged.iter_mut().find(|(other, _)| *other == name) {
            Some((_, first)) => first.overlay(record, &[ClassField::Level]),
            None => merged.push((name, record)),
        }
    }
    merged.iter().map(|(name, record)| Ok((*name, class(record)?))).collect()
}

fn aptitude(line: &mut Line) -> Parsed<Aptitude> {
    Ok(Aptitude {
        spells_per_100_levels: line.number(0..=999)?,
        mana_per_100_levels: line.number(0..=9999)?,
        failure: modifier(line)?,
        least_failure: line.number(0..=99)?,
    })
}

fn discipline(line: &mut Line) -> Parsed<(Discipline, DisciplineRules)> {
    let name = line.keyword()?;
    let rules = DisciplineRules {
        first_level: level(line)?,
        armor_limit: line.number(0..=9999)?,
        least_failure: line.number(0..=99)?,
    };
    Ok((name, rules))
}

fn class(record: &Record<ClassField>) -> Parsed<ClassRules> {
    let skills = |field| record.required(field, |line| row(line, |line| line.number(0..=50)));
    Ok(ClassRules {
        requisite: record
            .required(ClassField::Requires, |line| Ok((line.keyword()?, line.number(0..=99)?)))?,
        barred: record.or_default(ClassField::Barred, |line| line.each(Line::keyword))?,
        casts_by: record.optional(ClassField::CastsBy, Line::keyword)?,
        blunt_only: record.switch(ClassField::BluntOnly)?,
        turns_undead: record.switch(ClassField::TurnsUndead)?,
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
