//! The command line and the script language.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::scratch::Scratch;
use crate::{ESCAPE, complaint, freedom, stdout};

fn run(script: &str) -> String {
    stdout(&freedom(&["run", "-"], script))
}

#[test]
fn a_game_is_saved_quit_and_resumed_where_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let data = folder.path().join("Παιχνίδια 保存");
    let in_folder = |more: &[&str], script: &str| {
        stdout(&freedom(
            &[&["run", "-", "--data-dir", data.to_str().unwrap()], more].concat(),
            script,
        ))
    };
    let before = in_folder(
        &[],
        &format!(
            "key Enter q Esc\n{ESCAPE}key Left Up Esc\nstate\nkey e s 3\nexpect Saved\nkey e y\nexpect never read"
        ),
    );
    assert!(before.contains(r#""map":"Smythetown","x":6,"y":9"#), "{before}");
    assert_eq!(in_folder(&[], "key Enter c\nstate"), before);
    assert_eq!(in_folder(&[], "key Enter l 3\nstate"), before);
    assert_eq!(in_folder(&["--load", "3"], "state"), before);
}

#[test]
fn a_program_plays_through_a_pipe_a_line_at_a_time() {
    let scratch = Scratch::with(&[]);
    let mut game =
        scratch.command("run -").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = game.stdin.take().unwrap();
    let mut answers = BufReader::new(game.stdout.take().unwrap()).lines();
    let mut ask = |lines: &str| {
        input.write_all(lines.as_bytes()).unwrap();
        answers.next().map(Result::unwrap)
    };
    assert_eq!(ask("seed 7\nstate\n").unwrap(), r#"{"screen":"title"}"#);
    assert!(ask("start search\r\nstate\r").unwrap().contains(r#""facing":"north""#));
    assert!(ask("\nkey m Right Esc\nstate\n").unwrap().contains(r#""facing":"east""#));
    assert_eq!(ask("key e e y\n"), None, "quitting waits for no more input");
    assert!(game.wait().unwrap().success());
}

#[test]
fn a_mistake_anywhere_in_a_file_is_found_before_any_of_it_is_played() {
    let scratch = Scratch::with(&[("script", b"shot out.png\nkey Upp")]);
    scratch.assert_refuses("run script", "script:2: expected a key");
    assert!(!scratch.path("out.png").exists());
}

#[test]
fn a_recording_that_goes_astray_names_its_version() {
    let ours = env!("CARGO_PKG_VERSION");
    for (version, remark) in [
        (
            "9.8.7",
            format!("(recorded by Freedom 9.8.7; this is {ours}, which may play differently)"),
        ),
        (ours, format!("(recorded by Freedom {ours})")),
    ] {
        for astray in ["hash 0", "teleport"] {
            let script =
                format!("# A bug\n# Recorded by Freedom {version}. Replay\nstart search\n{astray}");
            Scratch::with(&[("script", script.as_bytes())]).assert_refuses("run script", &remark);
            assert!(complaint(&freedom(&["run", "-"], &script)).ends_with(&remark));
        }
    }
}

#[test]
fn a_script_cannot_fill_the_memory() {
    let files: String = (0..=10_000).map(|number| format!("file {number} AA==\n")).collect();
    let keys = format!("key{}", " a".repeat(4 << 20));
    let scratch = Scratch::with(&[("files", files.as_bytes()), ("keys", keys.as_bytes())]);
    scratch.assert_refuses("run files", "files:10001: more than the limit of 10000 files");
    scratch.assert_refuses("run keys", "keys:1: longer than the limit of 6 MiB");
}

#[test]
fn the_seed_decides_the_game() {
    let script = "start search\nstate";
    let with_flag = |seed| stdout(&freedom(&["--seed", seed, "run", "-"], script));
    assert_eq!(with_flag("7"), run(&format!("seed 7\n{script}")));
    assert_ne!(with_flag("7"), with_flag("8"));
    let overridden = freedom(&["run", "-", "--seed", "7"], &format!("seed 8\n{script}"));
    assert_eq!(stdout(&overridden), with_flag("7"));
}

#[test]
fn a_script_reads_the_same_however_it_was_saved() {
    let clean = run("seed 7\nstart search\nkey m Right\nexpect Brannoc\nstate\n");
    assert_eq!(
        run(
            "\u{feff}SEED\t7\r\n\r\n  Start Search # begin\r\nKEY M right\r\nexpect BRANNOC\r\nSTATE\r\n\x1a"
        ),
        clean
    );
}

#[test]
fn mistakes_name_file_line_and_cause() {
    let cases = [
        (
            "start search\n\nkey Upp",
            "stdin:3: expected a key such as Up, Enter, Esc, F5 or one character, found `Upp`",
        ),
        ("expect dragons", "stdin:1: expected `dragons`, but the title screen does not say that"),
        ("start search\nhash 0", "stdin:2: expected the hash 00000000, but it is "),
        ("wait 1\nseed 1", "stdin:2: `seed` must be the first directive"),
        ("click 640 0", "stdin:1: expected a number from 0 to 639, found `640`"),
        ("save nothing.sav", "stdin:1: nothing.sav: there is no game to save"),
    ];
    for (script, message) in cases {
        let complaint = complaint(&freedom(&["run", "-"], script));
        assert!(complaint.starts_with(&format!("freedom: {message}")), "{complaint}");
    }
    assert_eq!(freedom(&["run"], "").status.code(), Some(2));
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_it_names_the_headless_commands() {
    let folder = tempfile::tempdir().unwrap();
    let message = complaint(&freedom(&["--data-dir", folder.path().to_str().unwrap()], ""));
    assert!(message.contains("freedom run") && message.contains("freedom autoplay"), "{message}");
}

#[test]
fn capturing_sound_does_not_change_the_game() {
    let folder = tempfile::tempdir().unwrap();
    let wav = folder.path().join("play.wav");
    let script = format!("start search\n{ESCAPE}wait 60\nstate");
    assert_eq!(
        stdout(&freedom(&["run", "-", "--wav", wav.to_str().unwrap()], &script)),
        run(&script)
    );
    let samples: Vec<i16> =
        hound::WavReader::open(wav).unwrap().into_samples().map(Result::unwrap).collect();
    assert!(samples.len() > 3 * 49716 && samples.iter().any(|sample| sample.abs() > 2000));
}

#[test]
fn narration_describes_the_view_and_only_what_changes() {
    let told = stdout(&freedom(&["run", "-", "--narrate"], "start search\nkey m Right"));
    assert!(told.contains("Ahead: bars.") && told.contains("Ahead: a door."), "{told}");
    assert_eq!(told.matches("Isolde").count(), 1);
}

#[test]
fn the_content_is_sound_and_complete() {
    let counts: serde_json::Value =
        serde_json::from_str(&stdout(&freedom(&["roms", "check", "--json"], ""))).unwrap();
    let count = |key: &str| counts[key].as_u64().unwrap();
    assert_eq!(["towns", "dungeon_levels", "outdoor_areas", "spells"].map(count), [4, 22, 2, 66]);
    assert!(count("monster_icons") > 120 && count("npcs") >= 36, "{counts}");
}
