//! `freedom save` as a user runs it, and the files that earlier releases wrote.

use freedom::SaveFile;
use serde_json::{Value, json};

use crate::complaint;
use crate::scratch::Scratch;

const SAVE: &[u8] = include_bytes!("../formats/v1.sav");
/// The bot's autosave on coming down to floor 27, with the quest behind it.
const DESCENT: &[u8] = include_bytes!("../formats/v1-depths.sav");
const ROSTER: &[u8] = include_bytes!("../formats/v1.dat");
const IMPORT: &str = "save import HEROES.DAT --layout layout.txt --data-dir data";

fn samples() -> Scratch {
    Scratch::with(&[
        ("v1.sav", SAVE),
        ("v1-depths.sav", DESCENT),
        ("v1.dat", ROSTER),
        ("HEROES.DAT", include_bytes!("../save/foreign.dat")),
        ("layout.txt", include_bytes!("../save/foreign.txt")),
    ])
}

fn roster_names(scratch: &Scratch) -> Vec<Value> {
    let json = json_of(&scratch.read("data/roster.dat").unwrap());
    json["roster"].as_array().unwrap().iter().map(|it| it["name"].clone()).collect()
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
    let scratch = samples();
    let shown = scratch.printed("save show v1-depths.sav");
    for part in ["Turn 11735, deepest floor 27", "Ragnhild, level 23 Dwarf Valkyrie", "Silver Bell"]
    {
        assert!(shown.contains(part), "{shown}");
    }

    // Climbing the stairs underfoot rests on no monster's figures.
    scratch.write("script", "save same.sav\nkey m <\nstate\nsave later.sav\nload later.sav");
    let state: Value =
        serde_json::from_str(&scratch.printed("run script --load v1-depths.sav")).unwrap();
    assert_eq!((&state["depth"], &state["turn"]), (&json!(26), &json!(11_736)));
    let (kept, mut same) = (json_of(DESCENT), json_of(&scratch.read("same.sav").unwrap()));
    same["save"]["head"] = kept["save"]["head"].clone();
    assert!(same == kept, "loading and saving changed the game");
}

#[test]
fn a_loaded_game_goes_on_as_if_it_had_never_stopped() {
    let scratch = samples();
    let play = "key m Left Up Up Right Up Enter Enter Right Up Up Enter Enter Esc\nstate";
    scratch.write("steady", format!("start search\nkey m Right Esc\nstate\nsave half.sav\n{play}"));
    scratch.write("resumed", play);
    let steady = scratch.printed("run steady");
    let (half, end) = steady.split_once('\n').unwrap();
    assert_ne!(half, end.trim_end());
    assert_eq!(scratch.printed("run resumed --load half.sav --seed 99"), end);
}

#[test]
fn show_gives_the_place_and_the_sheets() {
    let shown = samples().printed("save show v1.sav");
    for part in ["Smythetown", "Day 1, 08:00", "Pip, level 1 Teddy Thief, OK", "Str 18, Int 8"] {
        assert!(shown.contains(part), "{shown}");
    }
}

#[test]
fn build_undoes_show() {
    let scratch = samples();
    for name in ["v1.sav", "v1-depths.sav", "v1.dat"] {
        let json = scratch.printed(&format!("save show {name} --json"));
        scratch.write("notepad.json", format!("\u{feff}{}", json.replace('\n', "\r\n")));
        scratch.printed("save build notepad.json -o built");
        assert_eq!(scratch.read("built"), scratch.read(name));
    }
}

#[test]
fn bad_json_is_blamed_and_overwrites_nothing() {
    let scratch = samples();
    let json = scratch.printed("save show v1.sav --json");
    let cases = [
        ("\"gold\": 180", "\"gold\": 100000", "bad.json: game.gold: 100000 is not from 0 to 99999"),
        ("\"serial\"", "\"cereal\"", "bad.json:4: unknown field `cereal`"),
    ];
    for (right, wrong, expected) in cases {
        scratch.write("bad.json", json.replace(right, wrong));
        scratch.assert_refuses("save build bad.json -o v1.sav", expected);
        assert_eq!(scratch.read("v1.sav").unwrap(), SAVE);
    }
    let complaint = complaint(&scratch.run("save show HEROES.DAT"));
    assert_eq!(complaint, "freedom: HEROES.DAT: not a Freedom save");
}

#[test]
fn import_shows_characters_and_adds_each_once() {
    let scratch = samples();
    assert!(scratch.printed(&format!("{IMPORT} --dry-run")).contains("Renée, level 9 Teddy Thief"));
    assert_eq!(scratch.read("data/roster.dat"), None);
    assert!(scratch.printed(IMPORT).contains("Added 2"));
    assert!(scratch.printed(IMPORT).contains("Skipped Renée"));
    let names = roster_names(&scratch);
    assert_eq!((names.len(), &names[0]), (8, &json!("Renée")), "the quick-start six stay");
}

#[test]
fn import_leaves_a_full_or_damaged_roster_alone() {
    let scratch = samples();
    let eleven = json!({"roster": vec![&json_of(ROSTER)["roster"][0]; 11]}).to_string();
    let eleven = SaveFile::from_json("eleven", &eleven).unwrap().to_bytes();
    for (roster, cause) in [(&eleven[..], "has room for 1"), (&ROSTER[..200], "cut short")] {
        scratch.write("data/roster.dat", roster);
        scratch.assert_refuses(IMPORT, cause);
        assert_eq!(scratch.read("data/roster.dat").unwrap(), roster);
    }
}
