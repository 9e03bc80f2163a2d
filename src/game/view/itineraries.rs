//! Finds the way to anywhere that the party knows, by the crossings that it has been through.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::successors;

use pathfinding::prelude::dijkstra_all;

use super::facts::Facts;
use crate::game::atlas::TrapState;
use crate::game::world::{Border, Fixture, Location, Role, Slope, Spot, Trigger};
use crate::rules::{Direction, Id, Square};

/// In minutes, like every effort here: what it is worth to keep out of a scene or a trap, and what
/// a crossing counts for.
const DETOUR: u32 = 300;
const CROSSING: u32 = 30;
/// Ground that has only been seen may hide anything.
const UNTRODDEN: u32 = 3;

/// What sends the party on from a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Crossing {
    Enter,
    Search,
    Push(Direction),
    /// Stairs or a portal that is built in.
    Fixture,
}

/// A walk on one map, and the crossing that it ends in unless it is the last.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Leg {
    pub steps: Vec<Direction>,
    pub crossing: Option<(Crossing, Spot)>,
}

pub(crate) struct Itineraries {
    start: Spot,
    ground: KnownGround,
    /// For each spot that can be reached, the one before it and the effort.
    ways: BTreeMap<Spot, (Spot, u32)>,
}

/// The world as far as the party has charted it.
#[derive(Default)]
struct KnownGround {
    steps: BTreeMap<Spot, Vec<(Spot, u32)>>,
    crossings: BTreeMap<Spot, Vec<(Crossing, Spot)>>,
}

impl Itineraries {
    pub fn new(facts: Facts) -> Self {
        let (start, mut ground) = (Spot::from(facts.site.place), KnownGround::default());
        for (map, _) in facts.atlas.iter() {
            let there = facts.at(Spot { map, ..start });
            ground.add_steps(there);
            ground.add_crossings(there);
        }
        let ways = dijkstra_all(&start, |spot| ground.onward(*spot).collect::<Vec<_>>());
        Self { start, ground, ways: ways.into_iter().collect() }
    }

    /// The spot of a location that is easiest to get to, with the effort.
    pub fn nearest(&self, location: Location) -> Option<(u32, Spot)> {
        let effort = |&spot: &Spot| {
            let effort = if spot == self.start { 0 } else { self.ways.get(&spot)?.1 };
            Some((effort, spot))
        };
        match location.spot() {
            Some(spot) => effort(&spot),
            None => self
                .ground
                .steps
                .keys()
                .filter(|it| it.map == location.map)
                .filter_map(effort)
                .min(),
        }
    }

    /// The way as far as the first crossing. It is empty if the party is there.
    pub fn first_leg(&self, location: Location) -> Option<Leg> {
        let (_, goal) = self.nearest(location)?;
        let mut leg = Leg { steps: Vec::new(), crossing: None };
        let mut path = Vec::from_iter(successors(Some(goal), |it| Some(self.ways.get(it)?.0)));
        path.reverse();
        for pair in path.windows(2) {
            let (from, to) = (pair[0], pair[1]);
            if !self.ground.steps_from(from).any(|(next, _)| next == to) {
                let crossings = self.ground.crossings_from(from).filter(|&(_, end)| end == to);
                let is_there = leg.steps.is_empty();
                leg.crossing = crossings.min_by_key(|&(it, _)| (it == Crossing::Enter) == is_there);
                if is_there && leg.crossing.is_some_and(|(it, _)| it == Crossing::Enter) {
                    let (aside, _) =
                        self.ground.steps_from(from).min_by_key(|&(_, effort)| effort)?;
                    leg.steps = vec![from.at.bearing(aside.at), aside.at.bearing(from.at)];
                }
                break;
            }
            leg.steps.push(from.at.bearing(to.at));
        }
        Some(leg)
    }
}

impl KnownGround {
    fn steps_from(&self, spot: Spot) -> impl Iterator<Item = (Spot, u32)> {
        self.steps.get(&spot).into_iter().flatten().copied()
    }

    fn crossings_from(&self, spot: Spot) -> impl Iterator<Item = (Crossing, Spot)> {
        self.crossings.get(&spot).into_iter().flatten().copied()
    }

