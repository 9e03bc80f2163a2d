//! Rounds, and who acts when in each.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::roster::Roster;
use super::{FighterId, Side};
use crate::rules::{Refusal, Rng, Rules};

const INITIATIVE_DIE: u16 = 10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TurnOrder {
    pub round: u32,
    /// Who has still to act this round. The first is acting now.
    pub queue: VecDeque<FighterId>,
    /// The side that loses the first round.
    pub surprised: Option<Side>,
}

impl TurnOrder {
    pub fn new(surprised: Option<Side>) -> Self {
        Self { round: 0, queue: VecDeque::new(), surprised }
    }

    pub fn round(&self) -> u32 {
        self.round
    }

    /// `None` between rounds.
    pub fn current(&self) -> Option<FighterId> {
        self.queue.front().copied()
    }

    /// Initiative is movement and a die. Ties go by the roster.
    pub fn begin_round(&mut self, roster: &Roster, rules: &Rules, rng: &mut Rng) {
        let idle = self.surprised.take();
        let mut order: Vec<_> = (roster.iter())
            .filter(|(_, it)| (it.is_standing() || it.is_able()) && Some(it.side) != idle)
            .filter(|(_, it)| !it.is_thing())
            .map(|(id, it)| {
                (Reverse(it.creature.profile(rules).movement + rng.die(INITIATIVE_DIE)), id)
            })
            .collect();
        order.sort_unstable();
        self.queue = order.into_iter().map(|(_, id)| id).collect();
        self.round += 1;
    }

    pub fn advance(&mut self) {
        self.queue.pop_front();
    }

    /// Lets one more fighter go first: the next who can act, and is not waiting already.
    pub fn delay(&mut self, roster: &Roster) -> Result<(), Refusal> {
        let is_fresh = |&id: &FighterId| roster[id].is_able() && !roster[id].begun;
        let next = self.queue.iter().position(is_fresh).ok_or(Refusal::LastToAct)?;
        self.queue.make_contiguous()[..=next].sort_by_key(|&id| roster[id].begun);
        Ok(())
    }
}
