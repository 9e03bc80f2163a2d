//! The text that says where each value lies in a foreign record.

use std::ops::RangeInclusive;

use enum_map::{Enum, EnumMap};
use strum::{Display, VariantArray};

use super::cell::{NumberCell, RECORD_LIMIT, TextCell, integer, size};
use super::lines::{Lines, Meaning, Meanings, after, meanings};
use super::value::{Places, Scope, Value};
use crate::content::Content;
use crate::rules::{Attribute, Class, Id, ItemKind, Race, Sex, Skill, Status};
use crate::save::SIZE_LIMIT;
use crate::text::{Keyword, Line, Parsed, TextFile};

const FOLDER: &str = "roms/layouts";
/// Of fields, lists, texts and places for items, each.
const LINE_LIMIT: usize = 256;

/// The words that open a line, besides the names of attributes, skills and figures.
#[derive(Clone, Copy, PartialEq, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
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
    Sex,
    Game,
    Include,
    Levels,
    Table,
    Beside,
    ItemFile,
    Vacant,
    Check,
    Field,
    List,
    Text,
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
    /// In gold pieces.
    Money,
}

/// Numbers that stand for words, and what each means.
#[derive(Debug)]
pub(super) struct Coded<C, T> {
    pub cells: C,
    pub meanings: Meanings<T>,
}

/// Where one item is described.
#[derive(Debug)]
pub(super) struct ItemPlace {
    pub kind: Value,
    pub readied: Option<Value>,
    pub bonus: Option<Value>,
    pub count: Option<Value>,
}

/// Something that the other game has, under its own name.
#[derive(Debug)]
pub(super) enum Field {
    Number(Value),
    List(Vec<(String, Value)>),
    Text(TextCell),
}

/// Another file in the same folder.
#[derive(Debug)]
pub(super) struct Companion {
    /// For items it is only the extension, after the stem of the character's file.
    pub name: String,
    pub record: usize,
}

#[derive(Debug)]
pub(crate) struct Layout {
    /// The stem of its file.
    pub key: String,
    /// Only a layout that names its game is tried on files.
    pub game: Option<String>,
    /// The other game's level that answers to our highest. Without it, figures carry over as they are.
    pub(super) levels: Option<u8>,
    /// The bytes before the first record.
    pub(super) header: usize,
    /// The bytes in each record.
    pub(super) record: usize,
    /// How many records there are, if they do not run to the end of the file.
    pub(super) count: Option<usize>,
    /// The bytes for each record in a table after them.
    pub(super) table: usize,
    /// With the number, from 1, of the record that goes with a character.
    pub(super) beside: Option<(Companion, Value)>,
    pub(super) item_file: Option<Companion>,
    pub(super) vacant: Option<Value>,
    pub(super) checks: Vec<(String, Value, RangeInclusive<i64>)>,
    pub(super) fields: Vec<(String, Field)>,
    pub(super) name: TextCell,
    pub(super) race: Coded<Value, Race>,
    pub(super) class: Coded<Value, Class>,
    pub(super) status: Option<Coded<Value, Status>>,
    pub(super) sex: Option<Coded<Value, Sex>>,
    pub(super) items: Coded<Vec<ItemPlace>, Id<ItemKind>>,
    pub(super) attributes: EnumMap<Attribute, Option<Value>>,
    pub(super) skills: EnumMap<Skill, Option<Value>>,
    pub(super) figures: EnumMap<Figure, Option<Value>>,
}

impl Layout {
    /// Those of the content that name a game. The rest are parts for them to include.
    pub fn known(content: &Content) -> Parsed<Vec<Self>> {
        let mut known = Vec::new();
        for file in content.files.with_extension(FOLDER, "txt") {
            let text = file.text()?;
            if Lines(&[&text]).starting_with(Directive::Game).next().is_some() {
                known.push(Self::parse(file.stem(), &text, content)?);
            }
        }
        Ok(known)
    }

