//! Learning spells from books, and how many a caster can keep in mind.

use strum::Display;

use super::{Aptitude, BookSpell, Learnt, Outcome, Terms};
use crate::rules::{Creature, Id, Refusal, Rng, Rules};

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

pub(crate) fn terms(creature: &Creature, rules: &Rules, spell: Id<BookSpell>) -> Option<Terms> {
    rules.book_spells[spell].terms[creature.discipline(rules)?]
}

pub(crate) fn mastery(creature: &Creature, rules: &Rules, spell: Id<BookSpell>) -> Mastery {
    match (terms(creature, rules, spell), creature.spellbook.get(spell)) {
        (None, _) => Mastery::Illegible,
        (_, Some(Learnt { is_forgotten: true, .. })) => Mastery::Forgotten,
        (_, Some(Learnt { is_proven: true, .. })) => Mastery::Known,
        (_, Some(_)) => Mastery::Untried,
        (Some(terms), None) if terms.level > creature.caster_level() => Mastery::TooHard,
        (Some(_), None) => Mastery::Unknown,
    }
}

/// Its aptitude, and the caster levels for which that has counted.
pub(super) fn aptitude_and_levels(creature: &Creature, rules: &Rules) -> Option<(Aptitude, i32)> {
    let discipline = creature.discipline(rules)?;
    let first = rules.tables.disciplines[discipline].first_level;
    let aptitude = rules.tables.aptitudes.at(creature.attribute(rules, discipline.attribute()));
    Some((aptitude, (creature.caster_level() + 1).saturating_sub(first).into()))
}

/// How many spells it may know at once.
pub(crate) fn capacity(creature: &Creature, rules: &Rules) -> usize {
    let hundredths = |(aptitude, levels): (Aptitude, i32)| aptitude.spells_per_100_levels * levels;
    ((aptitude_and_levels(creature, rules).map_or(0, hundredths) + 50) / 100) as usize
}

/// How many more it could learn now, given the books. What is forgotten comes back first.
pub(crate) fn due(creature: &Creature, rules: &Rules) -> usize {
    let Some(discipline) = creature.discipline(rules) else { return 0 };
    let level = creature.caster_level();
    let is_in_reach = |it: &&BookSpell| it.terms[discipline].is_some_and(|it| it.level <= level);
    let learnt = creature
        .spellbook
        .learnt()
        .iter()
        .map(|it| &rules.book_spells[it.spell])
        .filter(is_in_reach);
    let open = rules.book_spells.iter().map(|(_, spell)| spell).filter(is_in_reach);
    open.take(capacity(creature, rules)).count().saturating_sub(learnt.count())
}

pub(crate) fn is_due(creature: &Creature, rules: &Rules) -> bool {
    due(creature, rules) > 0
}

/// Whether it is due a spell that one of the books in its pack could teach it.
pub(crate) fn has_lesson(creature: &Creature, rules: &Rules) -> bool {
    let has_book = |book| creature.pack.items().iter().any(|item| item.kind == book);
    let is_open = |id| mastery(creature, rules, id) == Mastery::Unknown;
    is_due(creature, rules)
        && rules.book_spells.iter().any(|(id, it)| has_book(it.book) && is_open(id))
}

/// That it can study, unless it could already.
pub(crate) fn news(creature: &Creature, rules: &Rules, could_study: bool) -> Option<Outcome> {
    let due = if could_study { 0 } else { due(creature, rules) };
    (due > 0).then_some(Outcome::MayStudy(due))
}

/// Learns a spell. One who prays picks only the book, and is granted any prayer of it.
pub(crate) fn learn(
    creature: &mut Creature,
    rules: &Rules,
    rng: &mut Rng,
    wish: Id<BookSpell>,
) -> Result<Id<BookSpell>, Refusal> {
    let discipline = creature.discipline(rules).ok_or(Refusal::NoSpells(creature.name.clone()))?;
    if !is_due(creature, rules) {
        return Err(Refusal::NoStudies(creature.name.clone()));
    }
    let book = rules.book_spells[wish].book;
    let open: Vec<_> = (rules.book_spells.iter())
        .filter(|&(id, spell)| id == wish || (discipline.prays() && spell.book == book))
        .filter_map(|(id, _)| (mastery(creature, rules, id) == Mastery::Unknown).then_some(id))
        .collect();
    let spell = *rng.pick(&open).ok_or(Refusal::Unlearnable(mastery(creature, rules, wish)))?;
    creature.spellbook.add(Learnt { spell, is_forgotten: false, is_proven: false });
    Ok(spell)
}

/// Forgets and remembers spells as its level and aptitude now allow.
pub(crate) fn refit(creature: &mut Creature, rules: &Rules) -> Vec<Outcome> {
    let Some(discipline) = creature.discipline(rules) else { return Vec::new() };
    let (capacity, level) = (capacity(creature, rules), creature.caster_level());
    creature.spellbook.fit(capacity, |spell| {
        rules.book_spells[spell].terms[discipline].is_some_and(|it| it.level <= level)
    })
}
