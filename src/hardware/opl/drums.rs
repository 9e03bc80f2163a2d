//! Rhythm mode: five drums from the last three channels.
//!
//! The snare, hi-hat and cymbal are ordinary operators whose phase is replaced by a few fixed
//! values, chosen by noise and by bits of the hi-hat's and the cymbal's own phase counters.

use super::channel::Channel;
use super::wave::Tables;

const QUARTER_CYCLE: i32 = 0x100;
const HALF_CYCLE: i32 = 0x200;
const HI_HAT_LOUD: i32 = 0xD0;
const HI_HAT_SOFT: i32 = 0x34;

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
pub(super) fn mix(kit: &mut [Channel; 3], noise: &mut Noise, tables: &Tables, mix: &mut [i32]) {
    for (index, sum) in mix.iter_mut().enumerate() {
        *sum += 2 * next_sample(kit, noise, tables, index);
    }
}

fn next_sample(
    [bass, upper, lower]: &mut [Channel; 3],
    noise: &mut Noise,
    tables: &Tables,
    index: usize,
) -> i32 {
    let Channel { modulator: hi_hat, carrier: snare, .. } = upper;
    let Channel { modulator: tom, carrier: cymbal, .. } = lower;

    let (hat_phase, cymbal_phase) = (hi_hat.next_phase(), cymbal.next_phase());
    // Unused, but it keeps counting for when rhythm mode ends.
    snare.next_phase();
    let hat = |bit: u8| hat_phase >> bit & 1 != 0;
    let ring = |bit: u8| cymbal_phase >> bit & 1 != 0;
    let metal = (hat(2) ^ hat(7)) | (hat(3) ^ ring(5)) | (ring(3) ^ ring(5));
    let noise = noise.next_bit();

    let half = |second: bool| i32::from(second) * HALF_CYCLE;
    let hiss = if metal ^ noise { HI_HAT_LOUD } else { HI_HAT_SOFT };
    let rattle = i32::from(hat(8) ^ noise) * QUARTER_CYCLE;
    bass.modulate(tables, index);
    bass.carry(tables, index)
        + tom.next_sample(tables, index, 0)
        + hi_hat.output(tables, index, half(metal) + hiss)
        + snare.output(tables, index, half(hat(8)) + rattle)
        + cymbal.output(tables, index, half(metal) + QUARTER_CYCLE)
}
