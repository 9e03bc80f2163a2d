//! What an action is worth to the fighter who takes it, in tenths of a hit point of damage.

use super::attack::Matchup;
use super::{Aim, Battle, FighterId};
use crate::rules::magic::{Caster, Charm, Effect, Formula, Power, Resisted};
use crate::rules::{Rules, Square, Status, Traits};

impl Battle {
    /// The worth of the active fighter's blows or arrows against a foe.
    pub(super) fn attack_worth(&self, rules: &Rules, whom: FighterId, shooting: bool) -> i32 {
        let target = &self[whom].creature;
        let expected =
            Matchup::new(rules, &self[self.active()].creature, target, shooting).expected();
        // Sleepers can wait, since a blow would wake them.
        let urgency = if target.can_act() { 2 } else { 1 };
        self.damage_worth(whom, expected) * urgency / 2
    }

    /// Damage beyond a creature's hit points is wasted, but felling it is worth extra.
    fn damage_worth(&self, whom: FighterId, tenths: i32) -> i32 {
        let health = 10 * self[whom].creature.health.now.max(1);
        if tenths >= health { health + self.menace(whom) } else { tenths.max(0) }
    }

    /// Roughly what a fighter does in a turn.
    fn menace(&self, whom: FighterId) -> i32 {
        let creature = &self[whom].creature;
        if creature.can_act() { 20 + 20 * i32::from(creature.level) } else { 0 }
    }

    pub(super) fn action_worth(&self, rules: &Rules, aim: Aim, whom: FighterId) -> i32 {
        let me = &self[self.active()];
        match aim {
            Aim::Fire | Aim::TurnUndead
                if self[whom].side == me.side || !self[whom].is_standing() =>
            {
                0
            }
            Aim::Fire => self.attack_worth(rules, whom, true),
            Aim::TurnUndead => {
                self.damage_worth(whom, i32::MAX) * self.turning_chance(rules, whom) / 100
            }
            Aim::Invoke(source) => me
                .creature
                .power(rules, source)
                .map_or(0, |power| self.power_worth(rules, power, self[whom].at)),
        }
    }

    fn power_worth(&self, rules: &Rules, power: &Power, square: Square) -> i32 {
        let me = &self[self.active()];
        let caster = Caster::of(rules, &me.creature);
        let worth_on = |whom: FighterId| {
            let harm = |effect| self.harm(rules, caster, effect, whom);
            let full: i32 = power.effects.iter().map(harm).sum();
            let resisted = match &power.resisted {
                Resisted::Nothing => 0,
                Resisted::HalfDamage => full / 2,
                Resisted::Instead(effect) => harm(effect),
            };
            let chance = power.resist_chance(rules, caster, &self[whom].creature);
            let harm = (full * (100 - chance) + resisted * chance) / 100;
            // Hurting a friend counts far more than hurting a foe.
            if self[whom].side != me.side { harm } else { -harm * if harm > 0 { 4 } else { 1 } }
        };
        let victims = self.victims(power.area, square).into_iter();
        victims.filter(|&whom| power.can_affect(rules, &self[whom].creature)).map(worth_on).sum()
    }

    /// How much worse off an effect leaves a creature. Help is negative.
    fn harm(&self, rules: &Rules, caster: Caster, effect: &Effect, whom: FighterId) -> i32 {
        let creature = &self[whom].creature;
        let tenths = |formula: &Formula| 10 * formula.mean(caster.bases(creature.health.now));
        let downfall = self.damage_worth(whom, i32::MAX);
        let menace = self.menace(whom);
        let healing =
            |tenths: i32| match (creature.health.now, tenths.min(10 * creature.health.missing())) {
                (..=0, healed) if healed > -10 * creature.health.now => {
                    -3 * healed - 40 * i32::from(creature.level)
                }
                (now, healed) if 3 * now < creature.health.most => -2 * healed,
                _ => 0,
            };
        match effect {
            Effect::Damage(amount) => self.damage_worth(whom, tenths(amount)),
            Effect::Strike(amount) => {
                self.damage_worth(whom, tenths(amount) - 10 * creature.profile(rules).armor)
            }
            Effect::Slay(amount) if creature.traits(rules).contains(Traits::MIGHTY) => {
                self.damage_worth(whom, tenths(amount))
            }
            Effect::Slay(_) | Effect::Inflict(Status::Dead | Status::Stoned) => downfall,
            Effect::Inflict(status) if !creature.can_act() || creature.status == *status => 0,
            Effect::Inflict(Status::Poisoned) => downfall * 2 / 3,
            Effect::Inflict(_) => 2 * menace,
            Effect::Heal(amount) => healing(tenths(amount)),
            Effect::Restore => healing(i32::MAX),
            Effect::Cure(status) if creature.status == *status => -60 * i32::from(creature.level),
            Effect::Charm(charm, _) if creature.charms.has(*charm) => 0,
            Effect::Charm(Charm::Invincible, _) => -menace,
            Effect::Charm(charm, _) if charm.is_harmful() => menace / 2,
            Effect::Charm(..) => -menace / 4,
            Effect::DrainExperience(_) | Effect::Steal(_) => menace,
            _ => 0,
        }
    }
}
