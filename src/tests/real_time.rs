//! The machine as the window drives it, with keys that come in the middle of things.

use proptest::prelude::*;

use crate::machine::{Gesture, Machine, Setup};
use crate::screens::Pace;
use crate::script::{Origin, Recorder};
use crate::{Key, Script};

fn tour(setup: Setup) -> Machine {
    Machine::new(&Setup { roms: Some("tests/fixtures/tour".into()), ..setup }).unwrap()
}

/// Each character is a key, with `\n` for Enter and `\x1b` for Esc.
fn gestures(keys: &str) -> impl Iterator<Item = Gesture> {
    keys.chars().map(|key| match key {
        '\n' => Gesture::Key(Key::Enter),
        '\x1b' => Gesture::Key(Key::Esc),
        _ => Gesture::Key(Key::Char(key)),
    })
}

fn replay(script: &str) -> Machine {
    let mut machine = tour(Setup::default());
    Script::parse("recording", script).unwrap().run(&mut machine, std::io::sink()).unwrap();
    machine
}

/// Plays keys, and lets the last one run for only so many ticks.
fn caught_in_the_act(keys: &str, ticks: usize) -> Machine {
    let mut machine = tour(Setup::default());
    machine.quick_start();
    for gesture in gestures(keys) {
        machine.settle();
        machine.deliver(gesture);
    }
    (0..ticks).for_each(|_| machine.tick());
    assert_ne!(machine.pace(), Pace::Idle);
    machine
}

#[test]
fn screens_that_go_on_by_themselves_look_right() {
    caught_in_the_act("uinn\nyr\n", 9)
        .frame()
        .check_snapshot("tests/snapshots/resting.png")
        .unwrap();
    caught_in_the_act("ufight\nq", 150)
        .frame()
        .check_snapshot("tests/snapshots/quick-fight.png")
        .unwrap();

    let mut walker = replay("start search\nkey m Up Up Up Down Tab Down Down Down");
    walker.deliver(Gesture::Key(Key::Enter));
    (0..7).for_each(|_| walker.tick());
    walker.frame().check_snapshot("tests/snapshots/walking.png").unwrap();
}

#[test]
fn a_recording_carries_the_saves_that_it_read() {
    let folder = tempfile::tempdir().unwrap();
    let setup = || Setup { data_dir: Some(folder.path().into()), ..Setup::default() };
    Script::parse("earlier", "start search\nkey m Up e s 4")
        .unwrap()
        .run(&mut tour(setup()), std::io::sink())
        .unwrap();

    for origin in
        [None, Some("4".parse().unwrap()), Some(Origin::File(folder.path().join("slot4.sav")))]
    {
        let mut machine = tour(setup());
        let mut recorder = Recorder::new(&machine, 0);
        match &origin {
            Some(origin) => recorder.load(&mut machine, origin).unwrap(),
            None => gestures("\nc").for_each(|gesture| recorder.deliver(&mut machine, gesture)),
        }
        let script = recorder.finish(&mut machine).to_owned();
        assert!(machine.state_json().contains(r#""y":9"#));
        assert_eq!(replay(&script).state_json(), machine.state_json());
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(6))]

    #[test]
    fn a_recording_replays_whenever_its_keys_came(seed: u64, pauses in proptest::collection::vec(0..90usize, 40)) {
        let mut machine = tour(Setup { seed, ..Setup::default() });
        let mut recorder = Recorder::new(&machine, seed);
        let keys = "\nq\x1buinn\nyr\n n y\x1b\x1bufight\nq q q q q q q q";
        for (gesture, &pause) in gestures(keys).zip(pauses.iter().cycle()) {
            recorder.deliver(&mut machine, gesture);
            (0..pause).for_each(|_| machine.tick());
        }
        let script = recorder.finish(&mut machine).to_owned();
        let replayed = replay(&script);
        prop_assert_eq!((replayed.hash(), replayed.screen()), (machine.hash(), machine.screen()), "{}", script);
    }
}
