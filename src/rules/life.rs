//! What each turn does to a creature: a step when exploring, and a round in combat.

use super::magic::Outcome;
use super::{
    Attribute, Condition, Creature, Hunger, Intrinsics, ItemTraits, Origin, Rng, Rules, Status,
};

/// Fractions of a point are kept in this many parts.
pub(crate) const POINT_PARTS: u32 = 100_000;
/// The parts of a point that come back each turn, whatever the maximum.
const BASE_PARTS: u32 = 800;
/// A cut bleeds a further point a turn for each so many turns that it has to run.
const TURNS_PER_BLOOD: u16 = 50;
const FAINTING_ODDS: u16 = 20;
const FAINTING_DIE: u16 = 6;
const EXERCISE_INTERVAL: u32 = 5;
pub(crate) const EXERCISE_PER_POINT: i8 = 100;
/// A monster that regenerates regains this share of its hit points each round.
const REGROWTH_SHARE: i32 = 20;

/// How a turn is spent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exertion {
    Active,
    /// Searching counts as resting.
    Resting,
}

/// What a turn is like.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Moment {
    pub exertion: Exertion,
    pub is_night: bool,
}

impl Creature {
    pub fn live(&mut self, rules: &Rules, rng: &mut Rng, moment: Moment) -> Vec<Outcome> {
        if !self.status.is_living() {
            return Vec::new();
        }
        let has = self.intrinsics(rules);
        if has.contains(Intrinsics::INVULNERABILITY) {
            // Nothing runs down but the prayer itself.
            self.age_gifts(Intrinsics::INVULNERABILITY);
            return Vec::from_iter(self.age_condition(rules, Condition::Praying));
        }
        let mut outcomes = self.ail(rules);
        for condition in self.present_conditions().collect::<Vec<_>>() {
            outcomes.extend(self.age_condition(rules, condition));
        }
        outcomes.extend(self.age_gifts(Intrinsics::all()));
        if self.vocation.is_some() {
            outcomes.append(&mut self.grow_older(rules, rng, has));
            outcomes.extend(self.regenerate(rules, moment.exertion));
            outcomes.append(&mut self.shift_shape(rules, rng, has, moment));
        } else if has.contains(Intrinsics::REGENERATION) {
            outcomes.append(&mut self.heal(1 + self.health.most / REGROWTH_SHARE));
        }
        outcomes
    }

    /// Cuts and venom spare one who is already down, but starvation does not.
    fn ail(&mut self, rules: &Rules) -> Vec<Outcome> {
        let blood = self.conditions[Condition::Bleeding].div_ceil(TURNS_PER_BLOOD);
        let wasting = i32::from(blood) + i32::from(self.is(Condition::Envenomed));
        let damage = if self.health.now > 0 { wasting } else { 0 }
            + i32::from(self.hunger() == Some(Hunger::Starving));
        let mut outcomes = if damage > 0 { self.wound(rules, damage) } else { Vec::new() };
        outcomes.retain(|outcome| !matches!(outcome, Outcome::Hurt(_)));
        outcomes
    }

    fn age_condition(&mut self, rules: &Rules, condition: Condition) -> Option<Outcome> {
        self.conditions[condition] = self.conditions[condition].checked_sub(1)?;
        match condition {
            _ if self.is(condition) => None,
            Condition::Petrifying => self.afflict(rules, Status::Stoned),
            Condition::Sick => self.afflict(rules, Status::Dead),
            _ => Some(Outcome::Ended(condition)),
        }
    }

