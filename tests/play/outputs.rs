//! Where commands write: standard output, and never over a save or what they are reading.

use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use crate::complaint;
use crate::scratch::Scratch;

const SAVE: &[u8] = include_bytes!("../formats/v1.sav");
const ROSTER: &[u8] = include_bytes!("../formats/v1.dat");
const IN_USE: &str = "this command is using that file";

fn samples() -> Scratch {
    let scratch = Scratch::with(&[
        ("mine.sav", SAVE),
        ("cut.bak", &SAVE[..100]),
        ("roster.dat", ROSTER),
        ("script", b"start search\nwait 5\nstate"),
        ("trace", b"wr 0 1\nrd 0"),
        ("tone.imf", &[0, 0, 0, 0, 0xB0, 0x32, 0x30, 0]),
        ("data/options.txt", b"music 3"),
        ("mod/quick-start.txt", include_bytes!("../../roms/quick-start.txt")),
    ]);
    scratch.write("json", scratch.printed("save show mine.sav --json"));
    scratch
}

#[track_caller]
fn assert_keeps(scratch: &Scratch, words: &str, file: &str, cause: &str) {
    let before = scratch.read(file);
    scratch.assert_refuses(words, &format!("{file}: {cause}"));
    assert!(before.is_some() && scratch.read(file) == before, "{words} changed {file}");
}

#[test]
fn a_dash_is_standard_output_and_moves_what_is_printed_to_stderr() {
    let scratch = samples();
    for words in [
        "audio render hit -o",
        "save build json -o",
        "roms sheet monsters --only goblin -o",
        "vga trace --png",
        "run script --wav",
    ] {
        let printed = scratch.printed(&format!("{words} out"));
        let piped = scratch.run(&format!("{words} -"));
        assert!(piped.status.success() && Some(piped.stdout) == scratch.read("out"), "{words}");
        assert_eq!(String::from_utf8(piped.stderr).unwrap(), printed);
        fs::remove_file(scratch.path("out")).unwrap();
    }
    assert!(!scratch.path("-").exists());
}

#[test]
fn only_a_file_of_its_own_kind_replaces_a_save_or_a_roster() {
    let scratch = samples();
    for (file, cause) in [
        ("mine.sav", "that is a saved game"),
        ("cut.bak", "that is a saved game"),
        ("roster.dat", "that is a roster"),
    ] {
        for words in [
            "--data-dir data --record",
            "autoplay --record",
            "run script --wav",
            "audio render hit -o",
            "roms sheet monsters -o",
            "vga trace --png",
        ] {
            assert_keeps(&scratch, &format!("{words} {file}"), file, cause);
        }
        scratch.write("shooting", format!("shot {file}"));
        assert_keeps(&scratch, "run shooting", file, cause);
    }
    assert_keeps(&scratch, "save build json -o roster.dat", "roster.dat", "that is a roster");

    scratch.write("saving", "key m Right\nsave mine.sav\nsave roster.dat");
    assert_keeps(&scratch, "run saving --load mine.sav", "roster.dat", "that is a roster");
    assert_ne!(scratch.read("mine.sav").unwrap(), SAVE);
}

#[test]
fn no_output_replaces_an_input_under_any_name() {
    let scratch = samples();
    fs::hard_link(scratch.path("script"), scratch.path("twin")).unwrap();
    scratch.write("shooting", "shot shooting");
    scratch.write("saving", "start search\nsave saving");
    for (words, file) in [
        ("run script --wav script", "script"),
        ("run script --wav mod/../script", "script"),
        ("run script --wav twin", "twin"),
        ("run shooting", "shooting"),
        ("run saving", "saving"),
        ("vga trace --png trace", "trace"),
        ("save build json -o json", "json"),
        ("audio render tone.imf -o tone.imf", "tone.imf"),
        ("--data-dir data --record data/options.txt", "data/options.txt"),
        ("roms sheet heroes --roms mod -o mod/quick-start.txt", "mod/quick-start.txt"),
    ] {
        assert_keeps(&scratch, words, file, IN_USE);
    }
    let mut redirected = scratch.command("run - --wav script");
    redirected.stdin(File::open(scratch.path("script")).unwrap());
    assert!(complaint(&redirected.output().unwrap()).contains(IN_USE));
}

#[test]
fn an_earlier_output_is_replaced_even_in_a_mods_folder() {
    let scratch = samples();
    for name in ["mod/sheet.png", "mod/keys.txt"] {
        scratch.write(name, "earlier");
        scratch.printed(&format!("vga trace --roms mod --png {name}"));
        assert!(scratch.read(name).unwrap().starts_with(b"\x89PNG"));
    }
}

#[test]
fn saving_sweeps_up_the_drafts_that_no_one_can_be_writing() {
    let scratch = Scratch::with(&[("script", b"start search\nkey F5\nsave out.sav")]);
    let stale = ["data/freedom-1-0.tmp", "freedom-1-1.tmp"];
    let kept = ["freedom-1-2.tmp", "data/freedom-my-notes.tmp"];
    stale.iter().chain(&kept).for_each(|name| scratch.write(name, "half"));
    let draft = File::options().write(true).open(scratch.path(stale[1])).unwrap();
    draft.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(1 << 30)).unwrap();

    scratch.printed("run script --data-dir data");
    assert_eq!(stale.map(|name| scratch.path(name).exists()), [false; 2]);
    assert_eq!(kept.map(|name| scratch.path(name).exists()), [true; 2]);
    assert!(!scratch.path("freedom.lck").exists());
}
