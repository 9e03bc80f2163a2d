//! Finds the way to a square over ground that the party has already walked.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, VecDeque};

use super::story::Trigger;
use super::{Border, Game, TrapState};
use crate::game::dungeon::Role;
use crate::rules::{Direction, Square};

/// The steps that it is worth going out of one's way to avoid a lock, a trap or a band.
const DETOUR: u32 = 40;

impl Game {
    /// The steps to an explored square, keeping clear of events if there is a way that does.
    pub fn known_route(&self, goal: Square) -> Option<Vec<Direction>> {
        let eventful =
            |square| self.pending_events(square).any(|(_, event)| event.trigger == Trigger::Enter);
        self.route_over(goal, |square| square == goal || !eventful(square))
            .or_else(|| self.route_over(goal, |_| true))
    }

    /// The steps to the nearest square that is still unknown, or that has something new lying on it.
    pub fn route_to_unexplored(&self) -> Option<Vec<Direction>> {
        let chart = self.chart();
        let has_news = |square| {
            chart.heaps.get(&square).is_some_and(|heap| heap.is_known)
                && !chart.visited.contains(&square)
                && !self.is_shop(square)
        };
        self.route_to_nearest(|square| !chart.knows(square) || has_news(square))
    }

    /// The steps to the nearest known fixture of a role.
    pub fn route_to_fixture(&self, role: Role) -> Option<Vec<Direction>> {
        self.route_to_nearest(|square| self.chart().knows(square) && self.role(square) == role)
    }

    /// It goes over known squares and through locks. It crosses a trap or a band that has been
    /// seen only if there is no other way, and a pool that would harm anyone not at all.
    pub fn route_to_nearest(&self, wanted: impl Fn(Square) -> bool) -> Option<Vec<Direction>> {
        let (start, sightings) = (self.state.place.at, self.sightings());
        let is_awkward = |square| {
            self.is_hazard(square)
                || (sightings.contains_key(&square)
                    && self.chart().bands[&square].is_settled(self.rules()))
        };
        let mut came_by = BTreeMap::new();
        let mut frontier = BinaryHeap::from([Reverse((0, start, None))]);
        while let Some(Reverse((cost, square, way))) = frontier.pop() {
            if came_by.contains_key(&square) {
                continue;
            }
            came_by.insert(square, way);
            if wanted(square) {
                let back = std::iter::successors(Some(square), |at| {
                    came_by[at].map(|way: Direction| at.step(way.reversed()))
                });
                let mut route: Vec<_> = back.filter_map(|at| came_by[&at]).collect();
                route.reverse();
                return Some(route);
            }
            for way in Direction::ALL.into_iter().filter(|_| self.chart().knows(square)) {
                let (next, edge) = (square.step(way), self.apparent_edge(Border::of(square, way)));
                let is_safe = !self.chart().knows(next)
                    || self.role(square).is_liquid()
                    || self.imperilled(next).is_empty();
                if (edge.is_passable() || edge.is_locked())
                    && self.barrier(next).is_none()
                    && is_safe
                {
                    let toil =
                        1 + DETOUR * (u32::from(is_awkward(next)) + u32::from(edge.is_locked()));
                    frontier.push(Reverse((cost + toil, next, Some(way))));
                }
            }
        }
        None
    }

    fn is_hazard(&self, square: Square) -> bool {
        self.chart().traps.get(&square) == Some(&TrapState::Spotted)
            || !self.imperilled(square).is_empty()
    }

    fn route_over(&self, goal: Square, allowed: impl Fn(Square) -> bool) -> Option<Vec<Direction>> {
        let chart = self.chart();
        let is_known = |square| chart.knows(square) && !self.is_hazard(square);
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
