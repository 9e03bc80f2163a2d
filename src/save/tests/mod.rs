//! What the tests of saving share. None depends on a particular map, monster or story.

mod arbitrary;
mod damage;
mod depths;
mod import;
mod pascal;
mod permanence;
mod playthroughs;
mod resumption;
mod scenes;
mod sittings;
mod store;

use std::sync::Arc;

use super::file::BUILT_IN;
use super::{SavedGame, encode};
use crate::content::Content;
use crate::game::{Game, NewGame, Role, Slope, World};
use crate::rules::Ruleset;

fn content() -> &'static Content {
    BUILT_IN.as_ref().unwrap()
}

fn world() -> &'static Arc<World> {
    &content().world
}

fn depths() -> &'static Arc<World> {
    content().world_of(Ruleset::Depths).unwrap()
}

/// A new game, which tests tell from others by its seconds.
fn new_game(seconds_played: u32) -> SavedGame {
    SavedGame { seconds_played, ..begun(world(), NewGame::seeded(1)) }
}

fn begun(world: &Arc<World>, new_game: NewGame) -> SavedGame {
    let party = world.campaign.quick_start.clone();
    SavedGame::of(Game::begin(world.clone(), party, new_game).state().clone(), 0)
}

/// A new game of The Depths, on the stairs that lead up from a floor.
fn descended(depth: u8, new_game: NewGame) -> SavedGame {
    let mut game = content().resume(begun(depths(), new_game).state);
    game.go_to_depth(depth, Some(Role::Stairs(Slope::Up)));
    SavedGame::of(game.state().clone(), 0)
}

fn bytes_of(game: &SavedGame) -> Vec<u8> {
    encode(game, content().world_of(game.state.ruleset).unwrap())
}
