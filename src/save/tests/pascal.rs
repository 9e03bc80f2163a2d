//! Another compiler agrees about the files, given only the declarations in `docs/modders/pascal/`.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use super::import::import;
use super::{arbitrary, bytes_of, scenes, world};
use crate::rules::{Attribute, Class, Creature, Pool, Race, Skill, Status};
use crate::save::import::learn;
use crate::save::layout::Roster;
use crate::save::{SaveFile, Store};
use crate::text::{TextFile, cp437};
use crate::{Machine, Script, Setup};

/// Compiles one of the programs in `tests/save/`, and runs it in `folder`.
fn run(program: &str, folder: &Path, arguments: &[&str]) -> String {
    let (root, built) = (Path::new(env!("CARGO_MANIFEST_DIR")), TempDir::new().unwrap());
    let succeed = |command: &mut Command| {
        let output = command.output().unwrap();
        let printed = String::from_utf8_lossy(&output.stdout).into_owned();
        assert!(output.status.success(), "{program}: {printed}");
        printed
    };
    succeed(
        Command::new("fpc")
            .args(["-Mtp", "-Cr", "-v0e"])
            .arg(format!("-Fu{}", root.join("docs/modders/pascal").display()))
            .arg(format!("-FE{}", built.path().display()))
            .arg(root.join(format!("tests/save/{program}.pas"))),
    );
    succeed(Command::new(built.path().join(program)).args(arguments).current_dir(folder))
}

/// A line for each value in the JSON, as `dump.pas` prints it.
fn flatten(path: &str, value: &Value) -> Vec<String> {
    let is_text = ["name", "note", "caption", "words", "trap", "undoing"]
        .iter()
        .any(|key| path.ends_with(key));
    let child = |key: &dyn Display, value| flatten(&format!("{path}/{key}"), value);
    match value {
        Value::Object(fields) => fields.iter().flat_map(|(key, it)| child(key, it)).collect(),
        Value::Array(items) => (0..).zip(items).flat_map(|(n, it)| child(&n, it)).collect(),
        Value::String(text) if is_text => {
            let codes = text.chars().filter_map(cp437::encode).map(|code| format!("#{code}"));
            vec![format!("{path} {}", codes.collect::<String>())]
        }
        Value::String(word) => vec![format!("{path} {}", word.replace(['-', '_'], ""))],
        number => vec![format!("{path} {number}")],
    }
}

#[test]
#[ignore = "needs Free Pascal's fpc"]
fn pascal_reads_every_field_that_we_write() {
    let search = arbitrary::full_game();
    let roster = Roster::of(&search.state.party.members).to_bytes();
    let played = include_bytes!("../../../tests/formats/v1-depths.sav").to_vec();
    let made = [search, arbitrary::full_descent(), scenes::full_battle(), scenes::spoils()];
    for save in made.iter().map(bytes_of).chain([played]) {
        assert_read_alike([("save", save), ("roster", roster.clone())]);
    }
}

fn assert_read_alike(files: [(&str, Vec<u8>); 2]) {
    let (folder, mut ours) = (TempDir::new().unwrap(), BTreeSet::new());
    for (name, bytes) in &files {
        fs::write(folder.path().join(name), bytes).unwrap();
        let json = SaveFile::from_bytes(name, bytes).unwrap().to_json();
        ours.extend(flatten("", &serde_json::from_str(&json).unwrap()));
    }
    let printed = run("dump", folder.path(), &["save", "roster"]).to_lowercase();
    let theirs: BTreeSet<_> = printed.lines().map(str::to_owned).collect();
    assert_eq!(ours.symmetric_difference(&theirs).collect::<Vec<_>>(), [""; 0]);
    assert!(ours.len() > 400, "only {} values", ours.len());
}

