//! Everything that a map may refer to, and the phrases in which it does.

use std::collections::{BTreeMap, BTreeSet};

use strum::{Display, VariantArray};

use super::Cast;
use super::outline::Outline;
use crate::content::Looks;
use crate::content::art::ArtKind;
use crate::content::rules::{Powers, read_item};
use crate::content::values::{depth, dice, flag, level, reference};
use crate::game::{
    Arena, BandTemplate, Clue, Fixture, Flag, GOLD_LIMIT, LAST_DAY, Map, Place, Requirement, Slide,
    StyleId, Test,
};
use crate::rules::{ArtId, Calling, Catalog, Id, Item, ItemKind, Monster, Names, Rules};
use crate::text::{Keyword, Line, Parsed};

#[derive(Clone, Copy, Display, VariantArray)]
enum TestName {
    Flag,
    Clue,
    Has,
    Done,
    Visited,
    Depth,
    Gold,
    Level,
    Day,
    Night,
    Class,
    Race,
    Worthy,
    With,
    Calling,
    Anyone,
    Everyone,
}

pub(super) struct Scope<'a> {
    pub looks: &'a Looks,
    pub songs: BTreeSet<&'a str>,
    pub rules: &'a Rules,
    pub powers: &'a Powers,
    pub cast: &'a Cast,
    pub fixtures: &'a Catalog<Fixture>,
    pub arena_names: &'a Names<Arena>,
    pub map_names: &'a Names<Map>,
    pub outlines: &'a BTreeMap<Id<Map>, Outline<'a>>,
}

impl Scope<'_> {
    pub fn flag(&self, line: &mut Line) -> Parsed<Id<Flag>> {
        reference(&self.cast.flags, "a flag", line)
    }

    pub fn clue(&self, line: &mut Line) -> Parsed<Id<Clue>> {
        reference(&self.cast.clues.names, "a clue", line)
    }

    pub fn item_kind(&self, line: &mut Line) -> Parsed<Id<ItemKind>> {
        reference(&self.rules.items.names, "an item", line)
    }

    pub fn item(&self, line: &mut Line) -> Parsed<Item> {
        read_item(self.rules, line)
    }

    /// Reads `FOLDER NAME`.
    pub fn art(&self, line: &mut Line) -> Parsed<ArtId> {
        self.looks.gallery.read(line.keyword()?, line)
    }

    pub fn style(&self, line: &mut Line) -> Parsed<StyleId> {
        line.convert("the name of a style", |name| {
            self.looks
                .styles
                .iter()
                .position(|style| style.name.eq_ignore_ascii_case(name))
                .map(StyleId)
        })
    }

    pub fn song(&self, line: &mut Line) -> Parsed<String> {
        line.convert("the name of a file in sounds/songs", |name| {
            Some(name.to_lowercase()).filter(|name| self.songs.contains(name.as_str()))
        })
    }

    /// Reads counts and monsters in turn, as in `2d3 goblin 1 ogre`.
    pub fn band(&self, line: &mut Line) -> Parsed<BandTemplate> {
        line.one_or_more(|line| Ok((dice(line)?, self.monster(line)?))).map(BandTemplate)
    }

    pub fn monster(&self, line: &mut Line) -> Parsed<Id<Monster>> {
        reference(&self.rules.monsters.names, "a monster", line)
    }

    pub fn fixture(&self, line: &mut Line) -> Parsed<Id<Fixture>> {
        reference(&self.fixtures.names, "a fixture", line)
    }

    pub fn calling(&self, line: &mut Line) -> Parsed<Id<Calling>> {
        reference(&self.rules.callings.names, "a calling", line)
    }

    /// Reads a calling if one comes next.
    pub fn any_calling(&self, line: &mut Line) -> Option<Id<Calling>> {
        line.take(|key| self.rules.callings.names.by_key(key))
    }

    pub fn map(&self, line: &mut Line) -> Parsed<Id<Map>> {
        reference(self.map_names, "a map", line)
    }

    /// Reads `PICTURE TEXT`, in which ` / ` starts a new paragraph.
    pub fn slide(&self, line: &mut Line) -> Parsed<Slide> {
        let picture = self.looks.gallery.read(ArtKind::Pictures, line)?;
        Ok(Slide { picture, text: line.text(520)?.split(" / ").map(str::to_owned).collect() })
    }

    /// Reads `MAP ARRIVAL`.
    pub fn arrival(&self, line: &mut Line) -> Parsed<Place> {
        self.arrival_on(self.map(line)?, line)
    }

    pub fn arrival_on(&self, map: Id<Map>, line: &mut Line) -> Parsed<Place> {
        let arrivals = &self.outlines[&map].arrivals;
        let (at, facing) = line.convert("the name of an arrival on that map", |name| {
            arrivals.get(&name.to_lowercase()).copied()
        })?;
        Ok(Place { map, at, facing })
    }

    /// Reads tests joined by `and`, any of them after `not`. `map` is the one that they are
    /// written for, if any.
    pub fn condition(&self, map: Option<Id<Map>>, line: &mut Line) -> Parsed<Requirement> {
        let mut tests = Vec::new();
        while tests.is_empty() || line.eat("and") {
            let wanted = !line.eat("not");
            tests.push((self.test(map, line)?, wanted));
        }
        Ok(Requirement(tests))
    }

    /// Reads a condition if `word` comes next.
    pub fn condition_after(
        &self,
        word: &str,
        map: impl Into<Option<Id<Map>>>,
        line: &mut Line,
    ) -> Parsed<Requirement> {
        if line.eat(word) { self.condition(map.into(), line) } else { Ok(Requirement::default()) }
    }

    pub fn is_test(word: &str) -> bool {
        TestName::from_word(word).is_some()
    }

    /// Reads `[MAP] EVENT`.
    fn done(&self, own: Option<Id<Map>>, line: &mut Line) -> Parsed<Test> {
        let is_bare = line.peek().is_none_or(|word| self.map_names.by_key(word).is_none());
        let map = own.filter(|_| is_bare).map_or_else(|| self.map(line), Ok)?;
        let is_event = |number: &u8| {
            self.outlines.get(&map).is_some_and(|it| it.event_numbers.contains(number))
        };
        let what = if is_bare {
            "the number of an event on this map"
        } else {
            "the number of an event on that map"
        };
        Ok(Test::Done(map, line.convert(what, |word| word.parse().ok().filter(is_event))?))
    }

    pub fn test(&self, map: Option<Id<Map>>, line: &mut Line) -> Parsed<Test> {
        Ok(match line.keyword()? {
            TestName::Flag => Test::Flag(self.flag(line)?),
            TestName::Clue => Test::Clue(self.clue(line)?),
            TestName::Has => Test::Has(self.item_kind(line)?),
            TestName::Done => self.done(map, line)?,
            TestName::Visited => Test::Visited(self.map(line)?),
            TestName::Depth => Test::Depth(depth(line)?),
            TestName::Gold => Test::Gold(line.number(1..=GOLD_LIMIT)?),
            TestName::Level => Test::Level(level(line)?),
            TestName::Day => Test::Day(line.number(1..=LAST_DAY)?),
            TestName::Night => Test::Night,
            TestName::Worthy => Test::Worthy(self.any_calling(line)),
            TestName::Calling => Test::Calling(self.calling(line)?),
            TestName::Anyone => Test::Anyone(flag(line)?),
            TestName::Everyone => Test::Everyone(flag(line)?),
            TestName::With => Test::With(self.monster(line)?),
            TestName::Class => Test::Class(line.keyword()?),
            TestName::Race => Test::Race(line.keyword()?),
        })
    }
}
