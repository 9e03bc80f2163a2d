//! Changing the content: the worked example in the docs, and what `roms check` catches.

use std::fs;
use std::path::Path;
use std::process::Output;

use crate::{complaint, freedom, stdout};

fn with_roms(folder: &Path, arguments: &[&str], input: &str) -> Output {
    freedom(&[&["--roms", folder.to_str().unwrap()], arguments].concat(), input)
}

fn write(folder: &Path, path: &str, text: &str) {
    let path = folder.join(path);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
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
