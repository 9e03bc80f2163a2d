//! What the gods make of the active fighter's deeds.

use super::{Battle, Fighter, FighterId};
use crate::rules::magic::Outcome;
use crate::rules::{Alignment, Attitude, Conduct, Intrinsics, Race, Rules, Status, conduct};

pub(super) fn judge(battle: &mut Battle, rules: &Rules, conduct: Conduct) {
    let who = battle.active();
    let outcome = conduct::judge(&mut battle[who].creature, rules, conduct);
    // Killing foes is expected, and is not remarked on.
    let is_routine =
        matches!((conduct, outcome), (Conduct::Killing(..), Some(Outcome::Judged(1..=2))));
    battle.log.report_outcomes(who, outcome.filter(|_| !is_routine));
}

/// What the codes of honour would call a blow at a fighter, if anything.
pub(super) fn of_blow(
    battle: &Battle,
    rules: &Rules,
    victim: &Fighter,
) -> Option<Conduct<'static>> {
    // An arena's idea may be to catch its master helpless, and no one is blamed for following it.
    if battle.stage.is_some() && victim.is_unique(rules) {
        None
    } else if !victim.creature.can_act() {
        Some(Conduct::StrikingHelpless)
    } else {
        victim.is_routed(rules).then_some(Conduct::StrikingFugitive)
    }
}

pub(super) fn judge_blow(battle: &mut Battle, rules: &Rules, whom: FighterId) {
    if let Some(conduct) = of_blow(battle, rules, &battle[whom]) {
        judge(battle, rules, conduct);
    }
}

/// Whatever happens to a monster is put down to the active fighter.
pub(super) fn judge_outcomes(
    battle: &mut Battle,
    rules: &Rules,
    whom: FighterId,
    outcomes: &[Outcome],
) {
    let (who, attitude) = (battle.active(), battle[whom].attitude);
    // What an arena does between turns is no one's doing.
    let is_deed = battle.turns.current().is_some() && battle[who].begun;
    let Some(monster) = battle[whom].creature.monster(rules).filter(|_| is_deed) else { return };
    if outcomes.contains(&Outcome::Became(Status::Dead)) {
        judge(battle, rules, Conduct::Killing(monster, attitude));
        let is_murder = attitude == Attitude::Peaceful && monster.race == Some(Race::Human);
        let killer = &mut battle.roster[who].creature;
        if is_murder && killer.side(rules) != Some(Alignment::Chaotic) {
            battle.log.report_outcomes(who, killer.acquired.revoke(Intrinsics::TELEPATHY));
        }
    } else if attitude != Attitude::Hostile
        && outcomes.iter().any(|it| matches!(it, Outcome::Healed(_)))
    {
        judge(battle, rules, Conduct::Mercy);
    }
}
