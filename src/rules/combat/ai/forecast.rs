//! How much each effect of a power would harm or help a fighter.

use strum::VariantArray;

use super::intent::Intent;
use super::worth::{self, FRIENDSHIP, is_failing, menace};
use crate::rules::combat::{Aura, Battle, Fighter, FighterId, Side, relocation, sight};
use crate::rules::magic::{
    Caster, Clause, CreatureEffect, Effect, FighterEffect, Formula, Power, resistance,
};
use crate::rules::{CombatRole, Condition, Intrinsics, Rules, Status, Traits, health};

/// The rounds for which an aura is expected to go on working.
const AURA_ROUNDS: i32 = 2;

/// One power, in the hands of the active fighter.
#[derive(Clone, Copy)]
pub(super) struct Forecast<'a> {
    pub battle: &'a Battle,
    pub rules: &'a Rules,
    pub intent: &'a Intent<'a>,
    pub power: &'a Power,
    pub caster: Caster,
}

impl Forecast<'_> {
    /// How much worse off a clause leaves a fighter. Help is negative.
    pub fn harm(self, clause: &Clause, whom: FighterId) -> i32 {
        let creature = &self.battle[whom].creature;
        let harm = match &clause.effect {
            Effect::Creature(CreatureEffect::Cure(status)) if creature.status() == *status => {
                -60 * i32::from(creature.level)
            }
            _ if !creature.is_living() => 0,
            Effect::Creature(effect) => self.creature_harm(effect, whom),
            Effect::Fighter(effect) => self.fighter_harm(effect, whom),
            Effect::Item(_) | Effect::World(_) => 0,
        };
        let chances =
            clause.provisos.iter().map(|it| it.chance(self.rules, self.caster, Some(creature)));
        chances.rfold(harm, |harm, chance| harm * chance.max(0) / 100)
    }

    fn creature_harm(self, effect: &CreatureEffect, whom: FighterId) -> i32 {
        use CreatureEffect as E;
        let Self { battle, rules, power, caster, .. } = self;
        let (victim, creature) = (&battle[whom], &battle[whom].creature);
        let mean = |formula: &Formula| formula.mean(caster.bases(Some(creature)));
        let felt = |damage| resistance::soften(power, rules, creature, caster.felt(damage));
        let wound = |damage| worth::of_wounding(battle, victim, 10 * felt(damage));
        let (felling, menace) = (worth::of_felling(creature), menace(creature));
        match *effect {
            E::Damage(ref amount) => wound(mean(amount)),
            E::Strike(ref amount) => wound(mean(amount) - creature.profile(rules).armor),
            E::Slay(ref amount) if creature.traits(rules).contains(Traits::MIGHTY) => {
                wound(mean(amount))
            }
            E::Inflict(status) if !health::can_suffer(creature, rules, status) => 0,
            E::Slay(_) | E::Inflict(Status::Dead | Status::Stoned) => felling,
            E::Inflict(status) if !creature.can_act() || creature.status() == status => 0,
            E::Inflict(Status::Poisoned) => felling * 2 / 3,
            E::Inflict(_) => 2 * menace,
            E::Heal(ref amount) => -self.healing(whom, mean(amount)),
            E::Restore => -self.healing(whom, i32::MAX),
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
            E::Bring(Condition::Terrified, _) if !victim.is_member() && !self.is_losing() => 0,
            E::Bring(condition, _) if condition.is_harmful() => gravity(condition, menace),
            E::Bring(..) => -menace / 4,
            E::Relieve(condition, _) if creature.is(condition) && condition.is_harmful() => {
                -gravity(condition, 20 * i32::from(creature.level))
            }
            E::Slow if !creature.is(Condition::Sluggish) => menace / 3,
            E::Grant(intrinsics, _) if creature.has(rules, intrinsics) => 0,
            E::Grant(intrinsics, _) if intrinsics.intersects(Intrinsics::BURDENS) => menace / 2,
            E::Grant(intrinsics, Some(_)) => -self.boon_worth(intrinsics, whom),
            E::Polymorph if self.battle.actor().side == Side::Monsters => menace,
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
            | E::Enlighten
            | E::GainLevel
            | E::RestoreExperience
            | E::Raise(_)
            | E::RestoreAttributes
            | E::Toughen(_)
            | E::Beast
            | E::Revert
            | E::Uncurse(_)
            | E::Deepen(_)
            | E::Deplete(_)
            | E::DrainMagic(_)
            | E::Strip
            | E::Annihilate
            | E::Owe(_)
            | E::Seduce => 0,
        }
    }

    fn fighter_harm(self, effect: &FighterEffect, whom: FighterId) -> i32 {
        use FighterEffect as E;
        let (victim, is_self) = (&self.battle[whom], whom == self.battle.active());
        let menace = menace(&victim.creature);
        match effect {
            E::Summon(_) if is_self => -menace,
            // Whether to leave the fight is for the player to say.
            E::Teleport(range)
                if is_self
                    && relocation::is_flight(self.battle, range.mean(self.caster.bases(None))) =>
            {
                0
            }
            E::Teleport(_) if is_self && worth::is_beset(self.battle) => -menace,
            // To be rid of a foe in these ways is to lose what it is worth.
            E::Teleport(_) | E::Banish(_)
                if !is_self && !victim.is_unique(self.rules) && self.is_losing() =>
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

    /// Healing is for those who are down, or nearly so. Foes leave the fallen alone, so one is not
    /// brought round only to be killed by the next blow.
    fn healing(self, whom: FighterId, points: i32) -> i32 {
        let (patient, creature) = (&self.battle[whom], &self.battle[whom].creature);
        let healed = points.min(creature.health.missing());
        let user = self.battle.actor().creature.monster(self.rules);
        let is_healer = user.is_some_and(|it| it.role == CombatRole::Healer);
        match creature.health.now {
            now @ ..=0 if now + healed > worth::worst_blow(self.battle, self.rules, patient) => {
                30 * healed + 40 * i32::from(creature.level)
            }
            _ if patient.is_thing() => 0,
            1.. if is_failing(creature) => 20 * healed,
            1.. if is_healer && 3 * creature.health.now < 2 * creature.health.most => 20 * healed,
            _ => 0,
        }
    }

    fn is_losing(self) -> bool {
        let friends =
            self.battle.roster.present().filter(|(_, it)| it.side == self.battle.actor().side);
        friends.filter(|(_, friend)| is_failing(&friend.creature)).count() > 1
    }

    /// What a fighter's side gains from its having these intrinsics for a while.
    fn boon_worth(self, intrinsics: Intrinsics, whom: FighterId) -> i32 {
        let bearer = &self.battle[whom];
        // One of the party who falls silent gives up casting too.
        let is_muted = bearer.is_member() && intrinsics.contains(Intrinsics::SILENCE);
        let worth_of = |(id, other): (FighterId, &Fighter)| {
            let harm = self.boon_harm(intrinsics, bearer, id);
            if other.side == bearer.side { -harm * FRIENDSHIP } else { harm }
        };
        let all = self.battle.roster.present();
        all.filter(|&(id, it)| (id != whom || is_muted) && it.is_standing()).map(worth_of).sum()
    }

    /// An aura harms those that it would reach. A resistance hinders each foe that has a power of
    /// its element.
    fn boon_harm(self, intrinsics: Intrinsics, bearer: &Fighter, whom: FighterId) -> i32 {
        let (rules, other) = (self.rules, &self.battle[whom]);
        let (creature, is_foe) = (&other.creature, other.side != bearer.side);
        let reaches = |aura: &&Aura| {
            intrinsics.contains(aura.intrinsic()) && other.at.range_to(bearer.at) <= aura.radius()
        };
        let powers = || creature.talents(rules).iter().map(|talent| &talent.power);
        let casts =
            || (other.is_member() && creature.magic.now > 0) || powers().any(|it| it.is_spoken());
        let is_resisted = || powers().any(|it| it.element.resisted_by().intersects(intrinsics));
        let menace = menace(creature);
        match Aura::VARIANTS.iter().find(reaches) {
            Some(Aura::Halo) if is_foe && sight::is_known(self.battle, rules, whom) => menace / 4,
            Some(Aura::Halo) if is_foe => menace,
            Some(Aura::Umbra) if !creature.traits(rules).intersects(Traits::UNHOLY) => menace / 4,
            Some(Aura::Silence) if casts() => menace,
            Some(aura) => worth::of_damage(
                creature,
                10 * AURA_ROUNDS * aura.mean_harm(rules, &bearer.creature, creature),
            ),
            None if is_foe && is_resisted() => menace / 4,
            None => 0,
        }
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
