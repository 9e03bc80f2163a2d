//! Proves that a campaign can be played: every map, event, clue and quest item can be reached, the
//! game can be won, and from nowhere is the way to winning cut off.
//!
//! It grows a set of facts until nothing more can be gained, as a party would that tried
//! everything, won every fight and never forgot. It knows a password only once a clue holds it.

mod dungeon;
mod facts;
mod tracing;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

use facts::{Fact, Facts};
use tracing::trace;

use super::game_files::path_in;
use crate::game::{Border, Footing, Map, Role, Slope, StoryEvent, Trigger, World};
use crate::rules::{Direction, Id, ItemKind, ItemTraits, Square};
use crate::text::{FileError, Parsed};

type Spot = (Id<Map>, Square);

/// One pass over everywhere that the facts allow.
#[derive(Default)]
struct Tour {
    /// For each spot where the party can stand, those that it can come from.
    origins: BTreeMap<Spot, Vec<Spot>>,
    /// Spots that it can step onto, even if only to be sent away.
    touched: BTreeSet<Spot>,
    played: BTreeSet<(Id<Map>, u8)>,
    /// Spots from which the game can be won.
    finishes: Vec<Spot>,
    frontier: Vec<Spot>,
}

pub(crate) fn prove(world: &World) -> Parsed<()> {
    if world.has_floors() {
        dungeon::check_ways(world)?;
    }
    let mut facts = Facts::default();
    loop {
        let known = facts.count();
        let tour = Tour::take(world, &mut facts);
        if facts.count() == known {
            return tour.judge(world, &facts);
        }
    }
}

impl Tour {
    fn take(world: &World, facts: &mut Facts) -> Self {
        let start = (world.campaign.start.map, world.campaign.start.at);
        let mut tour = Self::default();
        tour.arrive(start, start);
        while let Some(spot @ (id, square)) = tour.frontier.pop() {
            if Some(spot) == dungeon::spot(world) {
                facts.gain(dungeon::finds(world, facts));
                dungeon::exits(world).for_each(|exit| tour.arrive(spot, exit));
                continue;
            }
            tour.use_fixture(world, facts, spot);
            let map = &world.maps[id];
            for event in events_at(map, square).filter(|event| event.trigger != Trigger::Enter) {
                let possible = match &event.trigger {
                    Trigger::Push => {
                        event.facing.is_none_or(|way| can_push(world, map, square, way))
                    }
                    Trigger::Utter(words) => facts.knows(world, words),
                    Trigger::Use(item) => facts.has(Fact::Item(*item)),
                    Trigger::Enter | Trigger::Search => true,
                };
                if possible {
                    tour.play(world, facts, spot, id, event);
                }
            }
            for way in Direction::ALL {
                if can_step(world, facts, spot, way) {
                    tour.enter(world, facts, spot, way);
                }
            }
        }
        tour
    }

    fn arrive(&mut self, from: Spot, to: Spot) {
        self.touched.insert(to);
        if !self.origins.contains_key(&to) {
            self.frontier.push(to);
        }
        self.origins.entry(to).or_default().push(from);
    }

    fn use_fixture(&mut self, world: &World, facts: &Facts, spot @ (map, square): Spot) {
        match world.maps[map].fixtures.get(&square).map(|&id| world.fixtures[id].role) {
            Some(Role::Stairs(Slope::Down) | Role::Portal) => {
                dungeon::spot(world).into_iter().for_each(|below| self.arrive(spot, below));
            }
            Some(Role::HighAltar(_)) if dungeon::holds(world, facts, ItemTraits::OFFERING) => {
                self.finishes.push(spot);
            }
            _ => {}
        }
    }

    /// Steps onto a square. The party stays there unless an event is sure to send it away.
    fn enter(
        &mut self,
        world: &World,
        facts: &mut Facts,
        from @ (id, square): Spot,
        way: Direction,
    ) {
        let to = square.step(way);
        let (mut stays, mut surely_stopped) = (false, false);
        self.touched.insert((id, to));
        let events = events_at(&world.maps[id], to).filter(|event| {
            event.trigger == Trigger::Enter && event.facing.is_none_or(|facing| facing == way)
        });
        for event in events {
            stays |= self.play(world, facts, from, id, event);
            let is_spent = event.once && facts.has(Fact::Done(id, event.number));
            surely_stopped = !(is_spent || facts.may_fail(&event.condition, id));
            if surely_stopped {
                break;
            }
        }
        if stays || !surely_stopped {
            self.arrive(from, (id, to));
        }
    }

    /// Plays an event in every way, if it can happen. Tells whether it may leave the party in place.
    fn play(
        &mut self,
        world: &World,
        facts: &mut Facts,
        from: Spot,
        map: Id<Map>,
        event: &StoryEvent,
    ) -> bool {
        if !facts.may_hold(&event.condition, map) {
            return false;
        }
        self.played.insert((map, event.number));
        let endings = trace(world, facts, map, event);
        endings.destinations.into_iter().for_each(|to| self.arrive(from, to));
        self.finishes.extend(endings.wins.then_some(from));
        endings.stays
    }

