//! Files that are cut, corrupted or out of range give an error that names the file and the cause.

use std::path::Path;

use serde_json::{Value, json};

use super::{arbitrary, bytes_of, content, new_game, world};
use crate::rules::Gear;
use crate::save::layout::Roster;
use crate::save::{SaveFile, SavedGame, decode, encode, read_file};

const VERSION_AT: usize = 8;
const LENGTH_AT: usize = 10;
pub(super) const FIRST_SECTION_AT: usize = 14;

fn save() -> Vec<u8> {
    encode(&arbitrary::full_game(), world())
}

fn samples() -> [Vec<u8>; 3] {
    let party = &world().campaign.quick_start;
    [save(), Roster::of(&party[..3]).to_bytes(), Roster::of(&[]).to_bytes()]
}

#[track_caller]
fn refusal(bytes: &[u8]) -> String {
    let error = SaveFile::from_bytes("the.sav", bytes).unwrap_err();
    assert_eq!(error.to_string(), format!("the.sav: {}", error.cause()));
    error.cause().to_owned()
}

/// Changes a save, and puts its length and checksum right again.
fn tampered(save: &[u8], change: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut bytes = save[..save.len() - 4].to_vec();
    change(&mut bytes);
    let length = bytes.len() as u32 + 4;
    bytes[LENGTH_AT..][..4].copy_from_slice(&length.to_le_bytes());
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

#[test]
fn every_truncation_is_refused() {
    for bytes in samples() {
        assert_eq!(refusal(&[]), "the file is empty");
        (1..bytes.len()).for_each(|cut| assert!(refusal(&bytes[..cut]).contains("cut short")));
        assert!(refusal(&[&bytes[..], &[0]].concat()).contains("damaged"));
    }
}

#[test]
fn every_flipped_bit_is_refused() {
    let causes = ["damaged", "not a Freedom", "newer Freedom", "cut short", "too many"];
    for mut bytes in samples() {
        for bit in 0..8 * bytes.len() {
            bytes[bit / 8] ^= 1 << (bit % 8);
            let cause = refusal(&bytes);
            assert!(causes.iter().any(|known| cause.contains(known)), "bit {bit}: {cause}");
            bytes[bit / 8] ^= 1 << (bit % 8);
        }
    }
}

#[test]
fn any_byte_under_a_valid_checksum_is_refused_or_saves_again() {
    let save = save();
    assert!(refusals(&save, FIRST_SECTION_AT..save.len() - 4) > 1000);
}

/// Puts other values in each of these bytes, and counts the files that are refused.
pub(super) fn refusals(save: &[u8], places: impl Iterator<Item = usize>) -> usize {
    let load = |bytes: &[u8]| decode(Path::new("the.sav"), bytes, content());
    let changes = places.flat_map(|at| [0, 0x7F, 0x80, 0xFF].map(|value| (at, value)));
    let loaded = changes.map(|(at, value)| load(&tampered(save, |bytes| bytes[at] = value)));
    let check = |game: &SavedGame| assert_eq!(load(&bytes_of(game)).as_ref(), Ok(game));
    loaded.filter(|game| game.as_ref().map(check).is_err()).count()
}

#[test]
fn what_a_newer_release_wrote_is_called_so() {
    let newer = tampered(&save(), |bytes| bytes[VERSION_AT] = 2);
    assert_eq!(refusal(&newer), "format version 2 needs a newer Freedom: this reads 1");
    let longer = tampered(&save(), |bytes| bytes.extend(b"WAND\x01\0\x01\0\0\0\x07"));
    assert_eq!(refusal(&longer), "section WAND needs a newer Freedom");
}

#[test]
fn sections_that_do_not_add_up_are_refused() {
    let bare = encode(&new_game(0), world());
    let with = |section: &[u8]| refusal(&tampered(&bare, |bytes| bytes.extend(section)));
    assert_eq!(with(b"GAME\x01\0\0\0\0\0"), "section GAME is there twice");
    assert_eq!(with(b"NOTE\xff\xff\xff\xff\xff\xff"), "section NOTE runs past the end");
    assert_eq!(with(b"NOTE\0\0\xff\xff\xff\xff"), "notes: records of 0 bytes, not 47");
    let headless = tampered(&bare, |bytes| bytes.truncate(FIRST_SECTION_AT));
    assert_eq!(refusal(&headless), "head: expected 1 of these, found 0");
}

#[test]
fn a_huge_file_is_not_read() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(64 << 20).unwrap();
    assert_eq!(read_file(file.path()).unwrap_err().cause(), "larger than the limit of 4096 KiB");
}

/// Why a new game is refused once the values at these JSON pointers are changed.
fn refusal_of(changes: &[(&str, Value)]) -> String {
    refusal_from(&new_game(0), changes)
}

/// As [`refusal_of`], for any game. A section that it lacks is added.
pub(super) fn refusal_from(game: &SavedGame, changes: &[(&str, Value)]) -> String {
    let file = SaveFile::from_bytes("new.sav", &bytes_of(game)).unwrap();
    let mut json: Value = serde_json::from_str(&file.to_json()).unwrap();
    for (pointer, value) in changes {
        match json["save"].pointer_mut(pointer) {
            Some(field) => *field = value.clone(),
            None => json["save"][&pointer[1..]] = value.clone(),
        }
    }
    SaveFile::from_json("new.json", &json.to_string()).unwrap_err().cause().to_owned()
}