    pub fn parse(key: &str, file: &TextFile, content: &Content) -> Parsed<Self> {
        let parts = Lines(&[file]).every(Directive::Include, |line| {
            let find = |name: &str| {
                content
                    .files
                    .with_extension(FOLDER, "txt")
                    .find(|it| it.stem().eq_ignore_ascii_case(name))
            };
            line.convert(format_args!("the name of a file in {FOLDER}"), find)?.text()
        })?;
        if let Some(line) = Lines(&Vec::from_iter(&parts)).starting_with(Directive::Include).next()
        {
            return Err(line.error(
                "a file that is included cannot include another; copy this layout instead",
            ));
        }
        let files: Vec<_> = [file].into_iter().chain(&parts).collect();
        let lines = Lines(&files);
        lines.all().try_for_each(check_first_word)?;
        for word in
            [Directive::Field, Directive::List, Directive::Text, Directive::Item, Directive::Check]
        {
            if let Some(line) = lines.starting_with(word).nth(LINE_LIMIT) {
                return Err(line.error(format!("more than {LINE_LIMIT} `{word}` lines")));
            }
        }

        let length = |line: &mut Line| size(line, 1..=RECORD_LIMIT);
        let companion = |line: &mut Line| {
            Ok(Companion { name: line.name("a file's name")?, record: length(line)? })
        };
        let (record, count) =
            (lines.required(Directive::Record, length)?, lines.optional(Directive::Count, length)?);
        let table = lines
            .optional(Directive::Table, |line| match count {
                Some(_) => length(line),
                None => Err(line.error("a table needs a `count`, to say where the records end")),
            })?
            .unwrap_or(0);
        let mut scope =
            Scope { sizes: Places { own: record, table, beside: 0 }, ..Scope::default() };
        let beside = lines.optional(Directive::Beside, |line| {
            Ok((companion(line)?, Value::parse(line, &scope)?))
        })?;
        scope.sizes.beside = beside.as_ref().map_or(0, |(file, _)| file.record);
        let fields = read_fields(lines, &mut scope)?;
        let value = |line: &mut Line| Value::parse(line, &scope);

        let item_file = lines.optional(Directive::ItemFile, companion)?;
        let item_scope = item_file.as_ref().map(|it| Scope {
            sizes: Places { own: it.record, ..Places::default() },
            ..Scope::default()
        });
        let item = |key: &str| content.world.rules.items.names.by_key(key);
        Ok(Self {
            key: key.into(),
            game: lines.optional(Directive::Game, |line| line.text(40))?,
            levels: lines.optional(Directive::Levels, |line| line.number(2..=u8::MAX))?,
            header: lines
                .optional(Directive::Header, |line| size(line, 0..=SIZE_LIMIT as usize))?
                .unwrap_or(0),
            name: lines.required(Directive::Name, |line| TextCell::parse(line, record))?,
            vacant: lines.optional(Directive::Vacant, value)?,
            checks: lines.every(Directive::Check, |line| {
                let (what, value) = (line.peek().unwrap_or_default().to_owned(), value(line)?);
                Ok((
                    what,
                    value,
                    line.convert("the least", integer)?..=line.convert("the most", integer)?,
                ))
            })?,
            race: coded(lines, Directive::Race, lines.required(Directive::Race, value)?)?,
            class: coded(lines, Directive::Class, lines.required(Directive::Class, value)?)?,
            status: lines
                .optional(Directive::Status, value)?
                .map(|it| coded(lines, Directive::Status, it))
                .transpose()?,
            sex: lines
                .optional(Directive::Sex, value)?
                .map(|it| coded(lines, Directive::Sex, it))
                .transpose()?,
            items: Coded {
                cells: lines.every(Directive::Item, |line| {
                    ItemPlace::parse(line, item_scope.as_ref().unwrap_or(&scope))
                })?,
                meanings: meanings(maps(lines, Directive::Item), "the key of an item", item)?,
            },
            attributes: EnumMap::try_from_fn(|it: Attribute| lines.optional(it, value))?,
            skills: EnumMap::try_from_fn(|it: Skill| lines.optional(it, value))?,
            figures: EnumMap::try_from_fn(|it: Figure| lines.optional(it, value))?,
            record,
            count,
            table,
            beside,
            item_file,
            fields,
        })
    }
}

