//! The screens before a game and after it.

mod creation;
mod descent;
mod dossier;
mod enlistment;
mod hall;
mod main_menu;
mod muster;
mod recruiting;
mod roster;
mod slides;
mod tombstone;

pub(super) use main_menu::Title;
pub(super) use slides::Slides;
