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
    battle.log.report_outcomes(whom, outcomes.iter().copied());
    conduct::judge_outcomes(battle, rules, whom, &outcomes);
}

pub(super) fn wound(battle: &mut Battle, rules: &Rules, whom: FighterId, damage: i32) {
    let outcomes = health::wound(&mut battle[whom].creature, rules, damage);
    record(battle, rules, whom, outcomes);
}
