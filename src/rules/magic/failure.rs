//! The chance that a book spell fails, and the price of casting beyond one's mana.

use super::{BookSpell, Discipline, Outcome, Terms, study};
use crate::rules::{
    Attribute, Condition, Creature, CurseState, Id, ItemTraits, Rng, Rules, armament, health,
};

const PER_LEVEL: i32 = 3;
const PER_POINT_SHORT: i32 = 5;
const EDGED_PENALTY: i32 = 25;
const MOST_FAILURE: i32 = 95;
/// Fainting lasts a die of this many sides for each point short, and one side more.
const FAINTING_PER_POINT: i32 = 5;
/// Endurance that is lost, in thousandths of it.
const LEAST_STRAIN: i32 = 40;
const MOST_STRAIN: i32 = 125;

/// A percentage, worked out in the rulebook's order.
pub(crate) fn chance(creature: &Creature, rules: &Rules, spell: Id<BookSpell>) -> Option<i32> {
    let (discipline, terms) =
        creature.discipline(rules).zip(study::terms(creature, rules, spell))?;
    let aptitude = rules.tables.aptitudes.at(creature.attribute(rules, discipline.attribute()));
    let is_profane = discipline == Discipline::Priest && wields_profane_edge(creature, rules);
    let chance = terms.failure
        - PER_LEVEL * (i32::from(creature.caster_level()) - i32::from(terms.level))
        + aptitude.failure
        + PER_POINT_SHORT * (terms.mana - creature.magic.now).max(0)
        + if is_profane { EDGED_PENALTY } else { 0 };
    let least = aptitude.least_failure.max(rules.tables.disciplines[discipline].least_failure);
    let stunned = chance.max(least) + creature.conditions.stun().casting_penalty();
    Some((stunned << u8::from(creature.is(Condition::Amnesic))).min(MOST_FAILURE))
}

pub(crate) fn wields_profane_edge(creature: &Creature, rules: &Rules) -> bool {
    let harmless = ItemTraits::BLUNT | ItemTraits::BOW | ItemTraits::SURGICAL;
    armament::weapon(creature, rules)
        .is_some_and(|it| !it.is(rules, harmless) && it.curse != CurseState::Blessed)
}

/// Spends the mana, whatever comes of it. [`Outcome::Fizzled`] comes first if it fails.
pub(super) fn recite(
    creature: &mut Creature,
    rules: &Rules,
    rng: &mut Rng,
    id: Id<BookSpell>,
) -> Vec<Outcome> {
    let Some((terms, failure)) = study::terms(creature, rules, id).zip(chance(creature, rules, id))
    else {
        return vec![Outcome::Fizzled];
    };
    let first =
        if rng.percent(failure) { Some(Outcome::Fizzled) } else { prove(creature, id, terms) };
    let mut outcomes = Vec::from_iter(first);
    let short = terms.mana - creature.magic.now;
    creature.magic.now = (-short).max(0);
    if short > 0 {
        let turns = rng.die((FAINTING_PER_POINT * short + 1) as u16);
        outcomes.extend(health::add_condition(creature, rules, Condition::Fainting, turns));
        outcomes.extend(strain(creature, rules, rng));
    }
    outcomes
}

fn prove(creature: &mut Creature, id: Id<BookSpell>, terms: Terms) -> Option<Outcome> {
    if !creature.spellbook.prove(id) {
        return None;
    }
    let experience = terms.experience * u32::from(terms.level);
    creature.earn(experience);
    Some(Outcome::Earned(experience))
}

/// Three times in eight Endurance is drained, and once in eight it is lost for good.
fn strain(creature: &mut Creature, rules: &Rules, rng: &mut Rng) -> Option<Outcome> {
    let roll = rng.die(8);
    let share = LEAST_STRAIN - 1 + rng.die((MOST_STRAIN - LEAST_STRAIN + 1) as u16);
    let endurance = i32::from(creature.attribute(rules, Attribute::Endurance));
    let points = (endurance * share / 1000).max(1) as u8;
    match roll {
        1..=3 => health::sap(creature, Attribute::Endurance, points),
        4 => {
            let score = &mut creature.attributes[Attribute::Endurance];
            *score = score.saturating_sub(points).max(Attribute::LEAST).min(*score);
            Some(Outcome::Withered(Attribute::Endurance))
        }
        _ => None,
    }
}
