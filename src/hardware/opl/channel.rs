//! A channel: two operators at one pitch.

use super::clock::BLOCK;
use super::globals::Globals;
use super::operator::{Keys, Operator};
use super::registers::{self, Pitch, Role};
use super::wave::Tables;

/// At the strongest setting, 7, this leaves a quarter of the sum of two samples: 4π either way.
const FEEDBACK_BITS: u8 = 9;
/// Samples that are fed back.
const HISTORY: usize = 2;

#[derive(Clone, Debug)]
pub(super) struct Channel {
    pub modulator: Operator,
    pub carrier: Operator,
    pitch: Pitch,
    is_additive: bool,
    /// A factor in place of the chip's shift, so that no feedback needs no branch.
    feedback_gain: i32,
    /// The modulator's last samples before this block, and then those in it.
    modulation: [i16; HISTORY + BLOCK],
}

impl Channel {
    pub const RESET: Self = Self {
        modulator: Operator::RESET,
        carrier: Operator::RESET,
        pitch: Pitch { number: 0, block: 0 },
        is_additive: false,
        feedback_gain: 0,
        modulation: [0; HISTORY + BLOCK],
    };

    pub fn operator(&mut self, role: Role) -> &mut Operator {
        match role {
            Role::Modulator => &mut self.modulator,
            Role::Carrier => &mut self.carrier,
        }
    }

    /// Writes this channel's register in the group that starts at `group`.
    pub fn write(&mut self, group: u8, value: u8, globals: &Globals) {
        let [low, high] = self.pitch.registers();
        match group {
            registers::FREQUENCY => self.pitch = Pitch::from_registers([value, high]),
            registers::KEY_BLOCK => {
                self.pitch = Pitch::from_registers([low, value]);
                for role in [Role::Modulator, Role::Carrier] {
                    self.set_key(role, Keys::CHANNEL, value & registers::KEY_ON != 0, globals);
                }
            }
            registers::CONNECTION => {
                let feedback = value >> 1 & 7;
                self.feedback_gain = if feedback == 0 { 0 } else { 1 << feedback };
                self.is_additive = value & registers::ADDITIVE != 0;
            }
            _ => {}
        }
    }

    pub fn set_key(&mut self, role: Role, key: Keys, down: bool, globals: &Globals) {
        let pitch = self.pitch;
        self.operator(role).set_key(key, down, pitch, globals);
    }

    pub fn prepare(&mut self, globals: &Globals, length: usize) {
        self.modulator.prepare(self.pitch, globals, length);
        self.carrier.prepare(self.pitch, globals, length);
    }

    /// Moves the carrier's phases on by the modulator's block, unless the two are added instead.
    fn connect(&mut self) {
        if !self.is_additive {
            let phases = self.carrier.block.phases.iter_mut();
            for (phase, &modulation) in phases.zip(&self.modulation[HISTORY..]) {
                *phase = phase.wrapping_add_signed(modulation);
            }
        }
    }

    /// The carrier's sample `index` of the block, once the modulator has run.
    pub fn carrier_sample(&self, tables: &Tables, index: usize) -> i32 {
        self.carrier.block.sample(tables, index, 0).into()
    }

    /// Runs the modulator for sample `index` of the block.
    fn modulate(&mut self, tables: &Tables, index: usize) {
        let history = i32::from(self.modulation[index]) + i32::from(self.modulation[index + 1]);
        let feedback = ((history * self.feedback_gain) >> FEEDBACK_BITS) as i16;
        self.modulation[HISTORY + index] = self.modulator.block.sample(tables, index, feedback);
    }
}

/// Runs the modulators of `channels` for a block of `length` samples.
pub(super) fn modulate<const N: usize>(
    channels: &mut [Channel; N],
    tables: &Tables,
    length: usize,
) {
    // Feedback makes each of a modulator's samples wait for the one before. Taking the channels in
    // turn lets the processor overlap those waits. Carriers have no such chain.
    for index in 0..length.min(BLOCK) {
        for channel in &mut *channels {
            channel.modulate(tables, index);
        }
    }
    for channel in channels {
        channel.connect();
        channel.modulation.copy_within(length..length + HISTORY, 0);
    }
}

/// Adds a block of `channels` to `mix`.
pub(super) fn mix<const N: usize>(channels: &mut [Channel; N], tables: &Tables, mix: &mut [i32]) {
    modulate(channels, tables, mix.len());
    for (index, sum) in (0..BLOCK).zip(&mut *mix) {
        *sum += channels.iter().map(|channel| channel.carrier_sample(tables, index)).sum::<i32>();
    }
    for channel in channels.iter().filter(|channel| channel.is_additive) {
        for (sum, &sample) in mix.iter_mut().zip(&channel.modulation[HISTORY..]) {
            *sum += i32::from(sample);
        }
    }
}
