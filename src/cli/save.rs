//! `freedom save`: tools for saves and characters.

use std::path::{Path, PathBuf};

use clap::Subcommand;

use super::common::Common;
use super::console::{Outcome, print, read_text};
use crate::content::Content;
use crate::game::World;
use crate::host::{Output, data_folder};
use crate::rules::Creature;
use crate::save::{self, FileKind, Layout, OutputGuard, ROSTER_LIMIT, SaveFile, Store, summary};
use crate::text::FileError;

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
    /// Add characters to the roster from another program's file of fixed records
    ///
    /// No file from the 1994 game has been tested. docs/modders/formats.md says how to work out a
    /// layout.
    Import {
        /// The file of records, which is only read
        file: PathBuf,
        /// Text that gives the size of a record, and each field's offset and type
        #[arg(long)]
        layout: PathBuf,
        /// Show what is read, and leave the roster alone
        #[arg(long)]
        dry_run: bool,
    },
}

impl Save {
    pub fn run(self, common: &Common) -> Outcome {
        let content = &Content::load(common.roms.as_deref())?;
        let world = &*content.world;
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
            Self::Import { file, layout, dry_run } => {
                let layout = Layout::parse(&read_text(&layout)?, &world.rules)?;
                let characters = layout.import(&file, &save::read_file(&file)?, world)?;
                print(&summary::characters(&characters, &world.rules))?;
                if !dry_run {
                    let folder = common.data_dir.clone().or_else(data_folder);
                    let folder = folder.ok_or("there is no home folder: give --data-dir")?;
                    add_to_roster(&file, characters, &mut Store::disk(folder), world)?;
                }
            }
        }
        Ok(())
    }
}

/// Adds those whose names are new, so that importing a file twice does no harm. If they do not all
/// fit, nobody is added.
fn add_to_roster(
    source: &Path,
    characters: Vec<Creature>,
    store: &mut Store,
    world: &World,
) -> Outcome {
    let path = store.path_of(save::ROSTER_FILE);
    let mut guard = OutputGuard::default();
    guard.protect(source);
    guard.check(&path, FileKind::Roster)?;
    let stored = store.load_roster(world)?;
    let is_first = stored.is_none();
    let mut roster = stored.unwrap_or_default();
    let (before, mut report) = (roster.len(), String::from("\n"));
    for character in characters {
        if is_listed(&roster, &character) {
            report += &format!("Skipped {}: the roster has that name already.\n", character.name);
        } else {
            roster.push(character);
        }
    }
    let (added, room) = (roster.len() - before, ROSTER_LIMIT - before);
    if added > room {
        let cause = format!("{added} new characters, but the roster has room for {room}");
        return Err(FileError::new(source, cause).into());
    }
    if is_first {
        // Until there is a file the game lists the quick-start party, which should not vanish.
        let heroes = world.campaign.quick_start.iter().filter(|hero| !is_listed(&roster, hero));
        roster.extend(heroes.take(room - added).cloned().collect::<Vec<_>>());
    }
    if added > 0 {
        store.save_roster(&roster, world)?;
    }
    Ok(print(&format!("{report}Added {added} to {}.\n", path.display()))?)
}

fn is_listed(roster: &[Creature], character: &Creature) -> bool {
    roster.iter().any(|other| other.is_called(&character.name))
}
