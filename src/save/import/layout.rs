//! The text that says where each value lies in a foreign record.

use std::collections::BTreeMap;

use enum_map::{Enum, EnumMap};
use strum::{Display, VariantArray};

use super::cell::{NumberCell, RECORD_LIMIT, TextCell, integer, size};
use crate::rules::{Attribute, Class, Id, ItemKind, Race, Rules, Skill, Status};
use crate::save::SIZE_LIMIT;
use crate::text::{Keyword, Line, Parsed, TextFile};

/// The words that open a line, besides the names of attributes, skills and figures.
#[derive(Clone, Copy, PartialEq, Display, VariantArray)]
enum Directive {
    Header,
    Record,
    Count,
    Name,
    Race,
    Class,
    Status,
    Item,
    Map,
}

/// A number on the character sheet that is neither an attribute nor a skill.
#[derive(Clone, Copy, Debug, PartialEq, Enum, Display, VariantArray)]
#[strum(serialize_all = "title_case")]
pub(super) enum Figure {
    Level,
    Experience,
    StatPoints,
    HitPoints,
    MaxHitPoints,
    MagicPoints,
    MaxMagicPoints,
    SpellLevel,
    Icon,
}

/// Numbers that stand for words, and what each means.
#[derive(Debug)]
pub(super) struct Coded<C, T> {
    pub cells: C,
    pub meanings: BTreeMap<i64, T>,
}

#[derive(Debug)]
pub(crate) struct Layout {
    /// The bytes before the first record.
    pub(super) header: usize,
    /// The bytes in each record.
    pub(super) record: usize,
    /// How many records there are, if they do not run to the end of the file.
    pub(super) count: Option<usize>,
    pub(super) name: TextCell,
    pub(super) race: Coded<NumberCell, Race>,
    pub(super) class: Coded<NumberCell, Class>,
    pub(super) status: Option<Coded<NumberCell, Status>>,
    pub(super) items: Coded<Vec<NumberCell>, Id<ItemKind>>,
    pub(super) attributes: EnumMap<Attribute, Option<NumberCell>>,
    pub(super) skills: EnumMap<Skill, Option<NumberCell>>,
    pub(super) figures: EnumMap<Figure, Option<NumberCell>>,
}

impl Layout {
    pub fn parse(file: &TextFile, rules: &Rules) -> Parsed<Self> {
        file.lines().try_for_each(check_first_word)?;
        let lines = Lines(file);
        let record = lines.required(Directive::Record, |line| size(line, 1..=RECORD_LIMIT))?;
        let cell = |line: &mut Line| NumberCell::parse(line, record);
        let header =
            lines.optional(Directive::Header, |line| size(line, 0..=SIZE_LIMIT as usize))?;
        let status = lines.optional(Directive::Status, cell)?;
        let items = lines.starting_with(Directive::Item).map(|line| line.whole(cell));
        Ok(Self {
            header: header.unwrap_or(0),
            record,
            count: lines.optional(Directive::Count, |line| size(line, 1..=RECORD_LIMIT))?,
            name: lines.required(Directive::Name, |line| TextCell::parse(line, record))?,
            race: lines.coded(Directive::Race, lines.required(Directive::Race, cell)?)?,
            class: lines.coded(Directive::Class, lines.required(Directive::Class, cell)?)?,
            status: status.map(|cell| lines.coded(Directive::Status, cell)).transpose()?,
            items: Coded {
                cells: items.collect::<Parsed<_>>()?,
                meanings: lines.meanings(Directive::Item, "the key of an item", |key| {
                    rules.items.names.by_key(key)
                })?,
            },
            attributes: EnumMap::try_from_fn(|it: Attribute| lines.optional(it, cell))?,
            skills: EnumMap::try_from_fn(|it: Skill| lines.optional(it, cell))?,
            figures: EnumMap::try_from_fn(|it: Figure| lines.optional(it, cell))?,
        })
    }
}

fn check_first_word(mut line: Line) -> Parsed<()> {
    if line.eat("map") {
        let coded = [Directive::Race, Directive::Class, Directive::Status, Directive::Item];
        let is_coded = |word| Directive::from_word(word).filter(|it| coded.contains(it));
        return line.convert("one of race, class, status, item", is_coded).map(drop);
    }
    let words =
        [Directive::spellings(), Attribute::spellings(), Skill::spellings(), Figure::spellings()];
    line.convert(format_args!("one of {}", words.join(", ")), |word| {
        let is_known = Directive::from_word(word).is_some()
            || Attribute::from_word(word).is_some()
            || Skill::from_word(word).is_some()
            || Figure::from_word(word).is_some();
        is_known.then_some(())
    })
}

/// Skips the line's next word if it spells `word`.
fn after(word: impl Keyword, mut line: Line<'_>) -> Option<Line<'_>> {
    line.take(|next| word.is_spelled(next).then_some(())).map(|()| line)
}

/// A layout's lines, which may come in any order.
#[derive(Clone, Copy)]
struct Lines<'a>(&'a TextFile);

impl<'a> Lines<'a> {
    fn starting_with(self, word: impl Keyword) -> impl Iterator<Item = Line<'a>> {
        self.0.lines().filter_map(move |line| after(word, line))
    }

    fn optional<T>(
        self,
        word: impl Keyword,
        read: impl FnOnce(&mut Line<'a>) -> Parsed<T>,
    ) -> Parsed<Option<T>> {
        let mut lines = self.starting_with(word);
        let value = lines.next().map(|line| line.whole(read)).transpose()?;
        let twice = |line: Line| Err(line.error(format!("`{}` is given twice", word.spelling())));
        lines.next().map_or(Ok(value), twice)
    }

    fn required<T>(
        self,
        word: Directive,
        read: impl FnOnce(&mut Line<'a>) -> Parsed<T>,
    ) -> Parsed<T> {
        let missing = || self.0.error(format!("there is no `{}` line", word.spelling()));
        self.optional(word, read)?.ok_or_else(missing)
    }

    /// A cell whose numbers stand for the variants of `K`. No order is guessed for them.
    fn coded<K: Keyword>(
        self,
        field: Directive,
        cells: NumberCell,
    ) -> Parsed<Coded<NumberCell, K>> {
        let what = format!("one of {}", K::spellings());
        let meanings = self.meanings(field, &what, K::from_word)?;
        if meanings.is_empty() {
            return Err(self.0.error(format!("there is no `map {}` line", field.spelling())));
        }
        Ok(Coded { cells, meanings })
    }

    /// Gathers the `NUMBER=WORD` pairs on every `map` line for a field.
    fn meanings<T>(
        self,
        field: Directive,
        what: &str,
        meaning: impl Fn(&str) -> Option<T>,
    ) -> Parsed<BTreeMap<i64, T>> {
        let mut meanings = BTreeMap::new();
        for mut line in self.starting_with(Directive::Map).filter_map(|line| after(field, line)) {
            while let Some(pair) = line.next_word() {
                let parts = pair.trim_end_matches(',').split_once('=');
                let parts = parts.and_then(|(number, word)| Some((integer(number)?, word)));
                let (number, word) = parts.ok_or_else(|| line.unexpected("NUMBER=WORD", pair))?;
                let value = meaning(word).ok_or_else(|| line.unexpected(what, word))?;
                if meanings.insert(number, value).is_some() {
                    return Err(line.error(format!("{number} is given twice")));
                }
            }
        }
        Ok(meanings)
    }
}
