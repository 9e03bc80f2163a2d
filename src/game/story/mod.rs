//! Runs the story events of [`world`](super::world), as far as the next thing that needs the player.

mod actions;
pub(crate) mod events;
pub(crate) mod replies;
