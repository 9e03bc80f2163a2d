//! Puts what has been found into the words of a layout, with what is in doubt as comments.

use std::collections::BTreeMap;
use std::path::Path;

use super::Lesson;
use super::fields::{Finding, Spot, name_span};
use super::grid::{Distance, Grid, NAME_ROOM};
use crate::rules::{Class, Race, Sex, Status};
use crate::save::import::Layout;
use crate::save::import::layout::{Coded, number_field};
use crate::save::import::sheets::{Code, Sheets};
use crate::text::{Keyword, listed, terminal};

/// Above this a file's levels must be scaled to ours.
const OUR_HIGHEST_LEVEL: i64 = 13;
const RIVALS_NAMED: usize = 4;
/// No layout is without these.
const NEEDED: [Code; 2] = [Code::Race, Code::Class];

struct Writer<'a> {
    grid: &'a Grid<'a>,
    sheets: &'a Sheets,
    known: &'a [Layout],
    /// How far into a record its name is.
    name_offset: Distance,
    lesson: Lesson,
}

pub(super) fn write(
    path: &Path,
    grid: &Grid,
    sheets: &Sheets,
    findings: &[Finding],
    known: &[Layout],
) -> Lesson {
    let spans = || findings.iter().filter_map(|it| Some(it.spots.first()?.span()));
    let used = spans()
        .fold(name_span(grid, sheets), |all, it| all.start.min(it.start)..all.end.max(it.end));
    let name_offset = grid.name_offset(&used).cast_signed();
    let lesson = Lesson { layout: String::new(), doubts: Vec::new() };
    let mut writer = Writer { grid, sheets, known, name_offset, lesson };
    let names = listed(sheets.names.iter().map(|(name, _)| name.clone()), "and");
    writer.comment(&format!(
        "Learnt from {}, by the sheets of {names}.",
        path.file_name().unwrap_or_default().display()
    ));
    writer.frame();
    let next = spans().map(|it| it.start).filter(|&it| it > 0).min();
    writer.name(
        next.unwrap_or(Distance::MAX).min(grid.record.cast_signed() - name_offset).unsigned_abs(),
    );
    let mut in_order = Vec::from_iter(findings);
    in_order.sort_by_key(|it| it.spots.first().map_or(Distance::MAX, |it| it.distance));
    in_order.into_iter().for_each(|finding| writer.field(finding));
    for field in
        NEEDED.into_iter().filter(|code| findings.iter().all(|it| !code.is_spelled(&it.field)))
    {
        writer.doubt(format!("The sheets have no column `{field}`, so all get the same."));
        writer.fixed_word(field, "");
    }
    for field in &sheets.ignored {
        writer.doubt(format!(
            "The column `{field}` is neither numbers nor a field of a layout, and is left out."
        ));
    }
    writer.lesson
}

fn lookup<C, T: Keyword>(
    word: &str,
    all: impl Iterator<Item = C>,
    coded: impl Fn(C) -> Option<T>,
) -> Option<String> {
    T::from_word(word).or_else(|| all.into_iter().find_map(coded)).map(Keyword::spelling)
}

fn translate<C, T: Copy>(coded: &Coded<C, T>, word: &str) -> Option<T> {
    coded.meanings.values().find(|it| it.theirs == word)?.ours
}

