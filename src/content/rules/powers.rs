//! Reads `powers/`, and the fields of a power wherever else they stand.

use std::collections::BTreeMap;
use std::sync::Arc;

use strum::{Display, VariantArray};

use super::effects::{clause, formula};
use crate::content::GameFiles;
use crate::content::records::{Record, records};
use crate::content::values::{flags, level};
use crate::game::{Trap, World};
use crate::rules::magic::{
    Area, Duration, Lottery, Nature, Power, Radius, Range, Resisted, futility,
};
use crate::rules::{Rules, Sort};
use crate::text::{Line, Parsed, Position, Warning, WarningCause};

/// The most powers that one can lead to, through all its sequels and prizes. Without a limit, a
/// few lines could ask for billions.
const OFFSHOOT_LIMIT: usize = 64;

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
    located: Vec<Located>,
}

/// A power, with the lines that its effects were read from.
struct Located {
    power: Power,
    effects: Vec<Position>,
    resisted: Option<Position>,
}

impl Located {
    /// An item has a copy of its power with another flourish, so whole powers cannot be compared.
    fn is_eaten(&self, rules: &Rules) -> bool {
        let meats = rules.monsters.iter().filter_map(|(_, it)| it.meat.as_ref()?.power.as_ref());
        let foods = rules.items.iter().filter(|(_, kind)| kind.sort == Some(Sort::Food));
        let mut eaten = meats.chain(foods.filter_map(|(_, kind)| kind.power.as_ref()));
        eaten.any(|it| it.name == self.power.name && it.effects == self.power.effects)
    }

    fn warnings(&self, world: &World) -> impl Iterator<Item = Warning> {
        let (power, rules) = (&self.power, &world.rules);
        let is_eaten = self.is_eaten(rules);
        let own = power.effects.iter().map(move |clause| {
            futility::of(clause, power, rules)
                .or(futility::of_eaten(clause).filter(|_| is_eaten))
                .or(futility::without_floors(clause, power).filter(|_| !world.has_floors()))
        });
        let instead = match &power.resisted {
            Resisted::Instead(clause) => futility::of_resisted(clause, power, rules),
            Resisted::Nothing | Resisted::HalfDamage => None,
        };
        let lines = self.effects.iter().chain(&self.resisted);
        lines.zip(own.chain([instead])).filter_map(|(position, futility)| {
            let cause = WarningCause::IdleEffect(futility?.into());
            Some(Warning { position: position.clone(), cause })
        })
    }
}

impl Powers {
    pub fn read(&self, line: &mut Line) -> Parsed<Arc<Power>> {
        line.convert("the key of a spell or a power", |key| {
            self.by_key.get(&key.to_lowercase()).cloned()
        })
    }

    pub(super) fn define(&mut self, key: Line, power: Arc<Power>) -> Parsed<Arc<Power>> {
        match self.by_key.insert(key.whole(|line| line.name("a key"))?, power.clone()) {
            Some(_) => Err(key.error("another spell or power has this key")),
            None => Ok(power),
        }
    }

    pub(super) fn load(&mut self, game_files: GameFiles) -> Parsed<()> {
        for record in records(&game_files.texts("powers")?, "power")? {
            record.whole(|record| self.add(record))?;
        }
        Ok(())
    }

    fn add(&mut self, record: &Record<Field>) -> Parsed<()> {
        let nature = record.or_default(Field::Nature, Line::keyword)?;
        let power = self.power(record, nature)?;
        let power = self.define(record.heading, Arc::new(power))?;
        if let Some(found) =
            record.optional(Field::Found, |line| line.one_or_more(Line::keyword))?
        {
            self.traps.push(Trap { power, found, level: record.or_default(Field::Level, level)? });
        }
        Ok(())
    }

    /// Its prizes and sequels must have been defined already, so none can lead back to it.
    pub(super) fn power(&mut self, record: &Record<Field>, nature: Nature) -> Parsed<Power> {
        let power = Power {
            name: record.required(Field::Name, |line| line.text(29))?,
            description: record.or_default(Field::About, |line| line.text(140))?,
            flourish: record.or_default(Field::Flourish, |line| line.text(100))?,
            nature,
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
            level_limit: record.optional(Field::UpToLevel, level)?.unwrap_or(u8::MAX),
            effects: record.all(Field::Effect, clause)?,
            resisted: record.or_default(Field::Resisted, |line| {
                if line.eat("half") {
                    Ok(Resisted::HalfDamage)
                } else {
                    clause(line).map(Resisted::Instead)
                }
            })?,
            beam: record.optional(Field::Beam, formula)?,
            shots: record.optional(Field::Shots, formula)?,
            lottery: self.lottery(record)?,
            sequels: record.all(Field::Then, |line| self.read(line))?,
        };
        if power.effects.is_empty() && power.lottery.is_none() {
            Err(record.heading.error("this has no `effect` line"))
        } else if offshoots(&power) > OFFSHOOT_LIMIT {
            Err(record.heading.error(format!("this leads on to more than {OFFSHOOT_LIMIT} powers")))
        } else {
            self.located.push(Located {
                effects: record.positions(Field::Effect).collect(),
                resisted: record.positions(Field::Resisted).next(),
                power: power.clone(),
            });
            Ok(power)
        }
    }

    /// A warning for each effect that could never do anything in this game.
    pub fn warnings(&self, world: &World) -> Vec<Warning> {
        self.located.iter().flat_map(|power| power.warnings(world)).collect()
    }

    fn lottery(&self, record: &Record<Field>) -> Parsed<Option<Lottery>> {
        let prizes =
            record.all(Field::Prize, |line| Ok((line.number(1..=9999)?, self.read(line)?)))?;
        if prizes.is_empty() {
            return Ok(None);
        }
        Ok(Some(Lottery { roll: record.required(Field::Roll, formula)?, prizes }))
    }
}

fn offshoots(power: &Power) -> usize {
    power.offshoots().map(|next| 1 + offshoots(next)).sum()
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
