//! Works a power on one creature.

use super::{
    Caster, CreatureEffect, Effect, FighterEffect, Formula, Nature, Outcome, Power, Resisted, Save,
    Unit, mana, resistance, study,
};
use crate::rules::{
    Condition, Conduct, Creature, Expiry, IntrinsicSource, Intrinsics, Rng, Rules, Status, Stomach,
    Traits, advancement, conduct, experience, form, health, prayer,
};

/// Slowing stops at forty points of speed.
const MOST_SLOWINGS: i32 = 4;

/// What a power did to a creature, and what it has still to do.
#[derive(Default)]
pub(crate) struct Applied<'a> {
    pub outcomes: Vec<Outcome>,
    /// These have taken hold, and are for the battle or the game to carry out.
    pub left: Vec<&'a FighterEffect>,
}

/// Tries a power against a creature's defences, and works what gets past them. Effects on items
/// and on the world happen once however many are struck, and so are left to the caller.
pub(crate) fn apply<'a>(
    power: &'a Power,
    rules: &Rules,
    rng: &mut Rng,
    caster: Caster,
    target: &mut Creature,
) -> Applied<'a> {
    let mut applied = Applied::default();
    if !resistance::can_affect(power, rules, target) {
        applied.outcomes.push(Outcome::Unaffected);
        return applied;
    }
    let is_resisted = resistance::is_resisted(power, rules, rng, caster, target);
    let (clauses, is_halved) = match &power.resisted {
        _ if !is_resisted => (&power.effects[..], false),
        Resisted::Nothing => (&[][..], false),
        Resisted::HalfDamage => (&power.effects[..], true),
        Resisted::Instead(clause) => (std::slice::from_ref(clause), false),
    };
    let escape = if power.save == Save::Dodge { Outcome::Dodged } else { Outcome::Resisted };
    applied.outcomes.extend(is_resisted.then_some(escape));
    // A power that works on the world has not failed if none of the rest was meant to apply.
    let mut is_aimed = power.possible_effects().all(Effect::needs_victim);
    for clause in clauses {
        if !clause.effect.needs_victim() || !clause.holds(rules, rng, caster, Some(target)) {
            continue;
        }
        match &clause.effect {
            Effect::Creature(effect) => {
                is_aimed = true;
                let mut application = Application { power, rules, rng, caster, target, is_halved };
                applied.outcomes.append(&mut application.work(effect));
            }
            Effect::Fighter(effect) => applied.left.push(effect),
            Effect::Item(_) | Effect::World(_) => {}
        }
    }
    let is_idle = applied.outcomes.is_empty() && applied.left.is_empty();
    if is_idle && is_aimed && power.has_effect(|effect| matches!(effect, Effect::Creature(_))) {
        applied.outcomes.push(Outcome::Unaffected);
    }
    health::blame(target, &applied.outcomes, &power.name);
    applied
}

/// A power that has got past a creature's defences.
struct Application<'a> {
    power: &'a Power,
    rules: &'a Rules,
    rng: &'a mut Rng,
    caster: Caster,
    target: &'a mut Creature,
    is_halved: bool,
}

