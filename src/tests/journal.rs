//! Quests, the notepad and the epilogue, as the story's flags make them.

use std::path::Path;

use serde_json::{Value, json};

use super::fixture::keys::play;
use super::fixture::*;
use crate::machine::{Machine, Setup};

const QUEST: &str = "quest lever
title Pull Together
from The Guide
asked test-hall
opens clue test-word
ends done test-hall 3 say It gave.
fails done test-hall 4 say It snapped.
clues test-word
step Find the lever.
until flag test-lever
at test-hall 12,10
nudge Look east.
answer Utter PULL.
step Report back.
";
const EVENTS: [&str; 5] =
    ["hear\nclue test-word", "pull\nset test-lever", "report", "snap", "win\nwin"];

fn story() -> Variant {
    let variant = Variant::new();
    for (number, event) in (1..).zip(EVENTS) {
        variant.furnish(&format!("event {number} at . on utter {event}\nend\n"));
    }
    variant.write("quests/test.txt", QUEST);
    variant
}

fn say(machine: &mut Machine, word: &str) {
    play(machine, &format!("key u;type {word};key Enter"));
}

fn journal(machine: &Machine) -> Value {
    serde_json::from_str::<Value>(&machine.state_json()).unwrap()["journal"].take()
}

/// Which of the journal's lists the test's quest is in.
fn standing(machine: &Machine) -> Option<&'static str> {
    let has_it =
        |list: &&str| journal(machine)[list].as_array().unwrap().contains(&json!("Pull Together"));
    ["open", "done", "lost"].into_iter().find(has_it)
}

#[test]
fn a_quest_opens_goes_on_and_ends_with_the_story() {
    let mut machine = story().playing(|game| game);
    assert_eq!(standing(&machine), None);
    say(&mut machine, "hear");
    play(&mut machine, "expect New: Pull Together;key j End");
    play(
        &mut machine,
        "expect From The Guide, Test Hall;expect Find the lever;expect TURNIP;key j",
    );
    say(&mut machine, "pull");
    play(&mut machine, "expect Noted: Pull Together;key j End;expect Report back;key Esc");
    assert_eq!(standing(&machine), Some("open"));
    say(&mut machine, "report");
    play(&mut machine, "expect Done: Pull Together;key j End;expect It gave");
    play(&mut machine, "key n;expect Finished with: Pull Together");
    assert_eq!(standing(&machine), Some("done"));
}

#[test]
fn only_a_quest_that_was_open_can_be_lost() {
    let mut machine = story().playing(|game| game);
    say(&mut machine, "snap");
    assert_eq!(standing(&machine), None);
    say(&mut machine, "hear");
    assert_eq!(standing(&machine), Some("lost"));
}

#[test]
fn a_nudge_comes_before_the_answer_and_neither_unasked() {
    let mut machine = story().playing(|game| game);
    say(&mut machine, "hear");
    let mut shown = |keys| {
        play(&mut machine, keys);
        ["Look east", "Utter PULL"].map(|words| machine.text().contains(words))
    };
    assert_eq!(shown("key j End"), [false, false]);
    assert_eq!(shown("key h"), [true, false]);
    assert_eq!(shown("key h"), [true, true]);
    assert_eq!(shown("key Up Down"), [false, false]);
}

#[test]
fn the_map_marks_where_the_journal_points() {
    let mut machine = story().playing(|game| game);
    say(&mut machine, "hear");
    play(&mut machine, "key Tab Space;expect In your journal;expect Journal: Pull Together");
}

#[test]
fn the_goal_is_in_sight_on_continue() {
    let mut machine = Machine::new(&Setup::default()).unwrap();
    play(&mut machine, "start search;key F5");
    let goal = format!("expect Goal: {}", machine.session().game.goal().unwrap().text);
    play(&mut machine, &format!("key F9 y;{goal}"));
}

#[test]
fn a_save_of_the_first_release_has_a_full_journal() {
    let mut machine = Machine::new(&Setup::default()).unwrap();
    machine
        .load_bytes(Path::new("old"), include_bytes!("../../tests/formats/v1-last-level.sav"))
        .unwrap();
    let count = |list: &str| journal(&machine)[list].as_array().unwrap().len();
    assert!(count("done") >= 40 && (1..10).contains(&count("open")), "{}", journal(&machine));
    let game = &machine.session().game;
    let open: Vec<_> = game
        .quests()
        .filter(|it| it.is_open() && it.quest.is_main)
        .map(|it| &it.quest.key)
        .collect();
    assert_eq!(open, ["turnkey"]);
}

#[test]
fn the_ending_and_the_fates_follow_what_the_party_did() {
    let variant = story();
    let fate = "fate guide\nname The Guide\nart people test-guide\nwhen flag test-lever say He is glad.\nsay He is sorry.";
    let ending =
        "ending pulled\nname Pulled\nwhen flag test-lever\nslide defeat First.\nslide defeat Last.";
    variant.write("epilogue/test.txt", &format!("{ending}\n{fate}"));
    let pages = |words: &[&str]| {
        let mut machine = variant.playing(|game| game);
        words.iter().for_each(|word| say(&mut machine, word));
        let mut pages = String::new();
        while machine.session().playing {
            pages += &machine.text();
            play(&mut machine, "key Enter");
        }
        ["First.", "He is glad.", "Last.", "He is sorry."].map(|words| pages.find(words))
    };
    let [first, glad, last, sorry] = pages(&["pull", "win"]);
    assert!(first.is_some() && first < glad && glad < last && sorry.is_none());
    assert!(matches!(pages(&["win"]), [None, None, None, Some(_)]));
}

#[test]
fn a_mistake_in_a_quest_is_reported_with_its_line() {
    for (old, new, expected) in [
        ("done test-hall 3", "done 3", "test.txt:6: expected the key of a map"),
        ("12,10", "20,10", "test.txt:11: expected a square on that map"),
        ("until flag test-lever\n", "", "test.txt:1: the step `Find the lever.` has no `until`"),
        ("opens clue test-word", "after nothing", "test.txt:1: there is no quest `nothing`"),
        (
            "opens clue test-word",
            "after lever",
            "test.txt:1: the quests that this comes `after` go round",
        ),
        ("quest lever", "quest jail", "test.txt:1: another quest has this key"),
    ] {
        let error =
            story().replace("quests/test.txt", old, new).try_load().unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_built_in_quest_gives_way_to_a_mod_that_removes_what_it_names() {
    let variant = Variant::new();
    let town = variant.read("maps/birshada.txt");
    variant.write("maps/birshada.txt", &town[..town.find("\nprop ").unwrap()]);
    let keys = |world: &crate::game::World| world.quests.len();
    assert!(keys(&variant.load()) < keys(world()));
}
