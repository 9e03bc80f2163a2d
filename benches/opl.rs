//! Our OPL2 beside `nuked-opl3`, on a minute of nine busy voices.

#[path = "../tests/opl/chips.rs"]
mod chips;

use chips::{Chip, Log};
use divan::Bencher;
use divan::counter::ItemsCount;

#[divan::bench(types = [freedom::Opl2, nuked_opl3::Opl3Chip], sample_count = 10)]
fn nine_voices<C: Chip>(bencher: Bencher) {
    let log = Log::from_vgm(include_bytes!("../tests/opl/bench.vgm"));
    bencher.counter(ItemsCount::new(log.length)).bench(|| log.play::<C>());
}

fn main() {
    divan::main();
}
