//! The form that most content takes: a heading line, then a line for each field.

use std::cell::Cell;
use std::collections::HashSet;
use std::mem::discriminant;

use crate::rules::{Catalog, Id, Names};
use crate::text::{Keyword, Line, Parsed, Position, TextFile};

/// One record, whose fields are named by the variants of `F`.
pub(super) struct Record<'a, F> {
    /// What follows the word that opens the record.
    pub heading: Line<'a>,
    entries: Vec<Entry<'a, F>>,
}

struct Entry<'a, F> {
    field: F,
    line: Line<'a>,
    is_read: Cell<bool>,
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

/// Splits lines before each one that opens with one of the `openers`.
pub(super) fn sections<'a, 'b>(
    lines: &'b [Line<'a>],
    openers: &[&str],
) -> impl Iterator<Item = &'b [Line<'a>]> {
    let opens = move |word: &str| openers.iter().any(|it| word.eq_ignore_ascii_case(it));
    lines.chunk_by(move |_, next| !next.peek().is_some_and(opens))
}

impl<'a, F: Keyword + PartialEq> Record<'a, F> {
    /// One of the [`sections`] of some lines.
    pub fn of_section(opener: &str, section: &[Line<'a>]) -> Parsed<Self> {
        let mut record = Self::new(section[0]);
        record.heading.expect(opener)?;
        section[1..].iter().try_for_each(|&line| record.add(line))?;
        Ok(record)
    }

    fn new(heading: Line<'a>) -> Self {
        Self { heading, entries: Vec::new() }
    }

    /// Takes lines as far as one that says only `closer`.
    pub fn closed_by(
        closer: &str,
        heading: Line<'a>,
        lines: &mut impl Iterator<Item = Line<'a>>,
    ) -> Parsed<Self> {
        let mut record = Self::new(heading);
        for mut line in lines {
            if line.eat(closer) {
                return line.finish().map(|()| record);
            }
            record.add(line)?;
        }
        Err(heading.error(format!("no `{closer}` line follows this")))
    }

    fn add(&mut self, mut line: Line<'a>) -> Parsed<()> {
        self.entries.push(Entry { field: line.keyword()?, line, is_read: Cell::new(false) });
        Ok(())
    }

    /// Puts another record's fields in place of this one's. The fields that are `rows` are replaced
    /// one by one, by their first words.
    pub fn overlay(&mut self, other: Self, rows: &[F]) {
        let subject = |Entry { field, line, .. }: &Entry<F>| {
            let row = line.peek().filter(|_| rows.contains(field));
            (discriminant(field), row.map(str::to_lowercase))
        };
        let replaced: HashSet<_> = other.entries.iter().map(subject).collect();
        self.entries.retain(|entry| !replaced.contains(&subject(entry)));
        self.entries.extend(other.entries);
    }

    /// Reads with `read`, which must have a use for every field that is given.
    pub fn whole<T>(&self, read: impl FnOnce(&Self) -> Parsed<T>) -> Parsed<T> {
        let value = read(self)?;
        match self.entries.iter().find(|entry| !entry.is_read.get()) {
            Some(Entry { field, line, .. }) => {
                Err(line.error(format!("`{}` would do nothing in this record", field.spelling())))
            }
            None => Ok(value),
        }
    }

    /// A heading of `ID KEY`, from the key on.
    pub fn key(&self) -> Line<'a> {
        let mut key = self.heading;
        key.next_word();
        key
    }

    fn lines(&self, field: F) -> impl Iterator<Item = Line<'a>> {
        self.entries.iter().filter(move |entry| entry.field == field).map(|entry| {
            entry.is_read.set(true);
            entry.line
        })
    }

    /// Where each line of a field stands.
    pub fn positions(&self, field: F) -> impl Iterator<Item = Position> {
        self.lines(field).map(|line| line.position())
    }

    pub fn has(&self, field: F) -> bool {
        self.entries.iter().any(|entry| entry.field == field)
    }

    /// A field that takes no value.
    pub fn switch(&self, field: F) -> Parsed<bool> {
        self.or_default(field, |_| Ok(true))
    }

    /// A field that may stand any number of times.
    pub fn all<T>(
        &self,
        field: F,
        mut read: impl FnMut(&mut Line<'a>) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        self.lines(field).map(|line| line.whole(&mut read)).collect()
    }

    /// Fields that may stand any number of times, in the order written.
    pub fn all_of<T>(
        &self,
        fields: &[F],
        mut read: impl FnMut(&F, &mut Line<'a>) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let entries = self.entries.iter().filter(|entry| fields.contains(&entry.field));
        entries
            .inspect(|entry| entry.is_read.set(true))
            .map(|entry| entry.line.whole(|line| read(&entry.field, line)))
            .collect()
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

/// The record of a file that holds exactly one, under a heading that is only `opener`.
pub(super) fn only_record<'a, F: Keyword + PartialEq>(
    file: &'a TextFile,
    opener: &str,
) -> Parsed<Record<'a, F>> {
    let mut all = records(std::slice::from_ref(file), opener)?.into_iter();
    let first = all.next().ok_or_else(|| file.error("is empty"))?;
    match all.next() {
        Some(second) => Err(second.heading.error(format!("`{opener}` is given twice"))),
        None => first.heading.finish().map(|()| first),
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
pub(super) fn catalog<'a, F: Keyword + PartialEq, T>(
    records: Vec<Record<'a, F>>,
    mut read: impl FnMut(&Record<'a, F>) -> Parsed<T>,
) -> Parsed<Catalog<T>> {
    let mut names = Names::new();
    let entries = records
        .iter()
        .map(|record| {
            let id = record.heading.whole(|line| declare(&mut names, line))?;
            Ok((id, record.whole(&mut read)?))
        })
        .collect::<Parsed<_>>()?;
    Ok(Catalog::new(names, entries))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Clone, Copy, PartialEq, strum::Display, strum::VariantArray)]
    enum Field {
        Price,
    }

    #[test]
    fn a_row_replaces_its_namesake_in_any_letter_case() {
        let files = ["t\nprice room 1\nprice tip 2", "T\nPRICE ROOM 3"]
            .map(|text| TextFile::decode("t", text.as_bytes()).unwrap());
        let [mut under, over] = files.each_ref().map(|file| only_record(file, "t").unwrap());
        under.overlay(over, &[Field::Price]);
        assert_eq!(under.all(Field::Price, |line| Ok(line.prose())).unwrap(), ["tip 2", "ROOM 3"]);
    }
}
