//! Polymorph and lycanthropy: wearing another creature's shape.

use super::magic::Outcome;
use super::{Creature, Id, Intrinsics, Moment, Monster, Origin, Pool, Rng, Rules, Traits};

/// A shape lasts this many turns, and less than as many again.
const FORM_TURNS: u16 = 500;
const WERE_ODDS: u16 = 80;
const WERE_ODDS_AT_NIGHT: u16 = 60;
const POLYMORPHITIS_ODDS: u16 = 300;
/// How far above the character's caster level a new shape's level may be.
const SHAPE_REACH: u8 = 10;
/// With control, the best of so many shapes is taken.
const CONTROLLED_DRAWS: usize = 6;
/// Endurance must reach a roll of this die, or the change is only a shock.
const SHOCK_DIE: u16 = 18;
/// A monster keeps its shape on its level in this many.
const RESILIENCE_DIE: u16 = 90;
/// How many levels a polymorphed monster may be from what it was.
const KINSHIP: u8 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Form {
    pub monster: Id<Monster>,
    pub turns: u16,
    /// The hit points that wait in the true shape.
    pub own_health: Pool,
}

/// Ordinary monsters, with levels that `fits` accepts.
fn shapes(rules: &Rules, fits: impl Fn(u8) -> bool) -> Vec<Id<Monster>> {
    let is_ordinary = |monster: &Monster| {
        monster.habitat.is_some()
            && monster.office.is_none()
            && !monster.traits.contains(Traits::UNIQUE)
    };
    let all = rules.monsters.iter();
    all.filter(|(_, it)| is_ordinary(it) && fits(it.level)).map(|(id, _)| id).collect()
}

impl Creature {
    pub fn assume(
        &mut self,
        rules: &Rules,
        rng: &mut Rng,
        monster: Id<Monster>,
    ) -> Option<Outcome> {
        if self.has(rules, Intrinsics::UNCHANGING) || self.health.now <= 0 {
            return None;
        }
        let own_health = *self.true_health();
        let turns = FORM_TURNS + rng.below(FORM_TURNS.into()) as u16;
        self.form = Some(Form { monster, turns, own_health });
        self.health = Pool::full(rules.monsters[monster].health.roll(rng).max(1));
        Some(Outcome::Transformed)
    }

    pub fn revert(&mut self) -> Option<Outcome> {
        self.health = self.form.take()?.own_health;
        Some(Outcome::Reverted)
    }

    pub(super) fn true_health(&mut self) -> &mut Pool {
        self.form.as_mut().map_or(&mut self.health, |form| &mut form.own_health)
    }

    /// The beast whose bite or flesh gave it lycanthropy.
    pub fn were_form(&self, rules: &Rules) -> Option<Id<Monster>> {
        self.origins_of(rules, Intrinsics::LYCANTHROPY).find_map(|origin| match origin {
            Origin::Foe(beast) | Origin::Corpse(beast) => Some(beast),
            _ => None,
        })
    }

    /// A monster becomes another for good. An adventurer takes a shape for a time.
    pub fn polymorph(&mut self, rules: &Rules, rng: &mut Rng, depth: u8) -> Vec<Outcome> {
        let has = self.intrinsics(rules);
        let in_control = has.contains(Intrinsics::POLYMORPH_CONTROL);
        if has.contains(Intrinsics::UNCHANGING) {
            return Vec::new();
        }
        let endurance = i32::from(self.attribute(rules, super::Attribute::Endurance));
        Vec::from_iter(match self.were_form(rules).filter(|_| !in_control) {
            _ if self.class().is_none() => self.transmute(rules, rng, depth),
            Some(beast) => self.revert().or_else(|| self.assume(rules, rng, beast)),
            None if !in_control && rng.die(SHOCK_DIE) > endurance => {
                let shock = self.wound(rules, self.health.now / 2);
                return [vec![Outcome::Shocked], shock].concat();
            }
            None => {
                let shapes = shapes(rules, |level| level <= self.caster_level() + SHAPE_REACH);
                let draws = if in_control { CONTROLLED_DRAWS } else { 1 };
                let drawn = (0..draws).filter_map(|_| rng.pick(&shapes).copied());
                let best = drawn.max_by_key(|&id| rules.monsters[id].level);
                best.and_then(|shape| self.assume(rules, rng, shape))
            }
        })
    }

    fn transmute(&mut self, rules: &Rules, rng: &mut Rng, depth: u8) -> Option<Outcome> {
        if self.traits(rules).contains(Traits::UNIQUE) {
            return None;
        }
        if rng.die(RESILIENCE_DIE) <= self.level.into() {
            return Some(Outcome::Resisted);
        }
        let highest = self.level.midpoint(depth) + 5;
        let shapes = shapes(rules, |it| it <= highest && it.abs_diff(self.level) <= KINSHIP);
        let shape = *rng.pick(&shapes)?;
        *self = Self::spawn(rules, rng, shape);
        Some(Outcome::Transformed)
    }

    /// Lets a shape wear off, or brings on a change that no one asked for.
    pub(super) fn shift_shape(
        &mut self,
        rules: &Rules,
        rng: &mut Rng,
        has: Intrinsics,
        moment: Moment,
    ) -> Vec<Outcome> {
        let were_odds = if moment.is_night { WERE_ODDS_AT_NIGHT } else { WERE_ODDS };
        Vec::from_iter(match &mut self.form {
            _ if has.contains(Intrinsics::UNCHANGING) => None,
            Some(Form { turns: ..=1, .. }) => self.revert(),
            Some(form) => {
                form.turns -= 1;
                None
            }
            None if has.contains(Intrinsics::LYCANTHROPY) && rng.one_in(were_odds) => {
                self.were_form(rules).and_then(|beast| self.assume(rules, rng, beast))
            }
            None if has.contains(Intrinsics::POLYMORPHITIS) && rng.one_in(POLYMORPHITIS_ODDS) => {
                return self.polymorph(rules, rng, 0);
            }
            None => None,
        })
    }
}