#[test]
#[ignore = "needs Free Pascal's fpc"]
fn we_load_and_play_a_roster_that_pascal_writes() {
    let folder = TempDir::new().unwrap();
    run("enrol", folder.path(), &[]);
    let roster = Store::disk(folder.path().to_owned()).load_roster(world()).unwrap().unwrap();
    let names: Vec<_> = roster.iter().map(|character| character.name.as_str()).collect();
    assert_eq!(names, ["Blaise", "Niklaus", "Anders", "Zoë", "Philippe", "Ada Lovelace X"]);
    let zoe = &roster[3];
    assert_eq!((zoe.race(), zoe.class()), (Some(Race::Elf), Some(Class::Mage)));
    assert_eq!((zoe.health, zoe.experience), (Pool { now: 300, most: 304 }, 70_004));
    assert_eq!(zoe.pack.readied().count(), 1);

    let setup = Setup { data_dir: Some(folder.path().to_owned()), ..Setup::default() };
    let mut machine = Machine::new(&setup).unwrap();
    let script = Script::parse("play", "key Space f b Esc m Left Up Up Esc").unwrap();
    script.run(&mut machine, std::io::sink()).unwrap();
    let state: Value = serde_json::from_str(&machine.state_json()).unwrap();
    assert_eq!((&state["outcome"], &state["party"][3]["name"]), (&"playing".into(), &"Zoë".into()));
}

#[test]
#[ignore = "needs Free Pascal's fpc"]
fn we_import_a_file_in_another_order_that_pascal_writes() {
    let folder = TempDir::new().unwrap();
    run("foreign", folder.path(), &[]);
    let bytes = fs::read(folder.path().join("HEROES.DAT")).unwrap();
    assert_eq!(bytes, include_bytes!("../../../tests/save/foreign.dat"));
    let [thief, cleric] = import(include_str!("../../../tests/save/foreign.txt"), &bytes)
        .unwrap()
        .try_into()
        .unwrap();
    assert_eq!((&*thief.name, thief.race(), thief.level), ("Renée", Some(Race::Teddy), 9));
    assert_eq!((thief.experience, thief.health), (12_345, Pool { now: 70, most: 300 }));
    assert_eq!((thief.attributes[Attribute::Dexterity], thief.skills[Skill::PickLock]), (19, 80));
    assert_eq!((&*cleric.name, cleric.class()), ("Brother Cadfae", Some(Class::Cleric)));
    assert_eq!((cleric.status(), cleric.magic.most), (Status::Poisoned, 25));
}

#[test]
#[ignore = "needs Free Pascal's fpc"]
fn a_layout_is_learnt_from_three_sheets_whatever_the_order_of_the_fields() {
    let folder = TempDir::new().unwrap();
    run("shuffled", folder.path(), &[]);
    for number in 1..=20 {
        let read =
            |extension| fs::read(folder.path().join(format!("P{number}.{extension}"))).unwrap();
        let (bytes, truth) = (read("DAT"), String::from_utf8(read("CSV")).unwrap());
        let rows: Vec<_> = truth.lines().collect();
        let mut given = Vec::from([0, 1, 3, 6].map(|it| rows[it]));
        // As a user would, it adds each sheet that is asked for.
        let layout = loop {
            let sheets = TextFile::decode("sheets", given.join("\n").as_bytes()).unwrap();
            let lesson = learn(Path::new("file"), &bytes, &sheets, &[]).unwrap();
            let doubts = lesson.doubts.concat();
            match rows.iter().find(|row| {
                doubts.contains(&format!("sheet of {} ", row.split(',').next().unwrap()))
            }) {
                Some(row) => given.push(row),
                None => break lesson.layout,
            }
        };
        assert!(given.len() <= 6, "{number}: {given:?}");
        let sheet = |it: &Creature| {
            let (race, class) = (it.race().unwrap(), it.class().unwrap());
            let [strength, luck] =
                [Attribute::Strength, Attribute::Luck].map(|which| it.attributes[which]);
            format!(
                "{},{race},{class},{},{strength},{luck},{},{}",
                it.name, it.level, it.health.most, it.experience
            )
        };
        let imported =
            import(&layout, &bytes).unwrap_or_else(|error| panic!("{number}: {error}\n{layout}"));
        assert_eq!(Vec::from_iter(imported.iter().map(sheet)), rows[1..], "{number}\n{layout}");
    }
}
