//! Proves that a campaign can be played: every map, event, clue, quest and ending can be reached,
//! the game can be won, and from nowhere is the way to winning cut off.
//!
//! It grows a set of facts until nothing more can be gained, as a party would that tried
//! everything, won every fight and never forgot. It knows a password only once a clue holds it.

mod dungeon;
mod facts;
mod journal;
mod losses;
mod rewards;
mod tour;
mod tracing;

use std::fmt::Display;

use facts::{Fact, Facts};
use tour::Tour;

use super::game_files::path_in;
use crate::game::{Spot, StoryEvent, World};
use crate::rules::{Id, ItemKind, ItemTraits};
use crate::text::{FileError, Parsed, Warning};

/// Gives a warning for each fault that still leaves a game that can be won.
pub(crate) fn prove(world: &World) -> Parsed<Vec<Warning>> {
    if world.has_floors() {
        dungeon::check_ways(world)?;
    }
    let (tour, facts) = Tour::last(world, None);
    judge(world, &tour, &facts)?;
    journal::check(world, &facts)?;
    Ok(rewards::repeatable(world)
        .chain(losses::fatal(world))
        .chain(dungeon::unplaced(world))
        .collect())
}

/// Reports the first fault. A missed event is the likeliest cause of any others, so it leads.
fn judge(world: &World, tour: &Tour, facts: &Facts) -> Parsed<()> {
    let lost_item = lost_quest_item(world, facts).map(|id| {
        format!("the quest item `{}` can never be found", world.rules.items.names.key(id))
    });
    if let Some((event, reason)) = missed_event(world, tour) {
        let also = lost_item.map(|cause| format!("; and {cause}")).unwrap_or_default();
        let cause = format!("event {} can never happen: {reason}{also}", event.number);
        return Err(event.source.error(cause));
    }
    if let Some(cause) = lost_item {
        return Err(fault(world, "items", cause));
    }
    let mut drawn = world.maps.iter().filter(|(_, map)| map.depth == 0);
    if let Some((id, _)) = drawn.find(|&(id, _)| !facts.has(Fact::Visited(id))) {
        let cause = format!("the map `{}` cannot be reached", world.maps.names.key(id));
        return Err(fault(world, "maps", cause));
    }
    if let Some((id, _)) = world.clues.iter().find(|&(id, _)| !facts.has(Fact::Clue(id))) {
        let cause = format!("the clue `{}` can never be found", world.clues.names.key(id));
        return Err(fault(world, "story", cause));
    }
    if tour.finishes.is_empty() {
        let cause = "no `win` can be reached, nor a high altar with an `offering`";
        return Err(fault(world, "maps", cause));
    }
    if let Some(Spot { map: id, at: square }) = tour.dead_end() {
        let map = world.maps.names.key(id);
        let cause = format!("a party at {square} on `{map}` can never get away");
        return Err(fault(world, "maps", cause));
    }
    Ok(())
}

/// The first event that was never played, and why not.
fn missed_event<'a>(world: &'a World, tour: &Tour) -> Option<(&'a StoryEvent, &'static str)> {
    let (id, event) = world
        .maps
        .iter()
        .flat_map(|(id, map)| map.events.iter().map(move |event| (id, event)))
        .find(|&(id, event)| !tour.played.contains(&(id, event.number)))?;
    let reason = if event.squares.iter().any(|&at| tour.touched.contains(&Spot { map: id, at })) {
        "what it needs, or a clue to its password, is never had"
    } else {
        "its squares cannot be reached"
    };
    Some((event, reason))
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
