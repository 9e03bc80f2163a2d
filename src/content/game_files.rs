//! Where one game's content is among the files.

use super::Files;
use crate::rules::Ruleset;
use crate::text::{Parsed, TextFile};

/// The folder that both games draw on, and in which The Search has its own files.
const COMMON: &str = "roms";

/// A game's folder. Paths are given from there.
#[derive(Clone, Copy)]
pub(super) struct GameFiles<'a> {
    pub files: &'a Files,
    pub ruleset: Ruleset,
}

/// The whole of a path that is given from a game's folder.
pub(super) fn path_in(ruleset: Ruleset, path: &str) -> String {
    match ruleset {
        Ruleset::Search => format!("{COMMON}/{path}"),
        other => format!("{COMMON}/{other}/{path}"),
    }
}

impl GameFiles<'_> {
    fn path(self, path: &str) -> String {
        path_in(self.ruleset, path)
    }

    pub fn text(self, path: &str) -> Parsed<TextFile> {
        self.files.text(&self.path(path)).map(TextFile::unfolded)
    }

    pub fn texts(self, folder: &str) -> Parsed<Vec<TextFile>> {
        self.files.texts(&self.path(folder))
    }

    /// The common file, and then the game's own if that is another.
    pub fn layers(self, path: &str) -> Parsed<Vec<TextFile>> {
        let mut paths = vec![format!("{COMMON}/{path}"), self.path(path)];
        paths.dedup();
        paths.iter().map(|path| self.files.text(path)).collect()
    }
}
