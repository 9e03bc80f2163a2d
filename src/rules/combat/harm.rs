//! How much each effect would harm or help a fighter, in tenths of a hit point of damage.

use strum::VariantArray;

use super::appraisal::{FRIENDSHIP, Use};
use super::{Aura, Battle, Fighter, FighterId, Side};
use crate::rules::magic::{Clause, CreatureEffect, Effect, FighterEffect, Formula, resistance};
use crate::rules::{Condition, Creature, Intrinsics, Rules, Status, Traits, health};

/// The rounds for which an aura is expected to go on working.
const AURA_ROUNDS: i32 = 2;

impl Battle {
    /// How much worse off a clause leaves a creature. Help is negative.
    pub(super) fn harm(&self, it: Use, clause: &Clause, whom: FighterId) -> i32 {
        let creature = &self[whom].creature;
        let harm = match &clause.effect {
            Effect::Creature(CreatureEffect::Cure(status)) if creature.status() == *status => {
                -60 * i32::from(creature.level)
            }
            _ if creature.career.is_some() && !creature.is_living() => 0,
            Effect::Creature(effect) => self.creature_harm(it, effect, whom),
            Effect::Fighter(effect) => self.fighter_harm(it.rules, effect, whom),
            Effect::Item(_) | Effect::World(_) => 0,
        };
        let chances = clause.provisos.iter().map(|p| p.chance(it.rules, it.caster, Some(creature)));
        chances.rfold(harm, |harm, chance| harm * chance.max(0) / 100)
    }

    fn creature_harm(&self, it: Use, effect: &CreatureEffect, whom: FighterId) -> i32 {
        use CreatureEffect as E;
        let (Use { rules, power, caster }, creature) = (it, &self[whom].creature);
        let mean = |formula: &Formula| formula.mean(caster.bases(Some(creature)));
        let wound = |damage| {
            self.damage_worth(
                whom,
                10 * resistance::soften(power, rules, creature, caster.felt(damage)),
            )
        };
        let (downfall, menace) = (self.damage_worth(whom, i32::MAX), self.menace(whom));
        match *effect {
            E::Damage(ref amount) => wound(mean(amount)),
            E::Strike(ref amount) => wound(mean(amount) - creature.profile(rules).armor),
            E::Slay(ref amount) if creature.traits(rules).contains(Traits::MIGHTY) => {
                wound(mean(amount))
            }
            E::Slay(_) | E::Inflict(Status::Dead | Status::Stoned) => downfall,
            E::Inflict(status) if !creature.can_act() || creature.status() == status => 0,
            E::Inflict(Status::Asleep) if creature.has(rules, Intrinsics::SLEEP_RESISTANCE) => 0,
            E::Inflict(Status::Poisoned) => downfall * 2 / 3,
            E::Inflict(_) => 2 * menace,
            E::Heal(ref amount) => -healing(creature, 10 * mean(amount)),
            E::Restore => -healing(creature, i32::MAX),
            E::Charm(condition, _) if creature.is(condition) => 0,
            E::Charm(Condition::Invincible, _) => -menace,
            E::Charm(condition, _) if condition.is_harmful() => menace / 2,
            E::Charm(..) => -menace / 4,
            E::DrainExperience(_) | E::Steal(_) | E::DrainLevel | E::Curse(_) | E::Sap(..) => {
                menace
            }
            E::Bring(condition, _)
                if creature.is(condition) || health::is_immune_to(creature, rules, condition) =>
            {
                0
            }
            // A foe that runs off takes its experience with it.
            E::Bring(Condition::Terrified, _) if !self[whom].is_member() && !self.is_losing() => 0,
            E::Bring(condition, _) if condition.is_harmful() => gravity(condition, menace),
            E::Bring(..) => -menace / 4,
            E::Relieve(condition, _) if creature.is(condition) && condition.is_harmful() => {
                -gravity(condition, 20 * i32::from(creature.level))
            }
            E::Slow if !creature.is(Condition::Sluggish) => menace / 3,
            E::Grant(intrinsics, _) if creature.has(rules, intrinsics) => 0,
            E::Grant(intrinsics, _) if intrinsics.intersects(Intrinsics::BURDENS) => menace / 2,
            E::Grant(intrinsics, Some(_)) => -self.boon_worth(rules, intrinsics, whom),
            E::Polymorph if self[self.active()].side == Side::Monsters => menace,
            // These are of no use here, or are left for the player to choose.
            E::Cure(_)
            | E::Relieve(..)
            | E::Slow
            | E::Grant(_, None)
            | E::Polymorph
            | E::Recharge(_)
            | E::Revoke(_)
            | E::Toggle(_)
            | E::Sate
            | E::GainLevel
            | E::RestoreExperience
            | E::Raise(_)
            | E::RestoreAttributes
            | E::Toughen(_)
            | E::Beast
            | E::Revert
            | E::Uncurse(_)
            | E::Seduce => 0,
        }
    }

