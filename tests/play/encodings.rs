//! Text files as editors save them, and the warnings on those that do not read cleanly.

use std::process::Output;

use crate::scratch::Scratch;
use crate::stdout;

const NOT_UTF_8: &str = "warning: some bytes are not UTF-8: save the file as UTF-8";
const NO_ZHE: &str = "warning: the font (code page 437) has no `Ж` (U+0416)";

fn stderr(output: &Output) -> String {
    String::from_utf8(output.stderr.clone()).unwrap()
}

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// Starts a mod that renames Brannoc, with its file saved by `encode`. Gives what he is then
/// called, and stderr.
fn renamed(name: &str, encode: fn(&str) -> Vec<u8>) -> (String, String) {
    let party = include_str!("../../roms/quick-start.txt");
    let (_, rest) = party.split_once("hero Brannoc").unwrap();
    let party = encode(&format!("# Renamed.\nhero {name}{rest}"));
    let scratch =
        Scratch::with(&[("mod/quick-start.txt", &party), ("script", b"start search\nstate")]);
    let output = scratch.run("run script --roms mod");
    let state: serde_json::Value = serde_json::from_str(&stdout(&output)).unwrap();
    (state["party"][0]["name"].as_str().unwrap().into(), stderr(&output))
}

#[test]
fn unicode_is_read_with_no_warning() {
    let expected = ("Zoë".into(), String::new());
    assert_eq!(renamed("Zoë", |text| text.into()), expected);
    assert_eq!(renamed("Zoe\u{308}", |text| text.into()), expected);
    assert_eq!(renamed("Zoë", |text| utf16(&format!("\u{feff}{text}"))), expected);
}

#[test]
fn content_in_a_dos_code_page_loads_with_a_warning() {
    let dos = |text: &str| text.chars().map(|it| if it == 'ë' { 0x89 } else { it as u8 }).collect();
    let warning = format!("freedom: mod/quick-start.txt:2: {NOT_UTF_8}\n");
    assert_eq!(renamed("Zoë", dos), ("Zo?".into(), warning));
}

#[test]
fn content_that_the_font_cannot_show_loads_with_a_warning() {
    let warning = format!("freedom: mod/quick-start.txt:2: {NO_ZHE}\n");
    assert_eq!(renamed("Жan", |text| text.into()), ("?an".into(), warning));
}

#[test]
fn roms_check_warns_of_the_players_lines_and_of_no_built_in_one() {
    let scratch = Scratch::with(&[]);
    scratch.printed("roms export mod");
    scratch.write("mod/roms/items/mine.txt", "item 9001 beetle\n  name Жuk\n");
    let output = scratch.run("roms check --roms mod");
    assert!(stdout(&output).contains("The content is sound"));
    assert_eq!(stderr(&output), format!("freedom: mod/roms/items/mine.txt:2: {NO_ZHE}\n"));
}

#[test]
fn options_scripts_layouts_and_traces_load_with_a_warning() {
    let commented = |text: &[u8]| [b"\n# Zo\xeb's\n", text].concat();
    let scratch = Scratch::with(&[
        ("empty", b""),
        ("HEROES.DAT", include_bytes!("../save/foreign.dat")),
        ("data/options.txt", &commented(b"music 3")),
        ("script", &commented(b"start search")),
        ("layout", &commented(include_bytes!("../save/foreign.txt"))),
        ("trace", &commented(b"wr 0 1")),
    ]);
    for (words, file) in [
        ("run empty --data-dir data", "data/options.txt"),
        ("run script", "script"),
        ("save import HEROES.DAT --layout layout --dry-run", "layout"),
        ("vga trace", "trace"),
    ] {
        let output = scratch.run(words);
        assert!(output.status.success(), "{output:?}");
        assert_eq!(stderr(&output), format!("freedom: {file}:2: {NOT_UTF_8}\n"));
    }
}

#[test]
fn json_is_composed_and_a_name_that_did_not_decode_is_not_saved() {
    let scratch = Scratch::with(&[("v1.dat", include_bytes!("../formats/v1.dat"))]);
    let json = scratch.printed("save show v1.dat --json");
    let (before, after) = json.split_once("Sylvaine").unwrap();
    let build = |name: &[u8]| {
        scratch.write("json", [before.as_bytes(), name, after.as_bytes()].concat());
        scratch.run("save build json -o built.dat")
    };

    assert_eq!(stderr(&build("Zoe\u{308}".as_bytes())), "");
    assert!(scratch.printed("save show built.dat").contains("Zoë"));

    let (output, line) = (build(b"Zo\xeb"), before.lines().count());
    assert!(stderr(&output).starts_with(&format!("freedom: json:{line}: {NOT_UTF_8}\n")));
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn utf_16_with_no_mark_is_refused_with_the_remedy() {
    Scratch::with(&[("script", &utf16("start search"))])
        .assert_refuses("run script", "UTF-16 with no byte-order mark: save it as UTF-8");
}

#[test]
fn a_files_text_cannot_act_on_the_terminal() {
    let scratch = Scratch::with(&[("script", "expect \x1b[2J\u{202e}".as_bytes())]);
    assert_eq!(
        stderr(&scratch.run("run script")).lines().collect::<Vec<_>>(),
        [
            r"freedom: script:1: warning: the font (code page 437) has no `\u{1b}` (U+001B)",
            r"freedom: script:1: expected `\u{1b}[2J\u{202e}`, but the title screen does not say that",
        ]
    );
}

#[test]
fn a_mods_text_cannot_act_on_the_terminal() {
    const TRICK: &str = "\x1b[2J\u{9b}\x7f\u{202e}";
    let scratch = Scratch::with(&[("script", b"start search\ntext\nstate\nsave out.sav")]);
    scratch.printed("roms export mod");
    for file in walkdir::WalkDir::new(scratch.path("mod/roms")).into_iter().flatten() {
        if let Ok(text) = std::fs::read_to_string(file.path()) {
            let renamed = text.replace("name Smythetown\n", &format!("name S{TRICK}\n"));
            let renamed = renamed.replace("name Dagger\n", &format!("name D{TRICK}\n"));
            std::fs::write(file.path(), renamed).unwrap();
        }
    }
    scratch.write("mod/sounds/effects/mine.txt", format!("effect e{TRICK}\nsine 99 for 9"));
    for words in ["run script --narrate", "save show out.sav", "rules table items", "audio list"] {
        let output = scratch.run(&format!("{words} --roms mod"));
        assert!(stdout(&output).to_lowercase().contains("[2j???"), "{words}");
        let all = stdout(&output) + &stderr(&output);
        assert!(!all.contains(['\x1b', '\u{9b}', '\x7f', '\u{202e}']), "{words}");
    }
}

#[test]
fn warnings_on_standard_input_are_limited_as_a_files_are() {
    let lines = stderr(&crate::freedom(&["run", "-"], &"type Ж\n".repeat(25)));
    let lines: Vec<_> = lines.lines().collect();
    assert_eq!(lines[9], format!("freedom: stdin:10: {NO_ZHE}"));
    assert_eq!(
        lines[10..],
        ["freedom: stdin:11: warning: 15 more lines have warnings, from this one on"]
    );
}
