//! A lock that one running copy of the game holds for as long as it plays.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use same_file::Handle;

/// The system lets go of it however the program ends. The default is a lock on nothing.
#[derive(Debug, Default)]
pub(super) struct Lock(Option<(Handle, PathBuf)>);

impl Lock {
    /// Gives `None` if another copy has it. Where there can be no lock, as in a folder that is
    /// read-only or on some network drives, play goes on without one.
    pub fn take(path: &Path) -> Option<Self> {
        _ = fs::create_dir_all(path.with_file_name(""));
        let Ok(handle) = File::create(path).and_then(Handle::from_file) else {
            return Some(Self::default());
        };
        match handle.as_file().try_lock() {
            Err(TryLockError::WouldBlock) => None,
            // Its last holder removed the file while we were opening it.
            Ok(()) if Handle::from_path(path).ok().as_ref() != Some(&handle) => None,
            Ok(()) | Err(TryLockError::Error(_)) => Some(Self(Some((handle, path.to_owned())))),
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        if let Some((_, path)) = &self.0 {
            // One that is left behind is not locked, and does no harm.
            _ = fs::remove_file(path);
        }
    }
}
