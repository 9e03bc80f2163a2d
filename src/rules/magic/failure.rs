//! The chance that a book spell fails, and the price of casting beyond one's mana.

use super::{BookSpell, Discipline, Outcome, Terms};
use crate::rules::{Attribute, Condition, Creature, CurseState, Id, ItemTraits, Rng, Rules};

const PER_LEVEL: i32 = 3;
const PER_POINT_SHORT: i32 = 5;
const EDGED_PENALTY: i32 = 25;
const MOST_FAILURE: i32 = 95;
/// Fainting lasts a die of this many sides for each point short, and one side more.
const FAINTING_PER_POINT: i32 = 5;
/// Endurance that is lost, in thousandths of it.
const LEAST_STRAIN: i32 = 40;
const MOST_STRAIN: i32 = 125;

impl Creature {
    /// A percentage, worked out in the rulebook's order.
    pub fn failure_chance(&self, rules: &Rules, spell: Id<BookSpell>) -> Option<i32> {
        let (discipline, terms) = self.discipline(rules).zip(self.terms(rules, spell))?;
        let aptitude = rules.tables.aptitudes.at(self.attribute(rules, discipline.attribute()));
        let is_profane = discipline == Discipline::Priest && self.wields_profane_edge(rules);
        let chance = terms.failure
            - PER_LEVEL * (i32::from(self.caster_level()) - i32::from(terms.level))
            + aptitude.failure
            + PER_POINT_SHORT * (terms.mana - self.magic.now).max(0)
            + if is_profane { EDGED_PENALTY } else { 0 };
        let least = aptitude.least_failure.max(rules.tables.disciplines[discipline].least_failure);
        let stunned = chance.max(least) + self.stun().casting_penalty();
        Some((stunned << u8::from(self.is(Condition::Amnesic))).min(MOST_FAILURE))
    }

    pub fn wields_profane_edge(&self, rules: &Rules) -> bool {
        let harmless = ItemTraits::BLUNT | ItemTraits::BOW | ItemTraits::SURGICAL;
        self.weapon(rules)
            .is_some_and(|it| !it.is(rules, harmless) && it.curse != CurseState::Blessed)
    }

    /// Spends the mana, whatever comes of it. [`Outcome::Fizzled`] comes first if it fails.
    pub(super) fn recite(
        &mut self,
        rules: &Rules,
        rng: &mut Rng,
        id: Id<BookSpell>,
    ) -> Vec<Outcome> {
        let Some((terms, failure)) = self.terms(rules, id).zip(self.failure_chance(rules, id))
        else {
            return vec![Outcome::Fizzled];
        };
        let first =
            if rng.percent(failure) { Some(Outcome::Fizzled) } else { self.prove(id, terms) };
        let mut outcomes = Vec::from_iter(first);
        let short = terms.mana - self.magic.now;
        self.magic.now = (-short).max(0);
        if short > 0 {
            let turns = rng.die((FAINTING_PER_POINT * short + 1) as u16);
            outcomes.extend(self.suffer(rules, Condition::Fainting, turns));
            outcomes.extend(self.strain(rules, rng));
        }
        outcomes
    }

    fn prove(&mut self, id: Id<BookSpell>, terms: Terms) -> Option<Outcome> {
        let memory = &mut self.vocation.as_mut()?.memory;
        memory.iter_mut().find(|it| it.spell == id && !it.is_proven)?.is_proven = true;
        let experience = terms.experience * u32::from(terms.level);
        self.earn(experience);
        Some(Outcome::Earned(experience))
    }

    /// Three times in eight Endurance is drained, and once in eight it is lost for good.
    fn strain(&mut self, rules: &Rules, rng: &mut Rng) -> Option<Outcome> {
        let roll = rng.die(8);
        let share = LEAST_STRAIN - 1 + rng.die((MOST_STRAIN - LEAST_STRAIN + 1) as u16);
        let endurance = i32::from(self.attribute(rules, Attribute::Endurance));
        let points = (endurance * share / 1000).max(1) as u8;
        match roll {
            1..=3 => self.sap(Attribute::Endurance, points),
            4 => {
                let score = &mut self.attributes[Attribute::Endurance];
                *score = score.saturating_sub(points).max(Attribute::LEAST).min(*score);
                Some(Outcome::Withered(Attribute::Endurance))
            }
            _ => None,
        }
    }
}
