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
mod guard;
mod ids;
mod import;
mod item;
mod layout;
mod lock;
mod medium;
mod options;
mod party;
mod provenance;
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
pub(crate) use import::Layout;
pub(crate) use medium::write_file;
pub(crate) use options::{Monitor, Options};
pub(crate) use provenance::{MissingMod, Provenance};
pub(crate) use scores::{Score, Scores};
pub(crate) use slot::{Series, Slot, SlotName};
pub(crate) use store::Store;

use crate::content::Content;
use crate::game::{Death, State, World};
use crate::text::{FileError, Parsed, read_limited};
use flaw::{Checked, Flaw};
use layout::records::HeadRecord;
use layout::{Sections, Text};

pub(crate) const ROSTER_FILE: &str = "roster.dat";
pub(crate) const ROSTER_LIMIT: usize = 12;
/// Several times a save with a note on every square of every map.
const SIZE_LIMIT: u64 = 4 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SavedGame {
    pub state: State,
    /// The last moment at which the party was free, if it is not free now.
    pub before: Option<State>,
    pub seconds_played: u32,
    pub provenance: Provenance,
}

impl SavedGame {
    /// A save that holds nothing but a state.
    pub fn of(state: State) -> Self {
        Self { state, before: None, seconds_played: 0, provenance: Provenance::default() }
    }

    /// Whether the player may go back to the last safe moment.
    pub fn can_rewind(&self) -> bool {
        self.before.is_some() && self.state.delve.death == Death::Forgiving
    }

    /// The game at the last moment at which the party was free.
    pub fn rewound(self) -> Self {
        Self { state: self.before.unwrap_or(self.state), before: None, ..self }
    }

    fn missing_mod(bytes: &[u8], content: &Content) -> Option<MissingMod> {
        let sections = Sections::from_bytes(bytes).ok()?;
        Provenance::of(&sections).missing_mod(&Self::restore(&sections, content).err()?)
    }

    fn from_bytes(bytes: &[u8], content: &Content) -> Checked<Self> {
        Self::restore(&Sections::from_bytes(bytes)?, content)
    }

    fn restore(sections: &Sections, content: &Content) -> Checked<Self> {
        let world = content.world_of(sections.game.ruleset.0).map_err(Flaw::new)?;
        let provenance = Provenance::of(sections);
        let state = sections.restore(world).map_err(|flaw| provenance.explain(flaw))?;
        Ok(Self { seconds_played: sections.head.seconds_played, provenance, ..Self::of(state) })
    }

    fn to_sections(&self, serial: u32, world: &World) -> Sections {
        let caption = Text::fitting(&world.maps[self.state.place.map].name);
        let head = HeadRecord { serial, seconds_played: self.seconds_played, caption };
        self.provenance.add_to(Sections::of(&self.state, world, head))
    }
}

pub(crate) fn encode(game: &SavedGame, world: &World) -> Vec<u8> {
    game.to_sections(0, world).to_bytes()
}

/// Gives a game that is safe to play, or an error that blames `name`.
pub(crate) fn decode(name: &Path, bytes: &[u8], content: &Content) -> Parsed<SavedGame> {
    SavedGame::from_bytes(bytes, content).map_err(|flaw| FileError::new(name, flaw))
}

pub(crate) fn read_file(path: &Path) -> Parsed<Vec<u8>> {
    let file = File::open(path).map_err(|error| FileError::new(path, error))?;
    read_limited(path, file, SIZE_LIMIT)
}

/// A checksum of the state as a save holds it, and so the same on every platform.
pub(crate) fn digest(state: &State, world: &World) -> u32 {
    crc32fast::hash(&Sections::of(state, world, HeadRecord::default()).contents())
}
