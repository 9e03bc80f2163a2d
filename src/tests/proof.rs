//! What `roms check` finds in the built-in story, once a line or two is added to it.

use std::fs;

use tempfile::TempDir;

use crate::content::{Content, prove};

const TOWN: &str = include_str!("../../roms/maps/smythetown.txt");

/// The warnings, or else the error.
fn findings(files: &[(&str, &str)]) -> Vec<String> {
    let folder = TempDir::new().unwrap();
    for (path, text) in [("story/test.txt", "flag 60001 spare")].iter().chain(files) {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    match prove(&Content::load(Some(folder.path())).unwrap().world) {
        Ok(warnings) => warnings.iter().map(ToString::to_string).collect(),
        Err(error) => vec![error.to_string()],
    }
}

/// Those of the events that are warned of, once they are added to Smythetown.
fn warned_of<'a>(events: &[&'a str], cause: &str) -> Vec<&'a str> {
    let (mut town, mut places) = (TOWN.to_owned(), Vec::new());
    for (index, event) in events.iter().enumerate() {
        places.push(format!("smythetown.txt:{}: warning", town.lines().count() + 1));
        town += &format!(
            "event {} at {index},10 on search\n{}\nend\n",
            200 + index,
            event.replace(';', "\n")
        );
    }
    let findings = findings(&[("maps/smythetown.txt", &town)]);
    assert!(findings.iter().all(|it| it.contains(cause)), "{findings:?}");
    let is_warned = |(_, place): &(_, &String)| findings.iter().any(|it| it.contains(*place));
    events.iter().copied().zip(&places).filter(is_warned).map(|(event, _)| event).collect()
}

#[test]
fn a_reward_that_can_be_had_again_by_backing_out_is_found() {
    let faulty = [
        "give mace;who",
        "xp 5;fight 1 goblin",
        "gold 5;chest 1",
        "choose;option Ask;xp 5;again;option Go;stop;end",
        "set spare;raise luck;who",
    ];
    let sound = [
        "who;give mace",
        "when not flag spare;set spare;give mace;who",
        "if not has mace;give mace;end;fight 1 goblin",
        "pay 5;give torch;stop",
    ];
    assert_eq!(warned_of(&[&faulty[..], &sound].concat(), "taken again"), faulty);
}

#[test]
fn taking_an_item_that_the_game_still_needs_is_found() {
    let events = ["when has iron-ward;take iron-ward", "when has mace;take mace"];
    assert_eq!(warned_of(&events, "`iron-ward` before it is needed"), events[..1]);
}

#[test]
fn a_quest_or_an_ending_that_cannot_come_about_is_found() {
    for (path, text, cause) in [
        (
            "quests/t.txt",
            "quest q;title Q;opens flag spare;ends night say A.;step A.",
            "never be opened",
        ),
        (
            "quests/t.txt",
            "quest q;title Q;ends flag spare say A.;step A.",
            "`A.` can never be told",
        ),
        (
            "quests/t.txt",
            "quest q;title Q;ends night say A.;step A.;until flag spare;step B.",
            "never be passed",
        ),
        ("epilogue/t.txt", "ending e;name E;when flag spare", "never come about"),
    ] {
        let found = findings(&[(path, &text.replace(';', "\n"))]).concat();
        assert!(found.contains(cause), "{text}: {found}");
    }
}

#[test]
fn a_gap_in_the_chain_of_main_quests_is_found() {
    let quests = fs::read_to_string("roms/quests/10-world.txt")
        .unwrap()
        .replace("after grubb", "opens flag grubb-beaten");
    let found = findings(&[("quests/10-world.txt", &quests)]).concat();
    assert!(found.contains("no chain of main quests"), "{found}");
}
