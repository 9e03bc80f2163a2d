//! Where files are kept, on disk or in memory, and how one is replaced without risk.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::drafts;
use crate::text::{FileError, Parsed};

const LOCK_FILE: &str = "freedom.lck";

/// The steps of reading and writing, each of which can fail by itself.
pub(super) trait Medium: Debug + Send {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>>;

    fn create(&mut self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    fn sync(&mut self, path: &Path) -> io::Result<()>;

    fn rename(&mut self, from: &Path, to: &Path) -> io::Result<()>;

    fn remove(&mut self, path: &Path) -> io::Result<()>;

    /// Makes the folder if need be, and keeps other copies of the game from writing in it for as
    /// long as the result is held.
    fn claim(&mut self, _folder: &Path) -> io::Result<Option<File>> {
        Ok(None)
    }

    /// The path of the file that has this name, in whatever letter case.
    fn find(&self, folder: &Path, name: &str) -> PathBuf {
        folder.join(name)
    }
}

/// Writes every file beside its place and syncs it, and only then renames them in order. Whatever
/// fails, each place holds either its old contents or its new ones.
pub(super) fn replace(medium: &mut dyn Medium, files: &[(PathBuf, &[u8])]) -> io::Result<()> {
    let drafts: Vec<_> = files.iter().map(|(path, _)| drafts::beside(path)).collect();
    let mut attempt = || {
        for (draft, (_, bytes)) in drafts.iter().zip(files) {
            medium.create(draft, bytes)?;
            medium.sync(draft)?;
        }
        drafts.iter().zip(files).try_for_each(|(draft, (path, _))| medium.rename(draft, path))
    };
    // The first failure is the one to report, and a draft that cannot be removed does no harm.
    attempt().inspect_err(|_| drafts.iter().for_each(|draft| _ = medium.remove(draft)))
}

/// Replaces a file that the player named.
pub(crate) fn write_file(path: &Path, bytes: &[u8]) -> Parsed<()> {
    let written = if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        // A rename would put a plain file in the place of a pipe or a device.
        fs::write(path, bytes)
    } else {
        let behind_links = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        // Only the data folder has a lock, and no other is given one.
        let _claim = lock_and_sweep(&behind_links.with_file_name("."), File::options().write(true));
        replace(&mut Disk, &[(behind_links, bytes)])
    };
    written.map_err(|error| FileError::new(path, error))
}

/// Some network drives have no locks. Renaming still keeps every file whole there.
fn lock_and_sweep(folder: &Path, opening: &OpenOptions) -> Option<File> {
    let lock = opening.open(folder.join(LOCK_FILE)).ok().filter(|file| file.lock().is_ok());
    drafts::sweep(folder, lock.is_some());
    lock
}

#[derive(Debug)]
pub(super) struct Disk;

impl Medium for Disk {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(File::open(path)?))
    }

    fn create(&mut self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        File::create(path)?.write_all(bytes)
    }

    fn sync(&mut self, path: &Path) -> io::Result<()> {
        File::options().write(true).open(path)?.sync_all()
    }

    fn rename(&mut self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)?;
        // This makes the new name durable, where folders can be synced: on Windows they cannot.
        _ = File::open(to.with_file_name(".")).and_then(|folder| folder.sync_all());
        Ok(())
    }

    fn remove(&mut self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn claim(&mut self, folder: &Path) -> io::Result<Option<File>> {
        fs::create_dir_all(folder)?;
        Ok(lock_and_sweep(folder, File::options().write(true).create(true)))
    }

    fn find(&self, folder: &Path, name: &str) -> PathBuf {
        let exact = folder.join(name);
        if exact.exists() {
            return exact;
        }
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let alike = entries.filter(|entry| entry.file_name().eq_ignore_ascii_case(name));
        alike.map(|entry| entry.path()).min().unwrap_or(exact)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Memory(BTreeMap<PathBuf, Vec<u8>>);

impl Medium for Memory {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(self.0.get(path).ok_or(io::ErrorKind::NotFound)?.as_slice()))
    }

    fn create(&mut self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.0.insert(path.to_owned(), bytes.to_vec());
        Ok(())
    }

    fn sync(&mut self, _: &Path) -> io::Result<()> {
        Ok(())
    }

    fn rename(&mut self, from: &Path, to: &Path) -> io::Result<()> {
        let bytes = self.0.remove(from).ok_or(io::ErrorKind::NotFound)?;
        self.0.insert(to.to_owned(), bytes);
        Ok(())
    }

    fn remove(&mut self, path: &Path) -> io::Result<()> {
        self.0.remove(path).map(drop).ok_or(io::ErrorKind::NotFound.into())
    }
}