fn readied(gear: Option<Gear>) -> Value {
    let (id, _) = world().rules.items.iter().find(|(_, kind)| kind.gear == gear).unwrap();
    json!({"kind": id.number(), "plus": 0, "count": 1, "flags": ["readied"]})
}

#[test]
fn each_broken_promise_is_named() {
    let (map, armor) = (world().campaign.start.map.number(), readied(Some(Gear::Armor)));
    let spot = |x: i16| json!({"map": map, "x": x, "y": 0});
    let edge = |x| json!([{"spot": spot(x), "side": "east", "edge": "door"}]);
    let trap = json!({"spot": spot(1), "state": "gone"});
    let light = |turns| json!({"blessing": "light", "turns": turns});
    let item = |kind, count| json!([{"kind": kind, "plus": 0, "count": count, "flags": []}]);
    let cases = [
        ("/game/gold", json!(100_000), "game.gold: 100000 is not from 0 to 99999"),
        ("/game/bank", json!(u32::MAX), "game.bank: 4294967295 is not from"),
        ("/game/latest", json!(1_440_000), "game.latest: 1440000 is not from"),
        ("/game/latest", json!(0), "game.time: 480 is after `latest`, 0"),
        ("/game/map", json!(65_535), "game.map: unknown map id 65535"),
        ("/game/x", json!(-1), "is not on the map"),
        ("/game/formation/5", json!(9), "game.formation[5]: 9 is not from 0 to 8"),
        ("/game/formation/5", json!(0), "game.formation[5]: 0 is there twice"),
        ("/game/flags", json!(["flying"]), "there is no flag \"flying\""),
        ("/party/1/name", json!("  "), "party[1].name: is blank"),
        ("/party/1/name", json!("Ζωή"), "'Ζ' is not in code page 437"),
        ("/party/1/name", json!("Fifteen letters"), "a length of 15 is too long: 14 fit"),
        ("/party/1/race", json!("orc"), "expected one of human, elf, dwarf, teddy"),
        ("/party/1/icon", json!(0), "party[1].icon: unknown icon id 0"),
        ("/party/1/level", json!(0), "party[1].level: 0 is not from 1 to 13"),
        ("/party/1/attributes/luck", json!(22), "party[1].attributes.luck: 22 is not from 1 to 21"),
        ("/party/1/skills/critical_hit", json!(51), "critical_hit: 51 is not from 0 to 50"),
        ("/party/1/hit_points", json!(0), "party[1].hit_points: 0 is too few for one who is OK"),
        ("/party/1/magic_points", json!(9999), "magic_points: 9999 is above the maximum"),
        ("/party/1/lore/granted", json!(2), "party[1].lore.granted: 2 is not from 0 to"),
        ("/party/1/lore/known", json!(2), "party[1].lore.known: 2 is not from 0 to"),
        ("/party/1/pack", json!([readied(None)]), "party[1].pack[0]: this character cannot ready"),
        ("/party/1/pack", json!([armor, armor]), "cannot be readied with the rest"),
        ("/party/1/pack", json!(vec![&armor; 13]), "a length of 13 is too long: 12 fit"),
        ("/bundle", item(0, 1), "bundle[0].kind: unknown item id 0"),
        ("/bundle", item(1, 0), "bundle[0].count: 0 is not from 1 to 99"),
        ("/bundle", json!([armor]), "bundle[0]: only an item in a pack can be readied"),
        ("/blessings", json!([light(4001)]), "blessings[0].turns: 4001 is not from 1 to 4000"),
        ("/blessings", json!([light(1), light(2)]), "blessings[1]: Light is there twice"),
        ("/flags", json!([0]), "flags[0]: unknown flag id 0"),
        ("/clues", json!([0]), "clues[0]: unknown clue id 0"),
        ("/bestiary", json!([0]), "bestiary[0]: unknown monster id 0"),
        ("/charts/0/visited/31", json!([31]), "charts[0].visited: 31,31 is not on the map"),
        ("/charts/0/visited/0", json!([32]), "32 is not from 0 to 31"),
        ("/edges", edge(i16::MAX), "edges[0].spot: 32767,0 is not on the map"),
        ("/traps", json!([trap, trap]), "traps[1]: an earlier record is for the same place"),
        ("/notes", json!([{"spot": spot(99), "note": "Here"}]), "notes[0].spot: 99,0 is not on"),
    ];
    for (pointer, value, expected) in cases {
        let cause = refusal_of(&[(pointer, value)]);
        assert!(cause.contains(expected), "{pointer}: {cause}");
    }
}

#[test]
fn a_game_that_is_over_is_refused() {
    let pointers: Vec<_> = (0..6).map(|index| format!("/party/{index}/status")).collect();
    let changes: Vec<_> = pointers.iter().map(|it| (it.as_str(), json!("stoned"))).collect();
    assert_eq!(refusal_of(&changes), "party: nobody can act, so the game is over");
}
