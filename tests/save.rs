//! `freedom save` as a user runs it, and the files that earlier releases wrote.

use std::fs;
use std::process::{Command, Output};

use freedom::SaveFile;
use serde_json::{Value, json};
use tempfile::TempDir;

const SAVE: &[u8] = include_bytes!("formats/v1.sav");
/// The bot's autosave on coming down to floor 27, with the quest behind it.
const DESCENT: &[u8] = include_bytes!("formats/v1-depths.sav");
const ROSTER: &[u8] = include_bytes!("formats/v1.dat");
const IMPORT: &str = "save import HEROES.DAT --layout layout.txt --data-dir data";

/// A scratch folder that holds the sample files.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        desk.write("v1.sav", SAVE);
        desk.write("v1-depths.sav", DESCENT);
        desk.write("v1.dat", ROSTER);
        desk.write("HEROES.DAT", include_bytes!("save/foreign.dat"));
        desk.write("layout.txt", include_bytes!("save/foreign.txt"));
        fs::create_dir(desk.0.path().join("data")).unwrap();
        desk
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Option<Vec<u8>> {
        fs::read(self.0.path().join(name)).ok()
    }

    fn run(&self, words: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_freedom"));
        command.current_dir(&self.0).args(words.split(' ')).output().unwrap()
    }

    #[track_caller]
    fn printed(&self, words: &str) -> String {
        let output = self.run(words);
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    fn refusal(&self, words: &str) -> String {
        let output = self.run(words);
        assert_eq!(output.status.code(), Some(1), "{output:?}");
        String::from_utf8(output.stderr).unwrap()
    }

    fn roster_names(&self) -> Vec<Value> {
        let json = json_of(&self.read("data/roster.dat").unwrap());
        json["roster"].as_array().unwrap().iter().map(|it| it["name"].clone()).collect()
    }
}

fn json_of(bytes: &[u8]) -> Value {
    serde_json::from_str(&SaveFile::from_bytes("kept", bytes).unwrap().to_json()).unwrap()
}

#[test]
fn version_1_still_means_what_it_did() {
    let (save, roster) = (&json_of(SAVE)["save"], &json_of(ROSTER)["roster"]);
    assert_eq!((&save["game"]["gold"], &save["game"]["time"]), (&json!(180), &json!(480)));
    assert_eq!(&save["party"], roster);
    let fields = ["name", "race", "class", "experience"].map(|key| &roster[5][key]);
    assert_eq!(json!(fields), json!(["Sylvaine", "elf", "mage", 300]));
}

#[test]
fn a_version_1_descent_opens_whole_and_plays_on() {
    let desk = Desk::new();
    let shown = desk.printed("save show v1-depths.sav");
    for part in ["Turn 11735, deepest floor 27", "Ragnhild, level 23 Dwarf Valkyrie", "Silver Bell"]
    {
        assert!(shown.contains(part), "{shown}");
    }

    // Climbing the stairs underfoot rests on no monster's figures.
    desk.write("script", "save same.sav\nkey m <\nstate\nsave later.sav\nload later.sav");
    let state: Value =
        serde_json::from_str(&desk.printed("run script --load v1-depths.sav")).unwrap();
    assert_eq!((&state["depth"], &state["turn"]), (&json!(26), &json!(11_736)));
    let (kept, mut same) = (json_of(DESCENT), json_of(&desk.read("same.sav").unwrap()));
    same["save"]["head"] = kept["save"]["head"].clone();
    assert!(same == kept, "loading and saving changed the game");
}

#[test]
fn a_loaded_game_goes_on_as_if_it_had_never_stopped() {
    let desk = Desk::new();
    let play = "key m Left Up Up Right Up Enter Enter Right Up Up Enter Enter Esc\nstate";
    desk.write("steady", format!("start search\nkey m Right Esc\nstate\nsave half.sav\n{play}"));
    desk.write("resumed", play);
    let steady = desk.printed("run steady");
    let (half, end) = steady.split_once('\n').unwrap();
    assert_ne!(half, end.trim_end());
    assert_eq!(desk.printed("run resumed --load half.sav --seed 99"), end);
}

#[test]
fn show_gives_the_place_and_the_sheets() {
    let shown = Desk::new().printed("save show v1.sav");
    for part in ["Smythetown", "Day 1, 08:00", "Pip, level 1 Teddy Thief, OK", "Str 18, Int 8"] {
        assert!(shown.contains(part), "{shown}");
    }
}

#[test]
fn build_undoes_show() {
    let desk = Desk::new();
    for name in ["v1.sav", "v1-depths.sav", "v1.dat"] {
        let json = desk.printed(&format!("save show {name} --json"));
        desk.write("notepad.json", format!("\u{feff}{}", json.replace('\n', "\r\n")));
        desk.printed("save build notepad.json -o built");
        assert_eq!(desk.read("built"), desk.read(name));
    }
}

#[test]
fn bad_json_is_blamed_and_overwrites_nothing() {
    let desk = Desk::new();
    let json = desk.printed("save show v1.sav --json");
    let cases = [
        ("\"gold\": 180", "\"gold\": 100000", "bad.json: game.gold: 100000 is not from 0 to 99999"),
        ("\"serial\"", "\"cereal\"", "bad.json:4: unknown field `cereal`"),
    ];
    for (right, wrong, expected) in cases {
        desk.write("bad.json", json.replace(right, wrong));
        let refusal = desk.refusal("save build bad.json -o v1.sav");
        assert!(refusal.contains(expected), "{refusal}");
        assert_eq!(desk.read("v1.sav").unwrap(), SAVE);
    }
    assert_eq!(desk.refusal("save show HEROES.DAT"), "freedom: HEROES.DAT: not a Freedom save\n");
}

#[test]
fn import_shows_characters_and_adds_each_once() {
    let desk = Desk::new();
    assert!(desk.printed(&format!("{IMPORT} --dry-run")).contains("Renée, level 9 Teddy Thief"));
    assert_eq!(desk.read("data/roster.dat"), None);
    assert!(desk.printed(IMPORT).contains("Added 2"));
    assert!(desk.printed(IMPORT).contains("Skipped Renée"));
    let names = desk.roster_names();
    assert_eq!((names.len(), &names[0]), (8, &json!("Renée")), "the quick-start six stay");
}

#[test]
fn import_leaves_a_full_or_damaged_roster_alone() {
    let desk = Desk::new();
    let eleven = json!({"roster": vec![&json_of(ROSTER)["roster"][0]; 11]}).to_string();
    let eleven = SaveFile::from_json("eleven", &eleven).unwrap().to_bytes();
    for (roster, cause) in [(&eleven[..], "has room for 1"), (&ROSTER[..200], "cut short")] {
        desk.write("data/roster.dat", roster);
        assert!(desk.refusal(IMPORT).contains(cause));
        assert_eq!(desk.read("data/roster.dat").unwrap(), roster);
    }
}
