//! Keeps a slip in an output's name from destroying a save, or a file that is being used.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::layout::{ROSTER_MARK, SAVE_MARK};
use crate::text::{FileError, Parsed};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileKind {
    Save,
    Roster,
    Other,
}

impl FileKind {
    pub fn of(bytes: &[u8]) -> Self {
        match bytes.first_chunk() {
            Some(&SAVE_MARK) => Self::Save,
            Some(&ROSTER_MARK) => Self::Roster,
            _ => Self::Other,
        }
    }

    /// Goes by the mark alone, since a save that does not load may yet be mended.
    fn at(path: &Path) -> Self {
        let mut mark = [0; SAVE_MARK.len()];
        let read = File::open(path).and_then(|mut file| file.read_exact(&mut mark));
        read.map_or(Self::Other, |()| Self::of(&mark))
    }
}

/// The files that one command is using.
#[derive(Clone, Debug, Default)]
pub(crate) struct OutputGuard {
    in_use: Vec<PathBuf>,
    reads_stdin: bool,
}

impl OutputGuard {
    pub fn protect(&mut self, path: impl Into<PathBuf>) {
        self.in_use.push(path.into());
    }

    /// For a file that the shell has opened as standard input.
    pub fn protect_stdin(&mut self) {
        self.reads_stdin = true;
    }

    /// Whether a file of this kind may be written there. A save may replace a save.
    pub fn check(&self, path: &Path, kind: FileKind) -> Parsed<()> {
        let Some(existing) = plain_file(path) else { return Ok(()) };
        let stdin = self.reads_stdin.then(Handle::stdin).and_then(Result::ok);
        let mut in_use = self.in_use.iter().filter_map(|path| plain_file(path)).chain(stdin);
        // A script may build saves and rosters by turns under one scratch name.
        let may_change_kind = kind != FileKind::Other && !is_named_as_ours(path);
        let cause = match FileKind::at(path) {
            _ if in_use.any(|file| file == existing) => "this command is using that file",
            _ if may_change_kind => return Ok(()),
            FileKind::Save if kind != FileKind::Save => "that is a saved game",
            FileKind::Roster if kind != FileKind::Roster => "that is a roster of characters",
            _ => return Ok(()),
        };
        Err(FileError::new(path, format!("{cause}, so it was not replaced: choose another name")))
    }
}

fn is_named_as_ours(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["sav", "dat", "bak", "bad"].iter().any(|ours| extension.eq_ignore_ascii_case(ours))
}

/// A file's identity, whatever name or link leads to it. A pipe or a device has nothing to lose,
/// and opening one could block.
fn plain_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}
