//! A golden picture of every screen, from the key scripts in `tests/snapshots/shots.txt`.
//! `FREEDOM_ACCEPT=1 cargo test` takes new ones: look at them before you commit them.

use std::collections::BTreeSet;
use std::fs;

use freedom::{Machine, Setup};

use crate::{ESCAPE, play, played, state, tour_setup};

/// These go on by themselves, so they are caught in the act by the crate's own tests.
const MOVING_SCREENS: [&str; 2] = ["walk", "rest"];

fn shaft_setup() -> Setup {
    let mut setup = Setup::default();
    setup.roms = Some("tests/fixtures/shaft".into());
    setup
}

/// The script's first key picks a sight in the hall, and whatever is told on the way is read.
fn in_shaft(script: &str) -> Machine {
    let mut machine = played(&shaft_setup(), "start depths;key l");
    for step in script.split(';') {
        play(&mut machine, step);
        while state(&machine)["screen"] == "more" {
            play(&mut machine, "key Enter");
        }
    }
    machine
}

#[test]
fn every_screen_matches_its_picture() {
    let shots = fs::read_to_string("tests/snapshots/shots.txt").unwrap();
    let (mut failures, mut screens) = (Vec::new(), BTreeSet::from(MOVING_SCREENS));
    for line in shots.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let (head, script) = line.split_once(':').unwrap();
        let [name, screen, start] = head.split_whitespace().collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let mut machine = match start {
            "title" => played(&Setup::default(), &format!("seed 1;{script}")),
            "cell" => played(&Setup::default(), &format!("start search;{script}")),
            "market" => played(&Setup::default(), &format!("start search;{ESCAPE};{script}")),
            "downgate" => played(&Setup::default(), &format!("seed 1;start depths;{script}")),
            "hall" => played(&shaft_setup(), &format!("start depths;{script}")),
            "shaft" => in_shaft(script),
            _ => played(&tour_setup(), &format!("start search;{script}")),
        };
        failures.extend(
            (state(&machine)["screen"] != screen)
                .then(|| format!("{name} ends on {}", state(&machine)["screen"])),
        );
        failures.extend(
            machine
                .frame()
                .check_snapshot(format!("tests/snapshots/{name}.png"))
                .err()
                .map(|error| error.to_string()),
        );
        screens.insert(screen);
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));

    let help = fs::read_to_string("roms/manual/help.txt").unwrap();
    let explained = help.lines().filter_map(|line| line.strip_prefix("help ")?.split(' ').next());
    let unseen: Vec<_> = explained
        .filter(|screen| !screens.contains(screen) && !["everywhere", "about"].contains(screen))
        .collect();
    assert!(unseen.is_empty(), "these screens have no snapshot: {unseen:?}");
}

#[test]
fn a_failure_leaves_the_frame_and_the_difference() {
    let folder = tempfile::tempdir().unwrap();
    let golden = folder.path().join("golden.png");
    let mut machine =
        played(&Setup::default(), &format!("start search;shot {};key Down", golden.display()));
    if std::env::var_os("FREEDOM_ACCEPT").is_none() {
        let message = machine.frame().check_snapshot(&golden).unwrap_err().to_string();
        for path in ["golden.actual.png", "golden.diff.png"].map(|name| folder.path().join(name)) {
            assert!(path.exists() && message.contains(path.to_str().unwrap()), "{message}");
        }
    }
}
