//! The screens before a game and after it.

mod creation;
mod depths;
mod hall;
mod import;
mod main_menu;
mod recruiting;
mod roster;
mod slides;
mod tombstone;
pub(super) mod trials;

pub(super) use import::look_over_uploads;
pub(super) use main_menu::{MainMenu, Title};
pub(super) use slides::Slides;
