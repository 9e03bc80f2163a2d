//! Running away.

use super::field::Walks;
use super::{Battle, Field, FighterId, Order, Referee, Report, STEP_COST, Side};
use crate::rules::{Condition, Refusal, Rules, Square, Traits};

const FLIGHT_DIE: u16 = 10;
/// How far a runner's movement and die must exceed the pursuer's movement.
const FLIGHT_LEAD: i32 = 3;
/// The timid run when they have less than this share of their hit points.
const NERVE_SHARE: i32 = 4;

impl Battle {
    /// The runner's movement and a die, against that of the fastest foe who could give chase.
    pub(super) fn flee(&mut self, referee: &mut Referee) -> Result<(), Refusal> {
        let who = self.active();
        self[who].creature.check_able()?;
        if !Field::is_edge(self[who].at) {
            return Err(Refusal::NotAtEdge);
        }
        let speed = |id: FighterId| self[id].creature.profile(referee.rules).movement;
        // The party is content to see a monster go.
        let chasers = self
            .standing(Side::Monsters)
            .filter(|(_, foe)| foe.side != self[who].side && foe.creature.can_act());
        let pursuit = chasers.map(|(id, _)| speed(id)).max().unwrap_or(0);
        let escaped = speed(who) + referee.rng.die(FLIGHT_DIE) >= pursuit + FLIGHT_LEAD;
        self[who].fled = escaped;
        self.reports.push(if escaped { Report::Fled(who) } else { Report::Caught(who) });
        self.end_turn(referee);
        Ok(())
    }

    /// Whether a monster wants only to get away.
    pub fn is_routed(&self, rules: &Rules, id: FighterId) -> bool {
        let creature = &self[id].creature;
        let is_cowed = creature.traits(rules).contains(Traits::TIMID)
            && NERVE_SHARE * creature.health.now < creature.health.most;
        !self[id].is_member() && (is_cowed || creature.is(Condition::Terrified))
    }

    pub(super) fn distance_from_foes(&self, who: FighterId, square: Square) -> i16 {
        let foes = self.standing(self[who].side.other());
        foes.map(|(_, foe)| foe.at.steps_to(square)).min().unwrap_or(0)
    }

    /// Makes for the edge, or else away. `None` for one that is cornered, and so will fight.
    pub(super) fn plan_flight(&self, walks: &Walks) -> Option<Vec<Order>> {
        let (who, me) = (self.active(), &self[self.active()]);
        let stride = (me.points / STEP_COST) as usize;
        let exit = walks.reached.iter().find(|&&square| Field::is_edge(square));
        let within =
            walks.reached.iter().rev().filter(|&&it| walks.steps(it) <= Some(stride as u16));
        let refuge = within.max_by_key(|&&square| self.distance_from_foes(who, square));
        let mut path = walks.path(*exit.or(refuge)?);
        let last =
            if exit.is_some() && path.len() <= stride { Order::Flee } else { Order::EndTurn };
        path.truncate(stride);
        let is_cornered =
            path.is_empty() && exit.is_none() && !me.creature.is(Condition::Terrified);
        (!is_cornered).then(|| vec![Order::Walk(path), last])
    }
}
