//! `freedom save import`: characters from other games.

use std::path::PathBuf;
use std::slice;

use clap::Args;
use serde_json::{Value, json};

use super::common::Common;
use super::console::{Outcome, print, read_text, report};
use crate::content::Content;
use crate::game::World;
use crate::host::data_folder;
use crate::rules::Creature;
use crate::save::import::{Arrival, Footing, Guest, Layout, gather, receive};
use crate::save::{self, FileKind, OutputGuard, ROSTER_LIMIT, Store, summary};
use crate::text::{FileError, Parsed};

const WARNING_LIMIT: usize = 20;

#[derive(Args)]
pub(super) struct Import {
    /// Files or saved-game folders, which are only read. The Gold Box games, Shard of Spring, Might
    /// and Magic I and The Bard's Tale are recognised
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// For any other game: text that gives the size of a record, and each field's offset and type
    #[arg(long)]
    layout: Option<PathBuf>,
    /// Start at level 1, with plain gear and no money, and not at a level scaled to ours
    #[arg(long)]
    afresh: bool,
    /// Show what is read, and leave the roster alone
    #[arg(long)]
    dry_run: bool,
    /// Print each character as JSON, as it was and as it becomes
    #[arg(long)]
    json: bool,
}

impl Import {
    pub fn run(self, common: &Common, content: &Content) -> Outcome {
        let (world, guests) = (&*content.world, self.read(content)?);
        let mut account = String::new();
        if !self.dry_run {
            let folder = common.data_dir.clone().or_else(data_folder);
            let mut store = Store::disk(folder.ok_or("there is no home folder: give --data-dir")?);
            let characters = guests.iter().map(|it| it.arrival.character.clone()).collect();
            account = add_to_roster(&self.paths, characters, &mut store, world)?;
        }
        if self.json {
            let entries = Value::from_iter(guests.iter().map(|Guest { found, arrival }| {
                json!({
                    "file": found.file.to_string_lossy(),
                    "format": found.format,
                    "source": found.stranger.sheet,
                    "character": arrival.to_json(),
                    "notes": arrival.notes,
                })
            }));
            return Ok(print(&format!("{entries}\n"))?);
        }
        let sheets = guests.iter().map(|guest| {
            let Arrival { character, notes } = &guest.arrival;
            let notes: String = notes.iter().map(|it| format!("  {it}\n")).collect();
            summary::characters(slice::from_ref(character), &world.rules) + &notes
        });
        Ok(print(&(Vec::from_iter(sheets).join("\n") + &account))?)
    }

    /// What is wrong with one record or file is only a warning, unless no one is left.
    fn read(&self, content: &Content) -> Parsed<Vec<Guest>> {
        let layouts = match &self.layout {
            Some(path) => vec![Layout::parse(
                &path.file_stem().unwrap_or_default().to_string_lossy(),
                &read_text(path)?,
                content,
            )?],
            None => Layout::known(content)?,
        };
        let footing = if self.afresh { Footing::Afresh } else { Footing::Seasoned };
        let gathered = self.paths.iter().flat_map(|path| gather(path, &layouts));
        let (guests, errors) = receive(gathered, footing, &content.world);
        if guests.is_empty()
            && let Some(first) = errors.first()
        {
            return Err(first.clone());
        }
        errors
            .iter()
            .take(WARNING_LIMIT)
            .for_each(|error| report(format_args!("{error}; passed over")));
        if errors.len() > WARNING_LIMIT {
            report(format_args!("and {} more were passed over", errors.len() - WARNING_LIMIT));
        }
        Ok(guests)
    }
}

/// Adds those whose names are new, so that importing a file twice does no harm. If they do not all
/// fit, nobody is added. Tells what it did.
fn add_to_roster(
    sources: &[PathBuf],
    characters: Vec<Creature>,
    store: &mut Store,
    world: &World,
) -> Parsed<String> {
    let path = store.path_of(save::ROSTER_FILE);
    let mut guard = OutputGuard::default();
    sources.iter().for_each(|it| guard.protect(it));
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
        return Err(FileError::new(&sources[0], cause));
    }
    if is_first {
        // Until there is a file the game lists the quick-start party, which should not vanish.
        let heroes = world.campaign.quick_start.iter().filter(|hero| !is_listed(&roster, hero));
        roster.extend(heroes.take(room - added).cloned().collect::<Vec<_>>());
    }
    if added > 0 {
        store.save_roster(&roster, world)?;
    }
    Ok(format!("{report}Added {added} to {}.\n", path.display()))
}

fn is_listed(roster: &[Creature], character: &Creature) -> bool {
    roster.iter().any(|other| other.is_called(&character.name))
}
