//! The screens before a game and after it.

mod creation;
mod main_menu;
mod roster;
mod slides;

pub(super) use main_menu::Title;
pub(super) use slides::Slides;
