//! Which slots each game writes, as a player meets it: autosaves, and permanent death.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use super::{bytes_of, descended};
use crate::game::{Death, NewGame};
use crate::rules::{Condition, Ruleset};
use crate::save::{SavedGame, Slot};
use crate::screens::ScreenName;
use crate::{Machine, Script, Setup};

/// From the adventuring menu.
const TAKE_STAIRS: &str = "type <";
const EXIT: &str = "key Esc y";

fn switch_on(folder: &TempDir) -> Machine {
    Machine::new(&Setup { data_dir: Some(folder.path().to_owned()), ..Setup::default() }).unwrap()
}

fn play(machine: &mut Machine, script: &str) {
    Script::parse("play", script).unwrap().run(machine, std::io::sink()).unwrap();
}

fn mortal(seed: u64) -> SavedGame {
    descended(2, NewGame { seed, death: Death::Permanent })
}

fn playing(folder: &TempDir, game: &SavedGame) -> Machine {
    let mut machine = switch_on(folder);
    machine.load_bytes(Path::new("game"), &bytes_of(game)).unwrap();
    machine
}

fn saves(folder: &TempDir) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name());
    let mut names: Vec<_> = entries.map(|name| name.into_string().unwrap()).collect();
    names.retain(|name| name.ends_with(".sav") || name.ends_with(".bak"));
    names.sort();
    names
}

#[test]
fn each_game_has_its_own_autosave_and_either_can_be_continued() {
    let folder = TempDir::new().unwrap();
    for ruleset in [Ruleset::Search, Ruleset::Depths] {
        let (mut first, mut second) = (switch_on(&folder), switch_on(&folder));
        first.start(ruleset).unwrap();
        first.autosave().unwrap();
        play(&mut second, "key Space c");
        assert_eq!(second.hash(), first.hash());
    }
    assert_eq!(saves(&folder), ["auto.sav", "deep.sav"]);
}

#[test]
fn the_list_and_the_quick_save_lead_to_the_other_game() {
    let folder = TempDir::new().unwrap();
    let mut machine = playing(&folder, &descended(2, NewGame::seeded(1)));
    let hash = machine.hash();
    play(&mut machine, "key F5\nstart search\nkey e l Up Up");
    assert!(machine.text().contains("Quick Depths: floor 2"), "{}", machine.text());
    assert!(machine.text().contains("Valkyrie  1"), "{}", machine.text());
    play(&mut machine, "key F9");
    assert!(machine.text().contains("of the other game"));
    play(&mut machine, "key y");
    assert_eq!(machine.hash(), hash);
}

#[test]
fn permanent_death_refuses_to_save_or_load_and_says_why() {
    let folder = TempDir::new().unwrap();
    play(&mut switch_on(&folder), "start search\nkey F5");
    for keys in ["key F5", "key F9", "key e s", "key e l"] {
        let mut machine = playing(&folder, &mortal(1));
        play(&mut machine, keys);
        assert!(machine.text().contains("Death is permanent"), "{keys}: {}", machine.text());
        assert!(matches!(machine.screen(), ScreenName::Adventure | ScreenName::Camp));
    }
    assert_eq!(saves(&folder), ["quick.sav"]);
}

#[test]
fn permanent_death_keeps_one_save_through_floors_and_sittings() {
    let folder = TempDir::new().unwrap();
    let mut first = playing(&folder, &mortal(1));
    play(&mut first, TAKE_STAIRS);
    assert_eq!((first.session().game.map().depth, saves(&folder)), (1, vec!["life1.sav".into()]));
    play(&mut first, "key m Left Esc");
    play(&mut first, EXIT);
    assert!(first.has_quit());

    let mut second = switch_on(&folder);
    play(&mut second, "key Space c");
    assert_eq!(second.hash(), first.hash());
    play(&mut second, EXIT);
    assert_eq!(saves(&folder), ["life1.bak", "life1.sav"]);
}

#[test]
fn the_end_removes_that_games_save_and_no_other() {
    let folder = TempDir::new().unwrap();
    play(&mut switch_on(&folder), "start depths\nkey F5");
    play(&mut playing(&folder, &mortal(1)), EXIT);
    let mut doomed = mortal(2);
    doomed
        .state
        .party
        .members
        .iter_mut()
        .for_each(|member| member.conditions.set_turns(Condition::Petrifying, 1));
    (0..2).for_each(|_| play(&mut playing(&folder, &doomed), EXIT));
    assert_eq!(saves(&folder), ["life1.sav", "life2.bak", "life2.sav", "quick.sav"]);

    let mut machine = switch_on(&folder);
    machine.load_slot(Slot::Life(2)).unwrap();
    play(&mut machine, "key l");
    assert_eq!(machine.outcome(), "lost");
    machine.autosave().unwrap();
    assert_eq!(saves(&folder), ["life1.sav", "quick.sav"]);
}

#[test]
fn a_tenth_life_overwrites_nothing() {
    let folder = TempDir::new().unwrap();
    for slot in Slot::lives() {
        fs::write(folder.path().join(slot.file_name()), "damaged").unwrap();
    }
    let mut machine = playing(&folder, &mortal(1));
    play(&mut machine, EXIT);
    assert!(!machine.has_quit() && machine.text().contains("could not be written"));
    assert_eq!(saves(&folder).len(), 9);
}
