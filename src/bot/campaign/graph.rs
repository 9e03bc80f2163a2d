//! The whole world as one graph: from each square, the legs that lead on from it.

use std::collections::BTreeMap;

use super::forecast::{Course, courses};
use super::wishes::Wishes;
use crate::game::{Border, Footing, Game, Map, Setting, Spot, StoryEvent, Trigger, World};
use crate::rules::{Direction, Id, ItemKind, Square, Traits};

// Efforts are in steps along a corridor.
const LOCK_EFFORT: u32 = 4;
const TRAP_EFFORT: u32 = 6;
const DEAD_AIR_EFFORT: u32 = 10;
const FIGHT_EFFORT: u32 = 30;
/// Enough that the rest of a level is explored before its master is faced.
const MASTER_EFFORT: u32 = 120;
const EFFORT_PER_TOLL: u32 = 10;
const MINUTES_PER_EFFORT: u32 = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct EventId {
    pub map: Id<Map>,
    pub number: u8,
}

#[derive(Clone, Debug)]
pub(super) enum Act {
    Walk(Direction),
    Search,
    Utter(String),
    Use(Id<ItemKind>),
}

/// One thing to do on a square, and what is expected to come of it.
#[derive(Clone, Debug)]
pub(super) struct Leg {
    pub from: Spot,
    /// The way to face first, if that matters.
    pub facing: Option<Direction>,
    pub act: Act,
    pub event: Option<EventId>,
    pub course: Course,
    pub effort: u32,
}

impl Leg {
    pub fn meets_master(&self, world: &World) -> bool {
        let mut foes = self.course.foes.iter().map(|&foe| &world.rules.monsters[foe]);
        foes.any(|foe| foe.traits.contains(Traits::MIGHTY))
    }
}

pub(super) struct Graph<'w> {
    world: &'w World,
    wishes: Wishes<'w>,
    events: BTreeMap<Spot, Vec<&'w StoryEvent>>,
    /// Outdoors, the level of the monsters that wander on each square.
    wilds: BTreeMap<Spot, u8>,
}

impl<'w> Graph<'w> {
    pub fn new(world: &'w World, wishes: Wishes<'w>) -> Self {
        let mut graph = Self { world, wishes, events: BTreeMap::new(), wilds: BTreeMap::new() };
        for (id, map) in world.maps.iter() {
            for event in &map.events {
                for &at in &event.squares {
                    graph.events.entry(Spot { map: id, at }).or_default().push(event);
                }
            }
            for at in Square::board(map.size()).filter(|_| map.setting == Setting::Outdoors) {
                graph.wilds.insert(Spot { map: id, at }, wild_level(world, map, at));
            }
        }
        graph
    }

    /// The party level that a leg calls for. A dungeon's own level covers its set fights.
    pub fn level_of(&self, leg: &Leg) -> u8 {
        let end = leg.course.end;
        let ground = self.wilds.get(&end).copied().unwrap_or(self.world.maps[end.map].level);
        let in_dungeon = self.world.maps[leg.from.map].setting == Setting::Dungeon;
        let foes = leg.course.foes.iter().filter(|_| !in_dungeon);
        foes.map(|&foe| self.world.rules.monsters[foe].level).fold(ground, u8::max)
    }

    /// Everything that can be done on a square. Each group is the courses of one act.
    pub fn legs(&self, game: &Game, from: Spot) -> Vec<Vec<Leg>> {
        let mut groups = Vec::from(Direction::ALL.map(|way| self.walks(game, from, way)));
        for event in self.pending(game, from) {
            let act = match &event.trigger {
                Trigger::Search => Act::Search,
                Trigger::Utter(words) => Act::Utter(words.clone()),
                Trigger::Use(kind) if game.party().has_item(*kind) => Act::Use(*kind),
                Trigger::Use(_) | Trigger::Enter | Trigger::Push => continue,
            };
            let comes_first = |&way: &Direction| {
                let first = self.triggered(game, from, &event.trigger, way);
                first.is_some_and(|first| first.number == event.number)
            };
            if let facing @ Some(_) = Direction::ALL.into_iter().find(comes_first) {
                let course = Course::uneventful(from);
                let leg = Leg { from, facing, act, event: None, course, effort: 1 };
                groups.push(self.through(game, leg, event));
            }
        }
        groups
    }

