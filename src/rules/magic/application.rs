//! Works the effects of a power that has got past a creature's defences.

use super::{Caster, Charm, Effect, Element, Expiry, Formula, Nature, Outcome, Power, Unit, study};
use crate::rules::{
    Conduct, Creature, IntrinsicSource, Intrinsics, Rng, Rules, Status, Stomach, Traits,
    advancement, conduct, experience, form,
};

/// Slowing stops at forty points of speed.
const MOST_SLOWINGS: i32 = 4;

pub(super) struct Application<'a> {
    pub power: &'a Power,
    pub rules: &'a Rules,
    pub rng: &'a mut Rng,
    pub caster: Caster,
    pub halved: bool,
}

impl Power {
    /// What is left of an amount of its damage, after all that softens it.
    pub fn softened(&self, rules: &Rules, target: &Creature, damage: i32) -> i32 {
        let is_physical = matches!(self.nature, Nature::Missile | Nature::Trap)
            || (self.nature == Nature::Natural
                && matches!(self.element, Element::Poison | Element::Stone));
        let halver = match self.nature {
            _ if self.is_magic() => Intrinsics::HALF_SPELL_DAMAGE,
            _ if is_physical => Intrinsics::HALF_PHYSICAL_DAMAGE,
            _ => Intrinsics::empty(),
        };
        // Magic resistance is no help against force that is not magic.
        let is_mundane = self.element == Element::Force && !self.is_magic();
        let damage =
            if is_mundane { damage } else { target.withstand(rules, self.element, damage) };
        if target.has(rules, halver) { (damage + 1) / 2 } else { damage }
    }
}

