//! Changing the content: the worked example in the docs, and what `roms check` catches.

use std::fs;
use std::path::Path;
use std::process::Output;

use freedom::{Key, Machine, Setup};
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::{complaint, freedom, played, stdout};

const TOUR: &str = "tests/fixtures/tour";

fn with_roms(folder: &Path, arguments: &[&str], input: &str) -> Output {
    freedom(&[&["--roms", folder.to_str().unwrap()], arguments].concat(), input)
}

fn write(folder: &Path, path: &str, text: &str) {
    let path = folder.join(path);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

/// A copy of the tour, in whose town the word `test` sets off `statements`.
fn tour_with(statements: &str) -> (TempDir, Setup) {
    let folder = tempfile::tempdir().unwrap();
    for file in WalkDir::new(TOUR).into_iter().map(Result::unwrap) {
        if file.file_type().is_file() {
            let mut text = fs::read_to_string(file.path()).unwrap();
            if file.file_name() == "tour-town.txt" {
                text += &format!("event 99 at 0,0-19,19 on utter test\n{statements}\nend\n");
            }
            write(folder.path(), file.path().strip_prefix(TOUR).unwrap().to_str().unwrap(), &text);
        }
    }
    let mut setup = Setup::default();
    setup.roms = Some(folder.path().into());
    (folder, setup)
}

#[test]
fn the_example_in_the_docs_works() {
    let folder = tempfile::tempdir().unwrap();
    stdout(&freedom(&["roms", "export", folder.path().to_str().unwrap()], ""));
    let guide = fs::read_to_string("docs/modding.md").unwrap();
    let mut scripts = Vec::new();
    for (info, body) in
        guide.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
    {
        match info.trim_start_matches("text ").split_once('=') {
            Some(("file", path)) => write(folder.path(), path, body),
            Some(("edit", path)) => {
                let (old, new) = body.trim_end().split_once('\n').unwrap();
                write(
                    folder.path(),
                    path,
                    &fs::read_to_string(folder.path().join(path)).unwrap().replacen(
                        &old[2..],
                        &new[2..],
                        1,
                    ),
                );
            }
            _ => scripts.extend((info == "text script").then_some(body)),
        }
    }
    assert!(stdout(&with_roms(folder.path(), &["roms", "check"], "")).contains("sound"));
    assert!(scripts[0].contains("expect"));
    stdout(&with_roms(folder.path(), &["run", "-"], scripts[0]));
    assert!(
        complaint(&freedom(&["roms", "export", folder.path().to_str().unwrap()], ""))
            .contains("not empty")
    );
}

#[test]
fn a_bad_reference_is_named_with_its_file_and_line() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "Items/Mine.TXT", "item 9001 wand\n  name Wand\n  power firebal\n");
    let message = complaint(&with_roms(folder.path(), &["roms", "check"], ""));
    assert!(
        message.ends_with("Mine.TXT:3: expected the key of a spell or a power, found `firebal`"),
        "{message}"
    );
}

#[test]
fn the_check_fails_if_a_key_item_is_never_given() {
    let maps: Vec<_> =
        fs::read_dir("roms/maps").unwrap().map(|entry| entry.unwrap().path()).collect();
    let quest_items = fs::read_to_string("roms/items/quest.txt").unwrap();
    let keys: Vec<_> = quest_items
        .lines()
        .filter_map(|line| line.strip_prefix("item ")?.split_whitespace().nth(1))
        .collect();
    assert_eq!(keys.len(), 7);
    for key in keys {
        let folder = tempfile::tempdir().unwrap();
        for path in &maps {
            let text = fs::read_to_string(path).unwrap();
            let gives = |line: &str| {
                line.split_whitespace().next().is_some_and(|verb| ["give", "chest"].contains(&verb))
                    && line.split_whitespace().any(|word| word == key)
            };
            if text.lines().any(gives) {
                write(
                    folder.path(),
                    path.to_str().unwrap(),
                    &text.lines().filter(|line| !gives(line)).collect::<Vec<_>>().join("\n"),
                );
            }
        }
        let message = complaint(&with_roms(folder.path(), &["roms", "check"], ""));
        assert!(message.contains("can never"), "{key}: {message}");
    }
}

#[test]
fn a_statement_before_the_first_branch_is_a_mistake() {
    for (opener, branch) in [("choose", "option"), ("ask riddle", "answer")] {
        let (_folder, setup) = tour_with(&format!("{opener}\ngold 5\n{branch} yes\ngold 1\nend"));
        let message = Machine::new(&setup).unwrap_err().to_string();
        assert!(message.contains("tour-town.txt:"), "{message}");
        assert!(
            message.ends_with(&format!("`{branch}` must come straight after this")),
            "{message}"
        );
    }
}

#[test]
fn paragraphs_that_a_slide_has_no_room_for_are_left_out() {
    let (folder, setup) = tour_with("win");
    let campaign = fs::read_to_string(folder.path().join("campaign.txt")).unwrap();
    let [full, overfull] = [20, 40].map(|paragraphs| {
        let slide = vec!["More."; paragraphs].join(" / ");
        write(folder.path(), "campaign.txt", &campaign.replace("It ends well.", &slide));
        played(&setup, "start search;say test;expect More.").text()
    });
    assert_eq!(full, overfull);
}

#[test]
fn heal_and_rest_gives_up_on_a_free_cure_that_does_nothing() {
    let (folder, setup) = tour_with("apply blight");
    let blight = "power blight\nname Blight\nabout It stings.\nnature trap\narea party\n";
    let effects = "effect damage 2\neffect inflict poisoned\n";
    write(folder.path(), "powers/blight.txt", &format!("{blight}{effects}"));
    // Poison halves this to nothing.
    let spells = fs::read_to_string("roms/spells/cleric.txt").unwrap();
    let feeble = spells.replacen("cost 3", "cost 0", 1).replacen("heal 3d4", "heal 1", 1);
    write(folder.path(), "spells/cleric.txt", &feeble);

    let mut machine = played(&setup, "start search;say test;key Enter;say inn;key y");
    // Ticks are counted out, since settling would never return if the casting never stopped.
    machine.tap(Key::Char('h'));
    (0..600).for_each(|_| machine.tick());
    assert!(machine.text().contains("Rest can do no more"), "{}", machine.text());
}
