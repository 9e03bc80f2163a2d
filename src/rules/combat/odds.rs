//! What a blow or an action would come to, for the player to see before committing to it.

use super::action::turning_chance;
use super::attack::{self, BACKSTAB_BONUS};
use super::matchup::Matchup;
use super::{Aim, AimedAction, Battle, Blast, Body, FighterId};
use crate::rules::magic::{
    Caster, CreatureEffect, Effect, Formula, Power, Source, failure, resistance,
};
use crate::rules::{Condition, Creature, Profile, Rules, Square, Stance, health};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Odds {
    /// The percentage chance that a blow lands, or that a power has its whole effect.
    pub chance: i32,
    pub amount: Option<Amount>,
    /// How many blows or shots there are.
    pub times: i32,
}

impl Odds {
    /// The damage to expect of a weapon's blows or shots together, for comparing one with another.
    pub fn weight(self) -> i32 {
        let Some(Amount::Between(least, most)) = self.amount else { return 0 };
        self.chance * self.times * (least + most)
    }
}

/// Of one blow or shot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Amount {
    /// The least damage and the most, short of a critical hit.
    Between(i32, i32),
    MeanDamage(i32),
    MeanHealing(i32),
}

/// The active fighter's blows at a foe, struck from a square beside it.
pub(crate) fn of_blows(battle: &Battle, rules: &Rules, whom: FighterId, from: Square) -> Odds {
    let is_backstab =
        battle[whom].is_open_to_backstab(Body::from(from).bearing(battle[whom].body()));
    of_attack(battle, rules, whom, Stance::Melee, is_backstab)
}

/// The active fighter's shots at a foe.
pub(crate) fn of_shots(battle: &Battle, rules: &Rules, whom: FighterId) -> Odds {
    of_attack(battle, rules, whom, Stance::Ranged, false)
}

fn of_attack(
    battle: &Battle,
    rules: &Rules,
    whom: FighterId,
    stance: Stance,
    is_backstab: bool,
) -> Odds {
    let matchup = Matchup::new(battle, rules, &battle[whom], stance);
    let (bonus, force) = if is_backstab {
        (BACKSTAB_BONUS, attack::backstab_force(&battle.actor().creature, rules))
    } else {
        (0, 1)
    };
    let (least, most) = matchup.damage_range(force);
    let chance =
        if battle[whom].creature.is(Condition::Invincible) { 0 } else { matchup.chance(bonus) };
    Odds {
        chance: chance * attack::chance_of_finding(battle, rules, whom) / 100,
        amount: Some(Amount::Between(least, most)),
        times: Profile::of(&battle.actor().creature, rules, stance).blows.into(),
    }
}

/// Each fighter whom the active one would reach by aiming an action at a square.
pub(crate) fn of_action(
    battle: &Battle,
    rules: &Rules,
    aim: Aim,
    square: Square,
) -> Vec<(FighterId, Odds)> {
    let (action, user) = (AimedAction::new(battle, rules, aim), &battle.actor().creature);
    let blast = Blast::new(battle, action.area(), action.point_of(square));
    let odds = |whom: FighterId| match aim {
        Aim::Jump | Aim::Pray => None,
        Aim::Fire | Aim::TurnUndead if whom == battle.active() => None,
        Aim::Fire => Some(of_shots(battle, rules, whom)),
        Aim::TurnUndead => {
            let chance = turning_chance(rules, user, &battle[whom].creature);
            Some(Odds { chance, amount: None, times: 1 })
        }
        Aim::Invoke(source) => {
            let power = action.power()?;
            let caster = blast.as_felt(Caster::using(rules, user, source), power, whom);
            let odds = of_power(power, rules, caster, &battle[whom].creature);
            let fizzles = if let Source::Book(spell) = source {
                failure::chance(user, rules, spell)
            } else {
                None
            };
            Some(Odds { chance: odds.chance * (100 - fizzles.unwrap_or(0)) / 100, ..odds })
        }
    };
    blast.victims(rules).into_iter().filter_map(|whom| Some((whom, odds(whom)?))).collect()
}

fn of_power(power: &Power, rules: &Rules, caster: Caster, target: &Creature) -> Odds {
    let mean = |formula: &Formula| formula.mean(caster.bases(Some(target)));
    let damage =
        |amount| Amount::MeanDamage(resistance::soften(power, rules, target, amount).max(0));
    let amount = power.certain_effects().find_map(|effect| match effect {
        Effect::Creature(CreatureEffect::Damage(it)) => Some(damage(caster.felt(mean(it)))),
        Effect::Creature(CreatureEffect::Strike(it)) => {
            Some(damage(caster.felt(mean(it)) - target.profile(rules).armor))
        }
        Effect::Creature(CreatureEffect::Heal(it)) if target.is_living() => {
            Some(Amount::MeanHealing(mean(it).min(target.health.missing())))
        }
        _ => None,
    });
    let is_barred = |effect: &Effect| match *effect {
        Effect::Creature(CreatureEffect::Inflict(status)) => {
            !health::can_suffer(target, rules, status)
        }
        Effect::Creature(CreatureEffect::Bring(ill, _)) => health::is_immune_to(target, rules, ill),
        _ => false,
    };
    let is_immune = !resistance::can_affect(power, rules, target)
        || (!power.effects.is_empty() && power.possible_effects().all(is_barred));
    let shots = power.shots.as_ref().map_or(1, |shots| shots.mean(caster.bases(None)));
    Odds {
        chance: if is_immune { 0 } else { 100 - resistance::chance(power, rules, caster, target) },
        amount: amount.filter(|_| !is_immune),
        times: shots.min(Power::SHOT_LIMIT),
    }
}
