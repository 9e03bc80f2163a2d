//! The time from each key to its finished frame, over a recording of a whole game of each kind.
//! It is the processor's time, so that other programs on the machine do not decide the percentiles.

use std::process::Command;
use std::time::Duration;

use cpu_time::ThreadTime;
use freedom::{Frame, Key, Machine, Setup};

const SEED: u64 = 1;
const KEY_GOAL: Duration = Duration::from_millis(5);
const FRAME_GOAL: Duration = Duration::from_millis(16);
/// After one key in so many, what it begins is watched for three seconds.
const LINGER_EVERY: usize = 50;

fn main() {
    for game in ["search", "depths"] {
        let (keys, moving) = replay(&record(game));
        report(&format!("{game}, keys"), keys, KEY_GOAL);
        report(&format!("{game}, frames that move by themselves"), moving, FRAME_GOAL);
    }
    // Only Linux says.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    if let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
        println!("Most memory resident: {}", peak.trim());
    }
}

/// The keys with which the bot wins.
fn record(game: &str) -> Vec<Key> {
    let recording = tempfile::NamedTempFile::new().unwrap();
    let mut bot = Command::new(env!("CARGO_BIN_EXE_freedom"));
    bot.args(["autoplay", "--game", game, "--seed", &SEED.to_string()]);
    assert!(bot.arg("--record").arg(recording.path()).output().unwrap().status.success());
    let script = std::fs::read_to_string(recording.path()).unwrap();
    let lines = script.lines().filter_map(|line| line.strip_prefix("key "));
    lines.flat_map(str::split_whitespace).map(|key| key.parse().unwrap()).collect()
}

/// How long each key takes, and each tick that is watched.
fn replay(keys: &[Key]) -> (Vec<Duration>, Vec<Duration>) {
    let mut setup = Setup::default();
    setup.seed = SEED;
    let mut machine = Machine::new(&setup).unwrap();
    let mut pixels = vec![0; Frame::WIDTH * Frame::HEIGHT];
    let (mut times, mut ticks) = (Vec::new(), Vec::new());
    for (count, &key) in keys.iter().enumerate() {
        // What a player waits for is the first frame, and not the fight or rest that a key begins.
        let start = ThreadTime::now();
        machine.tap(key);
        machine.frame().write_pixels(&mut pixels);
        times.push(start.elapsed());
        for _ in (0..3 * Machine::TICK_RATE).filter(|_| count % LINGER_EVERY == 0) {
            let start = ThreadTime::now();
            machine.tick();
            machine.frame();
            ticks.push(start.elapsed());
        }
        machine.settle();
    }
    assert!(machine.state_json().contains(r#""outcome":"won""#));
    (times, ticks)
}

fn report(game: &str, mut times: Vec<Duration>, goal: Duration) {
    times.sort();
    let [median, high, worst] = [50, 99, 100].map(|share| times[(times.len() - 1) * share / 100]);
    println!(
        "{game}: median {median:.2?}, 99th percentile {high:.2?}, worst {worst:.2?}; {} of {} over {goal:?}",
        times.iter().filter(|&&time| time > goal).count(),
        times.len(),
    );
}
