//! Where files are kept, on disk or in memory, and how one is replaced without risk.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;
use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::drafts;
use super::lock::Lock;
use crate::text::{FileError, Parsed};

const LOCK_FILE: &str = "freedom.lck";

/// The steps of reading and writing, each of which can fail by itself.
pub(super) trait Medium: Debug + Send {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>>;

    fn create(&mut self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    fn sync(&mut self, path: &Path) -> io::Result<()>;

    fn rename(&mut self, from: &Path, to: &Path) -> io::Result<()>;

    fn remove(&mut self, path: &Path) -> io::Result<()>;

    /// The names of the files in a folder, which has none if it cannot be read.
    fn list(&self, folder: &Path) -> Vec<String>;

    /// Gives `None` if another copy of the game has this lock.
    fn lock(&mut self, _path: &Path) -> Option<Lock> {
        Some(Lock::default())
    }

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

    fn list(&self, folder: &Path) -> Vec<String> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }

    fn lock(&mut self, path: &Path) -> Option<Lock> {
        Lock::take(path)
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
        let alike = self.list(folder).into_iter().filter(|it| it.eq_ignore_ascii_case(name));
        alike.min().map_or(exact, |name| folder.join(name))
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

    fn list(&self, _: &Path) -> Vec<String> {
        self.0.keys().filter_map(|path| Some(path.file_name()?.to_str()?.to_owned())).collect()
    }
}

/// The disk as it would be after changes that are made only in memory.
#[derive(Debug, Default)]
pub(super) struct Shadow {
    written: Memory,
    /// The files on disk that count as gone.
    removed: BTreeSet<PathBuf>,
}

impl Medium for Shadow {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        match self.written.open(path) {
            Err(_) if !self.removed.contains(path) => Disk.open(path),
            opened => opened,
        }
    }

    fn create(&mut self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.written.create(path, bytes)
    }

    fn sync(&mut self, _: &Path) -> io::Result<()> {
        Ok(())
    }

    fn rename(&mut self, from: &Path, to: &Path) -> io::Result<()> {
        self.written.rename(from, to).or_else(|_| self.remove(from))
    }

    fn remove(&mut self, path: &Path) -> io::Result<()> {
        _ = self.written.remove(path);
        self.removed.insert(path.to_owned());
        Ok(())
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        let on_disk = Disk.list(folder).into_iter();
        let left = on_disk.filter(|name| !self.removed.contains(&folder.join(name)));
        left.chain(self.written.list(folder)).collect()
    }

    fn find(&self, folder: &Path, name: &str) -> PathBuf {
        Disk.find(folder, name)
    }
}
