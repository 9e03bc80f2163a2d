//! The form that most content takes: a heading line, then a line for each field.

use std::ops::RangeInclusive;

use enum_map::{Enum, EnumMap};

use crate::rules::{Catalog, Dice, Id, Names};
use crate::text::{Keyword, Line, Parsed, TextFile};

/// The deepest that a dungeon can go.
pub(super) const DEPTH_LIMIT: u8 = 99;

/// One record, whose fields are named by the variants of `F`.
pub(super) struct Record<'a, F> {
    /// What follows the word that opens the record.
    pub heading: Line<'a>,
    fields: Vec<(F, Line<'a>)>,
}

/// Splits files into records that each open with the word `opener`.
pub(super) fn records<'a, F: Keyword + PartialEq>(
    files: &'a [TextFile],
    opener: &str,
) -> Parsed<Vec<Record<'a, F>>> {
    let mut all = Vec::new();
    for file in files {
        let mut records: Vec<Record<F>> = Vec::new();
        for mut line in file.lines() {
            let opens = line.peek().is_some_and(|word| word.eq_ignore_ascii_case(opener));
            match records.last_mut() {
                Some(record) if !opens => record.add(line)?,
                _ => {
                    line.expect(opener)?;
                    records.push(Record::new(line));
                }
            }
        }
        all.append(&mut records);
    }
    Ok(all)
}

impl<'a, F: Keyword + PartialEq> Record<'a, F> {
    pub fn new(heading: Line<'a>) -> Self {
        Self { heading, fields: Vec::new() }
    }

    pub fn add(&mut self, mut line: Line<'a>) -> Parsed<()> {
        self.fields.push((line.keyword()?, line));
        Ok(())
    }

    /// Puts another record's fields in place of this one's. The fields that are `rows` are replaced
    /// one by one, by their first words.
    pub fn overlay(&mut self, other: Self, rows: &[F]) {
        self.fields.retain(|(field, line)| {
            !other.fields.iter().any(|(newer, newer_line)| {
                field == newer && (!rows.contains(field) || line.peek() == newer_line.peek())
            })
        });
        self.fields.extend(other.fields);
    }

    fn lines(&self, field: F) -> impl Iterator<Item = Line<'a>> {
        self.fields.iter().filter(move |(name, _)| *name == field).map(|&(_, line)| line)
    }

    pub fn has(&self, field: F) -> bool {
        self.lines(field).next().is_some()
    }

    /// A field that may stand any number of times.
    pub fn all<T>(
        &self,
        field: F,
        mut read: impl FnMut(&mut Line<'a>) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        self.lines(field).map(|line| line.whole(&mut read)).collect()
    }

    pub fn optional<T>(
        &self,
        field: F,
        read: impl FnOnce(&mut Line<'a>) -> Parsed<T>,
    ) -> Parsed<Option<T>> {
        if let Some(second) = self.lines(field).nth(1) {
            return Err(second.error(format!("`{}` is given twice", field.spelling())));
        }
        self.lines(field).next().map(|line| line.whole(read)).transpose()
    }

    pub fn required<T>(
        &self,
        field: F,
        read: impl FnOnce(&mut Line<'a>) -> Parsed<T>,
    ) -> Parsed<T> {
        let missing =
            || self.heading.error(format!("this record has no `{}` line", field.spelling()));
        self.optional(field, read)?.ok_or_else(missing)
    }

    pub fn or_default<T: Default>(
        &self,
        field: F,
        read: impl FnOnce(&mut Line<'a>) -> Parsed<T>,
    ) -> Parsed<T> {
        self.optional(field, read).map(Option::unwrap_or_default)
    }
}

/// Reads the `ID KEY` that opens a heading, and declares them.
pub(super) fn declare<T>(names: &mut Names<T>, heading: &mut Line) -> Parsed<Id<T>> {
    let (number, key) = (heading.number(1..=u16::MAX)?, heading.name("a key")?);
    names.declare(number, key.clone()).ok_or_else(|| {
        heading.error(format!("the id {number} or the key `{key}` is already in use"))
    })
}

/// The ids and keys of records that have yet to be read, so that others may refer to them.
pub(super) fn names<F, T>(records: &[Record<F>]) -> Parsed<Names<T>> {
    let mut names = Names::new();
    records
        .iter()
        .try_for_each(|it| it.heading.whole(|line| declare(&mut names, line)).map(drop))?;
    Ok(names)
}

/// Reads records whose headings are `ID KEY`.
pub(super) fn catalog<'a, F, T>(
    records: Vec<Record<'a, F>>,
    mut read: impl FnMut(&Record<'a, F>) -> Parsed<T>,
) -> Parsed<Catalog<T>> {
    let mut names = Names::new();
    let entries = records
        .iter()
        .map(|record| Ok((record.heading.whole(|line| declare(&mut names, line))?, read(record)?)))
        .collect::<Parsed<_>>()?;
    Ok(Catalog::new(names, entries))
}

/// Reads the key of something. `what` names its kind, as in "an item".
pub(super) fn reference<T>(names: &Names<T>, what: &str, line: &mut Line) -> Parsed<Id<T>> {
    line.convert(format_args!("the key of {what}"), |key| names.by_key(key))
}

/// Reads the rest of a line as names of flags, such as `needs-silver`.
pub(super) fn flags<F: bitflags::Flags>(line: &mut Line) -> Parsed<F> {
    flags_before(&[], line)
}

/// Reads names of flags as far as one of the `stops`, or else the end of the line.
pub(super) fn flags_before<F: bitflags::Flags>(stops: &[&str], line: &mut Line) -> Parsed<F> {
    let mut flags = F::empty();
    while line.peek().is_some_and(|word| !stops.iter().any(|stop| stop.eq_ignore_ascii_case(word)))
    {
        flags.insert(flag(line)?);
    }
    Ok(flags)
}

pub(super) fn flag<F: bitflags::Flags>(line: &mut Line) -> Parsed<F> {
    let find = |word: &str| F::from_name(&word.to_uppercase().replace('-', "_"));
    line.take(find).map(Ok).unwrap_or_else(|| {
        let names: Vec<_> =
            F::FLAGS.iter().map(|flag| flag.name().to_lowercase().replace('_', "-")).collect();
        line.convert(format_args!("one of {}", names.join(", ")), |_| None)
    })
}

/// Reads the first and the last of some floors.
pub(super) fn depths(line: &mut Line) -> Parsed<RangeInclusive<u8>> {
    let first = line.number(1..=DEPTH_LIMIT)?;
    Ok(first..=line.number(first..=DEPTH_LIMIT)?)
}

pub(super) fn percentage(word: &str) -> Option<u8> {
    word.strip_suffix('%')?.parse().ok().filter(|percent| *percent <= 100)
}

pub(super) fn dice(line: &mut Line) -> Parsed<Dice> {
    line.parse("a number, or dice such as 2d6+1")
}

/// Reads a value for each variant of `K`, in order.
pub(super) fn row<K: Enum, V>(
    line: &mut Line,
    mut read: impl FnMut(&mut Line) -> Parsed<V>,
) -> Parsed<EnumMap<K, V>> {
    EnumMap::try_from_fn(|_| read(line))
}
