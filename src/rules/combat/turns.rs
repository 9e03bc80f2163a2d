//! Rounds, initiative, and the end of the battle.

use std::cmp::Reverse;

use super::{Battle, FighterId, Referee, Report, Side, Verdict};
use crate::rules::magic::Outcome;
use crate::rules::{
    Condition, Direction, Exertion, Intrinsics, Rules, Stance, Status, TurnContext, experience,
    health, turn,
};

const INITIATIVE_DIE: u16 = 10;
const WAKING_CHANCE: i32 = 25;
const COWERING_CHANCE: i32 = 50;
const STAGGERING_CHANCE: i32 = 60;
/// One who fumbles trips on one turn in this many, the mean of a twenty-sided die.
pub(crate) const TRIPPING_ODDS: u16 = 10;
/// After this many rounds in which no one is hurt, both sides give it up.
const STALEMATE_ROUNDS: u32 = 30;

impl Battle {
    pub(super) fn end_turn(&mut self, referee: &mut Referee) {
        self.footing = None;
        self.judge(referee.rules);
        if self.verdict.is_none() {
            self.retire_active(referee);
            self.find_next_turn(referee);
        }
    }

    /// Moves on until the fighter at the head of the queue can act, or the battle is over.
    pub(super) fn find_next_turn(&mut self, referee: &mut Referee) {
        loop {
            self.judge(referee.rules);
            match self.queue.front().copied() {
                _ if self.verdict.is_some() => return,
                None => self.begin_round(referee),
                Some(id) if self.begin_turn(referee, id) => return,
                Some(_) => self.retire_active(referee),
            }
        }
    }

    fn begin_round(&mut self, referee: &mut Referee) {
        self.round += 1;
        self.thin_clouds();
        (0..self.fighters.len()).for_each(|index| self.kindle(referee.rules, FighterId(index)));
        let idle = self.surprised.take();
        let mut order = Vec::new();
        for (index, fighter) in self.fighters.iter_mut().enumerate() {
            (fighter.engaged, fighter.begun) = (false, false);
            if (fighter.is_standing() || fighter.is_able()) && Some(fighter.side) != idle {
                let initiative = fighter.creature.profile(referee.rules).movement
                    + referee.rng.die(INITIATIVE_DIE);
                order.push((Reverse(initiative), FighterId(index)));
            }
        }
        order.sort_unstable();
        self.queue = order.into_iter().map(|(_, id)| id).collect();
    }

    /// Tells whether the fighter gets to act.
    fn begin_turn(&mut self, referee: &mut Referee, id: FighterId) -> bool {
        let (rules, fighter) = (referee.rules, &mut self[id]);
        let able = fighter.is_able();
        if std::mem::replace(&mut fighter.begun, true) {
            return able;
        }
        fighter.points = fighter.creature.profile(rules).movement;
        let creature = &mut fighter.creature;
        if creature.status() == Status::Asleep && referee.rng.percent(WAKING_CHANCE) {
            let outcomes = Vec::from_iter(health::cure(creature, Status::Asleep));
            self.report(rules, id, outcomes);
        } else if !able || creature.is_ghost() {
            // Nothing below troubles the helpless or the dead.
        } else if creature.is(Condition::Afraid) && referee.rng.percent(COWERING_CHANCE) {
            self.reports.push(Report::Cowered(id));
            return false;
        } else if creature.is(Condition::Confused) && referee.rng.percent(STAGGERING_CHANCE) {
            self.stagger(referee);
            return false;
        } else if creature.has(rules, Intrinsics::FUMBLING) && referee.rng.one_in(TRIPPING_ODDS) {
            self.report(rules, id, vec![Outcome::Tripped]);
            return false;
        }
        able
    }

    /// Lurches a step at random, and strikes whoever is there, friend or foe.
    fn stagger(&mut self, referee: &mut Referee) {
        let (who, way) = (self.active(), Direction::North.turned(referee.rng.below(4)));
        self.reports.push(Report::Staggered(who));
        match self.occupant(self[who].at.step(way)).filter(|&whom| self[whom].is_standing()) {
            Some(whom) => self.attack(referee, whom, Stance::Melee),
            // A wall is as good a place to lurch as any.
            None => drop(self.step(referee, way)),
        }
        self.footing = None;
    }

    /// Lets a turn pass for the active fighter, and takes it off the queue.
    fn retire_active(&mut self, referee: &mut Referee) {
        let (rules, id) = (referee.rules, self.active());
        let context =
            TurnContext { exertion: Exertion::Active, is_night: self.surroundings.is_night };
        self.radiate(referee, id);
        let mut outcomes = self[id].creature.conditions.count_round();
        if !self[id].is_standing() {
            outcomes.clear();
        }
        if !self[id].fled {
            outcomes.append(&mut turn::pass(&mut self[id].creature, rules, referee.rng, context));
            outcomes.append(&mut experience::reconcile(&mut self[id].creature, rules, referee.rng));
        }
        self.report(rules, id, outcomes);
        self.queue.pop_front();
    }

    /// Reports what happened to a fighter, and works out what that means for the battle.
    pub(super) fn report(&mut self, rules: &Rules, whom: FighterId, mut outcomes: Vec<Outcome>) {
        // Only the party has a purse to pick.
        outcomes.retain(|it| self[whom].is_member() || !matches!(it, Outcome::Robbed(_)));
        for outcome in &mut outcomes {
            match outcome {
                Outcome::Hurt(1..) | Outcome::Became(Status::Dead) => {
                    self.last_bloodshed = self.round
                }
                Outcome::Robbed(gold) => {
                    *gold = self.purse.min(*gold);
                    self.purse -= *gold;
                }
                _ => {}
            }
        }
        if !outcomes.is_empty() {
            self.reports.push(Report::Affected { whom, outcomes: outcomes.clone() });
            self.judge_outcomes(rules, whom, &outcomes);
        }
    }

    /// A beaten party is as good as dead, so any amulet of life saving does its work now.
    fn rally(&mut self, rules: &Rules) {
        let members = || self.iter().filter(|(_, fighter)| fighter.is_member());
        if !members().any(|(_, fighter)| fighter.is_fighting() || fighter.fled) {
            for who in members().map(|(id, _)| id).collect::<Vec<_>>() {
                let outcomes = Vec::from_iter(health::cheat_death(&mut self[who].creature, rules));
                self.report(rules, who, outcomes);
            }
        }
    }

    /// Pets and ghosts cannot carry a fight on alone.
    fn judge(&mut self, rules: &Rules) {
        self.rally(rules);
        let members = || self.fighters.iter().filter(|fighter| fighter.is_member());
        let party_fights = members().any(|fighter| fighter.is_fighting());
        let foes_fight =
            self.fighters.iter().any(|it| it.side == Side::Monsters && it.is_fighting());
        let someone_fled = members().any(|fighter| fighter.fled);
        self.verdict = match (party_fights, foes_fight) {
            (false, false) if someone_fled => Some(Verdict::Victory),
            (false, _) if someone_fled => Some(Verdict::Escape),
            (false, _) => Some(Verdict::Defeat),
            (true, false) => Some(Verdict::Victory),
            (true, true) => (self.quiet_rounds() > STALEMATE_ROUNDS).then_some(Verdict::Escape),
        };
    }
}
