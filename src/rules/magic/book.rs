//! Book magic: who can learn what, forgetting and remembering, and mana.

use std::sync::Arc;

use enum_map::{Enum, EnumMap};
use strum::{Display, VariantArray};

use super::{Outcome, Power};
use crate::rules::{
    Attribute, Creature, Gear, Id, Intrinsics, Item, ItemKind, Refusal, Rng, Rules,
};

/// Gloves that hinder leave this percentage of the mana.
const GLOVED_PERCENT: i32 = 75;
const TENTHS_PER_POUND: i32 = 10;

/// The five kinds of caster.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, Display, VariantArray)]
pub(crate) enum Discipline {
    Mage,
    Ranger,
    Rogue,
    Priest,
    Paladin,
}

impl Discipline {
    /// Those who pray are granted a prayer at random, and are not hindered by gloves.
    pub fn prays(self) -> bool {
        matches!(self, Self::Priest | Self::Paladin)
    }

    /// Whether magic is its whole trade.
    pub fn is_pure(self) -> bool {
        matches!(self, Self::Mage | Self::Priest)
    }

    pub fn attribute(self) -> Attribute {
        if self.prays() { Attribute::Wisdom } else { Attribute::Intelligence }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct DisciplineRules {
    /// The caster level at which spells and mana begin.
    pub first_level: u8,
    /// In tenths of a pound.
    pub armor_limit: i32,
    pub least_failure: i32,
}

/// What a score of Intelligence or Wisdom gives a caster.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Aptitude {
    pub spells_per_100_levels: i32,
    pub mana_per_100_levels: i32,
    pub failure: i32,
    pub least_failure: i32,
}

/// What a spell asks of one kind of caster.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Terms {
    /// A caster level.
    pub level: u8,
    pub mana: i32,
    pub failure: i32,
    /// For each of its levels, at the first success.
    pub experience: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct BookSpell {
    pub book: Id<ItemKind>,
    /// Which of its kind's nine books that is.
    pub volume: u8,
    pub slot: char,
    /// `None` for those to whom it is illegible.
    pub terms: EnumMap<Discipline, Option<Terms>>,
    pub power: Arc<Power>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Learnt {
    pub spell: Id<BookSpell>,
    pub is_forgotten: bool,
    /// It has been cast with success.
    pub is_proven: bool,
}

/// In the order of learning.
pub(crate) type Memory = Vec<Learnt>;

/// How a caster stands with a spell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Mastery {
    Illegible,
    #[strum(to_string = "too hard")]
    TooHard,
    Unknown,
    Forgotten,
    Untried,
    Known,
}

impl Mastery {
    pub fn is_castable(self) -> bool {
        matches!(self, Self::Untried | Self::Known)
    }
}

impl Creature {
    /// The level that spells go by. Thirty levels of a calling are stretched to fifty.
    pub fn caster_level(&self) -> u8 {
        self.level + if self.vocation.is_some() { (self.level * 2).div_ceil(3) } else { 0 }
    }

    pub fn discipline(&self, rules: &Rules) -> Option<Discipline> {
        self.calling(rules)?.discipline
    }

    pub fn terms(&self, rules: &Rules, spell: Id<BookSpell>) -> Option<Terms> {
        rules.book_spells[spell].terms[self.discipline(rules)?]
    }

    pub fn memory(&self) -> &[Learnt] {
        self.vocation.as_ref().map_or(&[], |vocation| &vocation.memory)
    }

    pub fn mastery(&self, rules: &Rules, spell: Id<BookSpell>) -> Mastery {
        match (self.terms(rules, spell), self.memory().iter().find(|it| it.spell == spell)) {
            (None, _) => Mastery::Illegible,
            (_, Some(Learnt { is_forgotten: true, .. })) => Mastery::Forgotten,
            (_, Some(Learnt { is_proven: true, .. })) => Mastery::Known,
            (_, Some(_)) => Mastery::Untried,
            (Some(terms), None) if terms.level > self.caster_level() => Mastery::TooHard,
            (Some(_), None) => Mastery::Unknown,
        }
    }

    /// Its aptitude, and the caster levels for which that has counted.
    fn schooling(&self, rules: &Rules) -> Option<(Aptitude, i32)> {
        let discipline = self.discipline(rules)?;
        let first = rules.tables.disciplines[discipline].first_level;
        let aptitude = rules.tables.aptitudes.at(self.attribute(rules, discipline.attribute()));
        Some((aptitude, (self.caster_level() + 1).saturating_sub(first).into()))
    }

    /// How many spells it may know at once.
    pub fn spell_capacity(&self, rules: &Rules) -> usize {
        let hundredths =
            |(aptitude, levels): (Aptitude, i32)| aptitude.spells_per_100_levels * levels;
        ((self.schooling(rules).map_or(0, hundredths) + 50) / 100) as usize
    }