    fn grow_older(&mut self, rules: &Rules, rng: &mut Rng, has: Intrinsics) -> Vec<Outcome> {
        let Some(vocation) = &mut self.vocation else { return Vec::new() };
        vocation.age = vocation.age.wrapping_add(1);
        vocation.faith.patience = vocation.faith.patience.saturating_sub(1);
        let age = vocation.age;
        let appetite = if age.is_multiple_of(2) { 1 } else { self.greed(rules, has) };
        let mut outcomes = Vec::from_iter(self.feed(-appetite));
        if self.hunger() >= Some(Hunger::Fainting) && self.can_act() && rng.one_in(FAINTING_ODDS) {
            outcomes.extend(self.suffer(rules, Condition::Fainting, rng.die(FAINTING_DIE)));
        }
        if age.is_multiple_of(EXERCISE_INTERVAL) {
            if has.contains(Intrinsics::CLAIRVOYANCE) {
                let could_study = self.can_study(rules);
                outcomes.extend(self.exercise(rules, Attribute::Wisdom, 1));
                outcomes.extend(self.study_news(rules, could_study));
            }
            if has.intersects(Intrinsics::FUMBLING | Intrinsics::WOUNDED_LEGS) {
                outcomes.extend(self.exercise(rules, Attribute::Dexterity, -1));
            }
        }
        outcomes
    }

    /// The extra food that it burns in two turns. An artifact's regeneration takes none.
    fn greed(&self, rules: &Rules, has: Intrinsics) -> i32 {
        let is_free = |origin| matches!(origin, Origin::Gear(id) if rules.items[id].traits.contains(ItemTraits::ARTIFACT));
        let regrows = has.contains(Intrinsics::REGENERATION)
            && !self.origins_of(rules, Intrinsics::REGENERATION).all(is_free);
        i32::from(has.contains(Intrinsics::HUNGER)) + i32::from(regrows)
    }

    /// Exercise raises nothing beyond what a character could have been born with.
    pub(super) fn exercise(&mut self, rules: &Rules, what: Attribute, by: i8) -> Option<Outcome> {
        let tally = &mut self.vocation.as_mut()?.exercise[what];
        *tally = tally.saturating_add(by);
        if tally.unsigned_abs() < EXERCISE_PER_POINT.unsigned_abs() {
            None
        } else if std::mem::take(tally) < 0 {
            self.sap(what, 1)
        } else if self.attributes[what] < Attribute::MOST_AT_BIRTH {
            self.improve(rules, what).ok().map(|()| Outcome::Raised(what))
        } else {
            None
        }
    }

    /// What a pool of this size regains in a turn, in [`POINT_PARTS`].
    pub fn recovery_parts(&self, rules: &Rules, most: i32, exertion: Exertion) -> u32 {
        let share = match self.hunger() {
            Some(Hunger::Weak) => 150,
            Some(Hunger::Fainting) => 50,
            Some(Hunger::Starving) => 0,
            _ => 300,
        };
        let doublings = u32::from(self.has(rules, Intrinsics::REGENERATION))
            + u32::from(exertion == Exertion::Resting);
        most.unsigned_abs() * (share << doublings) + BASE_PARTS
    }

    /// Hit points come back as mana does, but not to one who is bleeding or envenomed.
    fn regenerate(&mut self, rules: &Rules, exertion: Exertion) -> Option<Outcome> {
        let is_wasting = self.is(Condition::Bleeding)
            || self.is(Condition::Envenomed)
            || self.hunger() == Some(Hunger::Starving);
        let gain = |pool: super::Pool| {
            (pool.missing() > 0).then(|| self.recovery_parts(rules, pool.most, exertion))
        };
        let (health, mana) = (gain(self.health).filter(|_| !is_wasting), gain(self.magic));
        let whole_points = |kept: &mut u32, gain: Option<u32>| {
            let parts = gain.map_or(0, |gain| *kept + gain);
            *kept = parts % POINT_PARTS;
            (parts / POINT_PARTS) as i32
        };
        let vocation = self.vocation.as_mut()?;
        let health = whole_points(&mut vocation.health_part, health);
        self.magic.restore(whole_points(&mut vocation.mana_part, mana));
        let outcomes = if health > 0 { self.heal(health) } else { Vec::new() };
        outcomes.into_iter().find(|outcome| matches!(outcome, Outcome::Recovered(_)))
    }
}
