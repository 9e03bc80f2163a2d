//! Goes everywhere and does everything, until nothing more can be gained.

use std::collections::{BTreeMap, BTreeSet};

use super::dungeon;
use super::facts::{Fact, Facts};
use super::tracing::trace;
use crate::game::{Border, Footing, Map, Role, Slope, Spot, StoryEvent, Trigger, World};
use crate::rules::{Direction, Id, ItemKind, ItemTraits, Square};

/// An event, by its map and number.
pub(super) type EventId = (Id<Map>, u8);

/// An item that the party has only for some events, as if the others came after it was taken.
#[derive(Clone)]
pub(super) struct Loan {
    pub item: Id<ItemKind>,
    pub events: BTreeSet<EventId>,
}

/// One pass over everywhere that the facts allow.
#[derive(Default)]
pub(super) struct Tour {
    /// For each spot where the party can stand, those that it can come from.
    origins: BTreeMap<Spot, Vec<Spot>>,
    /// Spots that it can step onto, even if only to be sent away.
    pub touched: BTreeSet<Spot>,
    pub played: BTreeSet<EventId>,
    /// Spots from which the game can be won.
    pub finishes: Vec<Spot>,
    frontier: Vec<Spot>,
    loan: Option<Loan>,
}

impl Tour {
    /// The pass that gains nothing new, and all that the passes before it did.
    pub fn last(world: &World, loan: Option<&Loan>) -> (Self, Facts) {
        let mut facts = Facts::default();
        loop {
            let known = facts.count();
            let tour = Self::take(world, &mut facts, loan.cloned());
            facts.gain(tour.touched.iter().map(|spot| Fact::Visited(spot.map)));
            if facts.count() == known {
                return (tour, facts);
            }
        }
    }

    fn take(world: &World, facts: &mut Facts, loan: Option<Loan>) -> Self {
        let start = world.campaign.start.into();
        let mut tour = Self { loan, ..Self::default() };
        tour.arrive(start, start);
        while let Some(spot @ Spot { map: id, at: square }) = tour.frontier.pop() {
            if Some(spot) == dungeon::spot(world) {
                facts.gain(dungeon::finds(world, facts));
                dungeon::exits(world, facts).into_iter().for_each(|exit| tour.arrive(spot, exit));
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
                    Trigger::Use(_) | Trigger::Enter | Trigger::Search => true,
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

    fn use_fixture(&mut self, world: &World, facts: &Facts, spot: Spot) {
        let map = &world.maps[spot.map];
        match map.fixtures.get(&spot.at).map(|&id| world.fixtures[id].role) {
            _ if let Some(&beyond) = map.exits.get(&spot.at) => self.arrive(spot, beyond.into()),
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
    fn enter(&mut self, world: &World, facts: &mut Facts, from: Spot, way: Direction) {
        let (id, to) = (from.map, from.at.step(way));
        let (mut stays, mut surely_stopped) = (false, false);
        self.touched.insert(Spot { map: id, at: to });
        let events = events_at(&world.maps[id], to).filter(|event| {
            event.trigger == Trigger::Enter && event.facing.is_none_or(|facing| facing == way)
        });
        for event in events {
            stays |= self.play(world, facts, from, id, event);
            let is_spent = event.once && facts.has(Fact::Done(id, event.number));
            surely_stopped = !(is_spent || facts.may_fail(&event.condition));
            if surely_stopped {
                break;
            }
        }
        if stays || !surely_stopped {
            self.arrive(from, Spot { map: id, at: to });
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
        let loan = self.loan.as_ref().filter(|it| !it.events.contains(&(map, event.number)));
        let withheld = loan.map(|it| Fact::Item(it.item)).filter(|&item| facts.forget(item));
        let is_equipped = !matches!(event.trigger, Trigger::Use(it) if !facts.has(Fact::Item(it)));
        let is_possible = is_equipped && facts.may_hold(&event.condition);
        let endings = is_possible.then(|| trace(world, facts, map, event));
        facts.gain(withheld);
        let Some(endings) = endings else { return false };
        self.played.insert((map, event.number));
        endings.destinations.into_iter().for_each(|to| self.arrive(from, to));
        self.finishes.extend(endings.wins.then_some(from));
        endings.stays
    }

    /// A spot from which no finish can be reached.
    pub fn dead_end(&self) -> Option<Spot> {
        let (mut hopeful, mut frontier) = (BTreeSet::new(), self.finishes.clone());
        while let Some(spot) = frontier.pop() {
            if hopeful.insert(spot) {
                frontier.extend(self.origins.get(&spot).into_iter().flatten());
            }
        }
        self.origins.keys().find(|spot| !hopeful.contains(spot)).copied()
    }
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
fn can_step(
    world: &World,
    facts: &Facts,
    Spot { map: id, at: square }: Spot,
    way: Direction,
) -> bool {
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
