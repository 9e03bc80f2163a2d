//! The time from each key to its finished frame, over a recording of a whole campaign.

use std::process::Command;
use std::time::{Duration, Instant};

use freedom::{Frame, Machine, Setup};

fn main() {
    let recording = tempfile::NamedTempFile::new().unwrap();
    let mut bot = Command::new(env!("CARGO_BIN_EXE_freedom"));
    assert!(
        bot.args(["autoplay", "--seed", "1", "--record"])
            .arg(recording.path())
            .status()
            .unwrap()
            .success()
    );
    let script = std::fs::read_to_string(recording.path()).unwrap();

    let mut setup = Setup::default();
    setup.seed = 1;
    let (mut machine, mut pixels) =
        (Machine::new(&setup).unwrap(), vec![0; Frame::WIDTH * Frame::HEIGHT]);
    let mut times: Vec<Duration> = Vec::new();
    for key in
        script.lines().filter_map(|line| line.strip_prefix("key ")).flat_map(str::split_whitespace)
    {
        // What a player waits for is the first frame, and not the fight or rest that a key begins.
        let start = Instant::now();
        machine.tap(key.parse().unwrap());
        machine.frame().write_pixels(&mut pixels);
        times.push(start.elapsed());
        machine.settle();
    }
    assert!(machine.state_json().contains(r#""outcome":"won""#));
    times.sort();
    let percentile = |share: usize| times[(times.len() - 1) * share / 100];
    println!(
        "{} keys: median {:?}, 99th percentile {:?}, worst {:?}",
        times.len(),
        percentile(50),
        percentile(99),
        percentile(100)
    );
}
