//! A golden picture of every screen. `FREEDOM_ACCEPT=1 cargo test` takes new ones: look at them
//! before you commit them.

use freedom::Setup;

use crate::{ESCAPE, played, tour_setup};

fn check(setup: &Setup, preamble: &str, shots: &[(&str, &str)]) {
    let compare = |(name, script): &(&str, &str)| {
        played(setup, &format!("{preamble};{script}"))
            .frame()
            .check_snapshot(format!("tests/snapshots/{name}.png"))
            .err()
    };
    let failures: Vec<_> =
        shots.iter().filter_map(compare).map(|error| error.to_string()).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn before_a_game() {
    let naming = "key Enter n e r r k m;type Zoë";
    check(
        &Setup::default(),
        "seed 2",
        &[
            ("title", ""),
            ("main-menu", "key Enter"),
            ("exit", "key Enter Esc"),
            ("about", "key Enter a"),
            ("options", "key Enter o Down"),
            ("manual", "key Enter v"),
            ("manual-chapter", "key Enter v Down Down Enter PageDown"),
            ("creation-race", "key Enter n Right Right"),
            ("creation-roll", "key Enter n d"),
            ("creation-name", naming),
            ("creation-icon", &format!("{naming};key Enter Down Right Right Right")),
            ("creation-summary", &format!("{naming};key Enter Down Right Right Right Enter")),
            ("form-party", &format!("{naming};key Enter Enter Enter f Enter Enter Enter")),
            ("delete", "key Enter d Down Enter"),
            ("opening", "key Enter q Enter"),
        ],
    );
}

#[test]
fn in_smythetown() {
    let stroll = format!("{ESCAPE};key Up Left Up Up Right Up Up Up Up Right Up Up Right Right");
    check(
        &Setup::default(),
        "start search",
        &[
            ("cell", ""),
            ("help", "key F1"),
            ("conversation", "key m Up"),
            ("market", ESCAPE),
            ("automap", &format!("{stroll};key Tab")),
            ("log", &format!("{ESCAPE};key F2")),
            ("sheet", "key Down Down v"),
            ("items", "key Down v i Down Down"),
            ("trade", "key 3 v i End t"),
            ("spells", "key 6 c"),
            ("camp", "key e"),
            ("order", "key e a 2 Down"),
            ("formation", "key e c 6 Down"),
            ("distribute", "key e d Down 4"),
            ("save", &format!("{ESCAPE};key e s 2 s Down")),
            ("load", &format!("key F5;{ESCAPE};key e s 1 l")),
            ("colour-blind", "key F3 Up Up Up Right Esc"),
            ("monochrome", "key F3 Up Up Up Left Esc"),
        ],
    );
}

#[test]
fn in_shops() {
    check(
        &tour_setup(),
        "start search",
        &[
            ("armoury", "say armoury"),
            ("blacksmith", "say blacksmith;key y"),
            ("general-store", "say general store;key y"),
            ("buy", "say blacksmith;key y b Down Down"),
            ("sell", "say general store;key y 6 s Enter"),
            ("bank", "say bank;key d;type 100"),
            ("temple", "say ruin;say temple;key h"),
            ("training-hall", "say riches;say training hall;key y"),
            ("improve", "say riches;say training hall;key y t Down"),
            ("inn", "say inn"),
            ("rest-time", "say inn;key y r"),
            ("tavern", "say tavern;key m"),
            ("magic-store", "say magic store;key i"),
            ("notepad", "say tavern;key m l e n"),
        ],
    );
}

#[test]
fn on_adventures() {
    check(
        &tour_setup(),
        "start search",
        &[
            ("choice", "say talk;key Enter Down"),
            ("question", "say talk;key Enter 1;type a key"),
            ("volunteer", "say talk;key Enter 2"),
            ("more", "say ruin"),
            ("door", "key m Left Up"),
            ("trap", "key s m Right Up"),
            ("chest", "say chest"),
            ("dark", "say cellar"),
            ("torchlight", "say cellar;key 3 v i End u Esc Esc c m Enter"),
            ("blessings", "say cellar;key 3 c m Enter c l Enter e m"),
            ("wilderness", "say outside"),
            ("wilderness-map", "say outside;key Tab"),
            ("wilderness-camp", "say outside;key e r"),
            ("victory", "say win"),
            ("defeat", "say doom;key q"),
        ],
    );
}

#[test]
fn in_battle() {
    check(
        &tour_setup(),
        "start search",
        &[
            ("encounter", "say cellar;key 6 v i End u Esc Esc m Up"),
            ("battle", "say cellar;key m Up a"),
            ("battle-move", "say outside;key s m Up"),
            ("aim", "say fight;key e c s Enter"),
            ("spoils", "say fight;key q"),
            ("bestiary", "say fight;key q Enter e b"),
        ],
    );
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
