//! Finds the way to a square over ground that the party knows.

use pathfinding::prelude::bfs;

use super::facts::Facts;
use super::senses::Senses;
use crate::game::atlas::{Heap, TrapState};
use crate::game::world::{Border, Role, Trigger};
use crate::rules::settings::Sight;
use crate::rules::{Direction, Item, Square, path};

/// The steps that it is worth going out of one's way to avoid a lock, a trap or a band.
const DETOUR: u32 = 40;

#[derive(Clone, Copy)]
pub(crate) struct Routes<'a> {
    pub senses: Senses<'a>,
    pub facts: Facts<'a>,
}

impl Routes<'_> {
    /// The steps to a known square, keeping clear of the events that the party has met if there is
    /// a way that does. Where floors hide things, it keeps to its own footsteps if it can.
    pub fn to(self, goal: Square) -> Option<Vec<Direction>> {
        let site = self.senses.site;
        let is_trodden = |square| site.chart.visited.contains(&square);
        let is_quiet = |square| {
            let mut events = self.facts.pending_events(square);
            square == goal
                || !is_trodden(square)
                || events.all(|(_, it)| it.trigger != Trigger::Enter)
        };
        let is_wary = site.world.rules.settings.sight == Sight::Trodden;
        let retraced = || {
            self.over(goal, |it| is_trodden(it) && is_quiet(it))
                .or_else(|| self.over(goal, is_trodden))
        };
        (is_wary.then(retraced).flatten())
            .or_else(|| self.over(goal, is_quiet))
            .or_else(|| self.over(goal, |_| true))
    }

    /// The steps to the nearest square that is still unknown, or that has gold or something `wanted`
    /// lying on it. A vault is left to the player.
    pub fn to_unexplored(self, wanted: impl Fn(Item) -> bool) -> Option<Vec<Direction>> {
        let site = self.senses.site;
        let is_tempting = |heap: &Heap| {
            heap.is_known && (heap.gold > 0 || heap.items.iter().any(|&it| wanted(it)))
        };
        let has_news = |square| {
            !site.chart.visited.contains(&square)
                && !site.is_shop(square)
                && site.chart.heaps.get(&square).is_some_and(is_tempting)
        };
        self.to_nearest(|square| {
            (!site.chart.knows(square) || has_news(square)) && !site.is_guarded(square)
        })
    }

    /// The steps to the nearest known fixture of a role.
    pub fn to_fixture(self, role: Role) -> Option<Vec<Direction>> {
        let site = self.senses.site;
        self.to_nearest(|square| site.chart.knows(square) && site.role(square) == role)
    }

    /// It goes over known squares and through locks. It crosses a trap or a band that has been
    /// seen only if there is no other way, and a pool that would harm anyone not at all.
    pub fn to_nearest(self, wanted: impl Fn(Square) -> bool) -> Option<Vec<Direction>> {
        let (site, sightings) = (self.senses.site, &self.senses.sightings());
        let is_awkward = move |square| {
            self.is_hazard(square)
                || (sightings.contains_key(&square)
                    && (site.chart.bands[&square].is_settled(&site.world.rules)
                        || self.senses.is_deadly(square)))
        };
        let step = move |from: Square, way: Direction| {
            let (to, edge) = (from.step(way), self.senses.apparent_edge(Border::of(from, way)));
            let is_safe =
                !site.chart.knows(to) || site.role(from).is_sunken() || !self.is_treacherous(to);
            let is_open = edge.is_passable() || edge.is_locked();
            (is_open && is_safe && self.facts.barrier(to).is_none()).then(|| {
                let cost = 1 + DETOUR * (u32::from(is_awkward(to)) + u32::from(edge.is_locked()));
                path::Step { to, cost, rank: way }
            })
        };
        let steps = |from| {
            let ways = Direction::ALL.into_iter().filter(move |_| site.chart.knows(from));
            ways.filter_map(move |way| step(from, way))
        };
        path::cheapest(site.place.at, steps, wanted).map(|squares| directions(&squares))
    }

    fn is_hazard(self, square: Square) -> bool {
        self.senses.site.chart.traps.get(&square) == Some(&TrapState::Spotted)
            || self.is_treacherous(square)
    }

    /// Whether a square would harm someone, now or when the tide turns.
    fn is_treacherous(self, square: Square) -> bool {
        self.senses.is_perilous(square) || self.senses.site.role(square) == Role::Flats
    }

    fn over(self, goal: Square, is_allowed: impl Fn(Square) -> bool) -> Option<Vec<Direction>> {
        let site = self.senses.site;
        let is_known = move |square| {
            site.knows(square) && !self.is_hazard(square) && self.facts.barrier(square).is_none()
        };
        let back = |&square: &Square| {
            let is_crossed = is_known(square) && is_allowed(square);
            square.neighbours(move |way, next| {
                let edge = self.senses.apparent_edge(Border::of(square, way));
                is_crossed && edge.is_passable() && is_known(next)
            })
        };
        let mut squares = bfs(&goal, back, |&square| square == site.place.at)?;
        squares.reverse();
        Some(directions(&squares))
    }
}

fn directions(squares: &[Square]) -> Vec<Direction> {
    squares.windows(2).map(|pair| pair[0].bearing(pair[1])).collect()
}
