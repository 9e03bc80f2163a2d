//! Works a power on one creature: immunity, the saving throw, then the effects.

use super::{
    Basis, Charm, Effect, Element, Expiry, Formula, Nature, Outcome, Power, Range, Resisted, Save,
    Unit,
};
use crate::rules::{Attribute, Creature, Pool, Rng, Rules, Status, Traits};

const MINUTES_PER_HOUR: i32 = 60;
/// Added to the chance of resisting a spell.
const MIGHTY_RESISTANCE: i32 = 25;
const UNSEEN_RESISTANCE: i32 = 20;

/// What a power's formulas need to know of whoever uses it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Caster {
    level: u8,
    spell_level: u8,
    health: Pool,
}

impl Caster {
    /// For traps and fountains, which no one casts.
    pub const NOBODY: Self = Self { level: 1, spell_level: 1, health: Pool { now: 1, most: 1 } };

    pub fn of(rules: &Rules, creature: &Creature) -> Self {
        Self {
            level: creature.level,
            spell_level: creature.spell_level(rules),
            health: creature.health,
        }
    }

    /// The value of each basis, against a target with so many hit points.
    pub fn bases(self, target_health: i32) -> impl Fn(Basis) -> i32 + Copy {
        move |basis| match basis {
            Basis::Level => self.level.into(),
            Basis::SpellLevel => self.spell_level.into(),
            Basis::Health => self.health.now,
            Basis::MostHealth => self.health.most,
            Basis::TargetHealth => target_health,
        }
    }
}

impl Power {
    /// The range in squares, or `None` if it has no limit.
    pub fn reach(&self, caster: Caster) -> Option<i32> {
        match &self.range {
            Range::Touch => Some(1),
            Range::Squares(formula) => Some(formula.mean(caster.bases(0))),
            Range::Unlimited => None,
        }
    }

    /// How long it lasts in its own unit, with hours counted as a turn a minute.
    pub fn span(&self, caster: Caster) -> Option<i32> {
        let duration = self.duration.as_ref()?;
        let scale = if duration.unit == Unit::Hours { MINUTES_PER_HOUR } else { 1 };
        Some(duration.amount.mean(caster.bases(0)) * scale)
    }

    /// Whether the target is of a kind that it can affect at all.
    pub fn can_affect(&self, rules: &Rules, target: &Creature) -> bool {
        let traits = target.traits(rules);
        let immunity = match self.element {
            Element::Fire => Traits::FIERY,
            Element::Ice => Traits::FROSTY,
            _ => Traits::empty(),
        };
        let warded = match self.nature {
            Nature::Breath => target.charms.has(Charm::BreathProof),
            Nature::Missile => target.charms.has(Charm::Invincible),
            Nature::Natural | Nature::Spell | Nature::Trap => false,
        };
        (self.only.is_empty() || traits.intersects(self.only))
            && !traits.intersects(self.spares | immunity)
            && target.level <= self.level_limit
            && !warded
    }

    /// The percentage chance that the target makes its saving throw.
    pub fn resist_chance(&self, rules: &Rules, caster: Caster, target: &Creature) -> i32 {
        let above_average =
            |attribute| i32::from(target.attribute(attribute)) - i32::from(Attribute::AVERAGE);
        let [luck, endurance, dexterity] =
            [Attribute::Luck, Attribute::Endurance, Attribute::Dexterity].map(above_average);
        let mighty =
            if target.traits(rules).contains(Traits::MIGHTY) { MIGHTY_RESISTANCE } else { 0 };
        let unseen = if target.is_invisible(rules) { UNSEEN_RESISTANCE } else { 0 };
        let fortitude = luck + endurance + mighty + unseen;
        let chance = match self.save {
            Save::None => return 0,
            Save::Dodge if !target.can_act() => return 0,
            Save::Flat => 30 + fortitude,
            Save::Level => 35 + 5 * (i32::from(target.level) - i32::from(caster.level)) + fortitude,
            Save::Body => 75 + (luck + endurance + dexterity) * 2 / 3,
            Save::Dodge => 25 + 3 * dexterity + luck,
        };
        chance.clamp(5, 95)
    }

