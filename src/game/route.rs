//! Finds the way to a square over ground that the party has already walked.

use std::collections::{BTreeMap, VecDeque};

use super::story::Trigger;
use super::{Border, Game, TrapState};
use crate::rules::{Direction, Square};

impl Game {
    /// The steps to an explored square, keeping clear of events if there is a way that does.
    pub fn known_route(&self, goal: Square) -> Option<Vec<Direction>> {
        let eventful =
            |square| self.pending_events(square).any(|(_, event)| event.trigger == Trigger::Enter);
        self.route_over(goal, |square| square == goal || !eventful(square))
            .or_else(|| self.route_over(goal, |_| true))
    }

    fn route_over(&self, goal: Square, allowed: impl Fn(Square) -> bool) -> Option<Vec<Direction>> {
        let chart = self.chart();
        let is_known = |square| {
            chart.visited.contains(&square) && chart.traps.get(&square) != Some(&TrapState::Spotted)
        };
        // Searching from the goal leaves each square pointing the way to it.
        let mut onward = BTreeMap::new();
        let mut frontier = VecDeque::from_iter(is_known(goal).then_some(goal));
        while let Some(square) = frontier.pop_front() {
            for way in Direction::ALL {
                let next = square.step(way);
                if next != goal
                    && !onward.contains_key(&next)
                    && is_known(next)
                    && self.apparent_edge(Border::of(square, way)).is_passable()
                {
                    onward.insert(next, way.reversed());
                    frontier.extend(allowed(next).then_some(next));
                }
            }
        }
        let mut at = self.state.place.at;
        let route: Vec<_> =
            std::iter::from_fn(|| onward.get(&at).copied().inspect(|&way| at = at.step(way)))
                .collect();
        (at == goal).then_some(route)
    }
}