    /// How many more it could learn now, given the books. What is forgotten comes back first.
    pub fn studies_due(&self, rules: &Rules) -> usize {
        let Some(discipline) = self.discipline(rules) else { return 0 };
        let level = self.caster_level();
        let is_in_reach =
            |it: &&BookSpell| it.terms[discipline].is_some_and(|it| it.level <= level);
        let learnt =
            self.memory().iter().map(|it| &rules.book_spells[it.spell]).filter(is_in_reach);
        let open = rules.book_spells.iter().map(|(_, spell)| spell).filter(is_in_reach);
        open.take(self.spell_capacity(rules)).count().saturating_sub(learnt.count())
    }

    pub fn can_study(&self, rules: &Rules) -> bool {
        self.studies_due(rules) > 0
    }

    /// That it can study, unless it could already.
    pub fn study_news(&self, rules: &Rules, could_study: bool) -> Option<Outcome> {
        let due = if could_study { 0 } else { self.studies_due(rules) };
        (due > 0).then_some(Outcome::MayStudy(due))
    }

    /// Learns a spell. One who prays picks only the book, and is granted any prayer of it.
    pub fn study_book(
        &mut self,
        rules: &Rules,
        rng: &mut Rng,
        wish: Id<BookSpell>,
    ) -> Result<Id<BookSpell>, Refusal> {
        let discipline = self.discipline(rules).ok_or(Refusal::NoSpells(self.name.clone()))?;
        if !self.can_study(rules) {
            return Err(Refusal::NoStudies(self.name.clone()));
        }
        let book = rules.book_spells[wish].book;
        let open: Vec<_> = (rules.book_spells.iter())
            .filter(|&(id, spell)| id == wish || (discipline.prays() && spell.book == book))
            .filter_map(|(id, _)| (self.mastery(rules, id) == Mastery::Unknown).then_some(id))
            .collect();
        let spell = *rng.pick(&open).ok_or(Refusal::Unlearnable(self.mastery(rules, wish)))?;
        if let Some(vocation) = &mut self.vocation {
            vocation.memory.push(Learnt { spell, is_forgotten: false, is_proven: false });
        }
        Ok(spell)
    }

    /// Forgets what is above its level, then the latest learnt until the rest fit. With room to
    /// spare, remembers the earliest.
    pub(in crate::rules) fn reckon_spells(&mut self, rules: &Rules) -> Vec<Outcome> {
        let (capacity, level) = (self.spell_capacity(rules), self.caster_level());
        let Some(discipline) = self.discipline(rules) else { return Vec::new() };
        let is_in_reach = |learnt: &Learnt| {
            rules.book_spells[learnt.spell].terms[discipline].is_some_and(|it| it.level <= level)
        };
        let is_sound = |learnt: &Learnt| !learnt.is_forgotten && is_in_reach(learnt);
        if self.memory().len() <= capacity && self.memory().iter().all(is_sound) {
            return Vec::new();
        }
        let mut memory = self.memory().to_vec();
        memory.iter_mut().for_each(|learnt| learnt.is_forgotten |= !is_in_reach(learnt));
        let kept = memory.iter().filter(|learnt| !learnt.is_forgotten).count();
        let excess = memory.iter_mut().filter(|learnt| !learnt.is_forgotten).skip(capacity);
        excess.for_each(|learnt| learnt.is_forgotten = true);
        let dormant = memory.iter_mut().filter(|it| it.is_forgotten && is_in_reach(it));
        dormant.take(capacity.saturating_sub(kept)).for_each(|it| it.is_forgotten = false);

        let changes = |to| {
            let pairs = memory.iter().zip(self.memory());
            pairs.filter(|(now, before)| now != before && now.is_forgotten == to).count()
        };
        let (forgot, remembered) = (changes(true), changes(false));
        if let Some(vocation) = &mut self.vocation {
            vocation.memory = memory;
        }
        let news = [(forgot, Outcome::Forgot(forgot)), (remembered, Outcome::Recalled(remembered))];
        news.into_iter().filter_map(|(count, outcome)| (count > 0).then_some(outcome)).collect()
    }

    /// The most mana that it can have as it is dressed. A borrowed shape lends its own.
    pub fn most_mana(&self, rules: &Rules) -> i32 {
        let lent = self.form.map_or(0, |form| rules.monsters[form.monster].magic);
        let (Some(discipline), Some((aptitude, levels))) =
            (self.discipline(rules), self.schooling(rules))
        else {
            return lent;
        };
        let hundredths = aptitude.mana_per_100_levels * levels;
        let mut mana = hundredths / 100 + i32::from(hundredths >= 50);
        let gloves = self.pack.readied_as(rules, Gear::Gloves);
        if !discipline.prays() && gloves.is_some_and(|gloves| !self.is_deft_in(rules, gloves)) {
            mana = mana * GLOVED_PERCENT / 100;
        }
        let weight: i32 = self.pack.readied().map(|item| rules.items[item.kind].weight).sum();
        let excess = (weight - rules.tables.disciplines[discipline].armor_limit).max(0);
        (mana - excess / TENTHS_PER_POUND).max(lent)
    }

    fn is_deft_in(&self, rules: &Rules, gloves: Item) -> bool {
        self.conferred_by(rules, gloves).contains(Intrinsics::FREE_ACTION)
            || gloves.boost(rules, Attribute::Dexterity) > 0
    }
}
