//! A character as the other game has it, read from its record through a layout.

use std::fmt::{self, Display};

use enum_map::EnumMap;
use serde_json::{Map, Value as Json};

use super::Layout;
use super::layout::{Coded, Field, Figure};
use super::lines::Meaning;
use super::value::{Record, Value};
use crate::rules::{Attribute, Class, Id, ItemKind, Race, Skill, Status};
use crate::save::flaw::{Blame, Checked, Flaw, within};
use crate::text::Keyword;

/// More than any game lets one character carry.
const ITEM_LIMIT: usize = 256;

#[derive(Clone, Debug)]
pub(crate) struct Stranger {
    pub(super) name: String,
    pub(super) race: Meaning<Race>,
    pub(super) class: Meaning<Class>,
    pub(super) status: Option<Meaning<Status>>,
    pub(super) attributes: EnumMap<Attribute, Option<i64>>,
    pub(super) skills: EnumMap<Skill, Option<i64>>,
    pub(super) figures: EnumMap<Figure, Option<i64>>,
    pub(super) items: Vec<Belonging>,
    /// See [`Layout::levels`].
    pub(super) levels: Option<u8>,
    /// All of it, under the other game's names.
    pub sheet: Map<String, Json>,
}

#[derive(Clone, Debug)]
pub(super) struct Belonging {
    number: i64,
    pub meaning: Meaning<Id<ItemKind>>,
    pub readied: bool,
    pub bonus: i64,
    /// 0 if it is not counted.
    pub count: i64,
}

/// As in `*30:arrow +1 x10`.
impl Display for Belonging {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}{}:{}",
            if self.readied { "*" } else { "" },
            self.number,
            self.meaning.theirs
        )?;
        if self.bonus != 0 {
            write!(f, " {:+}", self.bonus)?;
        }
        if self.count > 1 { write!(f, " x{}", self.count) } else { Ok(()) }
    }
}

fn word<T: Clone>(coded: &Coded<Value, T>, record: Record, name: &str) -> Checked<Meaning<T>> {
    let number = coded.cells.read(record);
    let unmapped = || Flaw::new(format_args!("{number} is not on a `map {name}` line"));
    coded.meaning(number).cloned().ok_or_else(unmapped).field(name)
}

impl Stranger {
    /// Whether its game has rules of its own, so that its figures are not taken as they stand.
    pub(super) fn needs_converting(&self) -> bool {
        self.levels.is_some()
    }

    /// Gives `None` for a vacant record. `item_file` is empty if there is none.
    pub(super) fn read(layout: &Layout, record: Record, item_file: &[u8]) -> Checked<Option<Self>> {
        if layout.vacant.as_ref().is_some_and(|it| it.read(record) != 0) {
            return Ok(None);
        }
        let name = layout.name.read(record.own).field("name")?;
        if name.is_empty() {
            return Ok(None);
        }
        for (what, value, range) in &layout.checks {
            within(value.read(record), range.clone()).field(what)?;
        }
        let read = |value: &Option<Value>| value.as_ref().map(|it| it.read(record));
        let mut stranger = Self {
            name,
            race: word(&layout.race, record, "race")?,
            class: word(&layout.class, record, "class")?,
            status: layout.status.as_ref().map(|it| word(it, record, "status")).transpose()?,
            attributes: EnumMap::from_fn(|it| read(&layout.attributes[it])),
            skills: EnumMap::from_fn(|it| read(&layout.skills[it])),
            figures: EnumMap::from_fn(|it| read(&layout.figures[it])),
            items: belongings(layout, record, item_file),
            levels: layout.levels,
            sheet: Map::new(),
        };
        stranger.sheet = stranger.describe(layout, record)?;
        Ok(Some(stranger))
    }

    fn describe(&self, layout: &Layout, record: Record) -> Checked<Map<String, Json>> {
        let mut sheet = Map::new();
        let mut put = |name: &str, value: Json| _ = sheet.insert(name.replace('-', "_"), value);
        let sex = layout.sex.as_ref().map(|it| word(it, record, "sex")).transpose()?;
        let items = Vec::from_iter(self.items.iter().map(ToString::to_string)).join("; ");
        let words = [
            ("name", Some(&self.name)),
            ("race", Some(&self.race.theirs)),
            ("class", Some(&self.class.theirs)),
            ("status", self.status.as_ref().map(|it| &it.theirs)),
            ("sex", sex.as_ref().map(|it| &it.theirs)),
            ("items", Some(&items)),
        ];
        words
            .into_iter()
            .filter_map(|(name, it)| Some((name, it?)))
            .for_each(|(name, it)| put(name, it.clone().into()));
        // A layout with fields of its own has worked our attributes out from them.
        let attributes = self
            .attributes
            .iter()
            .map(|(name, it)| (name.spelling(), *it))
            .filter(|_| layout.game.is_none());
        let skills = self.skills.iter().map(|(name, it)| (name.spelling(), *it));
        let figures = self.figures.iter().map(|(name, it)| (name.spelling(), *it));
        let figures =
            figures.filter(|(name, _)| layout.game.is_none() || *name != Figure::Money.spelling());
        for (name, number) in attributes.chain(skills).chain(figures) {
            number.into_iter().for_each(|it| put(&name, it.into()));
        }
        for (name, field) in &layout.fields {
            put(
                name,
                match field {
                    Field::Number(value) => value.read(record).into(),
                    Field::Text(cell) => cell.read(record.own).field(name)?.into(),
                    Field::List(members) => {
                        let held = members
                            .iter()
                            .map(|(name, it)| (name, it.read(record)))
                            .filter(|&(_, it)| it != 0);
                        Vec::from_iter(held.map(|(name, it)| format!("{name}={it}")))
                            .join(" ")
                            .into()
                    }
                },
            );
        }
        Ok(sheet)
    }
}

/// A number with no meaning is an empty place, as is one that means plain `none`.
fn belongings(layout: &Layout, record: Record, item_file: &[u8]) -> Vec<Belonging> {
    let records: Vec<_> = match &layout.item_file {
        Some(file) => item_file
            .chunks_exact(file.record)
            .take(ITEM_LIMIT)
            .map(|own| Record { own, ..Record::default() })
            .collect(),
        None => vec![record],
    };
    let places =
        records.iter().flat_map(|&record| layout.items.cells.iter().map(move |it| (it, record)));
    let found = places.filter_map(|(place, record)| {
        let number = place.kind.read(record);
        let [readied, bonus, count] = [&place.readied, &place.bonus, &place.count]
            .map(|it| it.as_ref().map_or(0, |it| it.read(record)));
        let meaning = layout.items.meaning(number).filter(|it| it.theirs != "none")?.clone();
        Some(Belonging { number, meaning, readied: readied != 0, bonus, count })
    });
    found.take(ITEM_LIMIT).collect()
}
