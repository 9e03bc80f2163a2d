//! Decides where to go next: the nearest thing worth doing that is not beyond the party.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::forecast::FIRST_RUN;
use super::graph::{EventId, Graph, Leg};
use super::wishes::Wishes;
use crate::bot::deals::{self, Deal};
use crate::bot::party_level;
use crate::game::{Game, Map, Setting, Spot, Victory, World};
use crate::rules::Id;

// A reluctance is added to the effort of the way there.
/// For each level by which a place is above the party's.
const RELUCTANCE_TO_OVERREACH: u32 = 800;
/// Waived for a master, so that a trip to town does not leave a dungeon unfinished.
const RELUCTANCE_TO_LEAVE_MAP: u32 = 400;
/// For going to another map only to hear something said.
const RELUCTANCE_TO_SIGHTSEE: u32 = 1500;
const RELUCTANCE_TO_FINISH: u32 = 500;
const RELUCTANCE_PER_DEFEAT: u32 = 60;
/// For an event that keeps promising something and not giving it.
const RELUCTANCE_TO_PERSIST: u32 = 10_000;
/// After so many tries at an event, a sure course is preferred to a rich one.
const GAMBLER_TRIES: u32 = 2;
const PATIENT_TRIES: u32 = 7;
const LAST_TRY: u32 = 20;
/// The effort within which a shop counts as being in town.
const ACROSS_TOWN: u32 = 150;

/// Legs that end in something worth doing.
pub(super) struct Errand {
    pub legs: Vec<Leg>,
    /// The business to be done, if it ends in a shop.
    pub deal: Option<Deal>,
}

/// How often each event has been visited for its own sake.
type Tries = BTreeMap<EventId, u32>;

pub(in crate::bot) struct Planner<'w> {
    world: &'w World,
    graph: Graph<'w>,
    pub(super) tries: Tries,
    /// As they were at the last save, to be taken back with it.
    saved_tries: Tries,
    pub(super) defeats: BTreeMap<EventId, u32>,
}

/// The easiest way found to a square.
struct Arrival {
    effort: u32,
    /// The highest level that any leg of it calls for.
    level: u8,
    by: Option<Leg>,
}

impl<'w> Planner<'w> {
    pub fn new(world: &'w World, ending: Option<&'w Victory>) -> Self {
        let (tries, saved_tries, defeats) = Default::default();
        let graph = Graph::new(world, Wishes::new(world, ending));
        Self { world, graph, tries, saved_tries, defeats }
    }

    pub fn save(&mut self) {
        self.saved_tries.clone_from(&self.tries);
    }

    /// Defeats are not forgotten, since they are the reason for reloading.
    pub fn reload(&mut self) {
        self.tries.clone_from(&self.saved_tries);
    }

    pub(super) fn next_errand(&self, game: &Game) -> Option<Errand> {
        if let Some(errand) = self.business_in_town(game).or_else(|| self.seek(game, Deal::is_cure))
        {
            return Some(errand);
        }
        let adventure = self.adventure(game)?;
        let last = adventure.legs.last()?;
        // Training can wait until a level is cleared, unless the party is out of its depth.
        let is_milestone = last.course.end.map != game.state().place.map
            || self.graph.level_of(last) > party_level(game)
            || last.meets_master(self.world);
        let training = is_milestone.then(|| self.seek(game, Deal::is_training)).flatten();
        training.or(Some(adventure))
    }

    fn business_in_town(&self, game: &Game) -> Option<Errand> {
        let town = Some(game.state().place.map).filter(|_| game.map().setting == Setting::Town)?;
        let mut offers: Vec<_> = self.offers(game, town).collect();
        offers.sort();
        offers.into_iter().find_map(|(deal, shop)| {
            let is_door = |leg: &Leg| (leg.from.map, leg.course.shop) == (town, Some(shop));
            let legs = self.search(game, ACROSS_TOWN, |legs| {
                legs.iter().find(|leg| is_door(leg)).map(|leg| (leg, 0))
            })?;
            Some(Errand { legs, deal: Some(deal) })
        })
    }

