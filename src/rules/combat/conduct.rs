//! What the gods make of deeds on the battlefield.

use super::{Battle, FighterId, Report};
use crate::rules::magic::Outcome;
use crate::rules::{
    Alignment, Attitude, Conduct, Intrinsics, Race, Rules, Status, conduct, health,
};

impl Battle {
    /// Has the active fighter answer for something.
    pub(super) fn judge_conduct(&mut self, rules: &Rules, conduct: Conduct) {
        let who = self.active();
        let outcome = conduct::judge(&mut self[who].creature, rules, conduct);
        // Killing foes is all in a day's work, and is not remarked on.
        let is_routine =
            matches!((conduct, outcome), (Conduct::Killing(..), Some(Outcome::Judged(1..=2))));
        let outcomes = Vec::from_iter(outcome.filter(|_| !is_routine));
        self.reports
            .extend((!outcomes.is_empty()).then_some(Report::Affected { whom: who, outcomes }));
    }

    /// The codes of honour, as the active fighter strikes.
    pub(super) fn judge_blow(&mut self, rules: &Rules, whom: FighterId) {
        if !self[whom].creature.can_act() {
            self.judge_conduct(rules, Conduct::StrikingHelpless);
        } else if self.is_routed(rules, whom) {
            self.judge_conduct(rules, Conduct::StrikingFugitive);
        }
    }

    /// What comes of a pet's being pushed onto the square that the active fighter has left.
    pub(super) fn judge_displacement(&mut self, rules: &Rules, pet: FighterId) {
        let (at, has) = (self[pet].at, self[pet].creature.intrinsics(rules));
        if self.field.ground(at).is_some_and(|ground| ground.steps_for(has).is_none()) {
            let outcomes =
                Vec::from_iter(health::inflict(&mut self[pet].creature, rules, Status::Dead));
            self.report(rules, pet, outcomes);
        } else if self.clouds.contains_key(&at) {
            self.judge_conduct(rules, Conduct::EndangeringPet);
        } else {
            return;
        }
        // The harm is done, so the step cannot be taken back.
        self.footing = None;
    }

    /// Lays what happened to a monster at the door of the active fighter.
    pub(super) fn judge_outcomes(&mut self, rules: &Rules, whom: FighterId, outcomes: &[Outcome]) {
        let (who, attitude) = (self.active(), self[whom].attitude);
        let Some(monster) = self[whom].creature.monster(rules) else { return };
        if outcomes.contains(&Outcome::Became(Status::Dead)) {
            self.judge_conduct(rules, Conduct::Killing(monster, attitude));
            let is_murder = attitude == Attitude::Peaceful && monster.race == Some(Race::Human);
            let killer = &mut self[who].creature;
            if is_murder && killer.side(rules) != Some(Alignment::Chaotic) {
                let outcomes = Vec::from_iter(killer.acquired.revoke(Intrinsics::TELEPATHY));
                self.report(rules, who, outcomes);
            }
        } else if attitude != Attitude::Hostile
            && outcomes.iter().any(|it| matches!(it, Outcome::Healed(_)))
        {
            self.judge_conduct(rules, Conduct::Mercy);
        }
    }
}
