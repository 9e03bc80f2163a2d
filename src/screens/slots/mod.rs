//! The lists of saved games, for loading and for saving.

mod entry;
mod loading;
mod preview;
mod saving;
mod shelf;

pub(super) use loading::Loading;
pub(super) use saving::Saving;
