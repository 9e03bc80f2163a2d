//! What it means for a battle when something happens to one of its fighters.

use super::{Battle, FighterId, conduct};
use crate::rules::magic::Outcome;
use crate::rules::{Rules, Status, health};

/// Reports outcomes, and lets the purse, the count of quiet rounds and the gods take note of them.
pub(super) fn record(
    battle: &mut Battle,
    rules: &Rules,
    whom: FighterId,
    outcomes: impl IntoIterator<Item = Outcome>,
) {
    let mut outcomes = Vec::from_iter(outcomes);
    // Only the party has a purse to pick.
    outcomes.retain(|it| battle[whom].is_member() || !matches!(it, Outcome::Robbed(_)));
    for outcome in &mut outcomes {
        match outcome {
            Outcome::Hurt(1..) | Outcome::Became(Status::Dead) => {
                battle.last_bloodshed = battle.round()
            }
            Outcome::Robbed(gold) => {
                *gold = battle.purse.min(*gold);
                battle.purse -= *gold;
            }
            _ => {}
        }
    }
    blame_actor(battle, whom, &outcomes);
    battle.log.report_outcomes(whom, outcomes.iter().copied());
    conduct::judge_outcomes(battle, rules, whom, &outcomes);
}

pub(super) fn wound(battle: &mut Battle, rules: &Rules, whom: FighterId, damage: i32) {
    let outcomes = health::wound(&mut battle[whom].creature, rules, damage);
    record(battle, rules, whom, outcomes);
}

/// Puts a fall down to whoever's turn it is, and to any power that has been blamed already.
fn blame_actor(battle: &mut Battle, whom: FighterId, outcomes: &[Outcome]) {
    let Some(career) =
        battle[whom].creature.career.as_ref().filter(|_| outcomes.iter().any(|it| it.is_fall()))
    else {
        return;
    };
    let actor = battle
        .turns
        .current()
        .filter(|&it| it != whom && battle[it].begun)
        .map(|it| &battle[it].creature.name);
    let cause = match (actor, career.undoing.as_str()) {
        (None, _) => return,
        (Some(actor), "") => actor.clone(),
        (Some(actor), power) => format!("{actor}'s {power}"),
    };
    health::blame(&mut battle[whom].creature, outcomes, &cause);
}
