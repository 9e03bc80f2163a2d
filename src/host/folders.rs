//! Where the player's files belong on this platform.

use std::path::PathBuf;

use directories::ProjectDirs;

/// The folder for saves, the roster and options. There is none for a user with no home.
pub(crate) fn data_folder() -> Option<PathBuf> {
    ProjectDirs::from("", "", "Freedom").map(|folders| folders.data_dir().to_owned())
}