    fn onward(&self, spot: Spot) -> impl Iterator<Item = (Spot, u32)> {
        self.steps_from(spot).chain(self.crossings_from(spot).map(|(_, to)| (to, CROSSING)))
    }

    fn add_steps(&mut self, facts: Facts) {
        let (site, senses, map) = (facts.site, facts.senses(), facts.site.place.map);
        let known = site.known_squares();
        let scenes = site.map.events.iter().filter(|it| it.trigger == Trigger::Enter);
        let scenes = scenes.filter(|it| facts.is_pending(it) && it.interrupts());
        let scenes: BTreeSet<_> = scenes.flat_map(|event| &event.squares).collect();
        let effort = |to: Square| {
            let is_trodden = site.chart.visited.contains(&to);
            let is_awkward = (is_trodden && scenes.contains(&to))
                || site.chart.traps.get(&to) == Some(&TrapState::Spotted);
            let minutes = site.terrain(to).map_or(1, |terrain| terrain.minutes);
            minutes * if is_awkward { DETOUR } else { 1 } + if is_trodden { 0 } else { UNTRODDEN }
        };
        for from in known.iter() {
            let onward = from.neighbours(|way, to| {
                known.contains(&to)
                    && senses.apparent_edge(Border::of(from, way)).is_passable()
                    && facts.barrier(to).is_none()
                    && !senses.is_perilous(to)
                    && site.role(to) != Role::Flats
            });
            let steps = onward.map(|at| (Spot { map, at }, effort(at)));
            self.steps.insert(Spot { map, at: from }, steps.collect());
        }
    }

    /// A crossing is known once the party has stood at both its ends.
    fn add_crossings(&mut self, facts: Facts) {
        let (site, map) = (facts.site, facts.site.place.map);
        let is_trodden = |spot: Spot| facts.at(spot).site.chart.visited.contains(&spot.at);
        let mut add = |at, crossing, to| {
            if is_trodden(Spot { map, at }) && is_trodden(to) {
                self.crossings.entry(Spot { map, at }).or_default().push((crossing, to));
            }
        };
        for event in site.map.events.iter().filter(|event| facts.is_pending(event)) {
            let crossing = match (&event.trigger, event.facing) {
                (Trigger::Enter, _) => Crossing::Enter,
                (Trigger::Search, _) => Crossing::Search,
                (Trigger::Push, Some(way)) => Crossing::Push(way),
                _ => continue,
            };
            for place in event.destinations() {
                event.squares.iter().for_each(|&at| add(at, crossing, place.into()));
            }
        }
        for &at in site.chart.fixtures.keys() {
            beyond(facts, at).into_iter().for_each(|to| add(at, Crossing::Fixture, to));
        }
    }
}

/// Where the stairs or the portal on a square come out, as far as that has been charted.
fn beyond(facts: Facts, at: Square) -> Option<Spot> {
    let (site, world) = (facts.site, facts.site.world);
    let find = |depth, is_landing: &dyn Fn(Id<Fixture>) -> bool| {
        let map = world.map_at_depth(depth)?;
        let mut fixtures = facts.atlas.get(map)?.fixtures.iter();
        fixtures.find(|&(_, &id)| is_landing(id)).map(|(&at, _)| Spot { map, at })
    };
    let stairs = |depth, slope| find(depth, &|id| world.fixtures[id].role == Role::Stairs(slope));
    let way = *site.chart.fixtures.get(&at).filter(|_| site.role(at).is_exit())?;
    match (site.role(at), site.map.exits.get(&at), site.map.off) {
        (_, Some(&place), _) => Some(place.into()),
        (_, None, Some(depth)) => find(depth, &|id| id == way),
        (Role::Shaft, ..) => None,
        (Role::Stairs(Slope::Down), ..) => stairs(site.map.depth + 1, Slope::Up),
        (Role::Stairs(Slope::Up), ..) if facts.climb().is_some() => None,
        (Role::Stairs(Slope::Up), ..) => stairs(site.map.depth.checked_sub(1)?, Slope::Down),
        // Where a portal leads to several places, the player must choose.
        _ => match facts.at(Spot { at, map: site.place.map }).entrances().ok()?[..] {
            [only] => Some(only.to.into()),
            _ => None,
        },
    }
}
