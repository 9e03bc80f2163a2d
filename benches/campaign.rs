//! The time from each key to its finished frame, over a recording of a whole campaign.

use std::process::Command;
use std::time::{Duration, Instant};

use freedom::{Frame, Key, Machine, Setup};

/// A tenth of a second, which is as fast as anyone presses keys on purpose.
const BRISK_PAUSE: u32 = Machine::TICK_RATE / 10;
const GOAL: Duration = Duration::from_millis(1);

fn main() {
    let keys = record();
    for pause in [BRISK_PAUSE, 2, 0] {
        let mut times = replay(&keys, pause);
        times.sort();
        let percentile = |share: usize| times[(times.len() - 1) * share / 100];
        println!(
            "{} keys, {pause} ticks apart: median {:.2?}, 99th percentile {:.2?}, worst {:.2?}; {} over {GOAL:?}",
            times.len(),
            percentile(50),
            percentile(99),
            percentile(100),
            times.iter().filter(|&&time| time > GOAL).count(),
        );
    }
}

/// The keys with which the bot wins.
fn record() -> Vec<Key> {
    let recording = tempfile::NamedTempFile::new().unwrap();
    let mut bot = Command::new(env!("CARGO_BIN_EXE_freedom"));
    bot.args(["autoplay", "--seed", "1", "--record"]).arg(recording.path());
    assert!(bot.output().unwrap().status.success());
    let script = std::fs::read_to_string(recording.path()).unwrap();
    let lines = script.lines().filter_map(|line| line.strip_prefix("key "));
    lines.flat_map(str::split_whitespace).map(|key| key.parse().unwrap()).collect()
}

/// After each key, `pause` ticks pass untimed, each with its frame as in the window.
fn replay(keys: &[Key], pause: u32) -> Vec<Duration> {
    let mut setup = Setup::default();
    setup.seed = 1;
    let mut machine = Machine::new(&setup).unwrap();
    let mut pixels = vec![0; Frame::WIDTH * Frame::HEIGHT];
    let mut times = Vec::new();
    for &key in keys {
        // What a player waits for is the first frame, and not the fight or rest that a key begins.
        let start = Instant::now();
        machine.tap(key);
        machine.frame().write_pixels(&mut pixels);
        times.push(start.elapsed());
        machine.settle();
        for _ in 0..pause {
            machine.frame();
            machine.tick();
        }
    }
    assert!(machine.state_json().contains(r#""outcome":"won""#));
    times
}
