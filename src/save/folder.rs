//! The data folder's files, by name, and how one is replaced so that nothing is lost.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::SIZE_LIMIT;
use super::carried::Carried;
use super::flaw::Checked;
use super::lock::Lock;
use super::medium::{Medium, replace};
use crate::text::{FileError, Parsed, read_limited};

/// The extension under which a file before the present one is kept.
pub(super) const BACKUP: &str = "bak";
/// The same for one that did not load. It may be mendable, or from a newer release.
const REJECT: &str = "bad";
const LOCK: &str = "lck";

/// What becomes of a file's backup when the file is replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Backup {
    /// The old file becomes the backup.
    Renew,
    /// It does so only if there is none.
    Keep,
}

#[derive(Debug)]
pub(super) struct Folder {
    medium: Box<dyn Medium>,
    path: PathBuf,
    pub carried: Carried,
    /// Each save and roster as it was last written, which is known to load.
    written: BTreeMap<String, Vec<u8>>,
}

impl Folder {
    pub fn on(medium: impl Medium + 'static, path: PathBuf) -> Self {
        let (carried, written) = Default::default();
        Self { medium: Box::new(medium), path, carried, written }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn path_of(&self, name: &str) -> PathBuf {
        self.medium.find(&self.path, name)
    }

    pub fn names(&self) -> impl Iterator<Item = String> {
        self.medium.list(&self.path).into_iter().chain(self.carried.planted.keys().cloned())
    }

    /// Keeps other copies from writing here, for as long as the result is held.
    pub fn claim(&mut self) -> Parsed<Option<File>> {
        self.medium.claim(&self.path).map_err(|error| FileError::new(&self.path, error))
    }

    /// Gives `None` if another copy has locked this file.
    pub fn lock(&mut self, name: &str) -> Option<Lock> {
        self.medium.lock(&self.path.join(renamed(name, LOCK)))
    }

    /// Gives `None` if there is no such file.
    pub fn read(&self, name: &str) -> Parsed<Option<Vec<u8>>> {
        match self.carried.planted.get(name) {
            Some(bytes) => Ok(Some(bytes.clone())),
            None => self.read_medium(name),
        }
    }

    /// Reads a save or a roster, and notes it for a recording.
    pub fn parse<T>(
        &mut self,
        name: &str,
        parse: impl Fn(&[u8]) -> Checked<T>,
    ) -> Parsed<Option<T>> {
        let bytes = self.read(name)?.inspect(|bytes| self.carried.note_read(name, bytes));
        let parsed = bytes.map(|bytes| parse(&bytes)).transpose();
        parsed.map_err(|flaw| FileError::new(self.path_of(name), flaw))
    }

    /// Replaces a file that needs no backup.
    pub fn write(&mut self, name: &str, bytes: &[u8]) -> Parsed<()> {
        let path = self.path_of(name);
        replace(&mut *self.medium, &[(path.clone(), bytes)])
            .map_err(|it| FileError::new(path, it))?;
        self.carried.planted.remove(name);
        Ok(())
    }

    /// Replaces a file with `bytes`, and keeps the old one as a backup or a reject.
    pub fn supersede(
        &mut self,
        name: &str,
        bytes: Vec<u8>,
        backup: Backup,
        is_sound: impl Fn(&[u8]) -> bool,
    ) -> Parsed<()> {
        let proven = self.written.insert(name.to_owned(), bytes.clone());
        let backup_name = renamed(name, BACKUP);
        let keeps_backup = backup == Backup::Keep && matches!(self.read(&backup_name), Ok(Some(_)));
        let set_aside = |old: Vec<u8>| match proven.as_ref() == Some(&old) || is_sound(&old) {
            true if keeps_backup => None,
            true => Some((backup_name.clone(), old)),
            false => Some((renamed(name, REJECT), old)),
        };
        // What cannot be read cannot be copied, and must not block its slot for ever.
        let old = self.read_medium(name).or_else(|_| self.reject(name).map(|()| None))?;
        let files: Vec<_> =
            old.and_then(set_aside).into_iter().chain([(name.to_owned(), bytes)]).collect();
        let placed: Vec<_> =
            files.iter().map(|(name, bytes)| (self.path_of(name), &bytes[..])).collect();
        replace(&mut *self.medium, &placed).map_err(|it| FileError::new(self.path_of(name), it))?;
        self.carried.note_written(files);

        // A planted file gives way as a real one does, but in memory.
        let planted = &mut self.carried.planted;
        match planted.remove(name).and_then(set_aside) {
            Some((name, old)) => _ = planted.insert(name, old),
            None if keeps_backup => {}
            None => _ = planted.remove(&backup_name),
        }
        Ok(())
    }

    /// Moves a faulty file out of the way, for the player to mend.
    pub fn reject(&mut self, name: &str) -> Parsed<()> {
        let (path, aside) = (self.path_of(name), self.path_of(&renamed(name, REJECT)));
        unless_missing(self.medium.rename(&path, &aside)).map_err(|it| FileError::new(path, it))
    }

    /// The backup goes first, so that a failure leaves no older game to go back to.
    pub fn remove_with_backup(&mut self, name: &str) -> Parsed<()> {
        let is_ours = self.written.contains_key(name);
        for name in [&renamed(name, BACKUP), name] {
            self.carried.note_removed(name);
            // A recording removes the file that it brought, and not the player's beneath.
            if self.carried.planted.remove(name).is_none() || is_ours {
                let path = self.path_of(name);
                unless_missing(self.medium.remove(&path)).map_err(|it| FileError::new(path, it))?;
            }
        }
        Ok(())
    }

    fn read_medium(&self, name: &str) -> Parsed<Option<Vec<u8>>> {
        let path = self.path_of(name);
        match self.medium.open(&path) {
            Ok(file) => read_limited(&path, file, SIZE_LIMIT).map(Some),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(FileError::new(path, error)),
        }
    }
}

pub(super) fn renamed(name: &str, extension: &str) -> String {
    Path::new(name).with_extension(extension).to_string_lossy().into_owned()
}

fn unless_missing(outcome: io::Result<()>) -> io::Result<()> {
    outcome.or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })
}
