//! The form that most content takes: a heading line, then a line for each field.

use crate::text::{Keyword, Line, Parsed, TextFile};

/// One record, whose fields are named by the variants of `F`.
pub(super) struct Record<'a, F> {
    /// What follows the word that opens the record.
    pub heading: Line<'a>,
    fields: Vec<(F, Line<'a>)>,
}

/// Splits files into records that each open with the word `opener`.
pub(super) fn records<'a, F: Keyword>(
    files: &'a [TextFile],
    opener: &str,
) -> Parsed<Vec<Record<'a, F>>> {
    let mut all = Vec::new();
    for file in files {
        let mut records: Vec<Record<F>> = Vec::new();
        for mut line in file.lines() {
            let opens = line.peek().is_some_and(|word| word.eq_ignore_ascii_case(opener));
            match records.last_mut() {
                Some(record) if !opens => record.fields.push((line.keyword()?, line)),
                _ => {
                    line.expect(opener)?;
                    records.push(Record { heading: line, fields: Vec::new() });
                }
            }
        }
        all.append(&mut records);
    }
    Ok(all)
}

impl<'a, F: Keyword + PartialEq> Record<'a, F> {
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
