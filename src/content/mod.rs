//! Parses and validates `roms/` and `palettes/` into the types that the rules and the game define.

mod archive;
pub(crate) mod art;
mod files;
mod font;
mod looks;
mod manual;
mod palette;
mod proof;
mod records;
mod rules;
mod style;
mod world;

use std::path::Path;
use std::sync::Arc;

pub(crate) use files::{ContentFile, Files};
pub(crate) use font::Font;
pub(crate) use looks::Looks;
pub(crate) use manual::{Chapter, Manual, Passage};
pub(crate) use palette::{Colour, Palette};
pub(crate) use proof::prove;
pub(crate) use style::{Cover, Style};

use crate::game::World;
use crate::text::Parsed;

/// All the content, loaded and checked.
#[derive(Debug)]
pub(crate) struct Content {
    pub files: Files,
    pub looks: Looks,
    pub manual: Manual,
    pub world: Arc<World>,
}

impl Content {
    /// The embedded content, under the files in `overrides`.
    pub fn load(overrides: Option<&Path>) -> Parsed<Self> {
        Self::from_files(Files::open(overrides)?)
    }

    pub fn from_files(files: Files) -> Parsed<Self> {
        let looks = Looks::load(&files)?;
        let (rules, powers) = rules::load(&files, &looks.gallery)?;
        let world = Arc::new(world::load(&files, &looks, rules, &powers)?);
        Ok(Self { manual: Manual::load(&files)?, files, looks, world })
    }
}
