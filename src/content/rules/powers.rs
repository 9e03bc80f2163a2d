//! Reads `powers/`, and the fields of a power wherever else they stand.

use std::collections::BTreeMap;
use std::sync::Arc;

use strum::{Display, VariantArray};

use super::effects::{effect, formula};
use crate::content::Shelf;
use crate::content::records::{Record, flags, records};
use crate::game::Trap;
use crate::rules::magic::{Area, Duration, Lottery, Power, Radius, Range, Resisted};
use crate::text::{Line, Parsed};

/// The most powers that one can unfold into, through its sequels and prizes.
const CHAIN_LIMIT: usize = 16;

#[derive(Clone, Copy, PartialEq, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(super) enum Field {
    Name,
    About,
    Flourish,
    Nature,
    Element,
    When,
    Range,
    Area,
    Lasts,
    Save,
    Only,
    Spares,
    FoiledBy,
    UpToLevel,
    Effect,
    Resisted,
    Beam,
    Shots,
    Roll,
    Prize,
    Then,
    // Of spells.
    Class,
    Cost,
    Toll,
    Like,
    // Of book spells.
    Book,
    Terms,
    // Of innate powers.
    Of,
    Adept,
    Price,
    // Of traps.
    Found,
    // Of spells, innate powers and traps.
    Level,
}

#[derive(Clone, Copy, Display, VariantArray)]
enum AreaName {
    Targets,
    Square,
    Party,
    Foes,
    All,
    Ahead,
    Lock,
    Earth,
    Nothing,
    User,
    Bolt,
    Beam,
    Ball,
    Meteor,
    Around,
    Sight,
    Kin,
    Item,
}

/// Every spell, trap and other power, by key.
#[derive(Default)]
pub(in crate::content) struct Powers {
    by_key: BTreeMap<String, Arc<Power>>,
    pub traps: Vec<Trap>,
}

impl Powers {
    pub fn read(&self, line: &mut Line) -> Parsed<Arc<Power>> {
        line.convert("the key of a spell or a power", |key| {
            self.by_key.get(&key.to_lowercase()).cloned()
        })
    }

    pub(super) fn define(&mut self, mut key: Line, power: Arc<Power>) -> Parsed<Arc<Power>> {
        match self.by_key.insert(key.name("a key")?, power.clone()) {
            Some(_) => Err(key.error("another spell or power has this key")),
            None => Ok(power),
        }
    }

    pub(super) fn load(&mut self, shelf: Shelf) -> Parsed<()> {
        for record in records(&shelf.texts("powers")?, "power")? {
            let power = self.define(record.heading, Arc::new(self.power(&record)?))?;
            if let Some(found) =
                record.optional(Field::Found, |line| line.one_or_more(Line::keyword))?
            {
                let level = record.or_default(Field::Level, |line| line.number(1..=99))?;
                self.traps.push(Trap { power, found, level });
            }
        }
        Ok(())
    }

    /// Its prizes and sequels must have been defined already, so none can lead back to it.
    pub(super) fn power(&self, record: &Record<Field>) -> Parsed<Power> {
        let prizes =
            record.all(Field::Prize, |line| Ok((line.number(1..=9999)?, self.read(line)?)))?;
        let power = Power {
            name: record.required(Field::Name, |line| line.text(29))?,
            description: record.or_default(Field::About, |line| line.text(140))?,
            flourish: record.or_default(Field::Flourish, |line| line.text(100))?,
            nature: record.or_default(Field::Nature, Line::keyword)?,
            element: record.or_default(Field::Element, Line::keyword)?,
            when: record.or_default(Field::When, Line::keyword)?,
            range: record.or_default(Field::Range, range)?,
            area: record.optional(Field::Area, area)?.unwrap_or(Area::Targets(1)),
            duration: record.optional(Field::Lasts, |line| {
                Ok(Duration { amount: formula(line)?, unit: line.keyword()? })
            })?,
            save: record.or_default(Field::Save, Line::keyword)?,
            only: record.or_default(Field::Only, flags)?,
            spares: record.or_default(Field::Spares, flags)?,
            foiled_by: record.or_default(Field::FoiledBy, flags)?,
            level_limit: record
                .optional(Field::UpToLevel, |line| line.number(1..=99))?
                .unwrap_or(u8::MAX),
            effects: record.all(Field::Effect, effect)?,
            resisted: record.or_default(Field::Resisted, |line| {
                if line.eat("half") {
                    Ok(Resisted::HalfDamage)
                } else {
                    effect(line).map(Resisted::Instead)
                }
            })?,
            beam: record.optional(Field::Beam, formula)?,
            shots: record.optional(Field::Shots, formula)?,
            lottery: record.optional(Field::Roll, formula)?.map(|roll| Lottery { roll, prizes }),
            sequels: record.all(Field::Then, |line| self.read(line))?,
        };
        if power.effects.is_empty() && power.lottery.as_ref().is_none_or(|it| it.prizes.is_empty())
        {
            Err(record.heading.error("this has no `effect` line"))
        } else if chain_length(&power) > CHAIN_LIMIT {
            Err(record.heading.error(format!("this leads on to more than {CHAIN_LIMIT} powers")))
        } else {
            Ok(power)
        }
    }
}

fn chain_length(power: &Power) -> usize {
    let prizes = power.lottery.iter().flat_map(|lottery| &lottery.prizes);
    1 + prizes.map(|(_, prize)| chain_length(prize)).max().unwrap_or(0)
        + power.sequels.iter().map(|sequel| chain_length(sequel)).sum::<usize>()
}

fn range(line: &mut Line) -> Parsed<Range> {
    if line.eat("touch") {
        Ok(Range::Touch)
    } else if line.eat("unlimited") {
        Ok(Range::Unlimited)
    } else {
        formula(line).map(Range::Squares)
    }
}

fn area(line: &mut Line) -> Parsed<Area> {
    Ok(match line.keyword()? {
        AreaName::Targets => Area::Targets(line.number(1..=40)?),
        AreaName::Square => Area::Square(line.convert("an odd number up to 21", |word| {
            word.parse().ok().filter(|side| side % 2 == 1 && *side <= 21)
        })?),
        AreaName::Ahead => Area::Ahead(line.number(1..=9)?),
        AreaName::Party => Area::Party,
        AreaName::Foes => Area::Foes,
        AreaName::All => Area::All,
        AreaName::Lock => Area::Lock,
        AreaName::Earth => Area::Earth,
        AreaName::Nothing => Area::Nothing,
        AreaName::User => Area::User,
        AreaName::Bolt => Area::Bolt,
        AreaName::Beam => Area::Beam,
        AreaName::Ball => Area::Ball(radius(line)?),
        AreaName::Meteor => Area::Meteor,
        AreaName::Around => Area::Around(radius(line)?),
        AreaName::Sight => Area::Sight,
        AreaName::Kin => Area::Kin,
        AreaName::Item => Area::Item,
    })
}

/// Reads `SQUARES [per LEVELS]`.
fn radius(line: &mut Line) -> Parsed<Radius> {
    Ok(Radius {
        least: line.number(0..=20)?,
        levels_per_square: line.eat("per").then(|| line.number(1..=99)).transpose()?,
    })
}
