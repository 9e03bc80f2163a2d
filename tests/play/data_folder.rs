//! What the commands do to a player's data folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use freedom::Setup;

use crate::scratch::Scratch;
use crate::{played, stdout, tour_setup, toured};

const CHEESE: &str = "item 9000 cheese\nname Cheese\n";

fn contents(scratch: &Scratch) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(scratch.path("data")).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.clone(), fs::read(path).unwrap())).collect()
}

fn setup(scratch: &Scratch) -> Setup {
    let mut setup = Setup::default();
    setup.data_dir = Some(scratch.path("data"));
    setup
}

/// A folder whose quick save was made with the mod `cheeses`, and has its item in a pack.
fn with_modded_save(change: impl Fn(&mut serde_json::Value)) -> Scratch {
    let scratch = Scratch::with(&[
        ("cheeses/roms/items/cheese.txt", CHEESE.as_bytes()),
        ("script", b"start search\nkey F5"),
    ]);
    scratch.printed("run script --roms cheeses/roms --data-dir data");
    let shown = scratch.printed("save show data/quick.sav --json");
    let mut json: serde_json::Value = serde_json::from_str(&shown).unwrap();
    json["save"]["bundle"] =
        serde_json::json!([{"kind": 9000, "plus": 0, "count": 1, "flags": []}]);
    change(&mut json["save"]);
    scratch.write("game.json", json.to_string());
    scratch.printed("save build game.json -o data/quick.sav --roms cheeses");
    scratch
}

#[test]
fn a_save_that_needs_a_mod_says_which() {
    let scratch = with_modded_save(|_| {});
    let mut machine = played(&setup(&scratch), "key Enter l Up Up;expect Needs a mod: cheeses");
    machine.frame().check_snapshot("tests/snapshots/load-needs-mod.png").unwrap();
    scratch.write("script", "state");
    scratch.assert_refuses("run script --data-dir data --load quick", "needs the mod `cheeses`");
    scratch.printed("run script --data-dir data --load quick --roms cheeses");

    let modded = scratch.read("data/quick.sav");
    played(&setup(&scratch), "start search;key F5");
    assert!(scratch.read("data/quick.bak") == modded);
}

#[test]
fn a_modded_save_that_names_no_mod_is_not_called_damaged() {
    let scratch = with_modded_save(|save| _ = save.as_object_mut().unwrap().remove("made_with"));
    let machine = played(&setup(&scratch), "key Enter l q;expect Needs a mod");
    assert!(!machine.text().contains("Damaged"));
}

#[test]
fn load_lists_every_playthrough() {
    let scratch = Scratch::with(&[
        ("data/deep.sav", include_bytes!("../formats/v1-depths.sav")),
        ("data/slot2.sav", b"FREEDOM"),
    ]);
    for script in ["start search", "start search", "load deep;key m Left Esc", "start depths"] {
        played(&setup(&scratch), &format!("{script};key Esc y"));
    }
    let mut machine = played(&setup(&scratch), "key Enter l End Right");
    machine.frame().check_snapshot("tests/snapshots/load-playthroughs.png").unwrap();
}

#[test]
fn a_game_left_in_a_fight_goes_on_there_or_from_before_it() {
    let (scratch, mut setup) = (Scratch::with(&[]), tour_setup());
    setup.data_dir = Some(scratch.path("data"));
    let fight = played(&setup, "start search;key m Up Esc;say fight;key e e Esc y").hash();
    let safe = toured("key m Up").hash();
    assert_ne!(fight, safe);
    for (keys, hash) in [("c", fight), ("l a", fight), ("r", safe), ("l End r", safe)] {
        assert_eq!(played(&setup, &format!("key Enter {keys}")).hash(), hash, "{keys}");
    }
    for (keys, name) in [("", "main-menu-rewind"), ("l End", "load-fight")] {
        let mut machine = played(&setup, &format!("key Enter {keys}"));
        machine.frame().check_snapshot(format!("tests/snapshots/{name}.png")).unwrap();
    }
}

#[test]
fn the_bot_changes_nothing_in_a_folder_that_has_saves() {
    // The bot soon falls to these monsters, after saving and reloading.
    let monsters = include_str!("../../roms/monsters/catacombs.txt").lines();
    let deadly = monsters.map(|line| match line.split_whitespace().next() {
        Some("damage") => "damage 90d10\n".into(),
        Some("health") => "health 5000\n".into(),
        _ => format!("{line}\n"),
    });
    let scratch = Scratch::with(&[]);
    scratch.write("deadly/monsters/catacombs.txt", deadly.collect::<String>());
    scratch.printed("autoplay --data-dir data --roms deadly");
    let before = contents(&scratch);
    assert!(["auto.sav", "quick.bak"].iter().all(|it| scratch.path("data").join(it).exists()));
    for start in ["--seed 2", "--load auto"] {
        let report = scratch.printed(&format!("autoplay {start} --data-dir data --roms deadly"));
        assert!(report.contains(r#""reloads":100"#), "{report}");
        assert!(contents(&scratch) == before);
    }
}

#[test]
fn a_mistake_in_the_options_is_a_warning() {
    let scratch = Scratch::with(&[("data/options.txt", b"\nmusic 99"), ("script", b"text")]);
    let output = scratch.run("run script --data-dir data");
    assert!(stdout(&output).contains("options.txt:2: ignored"));
    assert!(String::from_utf8_lossy(&output.stderr).contains("options.txt:2: warning: ignored"));
}
