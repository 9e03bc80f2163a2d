//! Aimed actions: arrows, turning undead, jumps, prayers, and powers of every kind.

use std::sync::Arc;

use super::action::turning_chance;
use super::attack::{self, Attack};
use super::effects::Working;
use super::report::FieldChange;
use super::{
    Aim, AimedAction, Battle, Blast, Consequence, FighterId, Referee, Report, outcomes, relocation,
};
use crate::rules::magic::{Area, Caster, Outcome, Power, Source, casting};
use crate::rules::{Condition, Intrinsics, Square, Stance, Status, health, prayer};

/// Carries out an action that [`AimedAction::check_at`] has allowed.
pub(super) fn act(battle: &mut Battle, referee: &mut Referee, aim: Aim, square: Square) {
    let (rules, who) = (referee.rules, battle.active());
    let action = AimedAction::new(battle, rules, aim);
    let square = if action.area().needs_aim() { action.point_of(square) } else { battle[who].at };
    let from = battle[who].body().nearest(square);
    let target = battle.roster.occupant(square);
    if square != from {
        (battle[who].facing, battle[who].quarry) = (from.bearing(square), target);
    }
    match (aim, battle.field.obstruction(from, square), target) {
        (Aim::Jump, ..) => relocation::displace(battle, who, square),
        (Aim::Pray, ..) => {
            let altar = battle.surroundings.altar;
            let answer = prayer::pray(&mut battle[who].creature, rules, referee.rng, altar);
            outcomes::record(battle, rules, who, answer);
        }
        (_, Some(wall), _) => waste(battle, referee, aim, wall),
        (Aim::Invoke(source), ..) => invoke(battle, referee, source, square),
        (Aim::Fire, _, Some(whom)) => Attack::make(battle, referee, whom, Stance::Ranged),
        (Aim::TurnUndead, _, Some(whom)) => turn_undead(battle, referee, whom),
        (Aim::Fire | Aim::TurnUndead, _, None) => {}
    }
}

/// A shot that stops at a wall is paid for all the same.
fn waste(battle: &mut Battle, referee: &mut Referee, aim: Aim, wall: Square) {
    let who = battle.active();
    battle.log.report(Report::Wasted { who, wall });
    match aim {
        Aim::Invoke(source) => _ = pay(battle, referee, source),
        Aim::Fire => {
            _ = attack::spend_missile(&mut battle[who].creature, referee.rules, referee.rng)
        }
        Aim::TurnUndead | Aim::Jump | Aim::Pray => {}
    }
}

fn turn_undead(battle: &mut Battle, referee: &mut Referee, whom: FighterId) {
    let (rules, who) = (referee.rules, battle.active());
    battle.log.report(Report::Turning { who, whom });
    let outcome = match turning_chance(rules, &battle[who].creature, &battle[whom].creature) {
        0 => Some(Outcome::Unaffected),
        chance if referee.rng.percent(chance) => {
            health::inflict(&mut battle[whom].creature, rules, Status::Dead)
        }
        _ => Some(Outcome::Resisted),
    };
    outcomes::record(battle, rules, whom, outcome);
}

/// Pays for a power, and tells whether it works.
fn pay(battle: &mut Battle, referee: &mut Referee, source: Source) -> bool {
    let who = battle.active();
    if let Some(slot) = source.slot()
        && let Ok(item) = battle[who].creature.pack.get(slot)
    {
        battle.log.leave_for_game(Consequence::Used(item.kind));
    }
    let toll = casting::pay_for(&mut battle[who].creature, referee.rules, referee.rng, source);
    let works = !toll.contains(&Outcome::Fizzled);
    outcomes::record(battle, referee.rules, who, toll);
    works
}

fn invoke(battle: &mut Battle, referee: &mut Referee, source: Source, square: Square) {
    let (rules, user) = (referee.rules, &battle.actor().creature);
    let Ok(power) = casting::power(user, rules, source) else { return };
    let caster = Caster::using(rules, user, source).amid(&battle.surroundings);
    if !pay(battle, referee, source) {
        return;
    }
    for power in power.unfold(referee.rng, caster) {
        let shots = power.shots.as_ref().map(|shots| shots.roll(referee.rng, caster.bases(None)));
        for _ in 0..shots.unwrap_or(1).min(Power::SHOT_LIMIT) {
            fire(battle, referee, &power, caster, square);
        }
    }
}

/// One shot of a power.
fn fire(
    battle: &mut Battle,
    referee: &mut Referee,
    power: &Arc<Power>,
    caster: Caster,
    square: Square,
) {
    let (rules, user, from) = (referee.rules, battle.active(), battle.actor().at);
    let beam_chance = power.beam.as_ref().map(|chance| chance.mean(caster.bases(None)));
    let is_beam = beam_chance.is_some_and(|chance| referee.rng.percent(chance));
    let area = if is_beam { Area::Beam } else { power.area };
    let square = if area.needs_aim() { square } else { from };
    let blast = Blast::new(battle, area, square);
    let (to, squares) = (blast.impact(), blast.footprint(rules));
    let felt = |whom| (whom, blast.as_felt(caster, power, whom));
    let victims: Vec<_> = blast.victims(rules).into_iter().map(felt).collect();
    battle.log.report(Report::Invoked { who: user, power: power.clone(), to, squares });
    for (whom, caster) in victims {
        let at = battle[whom].at;
        if battle.field.quenches(power.element, from.line_to(to).chain([at])) {
            battle.log.report(Report::Changed(FieldChange::IceQuenched));
        } else {
            strike(battle, referee, Working { power, user, caster }, whom);
        }
    }
    Working { power, user, caster }.on_world(battle, referee, square);
}

/// Works a power on one of its victims, or on its user if it is reflected.
fn strike(battle: &mut Battle, referee: &mut Referee, working: Working, mut whom: FighterId) {
    let Working { power, user, .. } = working;
    if battle[whom].side != battle[user].side {
        battle[user].creature.conditions.remove(Condition::Invisible);
        if power.is_ray() && battle[whom].creature.has(referee.rules, Intrinsics::REFLECTION) {
            battle.log.report_outcomes(whom, [Outcome::Reflected]);
            whom = user;
        }
    }
    working.on_fighter(battle, referee, whom, std::convert::identity);
}
