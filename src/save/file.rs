//! A save or a roster by itself, for tools.

use std::path::Path;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::flaw::Checked;
use super::layout::{Roster, Sections};
use super::{SavedGame, summary};
use crate::content::Content;
use crate::text::{FileError, Parsed, Position, TextFile};

pub(super) static BUILT_IN: LazyLock<Parsed<Content>> = LazyLock::new(|| Content::load(None));

/// A saved game or a roster of characters, which the game would load.
///
/// `docs/modders/formats.md` describes the bytes and the JSON. Ids are checked against the built-in
/// content.
///
/// ```
/// use freedom::SaveFile;
///
/// let bytes = std::fs::read("tests/formats/v1.sav")?;
/// let json = SaveFile::from_bytes("v1.sav", &bytes)?.to_json();
/// let richer = SaveFile::from_json("v1.json", &json.replace("\"bank\": 0", "\"bank\": 500"))?;
/// assert_ne!(richer.to_bytes(), bytes);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SaveFile(Contents);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Contents {
    Save(Box<Sections>),
    Roster(Roster),
}

impl SaveFile {
    /// Reads either kind of file. `name` is only for the error.
    ///
    /// # Errors
    ///
    /// If the file is damaged, is from a newer release, or holds a value that the game cannot use.
    pub fn from_bytes(name: impl AsRef<Path>, bytes: &[u8]) -> Result<Self, FileError> {
        Self::decode(name.as_ref(), bytes, built_in()?)
    }

    /// Reads what [`to_json`](Self::to_json) writes. `name` is only for the error.
    ///
    /// # Errors
    ///
    /// If a key is missing or unknown, or a value is one that the game cannot use.
    pub fn from_json(name: impl AsRef<Path>, json: &str) -> Result<Self, FileError> {
        let text = TextFile::decode(&name.as_ref().to_string_lossy(), json.as_bytes())?;
        Self::build(name.as_ref(), &text, built_in()?)
    }

    /// The file in the present version of the format.
    pub fn to_bytes(&self) -> Vec<u8> {
        match &self.0 {
            Contents::Save(sections) => sections.to_bytes(),
            Contents::Roster(roster) => roster.to_bytes(),
        }
    }

    /// Every field, as an object whose one key is `save` or `roster`.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(&self.0).expect("every key is a field's name") + "\n"
    }

    pub(crate) fn decode(name: &Path, bytes: &[u8], content: &Content) -> Parsed<Self> {
        Contents::read(bytes, content).map(Self).map_err(|flaw| FileError::new(name, flaw))
    }

    pub(crate) fn build(name: &Path, json: &TextFile, content: &Content) -> Parsed<Self> {
        let unchecked = serde_json::from_str(json.as_str()).map_err(|it| json_error(name, &it))?;
        // By way of the bytes, so that JSON passes the very checks that a file does.
        let file = Self::decode(name, &Self(unchecked).to_bytes(), content)?;
        if let Contents::Save(sections) = &file.0 {
            SavedGame::restore_exactly(sections, content).map_err(|it| FileError::new(name, it))?;
        }
        Ok(file)
    }

    /// For people to read.
    pub(crate) fn summary(&self, name: &Path, content: &Content) -> Parsed<String> {
        let summary = match &self.0 {
            Contents::Save(sections) => {
                let world = content.world_of(sections.game.ruleset.0)?;
                SavedGame::restore(sections, content).map(|game| summary::game(&game, world))
            }
            Contents::Roster(roster) => roster
                .restore(&content.world.rules)
                .map(|all| summary::characters(&all, &content.world.rules)),
        };
        summary.map_err(|flaw| FileError::new(name, flaw))
    }
}

impl Contents {
    fn read(bytes: &[u8], content: &Content) -> Checked<Self> {
        if Roster::is_marked(bytes) {
            let roster = Roster::from_bytes(bytes)?;
            roster.restore(&content.world.rules).map(|_| Self::Roster(roster))
        } else {
            let sections = Sections::from_bytes(bytes)?;
            SavedGame::restore(&sections, content).map(|_| Self::Save(Box::new(sections)))
        }
    }
}

fn built_in() -> Parsed<&'static Content> {
    BUILT_IN.as_ref().map_err(Clone::clone)
}

/// Moves the line's number from the end of the message to where other errors have it.
fn json_error(name: &Path, error: &serde_json::Error) -> FileError {
    let (message, line, column) = (error.to_string(), error.line(), error.column());
    let cause = message.trim_end_matches(&format!(" at line {line} column {column}"));
    let position = Position { file: name.to_string_lossy().into(), line: Some(line) };
    position.error(format_args!("{} (column {column})", cause.replace(char::is_control, " ")))
}
