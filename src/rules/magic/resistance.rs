//! Whether a power takes hold of a creature: immunity, and the saving throw.

use super::application::Application;
use super::{
    Basis, Caster, Charm, Effect, Nature, Outcome, Power, Range, Resisted, Save, Scope, Unit,
};
use crate::rules::{Attribute, Creature, Intrinsics, MINUTES_PER_HOUR, Rng, Rules, Traits};

/// Added to the chance of resisting a spell.
const MIGHTY_RESISTANCE: i32 = 25;
const UNSEEN_RESISTANCE: i32 = 20;
const MAGIC_RESISTANCE: i32 = 30;
/// Monsters up to this level never make the standard saving throw.
const LAST_HELPLESS_LEVEL: i32 = 11;

/// What a power did to a creature, and what it has still to do.
#[derive(Default)]
pub(crate) struct Applied<'a> {
    pub outcomes: Vec<Outcome>,
    /// Effects on its whereabouts that have taken hold.
    pub left: Vec<&'a Effect>,
}

impl Power {
    /// The range in squares, or `None` if it has no limit.
    pub fn reach(&self, caster: Caster) -> Option<i32> {
        match &self.range {
            Range::Touch => Some(1),
            Range::Squares(formula) => Some(formula.mean(caster.bases(None))),
            Range::Unlimited => None,
        }
    }

    /// How long it lasts in its own unit, with hours counted as a turn a minute.
    pub fn span(&self, caster: Caster) -> Option<i32> {
        let duration = self.duration.as_ref()?;
        let scale = if duration.unit == Unit::Hours { MINUTES_PER_HOUR as i32 } else { 1 };
        Some(duration.amount.mean(caster.bases(None)) * scale)
    }

    /// Whether the target is of a kind that it can affect at all.
    pub fn can_affect(&self, rules: &Rules, target: &Creature) -> bool {
        let traits = target.traits(rules);
        let warded = match self.nature {
            Nature::Breath => target.charms.has(Charm::BreathProof),
            Nature::Missile => target.charms.has(Charm::Invincible),
            Nature::Gaze => target.is_blind(rules),
            Nature::Natural | Nature::Spell | Nature::Innate | Nature::Trap => false,
        };
        (self.only.is_empty() || traits.intersects(self.only))
            && !traits.intersects(self.spares | self.element.harmless_to())
            && target.level <= self.level_limit
            && !warded
            && !target.has(rules, self.foiled_by | Intrinsics::INVULNERABILITY)
    }

    /// The percentage chance that the target makes its saving throw.
    pub fn resist_chance(&self, rules: &Rules, caster: Caster, target: &Creature) -> i32 {
        let above_average = |attribute| {
            i32::from(target.attribute(rules, attribute)) - i32::from(Attribute::AVERAGE)
        };
        let luck = || above_average(Attribute::Luck);
        let fortitude = || {
            let bonuses = [
                (target.traits(rules).contains(Traits::MIGHTY), MIGHTY_RESISTANCE),
                (target.is_invisible(rules), UNSEEN_RESISTANCE),
                (
                    self.is_magic() && target.has(rules, Intrinsics::MAGIC_RESISTANCE),
                    MAGIC_RESISTANCE,
                ),
            ];
            let bonus: i32 = bonuses.into_iter().filter(|(has, _)| *has).map(|(_, it)| it).sum();
            luck() + above_average(Attribute::Endurance) + bonus
        };
        let (level, dexterity) = (i32::from(target.caster_level()), Attribute::Dexterity);
        let blunders = || self.nature == Nature::Trap && target.has(rules, Intrinsics::FUMBLING);
        let chance = match self.save {
            Save::None => return 0,
            Save::Dodge if !target.can_act() || blunders() => return 0,
            Save::Standard => {
                let (ways, sides) = standard_odds(caster, target);
                return 100 * ways / sides;
            }
            Save::Flat => 30 + fortitude(),
            Save::Level => 35 + 5 * (level - i32::from(caster.level)) + fortitude(),
            Save::Body => {
                75 + (luck() + above_average(Attribute::Endurance) + above_average(dexterity)) * 2
                    / 3
            }
            Save::Dodge => 25 + 3 * above_average(dexterity) + luck(),
        };
        chance.clamp(5, 95)
    }

    pub(super) fn is_magic(&self) -> bool {
        matches!(self.nature, Nature::Spell | Nature::Innate)
    }

    fn is_resisted(&self, rules: &Rules, rng: &mut Rng, caster: Caster, target: &Creature) -> bool {
        match self.save {
            Save::None => false,
            Save::Standard => {
                let (ways, sides) = standard_odds(caster, target);
                rng.die(sides as u16) <= ways
            }
            _ => rng.percent(self.resist_chance(rules, caster, target)),
        }
    }

    /// Works the effects that concern a creature. The others are for the battle or the game.
    pub fn apply(
        &self,
        rules: &Rules,
        rng: &mut Rng,
        caster: Caster,
        target: &mut Creature,
    ) -> Vec<Outcome> {
        self.begin(rules, rng, caster, target).outcomes
    }

    /// As [`Power::apply`], for a caller that can move the target about.
    pub fn begin(
        &self,
        rules: &Rules,
        rng: &mut Rng,
        caster: Caster,
        target: &mut Creature,
    ) -> Applied<'_> {
        let mut applied = Applied::default();
        if !self.can_affect(rules, target) {
            applied.outcomes.push(Outcome::Unaffected);
            return applied;
        }
        let resisted = self.is_resisted(rules, rng, caster, target);
        let (effects, halved) = match &self.resisted {
            _ if !resisted => (&self.effects[..], false),
            Resisted::Nothing => (&[][..], false),
            Resisted::HalfDamage => (&self.effects[..], true),
            Resisted::Instead(effect) => (std::slice::from_ref(effect), false),
        };
        let escape = if self.save == Save::Dodge { Outcome::Dodged } else { Outcome::Resisted };
        applied.outcomes.extend(resisted.then_some(escape));
        // A power that works on the world has not failed if none of the rest was meant to apply.
        let mut is_aimed = !self.has_effect(|effect| effect.scope() == Scope::World);
        for effect in effects.iter().filter(|effect| effect.scope() != Scope::World) {
            match effect.resolve(rules, rng, caster, Some(target)) {
                Some(effect) if effect.scope() == Scope::Whereabouts => applied.left.push(effect),
                Some(effect) => {
                    is_aimed = true;
                    let mut application = Application { power: self, rules, rng, caster, halved };
                    applied.outcomes.append(&mut application.work(effect, target));
                }
                None => {}
            }
        }
        let is_idle = applied.outcomes.is_empty() && applied.left.is_empty();
        if is_idle && is_aimed && self.has_effect(|effect| effect.scope() == Scope::Creature) {
            applied.outcomes.push(Outcome::Unaffected);
        }
        applied
    }
}

/// The target resists on so many faces of a die with so many sides.
fn standard_odds(caster: Caster, target: &Creature) -> (i32, i32) {
    let power = caster.bases(None)(Basis::Power);
    match i32::from(target.level) {
        ..=LAST_HELPLESS_LEVEL => (0, 1),
        level if level > power => (1, 1),
        level => (level - LAST_HELPLESS_LEVEL, power - LAST_HELPLESS_LEVEL + 1),
    }
}
