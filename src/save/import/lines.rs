//! A layout's lines, which may come in any order and from more than one file.

use std::collections::BTreeMap;

use super::cell::integer;
use crate::text::{Keyword, Line, Parsed, TextFile};

/// What the other game calls something, and what it is to us. `None` if we have no such thing.
#[derive(Clone, Debug)]
pub(super) struct Meaning<T> {
    pub theirs: String,
    pub ours: Option<T>,
}

/// By number. `None` stands for every number that is not listed.
pub(super) type Meanings<T> = BTreeMap<Option<i64>, Meaning<T>>;

/// The layout's own file is the first.
#[derive(Clone, Copy)]
pub(super) struct Lines<'a>(pub &'a [&'a TextFile]);

/// Skips the line's next word if it spells `word`.
pub(super) fn after(word: impl Keyword, mut line: Line<'_>) -> Option<Line<'_>> {
    line.take(|next| word.is_spelled(next).then_some(())).map(|()| line)
}

impl<'a> Lines<'a> {
    pub fn all(self) -> impl Iterator<Item = Line<'a>> {
        self.0.iter().flat_map(|file| file.lines())
    }

    pub fn starting_with(self, word: impl Keyword) -> impl Iterator<Item = Line<'a>> {
        self.all().filter_map(move |line| after(word, line))
    }

    pub fn every<T>(
        self,
        word: impl Keyword,
        read: impl Fn(&mut Line<'a>) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        self.starting_with(word).map(|line| line.whole(&read)).collect()
    }

    pub fn optional<T>(
        self,
        word: impl Keyword,
        read: impl FnOnce(&mut Line<'a>) -> Parsed<T>,
    ) -> Parsed<Option<T>> {
        let mut lines = self.starting_with(word);
        let value = lines.next().map(|line| line.whole(read)).transpose()?;
        let twice = |line: Line| Err(line.error(format!("`{}` is given twice", word.spelling())));
        lines.next().map_or(Ok(value), twice)
    }

    pub fn required<T>(
        self,
        word: impl Keyword,
        read: impl FnOnce(&mut Line<'a>) -> Parsed<T>,
    ) -> Parsed<T> {
        let missing = || self.0[0].error(format!("there is no `{}` line", word.spelling()));
        self.optional(word, read)?.ok_or_else(missing)
    }
}

/// Gathers `NUMBER=OURS` and `NUMBER=THEIRS:OURS` from what is left of some lines.
pub(super) fn meanings<'a, T>(
    lines: impl Iterator<Item = Line<'a>>,
    what: &str,
    meaning: impl Fn(&str) -> Option<T>,
) -> Parsed<Meanings<T>> {
    let mut meanings = BTreeMap::new();
    for mut line in lines {
        while let Some(pair) = line.next_word() {
            let parts = pair.trim_end_matches(',').split_once('=').and_then(|(number, words)| {
                Some((if number == "*" { None } else { Some(integer(number)?) }, number, words))
            });
            let (key, number, words) = parts.ok_or_else(|| line.unexpected("NUMBER=WORD", pair))?;
            let (theirs, word) = words.split_once(':').unwrap_or((words, words));
            let ours = meaning(word);
            if ours.is_none() && !word.eq_ignore_ascii_case("none") {
                return Err(line.unexpected(what, word));
            }
            if meanings.insert(key, Meaning { theirs: theirs.to_lowercase(), ours }).is_some() {
                return Err(line.error(format!("{number} is given twice")));
            }
        }
    }
    Ok(meanings)
}