impl Writer<'_> {
    fn line(&mut self, text: &str) {
        self.lesson.layout += text;
        self.lesson.layout.push('\n');
    }

    fn comment(&mut self, text: &str) {
        textwrap::wrap(&terminal::escaped(text), 96)
            .iter()
            .for_each(|it| self.line(&format!("# {it}")));
    }

    fn doubt(&mut self, text: String) {
        self.comment(&format!("In doubt: {text}"));
        self.lesson.doubts.push(text);
    }

    /// The header, and the size and number of the records.
    fn frame(&mut self) {
        let Grid { bytes, record, .. } = *self.grid;
        let offset = self.name_offset.unsigned_abs();
        let is_record = |at: &usize| {
            self.grid.is_blank(*at)
                || self.grid.anchors.contains(at)
                || self.grid.name_at(*at).is_some()
        };
        let header =
            self.grid.places().filter(|&at| at >= offset).find(is_record).unwrap_or(offset)
                - offset;
        self.line(&format!("header {header}\nrecord {record}"));
        if !(bytes.len() - header).is_multiple_of(record) {
            self.line(&format!(
                "count {}  # other data follows",
                ((bytes.len() - header) / record).max(1)
            ));
        }
        let levels = self.sheets.numbers.iter().filter(|it| it.field == "level");
        if let Some(&top) = levels
            .flat_map(|it| it.values.iter().flatten())
            .max()
            .filter(|&&it| it > OUR_HIGHEST_LEVEL)
        {
            self.line(&format!("levels {}  # this becomes our highest", top.min(u8::MAX.into())));
        }
        self.line("");
    }

    /// As long as there is room for, and as still gives each name.
    fn name(&mut self, room: usize) {
        let (kind, prefix) = (self.grid.name_type, self.grid.name_type.prefix());
        let gives_names = |&length: &usize| {
            self.grid.anchors.iter().zip(&self.sheets.names).all(|(&at, (name, _))| {
                let text = self.grid.bytes.get(at - prefix..at + length).map(|it| kind.read(it));
                text.is_some_and(|it| it.is_ok_and(|it| it.chars().count() == name.chars().count()))
            })
        };
        let least = name_span(self.grid, self.sheets).end.unsigned_abs();
        let length = (least..=room.min(NAME_ROOM)).rev().find(gives_names).unwrap_or(least);
        self.line(&format!("name {} {kind} {length}", self.name_offset.unsigned_abs() - prefix));
    }

    fn place(&self, spot: Spot) -> String {
        format!("{} {}", spot.distance + self.name_offset, spot.stored_as)
    }

    fn field(&mut self, Finding { field, spots, other_type }: &Finding) {
        let words = self.sheets.words.iter().find(|it| it.field == *field).map(|it| &it.values);
        let Some((&best, rivals)) = spots.split_first() else { return self.missing(field, words) };
        let in_record = |it: &&Spot| {
            it.distance + self.name_offset >= 0
                && it.span().end + self.name_offset <= self.grid.record.cast_signed()
        };
        let rivals = Vec::from_iter(rivals.iter().filter(in_record).copied());
        if !rivals.is_empty() {
            let more = (rivals.len() > RIVALS_NAMED)
                .then(|| format!("{} other places", rivals.len() - RIVALS_NAMED));
            let places = listed(
                rivals.iter().take(RIVALS_NAMED).map(|&it| self.place(it)).chain(more),
                "or",
            );
            self.doubt(format!(
                "`{field}` could also be {places}. {}",
                self.remedy(field, best, &rivals)
            ));
        } else if let Some(stored_as) = *other_type {
            let limit = 1_i64 << (8 * stored_as.size().min(best.stored_as.size()));
            self.doubt(format!("`{field}` could also be of type {stored_as}. A character with {limit} or more would settle it."));
        }
        let opening = if words.is_some() || number_field(field).is_some() { "" } else { "field " };
        self.line(&format!("{opening}{field} {}", self.place(best)));
        if let Some((code, words)) = Code::from_word(field).zip(words) {
            self.map(code, best, words);
        }
    }

    /// What further example would tell a spot from its rivals.
    fn remedy(&self, field: &str, best: Spot, rivals: &[Spot]) -> String {
        let differs = |&(at, _): &(usize, String)| {
            rivals.iter().any(|it| it.read(self.grid, at) != best.read(self.grid, at))
        };
        let is_twin = |other: &&str| {
            *other != field && other.trim_start_matches("max-") == field.trim_start_matches("max-")
        };
        let twin = self.sheets.numbers.iter().map(|it| &*it.field).find(is_twin);
        match (self.grid.witnesses().into_iter().find(differs), twin) {
            (Some((_, name)), _) => format!("The sheet of {name} would help to settle it."),
            (None, Some(twin)) => {
                format!("A character whose `{field}` and `{twin}` differ would settle it.")
            }
            (None, None) => format!(
                "Another character with a different `{field}`, or one whose `{field}` has just changed, would settle it."
            ),
        }
    }

    fn missing(&mut self, field: &str, words: Option<&Vec<Option<String>>>) {
        let is_zero = self
            .sheets
            .numbers
            .iter()
            .any(|it| it.field == field && it.values.iter().flatten().all(|&it| it == 0));
        self.doubt(match words {
            Some(_) => format!("`{field}` was not found. Two characters who differ in it would settle it."),
            None if is_zero => format!("`{field}` is 0 on every sheet, and is left out. A character who has some would settle it."),
            None => format!("`{field}` was not found, and is left out. Check the figures: the game may show what it works out, and not what it stores."),
        });
        if let Some((code, words)) =
            Code::from_word(field).filter(|it| NEEDED.contains(it)).zip(words)
        {
            self.fixed_word(code, words.iter().flatten().next().map_or("", |it| it));
        }
    }

    fn fixed_word(&mut self, field: Code, word: &str) {
        let meaning = self.meaning(field, word);
        self.line(&format!("{field} constant 0\nmap {field} 0={meaning}"));
    }

    /// As it stands after the `=` of a `map` line.
    fn meaning(&mut self, field: Code, word: &str) -> String {
        let known = self.known.iter();
        let (ours, usual) = match field {
            Code::Race => (lookup::<_, Race>(word, known, |it| translate(&it.race, word)), "human"),
            Code::Class => {
                (lookup::<_, Class>(word, known, |it| translate(&it.class, word)), "fighter")
            }
            Code::Sex => {
                (lookup::<_, Sex>(word, known, |it| translate(it.sex.as_ref()?, word)), "none")
            }
            Code::Status => {
                (lookup::<_, Status>(word, known, |it| translate(it.status.as_ref()?, word)), "ok")
            }
        };
        match ours {
            _ if word.is_empty() => usual.into(),
            Some(ours) if ours == word => ours,
            Some(ours) => format!("{word}:{ours}"),
            None => {
                self.doubt(format!("We have no {field} `{word}`. Change `{usual}` on its `map` line to what is nearest."));
                format!("{word}:{usual}")
            }
        }
    }

    fn map(&mut self, field: Code, spot: Spot, words: &[Option<String>]) {
        let grid = self.grid;
        let pairs = grid
            .anchors
            .iter()
            .zip(words)
            .filter_map(|(&at, it)| spot.read(grid, at).zip(it.as_ref()));
        let codes = BTreeMap::from_iter(pairs);
        let pairs = Vec::from_iter(
            codes.iter().map(|(code, word)| format!("{code}={}", self.meaning(field, word))),
        );
        self.line(&format!("map {field} {}", pairs.join(" ")));
        let others = grid
            .witnesses()
            .into_iter()
            .rev()
            .filter_map(|(at, name)| Some((spot.read(grid, at)?, name)));
        let unknown = BTreeMap::from_iter(others.filter(|(code, _)| !codes.contains_key(code)));
        if !unknown.is_empty() {
            let holders = listed(
                unknown.iter().take(8).map(|(code, name)| format!("{name} has {code}")),
                "and",
            );
            self.doubt(format!("No sheet gives some numbers for `{field}`: {holders}. Add their sheets, or add the numbers to the `map` line."));
        }
    }
}
