//! Each playthrough has its own autosaves, and only Load erases one.

use std::fs;

use tempfile::TempDir;

use super::sittings::{EXIT, TAKE_STAIRS, play, playing, saves, switch_on};
use super::{bytes_of, descended, new_game};
use crate::game::{MINUTES_PER_DAY, NewGame, Time};
use crate::machine::Gesture;
use crate::save::SavedGame;
use crate::script::Recorder;
use crate::{Key, Machine, Setup};

const TURN: &str = "key m Left Esc";

fn on_day(day: u32, mut game: SavedGame) -> SavedGame {
    let time = Time((day - 1) * MINUTES_PER_DAY);
    (game.state.clock.now, game.state.clock.latest) = (time, time);
    game
}

/// Plays a script in a new machine, and exits.
fn sitting(folder: &TempDir, script: &str) -> Option<u32> {
    let mut machine = switch_on(folder);
    play(&mut machine, &format!("{script}\n{EXIT}"));
    assert!(machine.has_quit(), "{}", machine.text());
    machine.hash()
}

fn hash_of(folder: &TempDir, slot: &str) -> Option<u32> {
    let mut machine = switch_on(folder);
    machine.load_slot(slot.parse().unwrap()).unwrap();
    machine.hash()
}

#[test]
fn a_new_game_leaves_the_campaign_alone_and_auto_names_the_latest() {
    let folder = TempDir::new().unwrap();
    let (path, campaign) = (folder.path().join("auto.sav"), bytes_of(&on_day(414, new_game(0))));
    fs::write(&path, &campaign).unwrap();
    let new = sitting(&folder, "key Space q Esc");
    assert_eq!([sitting(&folder, "key Space c"), hash_of(&folder, "auto")], [new; 2]);
    assert!(fs::read(path).unwrap() == campaign);

    let old = sitting(&folder, &format!("key Space l End\nexpect Day 414\nkey Enter\n{TURN}"));
    assert_eq!([hash_of(&folder, "auto"), hash_of(&folder, "auto2")], [old, new]);
    assert_eq!(saves(&folder), ["auto.bak", "auto.sav", "auto2.bak", "auto2.sav"]);
}

#[test]
fn games_that_begin_alike_are_still_two() {
    let folder = TempDir::new().unwrap();
    for game in ["search", "search", "depths", "depths"] {
        sitting(&folder, &format!("start {game}"));
    }
    assert_eq!(saves(&folder), ["auto.sav", "auto2.sav", "deep.sav", "deep2.sav"]);
}

#[test]
fn a_saved_game_goes_on_in_its_own_autosave() {
    let folder = TempDir::new().unwrap();
    sitting(&folder, &format!("start search\nkey F5\n{TURN}"));
    let other = sitting(&folder, "start search");
    let reloaded = sitting(&folder, "load quick\nkey m Right Esc");
    assert_eq!([hash_of(&folder, "auto1"), hash_of(&folder, "auto2")], [reloaded, other]);
    assert_eq!(saves(&folder), ["auto.bak", "auto.sav", "auto2.sav", "quick.sav"]);
}

#[test]
fn a_look_at_an_old_save_does_not_cost_the_campaign() {
    let folder = TempDir::new().unwrap();
    let mut machine = switch_on(&folder);
    play(&mut machine, "start search\nkey F5");
    play(&mut playing(&folder, &on_day(414, machine.session().snapshot())), EXIT);
    let campaign = hash_of(&folder, "auto");
    for _ in 0..3 {
        sitting(&folder, &format!("load quick\n{TURN}"));
    }
    assert_eq!(hash_of(&folder, "auto1"), campaign);
    assert_eq!(saves(&folder), ["auto.sav", "auto2.bak", "auto2.sav", "quick.sav"]);
}

#[test]
fn two_copies_of_a_forgiving_game_write_apart() {
    let folder = TempDir::new().unwrap();
    sitting(&folder, "start search");
    let mut first = switch_on(&folder);
    play(&mut first, "key Space c m Right Esc");
    let second = sitting(&folder, &format!("key Space c\n{TURN}"));
    play(&mut first, EXIT);
    assert_eq!([hash_of(&folder, "auto1"), hash_of(&folder, "auto2")], [first.hash(), second]);
}

#[test]
fn the_backup_stays_at_the_arrival_on_the_map() {
    let folder = TempDir::new().unwrap();
    let mut machine = playing(&folder, &descended(2, NewGame::seeded(1)));
    play(&mut machine, TAKE_STAIRS);
    let arrival = machine.hash();
    for _ in 0..3 {
        play(&mut machine, TURN);
        machine.keep_resume_point().unwrap();
    }
    drop(machine);
    sitting(&folder, "key Space c");
    assert_eq!(sitting(&folder, "key Space l End\nexpect Backup Day 1\nkey b y"), arrival);
}

#[test]
fn load_erases_a_game_after_asking_but_not_the_one_in_play() {
    let folder = TempDir::new().unwrap();
    sitting(&folder, "start search");
    let mut machine = switch_on(&folder);
    play(&mut machine, "key Space c e l End e y\nexpect that you are playing");
    machine.autosave().unwrap();
    drop(machine);

    let mut machine = switch_on(&folder);
    play(&mut machine, "key Space l End e\nexpect Erase game Auto\nkey Enter");
    assert_eq!(saves(&folder), ["auto.bak", "auto.sav"]);
    play(&mut machine, "key e y Esc");
    assert!(saves(&folder).is_empty() && !machine.text().contains("Continue"));
}

#[test]
fn an_exit_that_cannot_save_asks_again() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("file"), "").unwrap();
    let setup = Setup { data_dir: Some(folder.path().join("file/data")), ..Setup::default() };
    let mut machine = Machine::new(&setup).unwrap();
    play(&mut machine, &format!("start search\n{EXIT}\nexpect could not be written"));
    assert!(!machine.has_quit());
    play(&mut machine, "expect without saving\nkey y");
    assert!(machine.has_quit());
}

#[test]
fn a_recording_replays_the_loading_of_a_resume_point() {
    let folder = TempDir::new().unwrap();
    sitting(&folder, "start search");
    let mut machine = switch_on(&folder);
    machine.write_in_background().unwrap();
    let mut recorder = Recorder::new(&machine, 0);
    let keys = "Space q Esc m Left Esc F5 m Left Esc e l a m Left Esc e l End Up b y F9 y e l a";
    for key in keys.split(' ').map(|key| key.parse::<Key>().unwrap()) {
        recorder.deliver(&mut machine, Gesture::Key(key));
        machine.finish_resume_point().unwrap();
        let mut replayed = Machine::new(&Setup::default()).unwrap();
        let (script, rest) = recorder.so_far(&mut machine);
        play(&mut replayed, &[script, &rest].concat());
        assert_eq!(replayed.state_json(), machine.state_json(), "at {key}");
    }
}
