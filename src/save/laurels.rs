//! The arenas that have been won. Each has a save of its own, of the party as it came to the fight.

use super::{SavedGame, Store};
use crate::content::Content;
use crate::game::{Arena, State, World};
use crate::rules::Id;
use crate::text::Parsed;

const PREFIX: &str = "arena-";

fn file_name(world: &World, arena: Id<Arena>) -> String {
    format!("{PREFIX}{}-{}.sav", world.ruleset, arena.number())
}

pub(crate) fn keep(
    store: &mut Store,
    world: &World,
    arena: Id<Arena>,
    state: &State,
) -> Parsed<()> {
    let bytes = super::encode(&SavedGame::of(state.at_liberty(), 0), world);
    store.write(&file_name(world, arena), &bytes)
}

/// It reads one file, so that a recording will find the same.
pub(crate) fn any(store: &mut Store) -> bool {
    let first = store.folder().names().find(|name| name.starts_with(PREFIX));
    first.is_some_and(|name| store.folder().parse(&name, |_| Ok(())).is_ok_and(|it| it.is_some()))
}

/// The game in which an arena was last won, if it has been.
pub(crate) fn load(
    store: &mut Store,
    content: &Content,
    world: &World,
    arena: Id<Arena>,
) -> Parsed<Option<State>> {
    let parse = |bytes: &[u8]| SavedGame::from_bytes(bytes, content);
    let saved = store.folder().parse(&file_name(world, arena), parse)?;
    Ok(saved.map(|it| it.state).filter(|state| state.ruleset == world.ruleset))
}
