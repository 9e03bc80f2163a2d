//! The generated floors, as the proof sees them: one place, in which whatever they may hold is found.

use super::facts::{Fact, Facts};
use super::fault;
use crate::game::{Role, SetPiece, Slope, Spot, World};
use crate::rules::{Id, ItemKind, ItemTraits, Square};
use crate::text::{Parsed, Warning, WarningCause};

/// Checks that the floors can be joined to one another and to the quest.
pub(super) fn check_ways(world: &World) -> Parsed<()> {
    for slope in [Slope::Up, Slope::Down] {
        if world.fixture_for(Role::Stairs(slope)).is_none() {
            return Err(fault(world, "fixtures", format!("no fixture is `stairs {slope}`")));
        }
    }
    let Some(quest) = world.campaign.quest else { return Ok(()) };
    if quest.depth > world.bottom() {
        let cause =
            format!("the quest is on floor {}, and the last is {}", quest.depth, world.bottom());
        return Err(fault(world, "campaign.txt", cause));
    }
    let mut fixtures = sure_pieces(world, quest.depth).flat_map(|piece| &piece.fixtures);
    if !fixtures.any(|&(count, id)| count.least() > 0 && world.fixtures[id].role == Role::Portal) {
        let cause = format!("none is sure to put the quest's portal on floor {}", quest.depth);
        return Err(fault(world, "set-pieces", cause));
    }
    Ok(())
}

/// The spot that stands for all the floors, if there are any.
pub(super) fn spot(world: &World) -> Option<Spot> {
    world.floors.first().map(|floor| Spot { map: floor.map, at: Square::default() })
}

/// Where the floors come out: on the first map's stairs, off them, and at the top of the climb.
pub(super) fn exits(world: &World, facts: &Facts) -> Vec<Spot> {
    let town = world.campaign.start.map;
    let stairs = (world.maps[town].fixtures.iter())
        .find(|&(_, &id)| world.fixtures[id].role == Role::Stairs(Slope::Down));
    let summit = world.climb.as_ref().filter(|_| holds(world, facts, ItemTraits::OFFERING));
    let places = world.entrances.iter().map(|it| it.to).chain(summit.map(|it| it.summit));
    stairs
        .map(|(&at, _)| Spot { map: town, at })
        .into_iter()
        .chain(places.map(Spot::from))
        .collect()
}

/// The entrances that no floor is sure to have.
pub(super) fn unplaced(world: &World) -> impl Iterator<Item = Warning> {
    world.entrances.iter().filter_map(|entrance| {
        let mut fixtures = sure_pieces(world, entrance.depth).flat_map(|piece| &piece.fixtures);
        let is_placed = fixtures.any(|&(count, id)| count.least() > 0 && id == entrance.fixture);
        let position = entrance.source.clone().filter(|_| !is_placed)?;
        Some(Warning { position, cause: WarningCause::Unplaced(entrance.depth) })
    })
}

/// A floor is made only once, so a quest item counts only where it is sure to be.
pub(super) fn finds(world: &World, facts: &Facts) -> Vec<Fact> {
    let gate = world.campaign.quest.filter(|_| !holds(world, facts, ItemTraits::PASSPORT));
    let deepest = gate.map_or(world.bottom(), |quest| quest.depth);
    let kept = (1..=deepest).flat_map(|depth| sure_pieces(world, depth)).flat_map(|it| &it.kept);
    let common = world.rules.items.iter().filter(|(_, it)| !it.traits.contains(ItemTraits::QUEST));
    let floors = world.floors.iter().take(deepest.into()).map(|floor| Fact::Visited(floor.map));
    common.map(|(id, _)| id).chain(kept.copied()).map(Fact::Item).chain(floors).collect()
}

/// Whether an item with these traits has been had.
pub(super) fn holds(world: &World, facts: &Facts, traits: ItemTraits) -> bool {
    let is_had = |(id, kind): (Id<ItemKind>, &ItemKind)| {
        kind.traits.contains(traits) && facts.has(Fact::Item(id))
    };
    world.rules.items.iter().any(is_had)
}

fn sure_pieces(world: &World, depth: u8) -> impl Iterator<Item = &SetPiece> {
    world.set_pieces.iter().map(|(_, it)| it).filter(move |it| it.always.contains(&depth))
}
