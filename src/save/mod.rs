//! Saves and the roster, as a Turbo Pascal program would write them, behind a store that is on
//! disk or in memory. `docs/modders/formats.md` describes the files.
//!
//! Reading takes two steps. [`layout`] turns bytes into records, checking the seal and each field
//! by itself. The records' `restore` methods then check them against the content and one another.

mod allies;
mod atlas;
mod autosave;
mod carried;
mod character;
mod chronicle;
mod delve;
mod drafts;
mod file;
mod flaw;
mod floors;
mod folder;
mod guard;
mod ids;
pub(crate) mod import;
mod item;
pub(crate) mod laurels;
mod layout;
mod lock;
mod medium;
mod options;
mod orders;
mod party;
mod pets;
mod provenance;
mod saved_game;
mod scene;
mod scores;
mod slot;
mod spots;
mod state;
mod store;
pub(crate) mod summary;
#[cfg(test)]
mod tests;
mod writer;

use std::fs::File;
use std::path::Path;

pub(crate) use autosave::{Autosave, Occasion};
pub(crate) use chronicle::write_chronicle;
pub use file::SaveFile;
pub(crate) use guard::{FileKind, OutputGuard};
use layout::Sections;
use layout::records::HeadRecord;
pub(crate) use medium::write_file;
pub(crate) use options::{Monitor, Options};
use provenance::Playthrough;
pub(crate) use provenance::{MissingMod, Provenance};
pub(crate) use saved_game::SavedGame;
pub(crate) use scores::{Score, Scores};
pub(crate) use slot::{Series, Slot, SlotName};
pub(crate) use store::Store;

use crate::content::Content;
use crate::game::{State, World};
use crate::text::{FileError, Parsed, read_limited};

pub(crate) const ROSTER_FILE: &str = "roster.dat";
pub(crate) const ROSTER_LIMIT: usize = 12;
/// Several times a save with a note on every square of every map.
const SIZE_LIMIT: u64 = 4 << 20;

pub(crate) fn encode(game: &SavedGame, world: &World) -> Vec<u8> {
    let mut sections = game.to_sections(0, world);
    // So that loading and saving adds nothing to a file that names no playthrough.
    if game.provenance.playthrough == Some(Playthrough::implied_by(&game.state, world)) {
        sections.playthrough = None;
    }
    sections.to_bytes()
}

/// Gives a game that is safe to play, or an error that blames `name`.
pub(crate) fn decode(name: &Path, bytes: &[u8], content: &Content) -> Parsed<SavedGame> {
    SavedGame::from_bytes(bytes, content).map_err(|flaw| FileError::new(name, flaw))
}

pub(crate) fn read_file(path: &Path) -> Parsed<Vec<u8>> {
    let file = File::open(path).map_err(|error| FileError::new(path, error))?;
    read_limited(path, file, SIZE_LIMIT)
}

/// A checksum of the state as a save holds it, and so the same on every platform. It leaves out
/// the scene, which reaches it only by way of the dice.
pub(crate) fn digest(state: &State, world: &World) -> u32 {
    crc32fast::hash(&Sections::of(state, world, HeadRecord::default()).contents())
}