impl Application<'_> {
    fn work(&mut self, effect: &CreatureEffect) -> Vec<Outcome> {
        use CreatureEffect as E;
        let rules = self.rules;
        if !self.target.is_living() && !matches!(effect, E::Cure(_)) {
            return Vec::new();
        }
        // Most have one outcome at most. The others return early.
        Vec::from_iter(match *effect {
            E::Damage(ref amount) => return self.hurt(amount, 0),
            E::Strike(ref amount) => return self.hurt(amount, self.target.profile(rules).armor),
            E::Slay(ref amount) if self.target.traits(rules).contains(Traits::MIGHTY) => {
                return self.hurt(amount, 0);
            }
            E::Slay(_) => health::inflict(self.target, rules, Status::Dead),
            E::Heal(ref amount) => return self.heal(amount),
            E::Restore => return health::heal_fully(self.target),
            E::Recharge(ref amount) => self.recharge(amount),
            E::Toughen(ref points) => self.toughen(points),
            E::Sate => self.target.stomach.as_mut().map(Stomach::sate),
            E::Enlighten => return prayer::enlighten(self.target),

            E::Cure(status) => health::cure(self.target, status),
            E::Inflict(status) => self.inflict(status),
            E::Charm(condition, ref strength) => self.charm(condition, strength),
            E::Slow => self.slow(),
            E::Bring(condition, ref turns) => self.bring(condition, turns),
            E::Relieve(condition, relief) => self.target.conditions.relieve(condition, relief),

            E::Grant(intrinsics, ref turns) => self.grant(intrinsics, turns.as_ref()),
            E::Revoke(intrinsics) => self.target.acquired.revoke(intrinsics),
            E::Toggle(intrinsics) => {
                self.target.acquired.revoke(intrinsics).or_else(|| self.grant(intrinsics, None))
            }

            E::DrainExperience(ref amount) => Some(self.drain_experience(amount)),
            E::RestoreExperience => experience::restore(self.target),
            E::GainLevel => experience::grant_level(self.target, rules),
            E::DrainLevel => return experience::drain_level(self.target, rules),
            E::Raise(what) => {
                return self.with_study_news(|target| {
                    advancement::improve(target, rules, what).ok().map(|()| Outcome::Raised(what))
                });
            }
            E::Sap(what, ref points) => {
                let points = u8::try_from(self.roll_harm(points)).unwrap_or(u8::MAX);
                health::sap(self.target, what, points)
            }
            E::RestoreAttributes => {
                return self.with_study_news(|target| target.losses.restore_attributes());
            }

            E::Polymorph => {
                return form::polymorph(self.target, rules, self.rng, self.caster.depth);
            }
            E::Beast => form::take_were_form(self.target, rules, self.rng),
            E::Revert if self.target.has(rules, Intrinsics::UNCHANGING) => None,
            E::Revert => self.target.revert(),

            E::Steal(ref gold) => Some(Outcome::Robbed(self.roll(gold).unsigned_abs())),
            E::Uncurse(reach) => {
                let unchained = self.target.acquired.revoke(Intrinsics::PUNISHMENT);
                return self.target.pack.uncurse(reach).into_iter().chain(unchained).collect();
            }
            E::Curse(ref count) => {
                let count = self.roll_harm(count);
                self.target.pack.curse_items(rules, self.rng, count)
            }
            E::Seduce => conduct::judge(self.target, rules, Conduct::Seduced),
            E::Deepen(ref points) => {
                let points = self.roll(points);
                (self.target.magic.missing() == 0)
                    .then(|| mana::shift(self.target, rules, points))
                    .flatten()
            }
            E::Deplete(ref points) => {
                let points = self.roll(points);
                mana::shift(self.target, rules, -points)
            }
            E::DrainMagic(ref amount) => self.drain_magic(amount),
            E::Strip => {
                self.target.pack.destroy_armor(rules, self.rng, self.caster.curse.sign() > 0)
            }
            E::Annihilate => health::annihilate(self.target),
            E::Owe(boon) => self.target.career.as_mut().and_then(|career| career.owe(boon)),
        })
    }

    fn hurt(&mut self, amount: &Formula, armor: i32) -> Vec<Outcome> {
        let rolled = self.roll(amount);
        let damage = self.caster.felt(rolled) / if self.is_halved { 2 } else { 1 } - armor;
        let damage = resistance::soften(self.power, self.rules, self.target, damage);
        let is_fatal = self.power.nature == Nature::Trap
            && self.target.status() == Status::Unconscious
            && damage > 0;
        let mut outcomes = health::wound(self.target, self.rules, damage);
        if is_fatal {
            outcomes.extend(health::inflict(self.target, self.rules, Status::Dead));
        }
        outcomes
    }

    fn heal(&mut self, amount: &Formula) -> Vec<Outcome> {
        let (amount, is_poisoned) = (self.roll(amount), self.target.status() == Status::Poisoned);
        health::heal(self.target, if is_poisoned { amount / 2 } else { amount })
    }

    fn recharge(&mut self, amount: &Formula) -> Option<Outcome> {
        let amount = self.roll(amount);
        let gained = self.target.magic.restore(amount);
        (gained > 0).then_some(Outcome::Recharged(gained))
    }

    fn drain_magic(&mut self, amount: &Formula) -> Option<Outcome> {
        let lost = self.roll_harm(amount).min(self.target.magic.now);
        self.target.magic.now -= lost;
        (lost > 0).then_some(Outcome::Discharged(lost))
    }

    fn toughen(&mut self, points: &Formula) -> Option<Outcome> {
        let points = self.roll(points);
        (self.target.health.missing() == 0 && points > 0)
            .then(|| health::toughen(self.target, self.rules, points))?
    }

    /// Paralysis lasts until it is cured, unless the power has a duration.
    fn inflict(&mut self, status: Status) -> Option<Outcome> {
        let outcome = health::inflict(self.target, self.rules, status)?;
        if self.power.duration.is_some() {
            self.limit_paralysis();
        }
        Some(outcome)
    }

    fn limit_paralysis(&mut self) {
        if self.target.status() == Status::Paralyzed {
            self.target.conditions.set(Condition::Paralyzed, 0, self.expiry());
        }
    }

    fn charm(&mut self, condition: Condition, strength: &Formula) -> Option<Outcome> {
        let strength = self.roll(strength);
        if condition == Condition::Paralyzed {
            let outcome = health::inflict(self.target, self.rules, Status::Paralyzed);
            self.limit_paralysis();
            return outcome;
        }
        self.target.conditions.set(condition, strength, self.expiry());
        Some(Outcome::Began(condition))
    }

    fn slow(&mut self) -> Option<Outcome> {
        let slowings = self.target.conditions.strength(Condition::Sluggish) + 1;
        (slowings <= MOST_SLOWINGS).then(|| {
            self.target.conditions.set(Condition::Sluggish, slowings, Expiry::EndOfBattle);
            Outcome::Began(Condition::Sluggish)
        })
    }

    fn bring(&mut self, condition: Condition, turns: &Formula) -> Option<Outcome> {
        let turns = if condition.is_harmful() { self.roll_harm(turns) } else { self.roll(turns) };
        health::add_condition(self.target, self.rules, condition, turns)
    }

    fn grant(&mut self, intrinsics: Intrinsics, turns: Option<&Formula>) -> Option<Outcome> {
        let turns = turns.map(|turns| self.roll(turns).clamp(1, u16::MAX.into()) as u16);
        self.target.acquired.add(IntrinsicSource { intrinsics, origin: self.caster.origin, turns })
    }

    fn drain_experience(&mut self, amount: &Formula) -> Outcome {
        let lost = self.roll(amount).unsigned_abs().min(self.target.experience);
        self.target.experience -= lost;
        Outcome::Drained(lost)
    }

    /// A better attribute may make room for another spell.
    fn with_study_news(
        &mut self,
        change: impl FnOnce(&mut Creature) -> Option<Outcome>,
    ) -> Vec<Outcome> {
        let could_study = study::is_due(self.target, self.rules);
        let outcome = change(self.target);
        outcome.into_iter().chain(study::news(self.target, self.rules, could_study)).collect()
    }

    fn roll(&mut self, formula: &Formula) -> i32 {
        let amount = formula.roll(self.rng, self.caster.bases(Some(self.target)));
        if self.caster.is_diluted { amount / 2 } else { amount }
    }

    /// Half spell damage also halves how long a spell's harm lasts, and how far it goes.
    fn roll_harm(&mut self, formula: &Formula) -> i32 {
        let amount = self.roll(formula);
        let is_halved =
            self.power.is_magic() && self.target.has(self.rules, Intrinsics::HALF_SPELL_DAMAGE);
        if is_halved { (amount + 1) / 2 } else { amount }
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
