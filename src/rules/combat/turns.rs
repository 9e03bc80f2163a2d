//! Rounds, initiative, and the end of the battle.

use std::cmp::Reverse;

use super::{Battle, FighterId, Referee, Report, Side, Verdict};
use crate::rules::Status;
use crate::rules::magic::{Charm, Outcome};

const INITIATIVE_DIE: u16 = 10;
const WAKING_CHANCE: i32 = 25;
const COWERING_CHANCE: i32 = 50;
/// After this many rounds in which no one is hurt, both sides give it up.
const STALEMATE_ROUNDS: u32 = 30;

impl Battle {
    pub(super) fn end_turn(&mut self, referee: &mut Referee) {
        self.footing = None;
        self.judge();
        if self.verdict.is_none() {
            self.retire_active();
            self.find_next_turn(referee);
        }
    }

    /// Moves on until the fighter at the head of the queue can act, or the battle is over.
    pub(super) fn find_next_turn(&mut self, referee: &mut Referee) {
        loop {
            self.judge();
            match self.queue.front().copied() {
                _ if self.verdict.is_some() => return,
                None => self.begin_round(referee),
                Some(id) if self.begin_turn(referee, id) => return,
                Some(_) => self.retire_active(),
            }
        }
    }

    fn begin_round(&mut self, referee: &mut Referee) {
        self.round += 1;
        let idle = self.surprised.take();
        let mut order = Vec::new();
        for (index, fighter) in self.fighters.iter_mut().enumerate() {
            (fighter.engaged, fighter.begun) = (false, false);
            if fighter.is_standing() && Some(fighter.side) != idle {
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
        let fighter = &mut self[id];
        let able = !fighter.fled && fighter.creature.can_act();
        if std::mem::replace(&mut fighter.begun, true) {
            return able;
        }
        fighter.points = fighter.creature.profile(referee.rules).movement;
        if fighter.creature.status == Status::Asleep && referee.rng.percent(WAKING_CHANCE) {
            let outcomes = Vec::from_iter(fighter.creature.cure(Status::Asleep));
            self.report(id, outcomes);
        } else if able
            && fighter.creature.charms.has(Charm::Afraid)
            && referee.rng.percent(COWERING_CHANCE)
        {
            self.reports.push(Report::Cowered(id));
            return false;
        }
        able
    }

    /// Takes the active fighter off the queue, and counts a round off its charms.
    fn retire_active(&mut self) {
        let Some(id) = self.queue.pop_front() else { return };
        let creature = &mut self[id].creature;
        let ended = creature.charms.count_round().into_iter();
        let outcomes = ended
            .filter_map(|charm| match charm {
                Charm::Held => creature.cure(Status::Paralyzed),
                _ => Some(Outcome::Uncharmed(charm)),
            })
            .collect();
        if self[id].is_standing() {
            self.report(id, outcomes);
        }
    }

    /// Reports what befell a fighter, and sees to what that means for the battle.
    pub(super) fn report(&mut self, whom: FighterId, mut outcomes: Vec<Outcome>) {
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
            self.reports.push(Report::Affected { whom, outcomes });
        }
    }

    fn judge(&mut self) {
        let fights = |side| {
            self.fighters.iter().any(|fighter| fighter.side == side && fighter.is_fighting())
        };
        let someone_fled = self.fighters.iter().any(|fighter| fighter.fled);
        self.verdict = match (fights(Side::Party), fights(Side::Monsters)) {
            (false, false) if someone_fled => Some(Verdict::Victory),
            (false, _) if someone_fled => Some(Verdict::Escape),
            (false, _) => Some(Verdict::Defeat),
            (true, false) => Some(Verdict::Victory),
            (true, true) => (self.quiet_rounds() > STALEMATE_ROUNDS).then_some(Verdict::Escape),
        };
    }
}
