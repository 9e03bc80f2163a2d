//! `freedom roms`: tools for people who write content.

mod cell;
mod check;
mod film;
mod sheet;
mod style_samples;

use std::fs;
use std::path::{Path, PathBuf};

use clap::Subcommand;

use super::common::Common;
use super::console::{Outcome, print};
use crate::content::Files;
use crate::text::FileError;

#[derive(Subcommand)]
pub(super) enum Roms {
    /// Validate the content of both games, prove that they can be won, and count it
    Check(check::Check),
    /// Write the content out, to be changed and used with --roms
    Export {
        /// A folder that is new or empty
        dir: PathBuf,
    },
    /// Draw a contact sheet
    Sheet(sheet::Sheet),
}

impl Roms {
    pub fn run(self, common: &Common) -> Outcome {
        match self {
            Self::Check(check) => check.run(common),
            Self::Export { dir } => export(&dir, common),
            Self::Sheet(sheet) => sheet.run(common),
        }
    }
}

fn export(folder: &Path, common: &Common) -> Outcome {
    if fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(
            FileError::new(folder, "not empty, and exporting could overwrite your work").into()
        );
    }
    let files = Files::open(common.roms.as_deref())?;
    for file in files.all() {
        let (path, bytes) = (folder.join(file.path()), file.bytes()?);
        let written =
            path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, bytes));
        written.map_err(|error| FileError::new(&path, error))?;
    }
    Ok(print(&format!("Wrote {} files to {}.\n", files.all().count(), folder.display()))?)
}
