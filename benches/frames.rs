//! How long the picture takes: converting it, a step, starting up, and a round of a large battle.

use divan::{Bencher, black_box};
use freedom::{Frame, Key, Machine, Script, Setup};

const PIXELS: usize = Frame::WIDTH * Frame::HEIGHT;

fn main() {
    divan::main();
}

fn played(setup: &Setup, script: &str) -> Machine {
    let mut machine = Machine::new(setup).unwrap();
    Script::parse("bench", script).unwrap().run(&mut machine, std::io::sink()).unwrap();
    machine
}

/// The yardstick for `planes_to_pixels`.
#[divan::bench(sample_count = 1000)]
fn plain_copy(bencher: Bencher) {
    let (from, mut to) = (vec![1_u32; PIXELS], vec![0; PIXELS]);
    bencher.bench_local(|| black_box(&mut to).copy_from_slice(black_box(&from)));
}

#[divan::bench(sample_count = 1000)]
fn planes_to_pixels(bencher: Bencher) {
    let (frame, mut pixels) =
        (played(&Setup::default(), "start search").frame().clone(), vec![0; PIXELS]);
    bencher.bench_local(|| black_box(&frame).write_pixels(black_box(&mut pixels)));
}

/// Back and forth across Smythetown's market, which is as busy a view as any.
#[divan::bench(sample_count = 1000)]
fn step_to_finished_frame(bencher: Bencher) {
    let escape = "start search\nkey m Up Enter 3 Enter Right Up Up Up Up Up 1 3 Enter Enter Up Enter Right Up Left";
    let machine = std::cell::RefCell::new(played(&Setup::default(), escape));
    let mut pixels = vec![0; PIXELS];
    bencher.with_inputs(|| machine.borrow_mut().press(Key::Down)).bench_local_values(|()| {
        let mut machine = machine.borrow_mut();
        machine.press(Key::Up);
        machine.frame().write_pixels(black_box(&mut pixels));
    });
}

#[divan::bench(sample_count = 30)]
fn start_to_first_frame() -> Frame {
    Machine::new(&Setup::default()).unwrap().frame().clone()
}

/// Nearly all of this is rendering one drawing that fills the screen.
#[divan::bench(sample_count = 30, sample_size = 1)]
fn title_picture(bencher: Bencher) {
    bencher
        .with_inputs(|| Machine::new(&Setup::default()).unwrap())
        .bench_local_refs(|machine| machine.frame().rgb(0, 0));
}

/// Six members end their turns, and thirty monsters close in.
#[divan::bench(sample_count = 30, sample_size = 1)]
fn round_with_thirty_monsters(bencher: Bencher) {
    let mut setup = Setup::default();
    setup.roms = Some("tests/fixtures/tour".into());
    let battle = || played(&setup, "start search\nkey u\ntype horde\nkey Enter");
    bencher
        .with_inputs(battle)
        .bench_local_refs(|machine| (0..6).for_each(|_| machine.press(Key::Char('e'))));
}