impl Application<'_> {
    pub fn work(&mut self, effect: &Effect, target: &mut Creature) -> Vec<Outcome> {
        let rules = self.rules;
        match effect {
            Effect::Cure(status) => Vec::from_iter(target.cure(*status)),
            _ if !target.status.is_living() => Vec::new(),
            Effect::Damage(amount) => self.hurt(amount, 0, target),
            Effect::Strike(amount) => self.hurt(amount, target.profile(rules).armor, target),
            Effect::Slay(amount) if target.traits(rules).contains(Traits::MIGHTY) => {
                self.hurt(amount, 0, target)
            }
            Effect::Heal(amount) => {
                let amount = self.roll(amount, target);
                target.heal(if target.status == Status::Poisoned { amount / 2 } else { amount })
            }
            Effect::Restore => target.heal(target.health.missing()),
            Effect::DrainLevel => experience::drain_level(target, rules),
            Effect::Raise(_) | Effect::RestoreAttributes => {
                let could_study = study::is_due(target, rules);
                let outcome = self.change(effect, target);
                outcome.into_iter().chain(study::news(target, rules, could_study)).collect()
            }
            Effect::Polymorph => form::polymorph(target, rules, self.rng, self.caster.depth),
            _ => Vec::from_iter(self.change(effect, target)),
        }
    }

    /// The effects that have one outcome at most.
    fn change(&mut self, effect: &Effect, target: &mut Creature) -> Option<Outcome> {
        let (rules, origin) = (self.rules, self.caster.origin);
        match *effect {
            Effect::Slay(_) => target.inflict(rules, Status::Dead),
            Effect::Recharge(ref amount) => {
                let amount = self.roll(amount, target);
                Some(target.magic.restore(amount)).filter(|&it| it > 0).map(Outcome::Recharged)
            }
            Effect::Inflict(status) => {
                let outcome = target.inflict(rules, status)?;
                if self.power.duration.is_some() {
                    target.charms.add(Charm::Held, 0, self.expiry());
                }
                Some(outcome)
            }
            Effect::Charm(charm, ref strength) => {
                let strength = self.roll(strength, target);
                target.charms.add(charm, strength, self.expiry());
                Some(Outcome::Charmed(charm))
            }
            Effect::Slow => {
                let slowings = target.charms.strength(Charm::Sluggish) + 1;
                (slowings <= MOST_SLOWINGS).then(|| {
                    target.charms.add(Charm::Sluggish, slowings, Expiry::EndOfBattle);
                    Outcome::Charmed(Charm::Sluggish)
                })
            }
            Effect::DrainExperience(ref amount) => {
                let lost = self.roll(amount, target).unsigned_abs().min(target.experience);
                target.experience -= lost;
                Some(Outcome::Drained(lost))
            }
            Effect::Steal(ref gold) => {
                Some(Outcome::Robbed(self.roll(gold, target).unsigned_abs()))
            }
            Effect::Bring(condition, ref turns) if condition.is_harmful() => {
                let turns = self.roll_harm(turns, target);
                target.add_condition(rules, condition, turns)
            }
            Effect::Bring(condition, ref turns) => {
                let turns = self.roll(turns, target);
                target.add_condition(rules, condition, turns)
            }
            Effect::Relieve(condition, relief) => target.relieve(condition, relief),
            Effect::Grant(intrinsics, ref turns) => {
                let turns =
                    turns.as_ref().map(|it| self.roll(it, target).clamp(1, u16::MAX.into()) as u16);
                target.acquired.add(IntrinsicSource { intrinsics, origin, turns })
            }
            Effect::Revoke(intrinsics) => target.acquired.revoke(intrinsics),
            Effect::Toggle(intrinsics) => target.acquired.revoke(intrinsics).or_else(|| {
                target.acquired.add(IntrinsicSource { intrinsics, origin, turns: None })
            }),
            Effect::Sate => target.stomach.as_mut().map(Stomach::sate),
            Effect::GainLevel => experience::grant_level(target, rules),
            Effect::RestoreExperience => experience::restore(target),
            Effect::Raise(what) => {
                advancement::improve(target, rules, what).ok().map(|()| Outcome::Raised(what))
            }
            Effect::Sap(what, ref points) => {
                let points = self.roll_harm(points, target).min(u8::MAX.into());
                target.sap(what, points as u8)
            }
            Effect::RestoreAttributes => target.losses.restore_attributes(),
            Effect::Toughen(ref points) => {
                let points = self.roll(points, target);
                (target.health.missing() == 0 && points > 0).then(|| target.toughen(points))
            }
            Effect::Beast => {
                form::take_shape(target, rules, self.rng, form::were_form(target, rules)?)
            }
            Effect::Revert if target.has(rules, Intrinsics::UNCHANGING) => None,
            Effect::Revert => target.revert(),
            Effect::Uncurse(reach) => target.pack.uncurse(reach),
            Effect::Curse(ref count) => {
                let count = self.roll_harm(count, target);
                target.pack.curse_items(rules, self.rng, count)
            }
            Effect::Seduce => conduct::judge(target, rules, Conduct::Seduced),
            _ => None,
        }
    }

    fn roll(&mut self, formula: &Formula, target: &Creature) -> i32 {
        formula.roll(self.rng, self.caster.bases(Some(target)))
    }

    /// Half spell damage also halves how long a spell's harm lasts, and how far it goes.
    fn roll_harm(&mut self, formula: &Formula, target: &Creature) -> i32 {
        let amount = self.roll(formula, target);
        let is_halved =
            self.power.is_magic() && target.has(self.rules, Intrinsics::HALF_SPELL_DAMAGE);
        if is_halved { (amount + 1) / 2 } else { amount }
    }

    fn hurt(&mut self, amount: &Formula, armor: i32, target: &mut Creature) -> Vec<Outcome> {
        let damage =
            self.caster.felt(self.roll(amount, target)) / if self.halved { 2 } else { 1 } - armor;
        let damage = self.power.softened(self.rules, target, damage);
        let doomed =
            self.power.nature == Nature::Trap && target.status == Status::Unconscious && damage > 0;
        let mut outcomes = target.wound(self.rules, damage);
        if doomed {
            outcomes.extend(target.inflict(self.rules, Status::Dead));
        }
        outcomes
    }

    fn expiry(&self) -> Expiry {
        let unit = self.power.duration.as_ref().map(|duration| duration.unit);
        match unit.zip(self.power.span(self.caster)) {
            Some((Unit::Rounds, rounds)) => Expiry::Rounds(rounds),
            Some((Unit::Hits, hits)) => Expiry::Hits(hits),
            _ => Expiry::EndOfBattle,
        }
    }
}
