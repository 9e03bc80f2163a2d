//! Changing the content: the worked example in the docs, and what `roms check` catches.

use std::fs;
use std::path::Path;
use std::process::Output;

use freedom::{Key, Machine, Setup};
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::{complaint, freedom, played, state, stdout};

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
    let guide = fs::read_to_string("docs/modders/modding.md").unwrap();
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

/// A mod of one file of The Depths, in which `old` has become `new`. An empty `old` is the start.
fn depths_with(path: &str, old: &str, new: &str) -> TempDir {
    let (folder, path) = (tempfile::tempdir().unwrap(), format!("roms/depths/{path}"));
    let text = fs::read_to_string(&path).unwrap_or_default();
    assert!(text.contains(old), "{path} lacks {old}");
    write(folder.path(), &path, &text.replacen(old, new, 1));
    folder
}

#[test]
fn a_line_that_would_not_do_what_it_says_is_a_mistake() {
    let power = |more| format!("power z\nname Z\neffect slow\n{more}");
    let piece = |more| format!("set-piece 900 z\nname Z\nabout Z\n{more}");
    let link =
        |n| format!("power z{n}\nname Z\nroll 1\n{}", format!("prize 1 z{}\n", n - 1).repeat(9));
    let billions: String = (1..16).map(link).collect();
    let cases = [
        ("powers/z.txt", power("cost 3"), "z.txt:4: `cost` would do nothing in this record"),
        ("powers/z.txt", power("power y\nname Y\nprize 1 z"), "z.txt:4: this record has no `roll`"),
        ("powers/z.txt", power("effect inflict ok"), "z.txt:4: expected asleep, paralyzed"),
        (
            "powers/z.txt",
            format!("power z0\nname Z\neffect slow\n{billions}"),
            "more than 64 powers",
        ),
        ("set-pieces/z.txt", piece("dark no"), "z.txt:4: expected the end of the line, found `no`"),
        ("set-pieces/z.txt", piece("always 99 99 99 99"), "z.txt:4: floor 99 has its 3 set pieces"),
        ("campaign.txt", "campaign\n".into(), "`campaign` is given twice"),
    ];
    for (path, text, expected) in cases {
        let folder = depths_with(path, "", &text);
        let message = complaint(&with_roms(folder.path(), &["run", "-"], ""));
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn the_check_fails_if_the_depths_cannot_be_won() {
    let cases = [
        ("fixtures/built.txt", "is stairs up", "", "that is stairs or a portal, found `stairs-up`"),
        ("campaign.txt", "quest 25", "quest 51", "the quest is on floor 51, and the last is 50"),
        ("set-pieces/quest.txt", "always 25", "", "the quest's portal on floor 25"),
        ("set-pieces/quest.txt", "always 50", "", "`amulet-of-ages` can never be found"),
        ("maps/cloister.txt", "fixture 10,19 portal", "", "on `cloister` can never get away"),
        ("strata/shaft.txt", "song depths-upper", "song la", "a file in sounds/songs, found `la`"),
    ];
    for (path, old, new, expected) in cases {
        let folder = depths_with(path, old, new);
        let message = complaint(&with_roms(folder.path(), &["roms", "check"], ""));
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn the_tables_may_go_up_to_level_99() {
    let folder = tempfile::tempdir().unwrap();
    let tables = "tables\nmaximum 40 40 40 40 40 40 40\npack 26\nlevel 99 1 0";
    write(folder.path(), "depths/rules/tables.txt", tables);
    let script = "load tests/formats/v1-depths.sav\nkey m l\nstate";
    assert!(stdout(&with_roms(folder.path(), &["run", "-"], script)).contains(r#""level":99"#));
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

#[test]
fn a_file_in_a_misspelt_folder_is_pointed_out() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "monstres/mine.txt", "# Not read.");
    write(folder.path(), "monsters/more/mine.txt", "# Read.");
    let output = with_roms(folder.path(), &["roms", "check"], "");
    let remarks = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && remarks.lines().count() == 1, "{remarks}");
    assert!(remarks.contains("monstres") && remarks.contains("nothing reads this"), "{remarks}");
}

#[test]
fn a_mod_can_replace_the_party_that_is_ready_for_the_depths() {
    for (party, leader) in [("mixed", "Gudrun"), ("casters", "Aldous"), ("no-caster", "Ragnhild")] {
        let mut setup = Setup::default();
        setup.roms = Some(Path::new("tests/fixtures/parties").join(party));
        let party = &state(&played(&setup, "start depths"))["party"];
        assert_eq!(party[0]["name"], leader);
        assert_ne!(party[5]["name"], "Osmund");
    }
}
