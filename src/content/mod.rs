//! Parses and validates `roms/` and `palettes/` into the types that the rules and the game define.

mod archive;
pub(crate) mod art;
mod files;
mod font;
mod game_files;
mod looks;
mod manual;
mod palette;
mod proof;
mod records;
mod rules;
mod style;
mod values;
mod world;

use std::path::Path;
use std::sync::{Arc, OnceLock};

pub(crate) use files::{ContentFile, Files};
pub(crate) use font::Font;
use game_files::GameFiles;
pub(crate) use looks::Looks;
pub(crate) use manual::{Chapter, Manual, Passage};
pub(crate) use palette::{Colour, Palette};
pub(crate) use proof::prove;
pub(crate) use style::{Cover, Style};

use crate::game::{Game, State, World};
use crate::rules::Ruleset;
use crate::text::{Parsed, Warning};

/// All the content, loaded and checked.
#[derive(Debug)]
pub(crate) struct Content {
    pub files: Files,
    pub looks: Looks,
    pub manual: Manual,
    /// The Search's, which the menus need from the start.
    pub world: Arc<World>,
    /// Read when it is first wanted, so that it does not delay the first frame.
    depths: OnceLock<Parsed<Arc<World>>>,
}

impl Content {
    /// The embedded content, under the files in `overrides`.
    pub fn load(overrides: Option<&Path>) -> Parsed<Self> {
        Self::from_files(Files::open(overrides)?)
    }

    pub fn from_files(files: Files) -> Parsed<Self> {
        let looks = Looks::load(&files)?;
        let world = load_world(GameFiles { files: &files, ruleset: Ruleset::Search }, &looks)?;
        let content =
            Self { manual: Manual::load(&files)?, files, looks, world, depths: OnceLock::new() };
        // A player's own files are checked now, so that a mistake stops nothing later.
        if content.files.all().any(ContentFile::is_override) {
            content.world_of(Ruleset::Depths)?;
        }
        Ok(content)
    }

    pub fn world_of(&self, ruleset: Ruleset) -> Parsed<&Arc<World>> {
        let load = || load_world(GameFiles { files: &self.files, ruleset }, &self.looks);
        match ruleset {
            Ruleset::Search => Ok(&self.world),
            Ruleset::Depths => self.depths.get_or_init(load).as_ref().map_err(Clone::clone),
        }
    }

    /// A warning for each effect that could never do anything. It reads the rules again, so that
    /// a game in play need not keep the lines that they came from.
    pub fn idle_effects(&self, ruleset: Ruleset) -> Parsed<Vec<Warning>> {
        let (_, powers) =
            rules::load(GameFiles { files: &self.files, ruleset }, &self.looks.gallery)?;
        Ok(powers.warnings(self.world_of(ruleset)?))
    }

    /// A game, in the world that its state was begun in or checked against.
    pub fn resume(&self, state: State) -> Game {
        let world = self.world_of(state.ruleset).expect("a state comes of a world that loaded");
        Game::resume(world.clone(), state)
    }
}

fn load_world(game_files: GameFiles, looks: &Looks) -> Parsed<Arc<World>> {
    let (rules, powers) = rules::load(game_files, &looks.gallery)?;
    world::load(game_files, looks, rules, &powers).map(Arc::new)
}