impl<C, T> Coded<C, T> {
    pub fn meaning(&self, number: i64) -> Option<&Meaning<T>> {
        self.meanings.get(&Some(number)).or(self.meanings.get(&None))
    }
}

impl ItemPlace {
    fn parse(line: &mut Line, scope: &Scope) -> Parsed<Self> {
        let kind = Value::parse(line, scope)?;
        let mut part = |word| line.eat(word).then(|| Value::parse(line, scope)).transpose();
        Ok(Self { kind, readied: part("readied")?, bonus: part("bonus")?, count: part("count")? })
    }
}

/// In order, since each may use those before it.
fn read_fields(lines: Lines, scope: &mut Scope) -> Parsed<Vec<(String, Field)>> {
    let mut fields = Vec::new();
    for mut line in lines.all() {
        let is_field =
            |it: &Directive| matches!(it, Directive::Field | Directive::List | Directive::Text);
        let Some(word) = line.take(|word| Directive::from_word(word).filter(is_field)) else {
            continue;
        };
        let (name, record) = (line.name("a name")?, scope.sizes.own);
        let field = match word {
            Directive::Field => Field::Number(Value::parse(&mut line, scope)?),
            Directive::Text => Field::Text(TextCell::parse(&mut line, record)?),
            _ => {
                let (first, names) = (
                    NumberCell::parse(&mut line, record)?,
                    line.one_or_more(|it| it.name("a name"))?,
                );
                let member =
                    |(place, name)| Some((name, Value::of_cell(first.nth(place, record)?)));
                let members = names.into_iter().enumerate().map(member).collect::<Option<_>>();
                Field::List(members.ok_or_else(|| {
                    line.error(format!("the list runs past the record's {record} bytes"))
                })?)
            }
        };
        line.finish()?;
        match &field {
            Field::Number(value) => _ = scope.names.insert(name.clone(), value.clone()),
            Field::List(members) => {
                scope.names.extend(
                    members.iter().map(|(member, it)| (format!("{name}.{member}"), it.clone())),
                );
                scope.names.insert(
                    name.clone(),
                    Value::greatest(members.iter().map(|(_, it)| it.clone()).collect()),
                );
            }
            Field::Text(_) => {}
        }
        fields.push((name, field));
    }
    Ok(fields)
}

fn maps(lines: Lines<'_>, field: Directive) -> impl Iterator<Item = Line<'_>> {
    lines.starting_with(Directive::Map).filter_map(move |line| after(field, line))
}

/// A value whose numbers stand for the variants of `K`. No order is guessed for them.
fn coded<K: Keyword>(lines: Lines, field: Directive, cells: Value) -> Parsed<Coded<Value, K>> {
    let meanings =
        meanings(maps(lines, field), &format!("one of {}", K::spellings()), K::from_word)?;
    if meanings.is_empty() {
        return Err(lines.0[0].error(format!("there is no `map {field}` line")));
    }
    Ok(Coded { cells, meanings })
}

fn check_first_word(mut line: Line) -> Parsed<()> {
    if line.eat("map") {
        let coded =
            [Directive::Race, Directive::Class, Directive::Status, Directive::Item, Directive::Sex];
        let is_coded = |word| Directive::from_word(word).filter(|it| coded.contains(it));
        return line.convert("one of race, class, status, item, sex", is_coded).map(drop);
    }
    let words =
        [Directive::spellings(), Attribute::spellings(), Skill::spellings(), Figure::spellings()];
    line.convert(format_args!("one of {}", words.join(", ")), |word| {
        (Directive::from_word(word).is_some() || number_field(word).is_some()).then_some(())
    })
}

/// How a layout spells the attribute, skill or figure that a word names.
pub(super) fn number_field(word: &str) -> Option<String> {
    let skill = || Skill::from_word(word).map(Keyword::spelling);
    let figure = || Figure::from_word(word).map(Keyword::spelling);
    Attribute::from_word(word).map(Keyword::spelling).or_else(skill).or_else(figure)
}
