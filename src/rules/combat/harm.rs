//! How much each effect would harm or help a fighter, in tenths of a hit point of damage.

use strum::VariantArray;

use super::appraisal::{FRIENDSHIP, Use};
use super::{Aura, Battle, Fighter, FighterId, Side};
use crate::rules::magic::{Charm, Effect, Formula};
use crate::rules::{Condition, Creature, Intrinsics, Rules, Status, Traits};

/// The rounds for which an aura is expected to go on working.
const AURA_ROUNDS: i32 = 2;

impl Battle {
    /// How much worse off an effect leaves a creature. Help is negative.
    pub(super) fn harm(&self, it: Use, effect: &Effect, whom: FighterId) -> i32 {
        let (Use { rules, power, caster }, creature) = (it, &self[whom].creature);
        let mean = |formula: &Formula| formula.mean(caster.bases(Some(creature)));
        let wound = |damage| {
            self.damage_worth(whom, 10 * power.softened(rules, creature, caster.felt(damage)))
        };
        let (downfall, menace) = (self.damage_worth(whom, i32::MAX), self.menace(whom));
        match effect {
            Effect::Provided(proviso, effect) => {
                self.harm(it, effect, whom) * proviso.chance(rules, caster, Some(creature)).max(0)
                    / 100
            }
            Effect::Cure(status) if creature.status == *status => -60 * i32::from(creature.level),
            _ if creature.career.is_some() && !creature.status.is_living() => 0,
            Effect::Damage(amount) => wound(mean(amount)),
            Effect::Strike(amount) => wound(mean(amount) - creature.profile(rules).armor),
            Effect::Slay(amount) if creature.traits(rules).contains(Traits::MIGHTY) => {
                wound(mean(amount))
            }
            Effect::Slay(_) | Effect::Inflict(Status::Dead | Status::Stoned) => downfall,
            Effect::Inflict(status) if !creature.can_act() || creature.status == *status => 0,
            Effect::Inflict(Status::Asleep)
                if creature.has(rules, Intrinsics::SLEEP_RESISTANCE) =>
            {
                0
            }
            Effect::Inflict(Status::Poisoned) => downfall * 2 / 3,
            Effect::Inflict(_) => 2 * menace,
            Effect::Heal(amount) => -healing(creature, 10 * mean(amount)),
            Effect::Restore => -healing(creature, i32::MAX),
            Effect::Charm(charm, _) if creature.charms.has(*charm) => 0,
            Effect::Charm(Charm::Invincible, _) => -menace,
            Effect::Charm(charm, _) if charm.is_harmful() => menace / 2,
            Effect::Charm(..) => -menace / 4,
            Effect::DrainExperience(_)
            | Effect::Steal(_)
            | Effect::DrainLevel
            | Effect::Curse(_)
            | Effect::Sap(..) => menace,
            _ => self.hindrance(it, effect, whom),
        }
    }

    /// As [`Battle::harm`], for what changes a creature's state or place.
    fn hindrance(&self, it: Use, effect: &Effect, whom: FighterId) -> i32 {
        let (rules, creature, menace) = (it.rules, &self[whom].creature, self.menace(whom));
        let is_self = whom == self.active();
        let is_losing = || {
            let side = self[self.active()].side;
            self.present().filter(|(_, it)| it.side == side && is_failing(&it.creature)).count() > 1
        };
        match *effect {
            Effect::Bring(condition, _)
                if creature.is(condition) || creature.is_immune_to(rules, condition) =>
            {
                0
            }
            // A foe that runs off takes its experience with it.
            Effect::Bring(Condition::Terrified, _) if !self[whom].is_member() && !is_losing() => 0,
            Effect::Bring(condition, _) if condition.is_harmful() => gravity(condition, menace),
            Effect::Bring(..) => -menace / 4,
            Effect::Relieve(condition, _) if creature.is(condition) && condition.is_harmful() => {
                -gravity(condition, 20 * i32::from(creature.level))
            }
            Effect::Slow if !creature.charms.has(Charm::Sluggish) => menace / 3,
            Effect::Grant(intrinsics, _) if creature.has(rules, intrinsics) => 0,
            Effect::Grant(intrinsics, _) if intrinsics.intersects(Intrinsics::BURDENS) => {
                menace / 2
            }
            Effect::Grant(intrinsics, Some(_)) => -self.boon_worth(rules, intrinsics, whom),
            Effect::Summon(_) if is_self => -menace,
            Effect::Teleport(_)
                if is_self
                    && is_failing(creature)
                    && self.distance_from_foes(whom, self[whom].at) == 1 =>
            {
                -menace
            }
            // To be rid of a foe in these ways is to lose what it is worth.
            Effect::Teleport(_) | Effect::Banish(_)
                if !is_self && !self.is_unique(rules, whom) && is_losing() =>
            {
                3 * menace
            }
            Effect::Polymorph if self[self.active()].side == Side::Monsters => menace,
            _ => 0,
        }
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
