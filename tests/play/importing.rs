//! Characters from other games. The records are made up here, from each format's documents.

use freedom::{Machine, Setup};
use serde_json::{Value, json};

use crate::scratch::Scratch;
use crate::{play, state};

/// Zeros, but for some bytes at some offsets.
fn record(size: usize, parts: &[(usize, &[u8])]) -> Vec<u8> {
    let mut bytes = vec![0; size];
    parts.iter().for_each(|(at, part)| bytes[*at..][..part.len()].copy_from_slice(part));
    bytes
}

/// A Pools of Darkness halfling, a thief of level 26, with 30 platinum.
fn thief(name: &[u8]) -> Vec<u8> {
    let scores = [18, 23, 9, 9, 10, 10, 17, 17, 14, 14, 11, 11, 0, 60];
    record(
        510,
        &[
            (0, name),
            (0x10, &scores),
            (0xAD, &[4, 6]),
            (0xB2, &[99]),
            (0x14B, &[30]),
            (0x157, &[26]),
            (0x172, &[0, 0, 0x30]),
        ],
    )
}

fn gold_box_item(kind: u8, bonus: u8, readied: u8, count: u8) -> Vec<u8> {
    record(63, &[(0x2E, &[kind]), (0x32, &[bonus]), (0x34, &[readied]), (0x39, &[count])])
}

fn saved_game() -> Scratch {
    let items = [(19, 7, 1, 0), (30, 0, 0, 18), (52, 0, 0, 0)]
        .map(|(a, b, c, d)| gold_box_item(a, b, c, d));
    Scratch::with(&[
        ("game/CHRDATA1.SAV", &thief(b"\x08OLD NIB ")),
        ("game/chrdata1.thg", &items.concat()),
        ("game/CHRDATA2.SAV", &thief(b"\x63")),
        ("game/SAVGAMA.DAT", b"nothing to do with characters"),
    ])
}

fn imported(scratch: &Scratch, words: &str) -> Value {
    serde_json::from_str(&scratch.printed(&format!("save import --dry-run --json {words}")))
        .unwrap()
}

#[test]
fn a_folder_gives_its_characters_with_gear_and_money_and_passes_over_a_bad_one() {
    let scratch = saved_game();
    let [nib] = &imported(&scratch, "game").as_array().unwrap().clone()[..] else { panic!() };
    let (source, character) = (&nib["source"], &nib["character"]);
    assert_eq!(
        (&nib["format"], &source["name"], &source["level"]),
        (&json!("pools-of-darkness"), &json!("OLD NIB"), &json!(26))
    );
    assert_eq!((&source["strength"], &source["money"]), (&json!(18), &json!("platinum=30")));
    assert_eq!(source["items"], "*19:short-sword +7; 30:arrow x18; 52:wand");
    assert_eq!(
        (&character["name"], &character["race"], &character["level"]),
        (&json!("Old Nib"), &json!("teddy"), &json!(13))
    );
    assert_eq!(
        (&character["attributes"]["strength"], &character["pack"][0]["plus"]),
        (&json!(19), &json!(5))
    );
    let output = scratch.run("save import --dry-run game");
    let [told, warned] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    for news in
        ["Halfling becomes teddy.", "Level 26 becomes 13.", "brings 150 to", "Left behind: wand."]
    {
        assert!(told.contains(news), "{told}");
    }
    assert!(warned.contains("CHRDATA2.SAV: record 1 at byte 0: name: a length of 99"), "{warned}");
    let afresh = &imported(&scratch, "game --afresh")[0]["character"];
    assert_eq!((&afresh["level"], &afresh["pack"][0]["plus"]), (&json!(1), &json!(0)));
    scratch.assert_refuses("save import game/SAVGAMA.DAT", "no game that is known");
}

#[test]
fn every_game_is_known_by_its_content() {
    let pairs = [16; 12];
    let gold_box = |size, race: usize, levels: usize| {
        record(size, &[(0, b"\x03IDA"), (0x10, &pairs), (race, &[2, 2]), (levels + 2, &[5])])
    };
    let mut shard = b"*".iter().chain(&[b' '; 93]).copied().collect::<Vec<_>>().repeat(25);
    shard[94..188].copy_from_slice(&record(
        94,
        &[(0, b"2Ida       "), (13, b"E1"), (39, &[5]), (53, &[2]), (89, &[0, 0, 0x16, 0x87])],
    ));
    let scratch = Scratch::with(&[("GROUPS.DAT", &record(450, &[(108, &[0, 0, 0x16, 0x87])]))]);
    for (format, bytes) in [
        ("pool-of-radiance", gold_box(285, 0x2E, 0x96)),
        ("curse-of-the-azure-bonds", gold_box(422, 0x74, 0x109)),
        ("secret-of-the-silver-blades", gold_box(439, 0x6B, 0x111)),
        ("pools-of-darkness", gold_box(510, 0xAD, 0x151)),
        ("champions-of-krynn", gold_box(409, 0x5A, 0xF9)),
        ("death-knights-of-krynn", gold_box(216, 0x20, 0x45)),
        (
            "might-and-magic-1",
            record(
                2304,
                &[(0, b"GONE"), (127, b"IDA"), (143, &[2, 0, 0, 2, 1]), (162, &[5]), (2287, &[1])],
            ),
        ),
        ("bards-tale-1", record(109, &[(0, b"IDA"), (16, &[1]), (77, &[5])])),
        ("shard-of-spring", shard),
    ] {
        scratch.write("any.name", bytes);
        let [ida] = &imported(&scratch, "any.name").as_array().unwrap().clone()[..] else {
            panic!("{format}")
        };
        assert_eq!(
            (&ida["format"], &ida["source"]["level"], &ida["character"]["name"]),
            (&json!(format), &json!(5), &json!("Ida"))
        );
        assert!(ida["character"]["pack"].to_string().contains("readied"), "{format}");
    }
    let source = &imported(&scratch, "any.name")[0]["source"];
    assert_eq!((&source["experience"], &source["party_gold"]), (&json!(75), &json!(75)));
}

