//! The time from each key to its finished frame, over a recording of a whole game of each kind.

use std::process::Command;
use std::time::{Duration, Instant};

use freedom::{Frame, Key, Machine, Setup};

/// Ten keys a second, which is brisk play.
const BRISK_PAUSE: u32 = Machine::TICK_RATE / 10;
/// Thirty a second, as when a key is held down.
const HELD_PAUSE: u32 = Machine::TICK_RATE / 30;
const GOAL: Duration = Duration::from_millis(1);

#[derive(Default)]
struct Timings {
    keys: Vec<Duration>,
    ticks: Vec<Duration>,
}

fn main() {
    let trials: [(_, &[_]); 2] =
        [("search", &[BRISK_PAUSE, HELD_PAUSE, 0]), ("depths", &[BRISK_PAUSE])];
    for (game, pauses) in trials {
        let keys = record(game);
        for &pause in pauses {
            let Timings { keys, ticks } = replay(&keys, pause);
            report(&format!("Keys of {game}, {pause} ticks apart"), keys, GOAL);
            report("The ticks between them", ticks, Duration::from_secs(1) / Machine::TICK_RATE);
        }
    }
    // Only Linux says.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    if let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
        println!("Most memory resident: {}", peak.trim());
    }
}

fn report(what: &str, mut times: Vec<Duration>, limit: Duration) {
    times.sort();
    let Some(worst) = times.last() else { return };
    let percentile = |share: usize| times[(times.len() - 1) * share / 100];
    println!(
        "{what}: median {:.2?}, 99th percentile {:.2?}, worst {worst:.2?}, in all {:.2?}; {} of {} over {limit:.0?}",
        percentile(50),
        percentile(99),
        times.iter().sum::<Duration>(),
        times.iter().filter(|&&time| time > limit).count(),
        times.len(),
    );
}

/// The keys with which the bot wins.
fn record(game: &str) -> Vec<Key> {
    let recording = tempfile::NamedTempFile::new().unwrap();
    let mut bot = Command::new(env!("CARGO_BIN_EXE_freedom"));
    bot.args(["autoplay", "--game", game, "--seed", "1", "--record"]).arg(recording.path());
    assert!(bot.output().unwrap().status.success());
    let script = std::fs::read_to_string(recording.path()).unwrap();
    let lines = script.lines().filter_map(|line| line.strip_prefix("key "));
    lines.flat_map(str::split_whitespace).map(|key| key.parse().unwrap()).collect()
}

/// After each key, `pause` ticks pass, each with its frame as in the window. They render ahead.
fn replay(keys: &[Key], pause: u32) -> Timings {
    let mut setup = Setup::default();
    setup.seed = 1;
    let mut machine = Machine::new(&setup).unwrap();
    let mut pixels = vec![0; Frame::WIDTH * Frame::HEIGHT];
    let mut times = Timings::default();
    for &key in keys {
        // What a player waits for is the first frame, and not the fight or rest that a key begins.
        let start = Instant::now();
        machine.tap(key);
        machine.frame().write_pixels(&mut pixels);
        times.keys.push(start.elapsed());
        machine.settle();
        for _ in 0..pause {
            let start = Instant::now();
            machine.frame();
            machine.tick();
            times.ticks.push(start.elapsed());
        }
    }
    assert!(machine.state_json().contains(r#""outcome":"won""#));
    times
}
