//! The temporary files that become saves, and clearing away those that a killed program left.

use std::fs::{self, DirEntry};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};

const PREFIX: &str = "freedom-";
const SUFFIX: &str = ".tmp";
/// Far longer than any write takes.
const ABANDONED_AFTER_SECONDS: u64 = 600;

/// A name that no other thread or running copy will choose.
pub(super) fn beside(path: &Path) -> PathBuf {
    static DRAFTS: AtomicU32 = AtomicU32::new(0);
    let number = DRAFTS.fetch_add(1, Ordering::Relaxed);
    // A browser has no processes.
    let process = if cfg!(target_family = "wasm") { 0 } else { std::process::id() };
    path.with_file_name(format!("{PREFIX}{process}-{number}{SUFFIX}"))
}

/// Removes the drafts that no one can be writing: all in a folder that we have locked, and
/// otherwise the old. One that cannot be removed does no harm.
pub(super) fn sweep(folder: &Path, is_locked: bool) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_str().is_some_and(is_draft) && (is_locked || is_old(&entry)) {
            _ = fs::remove_file(entry.path());
        }
    }
}

fn is_draft(name: &str) -> bool {
    let numbers = name.strip_prefix(PREFIX).and_then(|rest| rest.strip_suffix(SUFFIX));
    let is_number = |text: &str| text.parse::<u32>().is_ok();
    numbers.and_then(|it| it.split_once('-')).is_some_and(|(a, b)| is_number(a) && is_number(b))
}

fn is_old(entry: &DirEntry) -> bool {
    let written = entry.metadata().and_then(|metadata| metadata.modified());
    written.is_ok_and(|it| it.elapsed().is_ok_and(|age| age.as_secs() > ABANDONED_AFTER_SECONDS))
}
