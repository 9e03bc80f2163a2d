//! `freedom autoplay`, as a user runs it.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

fn freedom(folder: &Path, words: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_freedom"));
    command.current_dir(folder).args(words.split(' ')).output().unwrap()
}

#[track_caller]
fn last_line_of(output: &Output) -> Value {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let stdout = String::from_utf8_lossy(&output.stdout);
    serde_json::from_str(stdout.lines().last().unwrap()).unwrap()
}

/// Has the bot win a game, checks that its recording replays to the same state, and gives its report.
#[track_caller]
fn win(start: &str) -> Value {
    let folder = TempDir::new().unwrap();
    for file in fs::read_dir("tests/formats").unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    let words = format!("autoplay {start} --seed 1 --record game.txt");
    let report = last_line_of(&freedom(folder.path(), &words));
    assert_eq!(report["outcome"], "won", "{report}");

    let path = folder.path().join("game.txt");
    let script = fs::read_to_string(&path).unwrap();
    let is_fair = |line: &str| {
        ["#", "seed ", "file ", "load ", "key ", "after ", "hash "]
            .iter()
            .any(|it| line.starts_with(it))
    };
    assert_eq!(script.lines().find(|line| !is_fair(line)), None);

    fs::write(path, script + "state\n").unwrap();
    let state = last_line_of(&freedom(folder.path(), "run game.txt"));
    assert_eq!(state["screen"], "ending");
    assert_eq!((&state["outcome"], &state["hash"]), (&report["outcome"], &report["hash"]));
    report
}

#[test]
fn the_bot_wins_the_search_by_way_of_every_map() {
    let report = win("--game search");
    assert_eq!((&report["maps_visited"], &report["ending"]), (&28.into(), &"chain".into()));
}

#[test]
fn the_bot_reaches_each_other_ending() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("late.sav"), include_bytes!("formats/v1-last-level.sav")).unwrap();
    for (ending, start) in
        [("trusties", "--load late.sav"), ("keys", "--load late.sav"), ("doorman", "--seed 2")]
    {
        let report =
            last_line_of(&freedom(folder.path(), &format!("autoplay {start} --ending {ending}")));
        assert_eq!(report["ending"], ending, "{report}");
    }
    let refused = freedom(folder.path(), "autoplay --ending soup");
    assert!(String::from_utf8_lossy(&refused.stderr).contains("only these: chain, "));
}

#[test]
fn the_bot_wins_the_depths_having_come_to_the_last_levels_and_books_before_the_bottom() {
    let report = win("--game depths");
    let maps = report["maps"].as_array().unwrap();
    let bottom = maps.iter().find(|it| it["map"] == "floor-50").unwrap();
    assert!(bottom["level"].as_u64() >= Some(28), "{bottom}");
    let sixth = maps.iter().find(|it| it["map"] == "floor-6").unwrap();
    assert!(sixth["piety"].as_i64() < Some(20), "{sixth}");
    assert!(bottom["books"].as_array().unwrap().contains(&9.into()), "{bottom}");
}

#[test]
fn the_bot_wins_from_a_save_of_the_first_format() {
    assert_eq!(win("--load v1.sav")["maps_visited"], 28);
    assert_eq!(win("--load v1-depths.sav")["deepest"], 50);
}

#[test]
fn the_bot_wins_from_saves_that_have_the_added_sections() {
    assert_eq!(win("--load v1-added-search.sav")["maps_visited"], 28);
    assert_eq!(win("--load v1-added-depths.sav")["deepest"], 50);
}

#[test]
fn a_party_that_is_left_to_play_itself_dies_by_floor_12() {
    let folder = TempDir::new().unwrap();
    let report = |seed| {
        last_line_of(&freedom(
            folder.path(),
            &format!("autoplay --game depths --tactics idle --seed {seed}"),
        ))
    };
    let has_fallen = |it: &Value| {
        it["reloads"] == 0
            && it["deepest"].as_u64() <= Some(12)
            && it["reason"].to_string().contains("fallen")
    };
    assert!((1..=10).map(report).filter(has_fallen).count() >= 9);
    assert_eq!(freedom(folder.path(), "autoplay --tactics idle").status.code(), Some(1));
}

#[test]
fn the_bot_gives_up_on_a_game_that_cannot_be_won() {
    let folder = TempDir::new().unwrap();
    let deadly = |line: &'static str| match line.split_whitespace().next() {
        Some("damage") => "damage 90d10",
        Some("health") => "health 5000",
        _ => line,
    };
    let lines: Vec<_> =
        include_str!("../roms/monsters/catacombs.txt").lines().map(deadly).collect();
    let monsters = folder.path().join("roms/monsters");
    fs::create_dir_all(&monsters).unwrap();
    fs::write(monsters.join("catacombs.txt"), lines.join("\n")).unwrap();

    let report = last_line_of(&freedom(folder.path(), "autoplay --roms ."));
    assert_eq!(report["outcome"], "lost", "{report}");
    assert_eq!(report["reloads"], 100, "{report}");
}

#[test]
fn a_recording_that_cannot_be_written_is_refused_before_play_begins() {
    let folder = TempDir::new().unwrap();
    let output = freedom(folder.path(), "autoplay --record no/game.txt");
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    assert!(String::from_utf8_lossy(&output.stderr).contains("game.txt"));
}

#[test]
fn arenas_are_listed_tried_and_saved_for_trying_by_hand() {
    let folder = TempDir::new().unwrap();
    let listed = last_line_of(&freedom(folder.path(), "arena --list --json"));
    let vexmoor = listed.as_array().unwrap().iter().find(|it| it["name"] == "vexmoor").unwrap();
    assert_eq!((&vexmoor["game"], &vexmoor["master"]), (&"search".into(), &true.into()));
    assert_eq!(vexmoor["map"], "Vexmoor's Apartments");

    let tried = last_line_of(&freedom(folder.path(), "arena vexmoor --runs 9 --save try.sav"));
    assert!(tried["runs"] == 9 && tried["wins"].as_u64() > Some(6), "{tried}");
    let again = last_line_of(&freedom(folder.path(), "arena vexmoor --runs 9 --load try.sav"));
    assert_eq!(again, tried);

    let refused = freedom(folder.path(), "arena nowhere");
    assert_eq!(refused.status.code(), Some(1));
}
