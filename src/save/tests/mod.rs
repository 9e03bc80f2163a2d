//! What the tests of saving share. None depends on a particular map, monster or story.

mod arbitrary;
mod damage;
mod import;
mod pascal;
mod resumption;
mod store;

use std::sync::Arc;

use super::SavedGame;
use super::file::BUILT_IN;
use crate::content::Content;
use crate::game::{Game, Outset, World};

fn content() -> &'static Content {
    BUILT_IN.as_ref().unwrap()
}

fn world() -> &'static Arc<World> {
    &content().world
}

/// A new game, which tests tell from others by its seconds.
fn new_game(seconds_played: u32) -> SavedGame {
    let party = world().campaign.quick_start.clone();
    let state = Game::begin(world().clone(), party, Outset::seeded(1)).state().clone();
    SavedGame { state, seconds_played }
}
