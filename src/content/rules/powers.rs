//! Reads `roms/spells/` and `roms/powers/`, which share one form.

use std::collections::BTreeMap;
use std::sync::Arc;

use strum::{Display, VariantArray};

use crate::content::Files;
use crate::content::records::{Record, catalog, flags, records};
use crate::game::Trap;
use crate::rules::Catalog;
use crate::rules::magic::{Area, Duration, Effect, Formula, Nature, Power, Range, Resisted, Spell};
use crate::text::{Line, Parsed};

#[derive(Clone, Copy, PartialEq, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
enum Field {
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
    UpToLevel,
    Effect,
    Resisted,
    // Of spells.
    Class,
    Cost,
    Toll,
    Like,
    // Of traps.
    Found,
    // Of both.
    Level,
}

#[derive(Clone, Copy, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
enum EffectName {
    Damage,
    Strike,
    Heal,
    Restore,
    Recharge,
    Cure,
    Inflict,
    Slay,
    Charm,
    DrainExperience,
    Steal,
    Reveal,
    Identify,
    Dispel,
    Bless,
    Wonder,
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

    fn define(&mut self, mut key: Line, power: Arc<Power>) -> Parsed<Arc<Power>> {
        match self.by_key.insert(key.name("a key")?, power.clone()) {
            Some(_) => Err(key.error("another spell or power has this key")),
            None => Ok(power),
        }
    }
}

pub(super) fn load(files: &Files) -> Parsed<(Powers, Catalog<Spell>)> {
    let mut powers = Powers::default();
    let spells = catalog(records(&files.texts("roms/spells")?, "spell")?, |record| {
        spell(record, &mut powers)
    })?;
    for record in records(&files.texts("roms/powers")?, "power")? {
        let power = powers.define(record.heading, Arc::new(power(&record)?))?;
        if let Some(found) =
            record.optional(Field::Found, |line| line.one_or_more(Line::keyword))?
        {
            powers.traps.push(Trap {
                power,
                found,
                level: record.or_default(Field::Level, |line| line.number(1..=99))?,
            });
        }
    }
    Ok((powers, spells))
}

fn spell(record: &Record<Field>, powers: &mut Powers) -> Parsed<Spell> {
    let power = match record.optional(Field::Like, |line| powers.read(line))? {
        Some(twin) => twin,
        None => {
            let power = power(record)?;
            Arc::new(Power {
                nature: Nature::Spell,
                flourish: format!("casts {}. {}", power.name, power.flourish),
                ..power
            })
        }
    };
    let mut key = record.heading;
    key.next_word();
    Ok(Spell {
        class: record.required(Field::Class, Line::keyword)?,
        level: record.required(Field::Level, |line| line.number(1..=9))?,
        cost: record.required(Field::Cost, |line| line.number(0..=999))?,
        toll: record.or_default(Field::Toll, |line| line.number(0..=999))?,
        power: powers.define(key, power)?,
    })
}

fn power(record: &Record<Field>) -> Parsed<Power> {
    Ok(Power {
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
        level_limit: record
            .optional(Field::UpToLevel, |line| line.number(1..=99))?
            .unwrap_or(u8::MAX),
        effects: Some(record.all(Field::Effect, effect)?)
            .filter(|effects| !effects.is_empty())
            .ok_or_else(|| record.heading.error("this has no `effect` line"))?,
        resisted: record.or_default(Field::Resisted, |line| {
            if line.eat("half") {
                Ok(Resisted::HalfDamage)
            } else {
                effect(line).map(Resisted::Instead)
            }
        })?,
    })
}

fn formula(line: &mut Line) -> Parsed<Formula> {
    line.parse("an amount such as 6, 3d4 or 1d6/lvl")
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
    })
}

fn effect(line: &mut Line) -> Parsed<Effect> {
    Ok(match line.keyword()? {
        EffectName::Damage => Effect::Damage(formula(line)?),
        EffectName::Strike => Effect::Strike(formula(line)?),
        EffectName::Heal => Effect::Heal(formula(line)?),
        EffectName::Restore => Effect::Restore,
        EffectName::Recharge => Effect::Recharge(formula(line)?),
        EffectName::Cure => Effect::Cure(line.keyword()?),
        EffectName::Inflict => Effect::Inflict(line.keyword()?),
        EffectName::Slay => Effect::Slay(formula(line)?),
        EffectName::Charm => Effect::Charm(
            line.keyword()?,
            if line.is_done() { Formula::default() } else { formula(line)? },
        ),
        EffectName::DrainExperience => Effect::DrainExperience(formula(line)?),
        EffectName::Steal => Effect::Steal(formula(line)?),
        EffectName::Reveal => Effect::Reveal,
        EffectName::Identify => Effect::Identify,
        EffectName::Dispel => Effect::Dispel,
        EffectName::Bless => Effect::Bless(line.keyword()?),
        EffectName::Wonder => Effect::Wonder(line.keyword()?),
    })
}