#[test]
fn one_who_is_imported_at_the_menu_can_begin_either_game() {
    let scratch = saved_game();
    let with_nib = || {
        let mut machine = Machine::new(&Setup::default()).unwrap();
        let folder = scratch.path("game");
        play(
            &mut machine,
            &format!(
                "key Enter i t;type {};key Enter;expect Pools of Darkness;key a",
                folder.display()
            ),
        );
        play(
            &mut machine,
            "expect Level 26 becomes 13;key l;expect Level 26 becomes 1.;key l Enter;expect joins the roster;key Esc",
        );
        machine
    };
    let mut search = with_nib();
    play(&mut search, "key f n b Esc");
    let text = state(&search).to_string();
    assert!(text.contains("Old Nib") && !text.contains("Foreign Coins"), "{text}");
    let mut depths = with_nib();
    play(&mut depths, "key t m g End Enter Enter Enter;expect Old Nib;key Enter f b Esc");
    assert_eq!(
        (&state(&depths)["party"][0]["name"], &state(&depths)["party"][0]["level"]),
        (&json!("Old Nib"), &json!(13))
    );
}

#[test]
fn a_layout_is_learnt_from_sheets_as_a_spreadsheet_saves_them_and_tells_its_doubts() {
    let hero = |name: &[u8], folk, rank, life: u8, points: u32| {
        record(
            40,
            &[
                (2, &[folk, 1, rank]),
                (6, &[life, 0, life]),
                (12, name),
                (30, &points.to_le_bytes()),
            ],
        )
    };
    let party = [
        hero(b"ANN", 1, 3, 20, 1500),
        hero(b"BORIS", 3, 5, 44, 70_000),
        hero(b"CY", 2, 2, 9, 800),
        hero(b"DORA", 1, 7, 31, 9000),
    ];
    let sheets = "My party\r\n\r\nNAME;Race;Class;Level;HP;Max HP;XP\r\nAnn;Elf;Knight;3;20;20;1.500\r\nCy;Gnome;Knight;2;9;9;800\r\nDora;Elf;Knight;7;31;31;9.000\r\n";
    let scratch = Scratch::with(&[
        ("party", &[&b"HEAD"[..], &party.concat()].concat()),
        ("sheets.csv", sheets.as_bytes()),
    ]);
    let told = scratch.printed("save learn party sheets.csv -o layout.txt");
    for doubt in ["`hit-points` differ", "BORIS has 3", "`class` was not found"] {
        assert!(told.contains(doubt), "{told}");
    }
    let all = imported(&scratch, "party --layout layout.txt");
    let [_, cy, _] = &all.as_array().unwrap()[..] else { panic!("{all}") };
    assert_eq!(
        (&cy["source"]["race"], &cy["character"]["race"], &cy["character"]["experience"]),
        (&json!("gnome"), &json!("dwarf"), &json!(800))
    );
    scratch.write("sheets.csv", "name,level\nAnn,3\n\nZed,4");
    scratch.assert_refuses(
        "save learn party sheets.csv -o other.txt",
        "sheets.csv:4: `Zed` is not in party",
    );
}

#[test]
fn names_that_are_also_in_an_index_do_not_mislead_it_however_many_sheets_there_are() {
    let names = ["ANN", "BORIS", "CYRIL", "DORA", "EDWIN", "FAY", "GUS", "HILDA"];
    let index = names.map(|name| record(11, &[(0, name.as_bytes())])).concat();
    let heroes =
        (9..).zip(names).map(|(life, name)| record(37, &[(0, name.as_bytes()), (20, &[life])]));
    let rows: String = (9..).zip(names).map(|(life, name)| format!("{name},{life}\n")).collect();
    let scratch = Scratch::with(&[
        ("party", &[index, Vec::from_iter(heroes).concat()].concat()),
        ("sheets.csv", format!("Name,Con\n{rows}").as_bytes()),
    ]);
    scratch.printed("save learn party sheets.csv -o layout.txt");
    let layout = std::fs::read_to_string(scratch.path("layout.txt")).unwrap();
    assert!(layout.contains("record 37") && layout.contains("endurance 20 byte"), "{layout}");
    scratch.write("sheets.csv", "name,con\nAnn,9\nAnn,9\nAnn,9");
    scratch.assert_refuses(
        "save learn party sheets.csv -o other.txt",
        "sheets.csv:4: `Ann` is on more sheets",
    );
}