    /// Reports the first fault. A missed event is the likeliest cause of any others, so it leads.
    fn judge(self, world: &World, facts: &Facts) -> Parsed<()> {
        let lost_item = lost_quest_item(world, facts).map(|id| {
            format!("the quest item `{}` can never be found", world.rules.items.names.key(id))
        });
        if let Some((event, reason)) = self.missed_event(world) {
            let also = lost_item.map(|cause| format!("; and {cause}")).unwrap_or_default();
            let cause = format!("event {} can never happen: {reason}{also}", event.number);
            return Err(event.source.error(cause));
        }
        if let Some(cause) = lost_item {
            return Err(fault(world, "items", cause));
        }
        let visited: BTreeSet<_> = self.touched.iter().map(|&(map, _)| map).collect();
        let mut drawn = world.maps.iter().filter(|(_, map)| map.depth == 0);
        if let Some((id, _)) = drawn.find(|(id, _)| !visited.contains(id)) {
            let cause = format!("the map `{}` cannot be reached", world.maps.names.key(id));
            return Err(fault(world, "maps", cause));
        }
        if let Some((id, _)) = world.clues.iter().find(|&(id, _)| !facts.has(Fact::Clue(id))) {
            let cause = format!("the clue `{}` can never be found", world.clues.names.key(id));
            return Err(fault(world, "story", cause));
        }
        if self.finishes.is_empty() {
            let cause = "no `win` can be reached, nor a high altar with an `offering`";
            return Err(fault(world, "maps", cause));
        }
        if let Some((id, square)) = self.dead_end() {
            let map = world.maps.names.key(id);
            let cause = format!("a party at {square} on `{map}` can never get away");
            return Err(fault(world, "maps", cause));
        }
        Ok(())
    }

    /// The first event that was never played, and why not.
    fn missed_event<'a>(&self, world: &'a World) -> Option<(&'a StoryEvent, &'static str)> {
        let (id, event) = world
            .maps
            .iter()
            .flat_map(|(id, map)| map.events.iter().map(move |event| (id, event)))
            .find(|&(id, event)| !self.played.contains(&(id, event.number)))?;
        let reason = if event.squares.iter().any(|&square| self.touched.contains(&(id, square))) {
            "what it needs, or a clue to its password, is never had"
        } else {
            "its squares cannot be reached"
        };
        Some((event, reason))
    }

    /// A spot from which no finish can be reached.
    fn dead_end(&self) -> Option<Spot> {
        let (mut hopeful, mut frontier) = (BTreeSet::new(), self.finishes.clone());
        while let Some(spot) = frontier.pop() {
            if hopeful.insert(spot) {
                frontier.extend(self.origins.get(&spot).into_iter().flatten());
            }
        }
        self.origins.keys().find(|spot| !hopeful.contains(spot)).copied()
    }
}

/// Blames a file or a folder of the world's content, for a fault that no one line has.
fn fault(world: &World, path: &str, cause: impl Display) -> FileError {
    FileError::new(path_in(world.ruleset, path), cause)
}

fn lost_quest_item(world: &World, facts: &Facts) -> Option<Id<ItemKind>> {
    world
        .rules
        .items
        .iter()
        .filter(|(_, kind)| kind.traits.contains(ItemTraits::QUEST))
        .map(|(id, _)| id)
        .find(|&id| !facts.has(Fact::Item(id)))
}

fn events_at(map: &Map, square: Square) -> impl Iterator<Item = &StoryEvent> {
    map.events.iter().filter(move |event| event.squares.contains(&square))
}

fn footing(world: &World, map: &Map, square: Square) -> Footing {
    map.cell(square).map_or(Footing::Impassable, |cell| {
        cell.terrain.map_or(Footing::Firm, |terrain| world.terrains[terrain].footing)
    })
}

/// Any ordinary lock gives way in the end.
fn can_step(world: &World, facts: &Facts, (id, square): Spot, way: Direction) -> bool {
    let (map, border) = (&world.maps[id], Border::of(square, way));
    let is_open = map.edge(border).is_passable()
        || map.edge(border).is_locked()
        || facts.has(Fact::Opened(id, border));
    is_open
        && match footing(world, map, square.step(way)) {
            Footing::Firm => true,
            Footing::Steep => {
                world.campaign.mountaineering.is_some_and(|flag| facts.has(Fact::Flag(flag)))
            }
            Footing::Water | Footing::Impassable => false,
        }
}

/// Whether the way is barred as the map has it, before the story opens anything.
fn can_push(world: &World, map: &Map, square: Square, way: Direction) -> bool {
    let edge = map.edge(Border::of(square, way));
    !(edge.is_passable() || edge.is_locked())
        || footing(world, map, square.step(way)) != Footing::Firm
}
