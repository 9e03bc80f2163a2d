//! Where one game's content is among the files.

use super::Files;
use super::records::sections;
use crate::rules::Ruleset;
use crate::text::{Line, Parsed, TextFile};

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

    /// The text files in a folder, each with whether it is the player's own.
    pub fn texts_by_origin(self, folder: &str) -> Parsed<Vec<(TextFile, bool)>> {
        let path = self.path(folder);
        let files = self.files.with_extension(&path, "txt");
        files.map(|file| Ok((file.text()?.unfolded(), file.is_override()))).collect()
    }

    /// Reads the sections of a folder's files, each of which opens with one of the `openers`.
    /// `read` is told whether it must succeed. A built-in section need not under a mod, which may
    /// have done away with what it names, and is then left out.
    pub fn read_sections(
        self,
        folder: &str,
        openers: &[&str],
        mut read: impl FnMut(&[Line], bool) -> Parsed<()>,
    ) -> Parsed<()> {
        for (file, is_override) in self.texts_by_origin(folder)? {
            let is_binding = is_override || self.files.mod_name().is_none();
            for section in sections(&file.lines().collect::<Vec<_>>(), openers) {
                read(section, is_binding)
                    .or_else(|it| if is_binding { Err(it) } else { Ok(()) })?;
            }
        }
        Ok(())
    }

    /// The common file, and then the game's own if that is another.
    pub fn layers(self, path: &str) -> Parsed<Vec<TextFile>> {
        let mut paths = vec![format!("{COMMON}/{path}"), self.path(path)];
        paths.dedup();
        paths.iter().map(|path| self.files.text(path)).collect()
    }
}