    /// Works the effects that concern a creature. The others are for the battle or the game.
    pub fn apply(
        &self,
        rules: &Rules,
        rng: &mut Rng,
        caster: Caster,
        target: &mut Creature,
    ) -> Vec<Outcome> {
        if !self.can_affect(rules, target) {
            return vec![Outcome::Unaffected];
        }
        let resisted =
            self.save != Save::None && rng.percent(self.resist_chance(rules, caster, target));
        let (effects, halved) = match &self.resisted {
            _ if !resisted => (&self.effects[..], false),
            Resisted::Nothing => (&[][..], false),
            Resisted::HalfDamage => (&self.effects[..], true),
            Resisted::Instead(effect) => (std::slice::from_ref(effect), false),
        };
        let escape = if self.save == Save::Dodge { Outcome::Dodged } else { Outcome::Resisted };
        let mut outcomes = Vec::from_iter(resisted.then_some(escape));
        let mut working = Working { power: self, rules, rng, caster, halved };
        for effect in effects {
            outcomes.append(&mut working.work(effect, target));
        }
        if outcomes.is_empty() && self.effects.iter().any(Effect::concerns_creatures) {
            outcomes.push(Outcome::Unaffected);
        }
        outcomes
    }
}

impl Effect {
    fn concerns_creatures(&self) -> bool {
        !matches!(
            self,
            Self::Reveal | Self::Identify | Self::Dispel | Self::Bless(_) | Self::Wonder(_)
        )
    }
}

impl Creature {
    pub fn is_invisible(&self, rules: &Rules) -> bool {
        self.charms.has(Charm::Invisible) || self.traits(rules).contains(Traits::INVISIBLE)
    }
}

/// A power that has got past immunities and the saving throw.
struct Working<'a> {
    power: &'a Power,
    rules: &'a Rules,
    rng: &'a mut Rng,
    caster: Caster,
    halved: bool,
}

impl Working<'_> {
    fn work(&mut self, effect: &Effect, target: &mut Creature) -> Vec<Outcome> {
        let one = Vec::from_iter;
        match effect {
            Effect::Cure(status) => one(target.cure(*status)),
            _ if !target.status.is_living() => Vec::new(),
            Effect::Damage(amount) => self.hurt(amount, 0, target),
            Effect::Strike(amount) => self.hurt(amount, target.profile(self.rules).armor, target),
            Effect::Slay(amount) if target.traits(self.rules).contains(Traits::MIGHTY) => {
                self.hurt(amount, 0, target)
            }
            Effect::Slay(_) => one(target.afflict(Status::Dead)),
            Effect::Heal(amount) => {
                let amount = self.roll(amount, target);
                target.heal(if target.status == Status::Poisoned { amount / 2 } else { amount })
            }
            Effect::Restore => target.heal(target.health.missing()),
            Effect::Recharge(amount) => {
                let amount = self.roll(amount, target);
                one(Some(target.magic.restore(amount))
                    .filter(|&gained| gained > 0)
                    .map(Outcome::Recharged))
            }
            Effect::Inflict(status) => {
                let outcome = target.afflict(*status);
                if outcome.is_some() && self.power.duration.is_some() {
                    target.charms.add(Charm::Held, 0, self.expiry());
                }
                one(outcome)
            }
            Effect::Charm(charm, strength) => {
                let strength = self.roll(strength, target);
                target.charms.add(*charm, strength, self.expiry());
                vec![Outcome::Charmed(*charm)]
            }
            Effect::DrainExperience(amount) => {
                let lost = self.roll(amount, target).unsigned_abs().min(target.experience);
                target.experience -= lost;
                vec![Outcome::Drained(lost)]
            }
            Effect::Steal(amount) => {
                vec![Outcome::Robbed(self.roll(amount, target).unsigned_abs())]
            }
            Effect::Reveal
            | Effect::Identify
            | Effect::Dispel
            | Effect::Bless(_)
            | Effect::Wonder(_) => Vec::new(),
        }
    }

    fn roll(&mut self, formula: &Formula, target: &Creature) -> i32 {
        formula.roll(self.rng, self.caster.bases(target.health.now))
    }

    fn hurt(&mut self, amount: &Formula, armor: i32, target: &mut Creature) -> Vec<Outcome> {
        let damage = self.roll(amount, target) / if self.halved { 2 } else { 1 } - armor;
        let doomed =
            self.power.nature == Nature::Trap && target.status == Status::Unconscious && damage > 0;
        let mut outcomes = target.wound(damage);
        if doomed {
            outcomes.extend(target.afflict(Status::Dead));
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