    fn walks(&self, game: &Game, from: Spot, way: Direction) -> Vec<Leg> {
        let ahead = Spot { at: from.at.step(way), ..from };
        let effort = self.step_effort(game, from, way);
        let (at, trigger) =
            if effort.is_some() { (ahead, Trigger::Enter) } else { (from, Trigger::Push) };
        let leg = Leg {
            from,
            facing: None,
            act: Act::Walk(way),
            event: None,
            course: Course::uneventful(at),
            effort: effort.unwrap_or(1),
        };
        match self.triggered(game, at, &trigger, way) {
            Some(event) => self.through(game, leg, event),
            None => Vec::from_iter(effort.map(|_| leg)),
        }
    }

    /// `None` if the way is blocked.
    fn step_effort(&self, game: &Game, from: Spot, way: Direction) -> Option<u32> {
        let edge = game.facts().at(from).site.edge(Border::of(from.at, way));
        let cell = self.world.maps[from.map].cell(from.at.step(way))?;
        let climbs = game.facts().can_climb();
        let ground = match cell.terrain.map(|id| &self.world.terrains[id]) {
            None => 1,
            Some(it) if it.footing == Footing::Firm || (it.footing == Footing::Steep && climbs) => {
                let risk = FIGHT_EFFORT.checked_div(it.danger.into()).unwrap_or(0);
                it.minutes / MINUTES_PER_EFFORT + risk
            }
            Some(_) => return None,
        };
        let hindrances = LOCK_EFFORT * u32::from(edge.is_locked())
            + TRAP_EFFORT * u32::from(cell.trap.is_some())
            + DEAD_AIR_EFFORT * u32::from(cell.anti_magic);
        (edge.is_passable() || edge.is_locked()).then_some(ground + hindrances)
    }

    /// A copy of `leg` for each course of the event that it sets off.
    fn through(&self, game: &Game, leg: Leg, event: &StoryEvent) -> Vec<Leg> {
        let id = EventId { map: leg.from.map, number: event.number };
        let follow = |course: Course| {
            let mut leg = Leg { event: Some(id), course, ..leg.clone() };
            leg.effort += leg.course.minutes / MINUTES_PER_EFFORT
                + EFFORT_PER_TOLL * leg.course.toll.unsigned_abs()
                + (100 - leg.course.odds).unsigned_abs() / 2
                + FIGHT_EFFORT * u32::from(!leg.course.foes.is_empty())
                + MASTER_EFFORT * u32::from(leg.meets_master(self.world));
            leg
        };
        courses(game, &self.wishes, event, leg.from, leg.course.end)
            .into_iter()
            .map(follow)
            .collect()
    }

    fn pending(&self, game: &Game, spot: Spot) -> impl Iterator<Item = &'w StoryEvent> {
        let events = self.events.get(&spot).into_iter().flatten().copied();
        events.filter(move |event| game.facts().at(spot).is_pending(event))
    }

    fn triggered(
        &self,
        game: &Game,
        spot: Spot,
        trigger: &Trigger,
        facing: Direction,
    ) -> Option<&'w StoryEvent> {
        self.pending(game, spot)
            .find(|event| event.trigger == *trigger && event.facing.is_none_or(|way| way == facing))
    }
}

/// The mean level of the monsters that wander on a square.
fn wild_level(world: &World, map: &Map, at: Square) -> u8 {
    let local = map.wanderers.iter().filter(|it| it.haunts.is_empty() || it.haunts.contains(&at));
    let kinds = local.flat_map(|it| &it.band.0);
    let levels: Vec<_> = kinds.map(|it| usize::from(world.rules.monsters[it.1].level)).collect();
    (levels.iter().sum::<usize>() / levels.len().max(1)) as u8
}