    fn fighter_harm(&self, rules: &Rules, effect: &FighterEffect, whom: FighterId) -> i32 {
        use FighterEffect as E;
        let (menace, is_self) = (self.menace(whom), whom == self.active());
        match effect {
            E::Summon(_) if is_self => -menace,
            E::Teleport(_)
                if is_self
                    && is_failing(&self[whom].creature)
                    && self.distance_from_foes(whom, self[whom].at) == 1 =>
            {
                -menace
            }
            // To be rid of a foe in these ways is to lose what it is worth.
            E::Teleport(_) | E::Banish(_)
                if !is_self && !self.is_unique(rules, whom) && self.is_losing() =>
            {
                3 * menace
            }
            E::Summon(_)
            | E::Teleport(_)
            | E::Banish(_)
            | E::Duplicate
            | E::Tame
            | E::Reveal
            | E::Identify
            | E::Dispel => 0,
        }
    }

    fn is_losing(&self) -> bool {
        let side = self[self.active()].side;
        self.present().filter(|(_, it)| it.side == side && is_failing(&it.creature)).count() > 1
    }

    /// An aura is worth what it does to those that it would reach. A resistance is worth having
    /// for each foe that has a power of its element.
    fn boon_worth(&self, rules: &Rules, intrinsics: Intrinsics, whom: FighterId) -> i32 {
        let bearer = &self[whom];
        // One of the party who falls silent gives up casting too.
        let is_muted = bearer.is_member() && intrinsics.contains(Intrinsics::SILENCE);
        let others =
            self.present().filter(|&(id, it)| (id != whom || is_muted) && it.is_standing());
        let worth_of = |(id, other): (FighterId, &Fighter)| {
            let reaches = |aura: &&Aura| {
                intrinsics.contains(aura.intrinsic())
                    && other.at.range_to(bearer.at) <= aura.radius()
            };
            let mut powers = other.creature.talents(rules).iter().map(|talent| &talent.power);
            let is_foe = other.side != bearer.side;
            let harm = match Aura::VARIANTS.iter().find(reaches) {
                Some(Aura::Halo) if is_foe => {
                    self.menace(id) / if self.is_known(rules, id) { 4 } else { 1 }
                }
                Some(Aura::Umbra) if !other.creature.traits(rules).intersects(Traits::UNHOLY) => {
                    self.menace(id) / 4
                }
                Some(Aura::Silence)
                    if (other.is_member() && other.creature.magic.now > 0)
                        || powers.clone().any(|it| it.is_spoken()) =>
                {
                    self.menace(id)
                }
                Some(&aura) => self.damage_worth(
                    id,
                    10 * AURA_ROUNDS * aura.harm(rules, &bearer.creature, &other.creature),
                ),
                None if is_foe
                    && powers.any(|it| it.element.resisted_by().intersects(intrinsics)) =>
                {
                    self.menace(id) / 4
                }
                None => 0,
            };
            if is_foe { harm } else { -harm * FRIENDSHIP }
        };
        others.map(worth_of).sum()
    }
}

pub(super) fn is_failing(creature: &Creature) -> bool {
    3 * creature.health.now < creature.health.most
}

/// Healing is for those who are down, or nearly so.
fn healing(creature: &Creature, tenths: i32) -> i32 {
    match (creature.health.now, tenths.min(10 * creature.health.missing())) {
        (..=0, healed) if healed > -10 * creature.health.now => {
            3 * healed + 40 * i32::from(creature.level)
        }
        (_, healed) if is_failing(creature) => 2 * healed,
        _ => 0,
    }
}

/// The harm of an ill to a fighter of this menace.
fn gravity(ill: Condition, menace: i32) -> i32 {
    match ill {
        Condition::Petrifying | Condition::Sick => 5 * menace,
        Condition::Paralyzed | Condition::Confused | Condition::Terrified => 3 * menace / 2,
        Condition::Blind => menace / 2,
        _ => menace / 8,
    }
}