    /// The way to the nearest shop anywhere that offers a deal of the kind `wanted`.
    fn seek(&self, game: &Game, wanted: fn(Deal) -> bool) -> Option<Errand> {
        let offers = self.world.maps.iter().flat_map(|(map, _)| {
            self.offers(game, map).map(move |(deal, shop)| ((map, shop), deal))
        });
        let shops: BTreeMap<_, _> = offers.filter(|&(_, deal)| wanted(deal)).collect();
        if shops.is_empty() {
            return None;
        }
        let deal_at = |leg: &Leg| shops.get(&(leg.from.map, leg.course.shop?)).copied();
        let legs = self.search(game, u32::MAX, |legs| {
            legs.iter().find(|leg| deal_at(leg).is_some()).map(|leg| (leg, 0))
        })?;
        Some(Errand { deal: deal_at(legs.last()?), legs })
    }

    /// The best deal in each of a map's shops.
    fn offers(&self, game: &Game, map: Id<Map>) -> impl Iterator<Item = (Deal, usize)> {
        let shops = self.world.maps[map].shops.iter().enumerate();
        shops.filter_map(move |(index, shop)| Some((deals::best(game, shop)?, index)))
    }

    fn adventure(&self, game: &Game) -> Option<Errand> {
        let legs = self.search(game, u32::MAX, |legs| {
            let tries = self.tries.get(&legs.first()?.event?).copied().unwrap_or(0);
            let appeal = |leg: &&Leg| {
                let sureness = if tries >= GAMBLER_TRIES { leg.course.odds } else { 0 };
                (sureness, leg.course.worth * leg.course.odds, Reverse(leg.effort))
            };
            let gainful = legs.iter().filter(|leg| leg.course.worth > 0 && tries < LAST_TRY);
            let best = gainful.max_by_key(appeal)?;
            let elsewhere = [best.from.map, best.course.end.map] != [game.state().place.map; 2];
            let reluctance = RELUCTANCE_TO_LEAVE_MAP
                * u32::from(elsewhere && !best.meets_master(self.world))
                + RELUCTANCE_TO_SIGHTSEE * u32::from(elsewhere && best.course.worth <= FIRST_RUN)
                + RELUCTANCE_TO_FINISH * u32::from(best.course.wins)
                + RELUCTANCE_TO_PERSIST * tries.saturating_sub(PATIENT_TRIES);
            Some((best, reluctance))
        })?;
        Some(Errand { legs, deal: None })
    }

    /// Dijkstra's search for the goal with the least effort and reluctance, if below `limit`.
    /// `goal` is shown the courses of each act, and may pick one and give its reluctance.
    ///
    /// [`crate::rules::path`] does not serve, since what a goal costs depends on the whole way to
    /// it: on the highest level that any leg calls for.
    fn search(
        &self,
        game: &Game,
        mut limit: u32,
        goal: impl Fn(&[Leg]) -> Option<(&Leg, u32)>,
    ) -> Option<Vec<Leg>> {
        let (start, own_level) = (Spot::from(game.state().place), party_level(game));
        let mut arrivals = BTreeMap::from([(start, Arrival { effort: 0, level: 0, by: None })]);
        let mut frontier = BTreeSet::from([(0, start)]);
        let mut best = None;
        while let Some((effort, spot)) = frontier.pop_first().filter(|&(it, _)| it < limit) {
            let level = arrivals[&spot].level;
            let after =
                |leg: &Leg| (effort + self.effort(leg), level.max(self.graph.level_of(leg)));
            for legs in self.graph.legs(game, spot) {
                if let Some((leg, reluctance)) = goal(&legs) {
                    let (effort, level) = after(leg);
                    let overreach = u32::from(level.saturating_sub(own_level));
                    let total = effort + reluctance + RELUCTANCE_TO_OVERREACH * overreach;
                    if total < limit {
                        (limit, best) = (total, Some(leg.clone()));
                    }
                }
                for leg in legs {
                    let ((effort, level), end) = (after(&leg), leg.course.end);
                    if arrivals.get(&end).is_none_or(|known| effort < known.effort) {
                        if let Some(old) =
                            arrivals.insert(end, Arrival { effort, level, by: Some(leg) })
                        {
                            frontier.remove(&(old.effort, end));
                        }
                        frontier.insert((effort, end));
                    }
                }
            }
        }
        let mut legs: Vec<_> =
            std::iter::successors(Some(best?), |leg| arrivals[&leg.from].by.clone()).collect();
        legs.reverse();
        Some(legs)
    }

    /// A fight that has been lost is put off for as long as there is anything else nearby.
    fn effort(&self, leg: &Leg) -> u32 {
        let fight = leg.event.filter(|_| !leg.course.foes.is_empty());
        let defeats = fight.and_then(|event| self.defeats.get(&event)).copied().unwrap_or(0);
        leg.effort + RELUCTANCE_PER_DEFEAT * defeats
    }
}
