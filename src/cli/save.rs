//! `freedom save`: tools for saves and characters.

use std::path::PathBuf;

use clap::Subcommand;

use super::common::Common;
use super::console::{Outcome, print, print_beside, read_text};
use super::import::Import;
use crate::content::Content;
use crate::host::Output;
use crate::save::import::{Layout, learn};
use crate::save::{self, FileKind, SaveFile};

#[derive(Subcommand)]
pub(super) enum Save {
    /// Print a save or a roster
    Show {
        /// A save, a roster, or the backup of one
        file: PathBuf,
        /// Print every field, in the form that `build` reads
        #[arg(long)]
        json: bool,
    },
    /// Make a save or a roster from the JSON that `show --json` prints
    Build {
        /// The JSON, changed or not
        json: PathBuf,
        /// The file to write, or - for standard output
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
    },
    /// Add characters from other games to the roster
    Import(Import),
    /// Work out the layout of a file of characters, from the sheets of two or three of them
    ///
    /// No file from the 1994 game has been tested. docs/players/importing.md has the steps.
    Learn {
        /// The file of records, which is only read
        file: PathBuf,
        /// A table with a row of field names, such as name, race, class and level, and a row for each character
        sheets: PathBuf,
        /// The layout to write, or - for standard output
        #[arg(short, long, value_name = "LAYOUT")]
        output: PathBuf,
    },
}

impl Save {
    pub fn run(self, common: &Common) -> Outcome {
        let content = &Content::load(common.roms.as_deref())?;

        match self {
            Self::Show { file, json } => {
                let save = SaveFile::decode(&file, &save::read_file(&file)?, content)?;
                print(&if json { save.to_json() } else { save.summary(&file, content)? })?;
            }
            Self::Build { json, output } => {
                let bytes = SaveFile::build(&json, &read_text(&json)?, content)?.to_bytes();
                let mut guard = common.guard()?;
                guard.protect(json);
                Output::for_binary(output, FileKind::of(&bytes), &guard)?.write(&bytes)?;
            }
            Self::Import(import) => import.run(common, content)?,
            Self::Learn { file, sheets, output } => {
                let lesson = learn(
                    &file,
                    &save::read_file(&file)?,
                    &read_text(&sheets)?,
                    &Layout::known(content)?,
                )?;
                let mut guard = common.guard()?;
                [file, sheets].into_iter().for_each(|it| guard.protect(it));
                let output = Output::for_text(output, &guard)?;
                output.write(lesson.layout.as_bytes())?;
                let doubts: String =
                    lesson.doubts.iter().map(|it| format!("In doubt: {it}\n")).collect();
                print_beside(
                    Some(&output),
                    &format!(
                        "{doubts}Try the layout with `freedom save import --dry-run --layout`.\n"
                    ),
                )?;
            }
        }
        Ok(())
    }
}
