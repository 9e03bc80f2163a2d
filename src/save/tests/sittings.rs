//! Machines that share a data folder, as the sittings of one player do.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use super::{bytes_of, descended};
use crate::game::{Death, NewGame};
use crate::save::SavedGame;
use crate::{Machine, Script, Setup};

/// From the adventuring menu.
pub(super) const TAKE_STAIRS: &str = "type <";
pub(super) const EXIT: &str = "key Esc y";

pub(super) fn switch_on(folder: &TempDir) -> Machine {
    Machine::new(&Setup { data_dir: Some(folder.path().to_owned()), ..Setup::default() }).unwrap()
}

pub(super) fn play(machine: &mut Machine, script: &str) {
    Script::parse("play", script).unwrap().run(machine, std::io::sink()).unwrap();
}

pub(super) fn mortal(seed: u64) -> SavedGame {
    descended(2, NewGame { seed, death: Death::Permanent })
}

pub(super) fn playing(folder: &TempDir, game: &SavedGame) -> Machine {
    let mut machine = switch_on(folder);
    machine.load_bytes(Path::new("game"), &bytes_of(game)).unwrap();
    machine
}

pub(super) fn saves(folder: &TempDir) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name());
    let mut names: Vec<_> = entries.map(|name| name.into_string().unwrap()).collect();
    names.retain(|name| name.ends_with(".sav") || name.ends_with(".bak"));
    names.sort();
    names
}
