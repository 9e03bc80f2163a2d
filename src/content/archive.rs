//! The content files that are embedded in the binary.

use std::path::Path;

/// Each file's path and bytes, as `build.rs` lists them.
static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

pub(super) fn files() -> impl Iterator<Item = (&'static Path, &'static [u8])> {
    FILES.iter().map(|&(path, bytes)| (Path::new(path), bytes))
}
