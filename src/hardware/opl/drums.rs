//! Rhythm mode: five drums from the last three channels.
//!
//! The snare, hi-hat and cymbal are ordinary operators whose phase is replaced by a few fixed
//! values, chosen by noise and by bits of the hi-hat's and the cymbal's own phase counters.

use std::array;

use super::channel::{self, Channel};
use super::clock::BLOCK;
use super::wave::{Phase, Tables};

const QUARTER_CYCLE: Phase = 0x100;
const HALF_CYCLE: Phase = 0x200;
const HI_HAT_LOUD: Phase = 0xD0;
const HI_HAT_SOFT: Phase = 0x34;

/// A 23-bit shift register with the longest possible period.
#[derive(Clone, Debug)]
pub(super) struct Noise(u32);

impl Noise {
    pub const RESET: Self = Self(1);

    fn next_bit(&mut self) -> bool {
        let feedback = (self.0 ^ self.0 >> 14) & 1;
        self.0 = self.0 >> 1 | feedback << 22;
        feedback != 0
    }
}

/// Adds a block of the drums to `mix`. Each reaches the output twice.
pub(super) fn mix(kit: [&mut Channel; 3], noise: &mut Noise, tables: &Tables, mix: &mut [i32]) {
    let [bass, upper, lower] = kit;
    channel::modulate(array::from_mut(bass), tables, mix.len());
    for (index, sum) in (0..BLOCK).zip(mix) {
        let small = small_drums(upper, lower, noise.next_bit(), tables, index);
        *sum += 2 * (bass.carrier_sample(tables, index) + i32::from(small));
    }
}

/// Sample `index` of all but the bass drum.
fn small_drums(
    upper: &Channel,
    lower: &Channel,
    noise: bool,
    tables: &Tables,
    index: usize,
) -> i16 {
    let (hi_hat, snare) = (&upper.modulator.block, &upper.carrier.block);
    let (tom, cymbal) = (&lower.modulator.block, &lower.carrier.block);

    let hat = |bit: u8| hi_hat.phases[index] >> bit & 1 != 0;
    let ring = |bit: u8| cymbal.phases[index] >> bit & 1 != 0;
    let metal = (hat(2) ^ hat(7)) | (hat(3) ^ ring(5)) | (ring(3) ^ ring(5));

    let half = |second: bool| Phase::from(second) * HALF_CYCLE;
    let hiss = if metal ^ noise { HI_HAT_LOUD } else { HI_HAT_SOFT };
    let rattle = Phase::from(hat(8) ^ noise) * QUARTER_CYCLE;
    tom.sample(tables, index, 0)
        + hi_hat.sample_at(tables, index, half(metal) + hiss)
        + snare.sample_at(tables, index, half(hat(8)) + rattle)
        + cymbal.sample_at(tables, index, half(metal) + QUARTER_CYCLE)
}
