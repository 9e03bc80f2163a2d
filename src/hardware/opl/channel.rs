//! A channel: two operators at one pitch.

use super::Globals;
use super::clock::BLOCK;
use super::operator::{Keys, Operator};
use super::registers::{self, Pitch, Role};
use super::wave::Tables;

/// At the strongest setting, 7, this leaves a quarter of the sum of two samples: 4π either way.
const FEEDBACK_BITS: u8 = 9;

#[derive(Clone, Debug)]
pub(super) struct Channel {
    pub modulator: Operator,
    pub carrier: Operator,
    pitch: Pitch,
    is_additive: bool,
    /// A factor in place of the chip's shift, so that no feedback needs no branch.
    feedback_gain: i32,
    /// The modulator's last two samples.
    history: [i32; 2],
    /// The modulator's samples in this block.
    modulation: [i32; BLOCK],
}

impl Channel {
    pub const RESET: Self = Self {
        modulator: Operator::RESET,
        carrier: Operator::RESET,
        pitch: Pitch { number: 0, block: 0 },
        is_additive: false,
        feedback_gain: 0,
        history: [0; 2],
        modulation: [0; BLOCK],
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

    /// Runs the modulator for sample `index` of the block.
    #[inline]
    pub fn modulate(&mut self, tables: &Tables, index: usize) {
        let [older, newer] = self.history;
        let feedback = ((older + newer) * self.feedback_gain) >> FEEDBACK_BITS;
        let sample = self.modulator.next_sample(tables, index, feedback);
        self.history = [newer, sample];
        self.modulation[index] = sample;
    }

    /// The carrier's sample `index` of the block, once the modulator has run that far.
    #[inline]
    pub fn carry(&mut self, tables: &Tables, index: usize) -> i32 {
        let modulation = if self.is_additive { 0 } else { self.modulation[index] };
        self.carrier.next_sample(tables, index, modulation)
    }
}

/// Adds a block of `channels` to `mix`.
pub(super) fn mix(channels: &mut [Channel], tables: &Tables, mix: &mut [i32]) {
    // Feedback makes each of a modulator's samples wait for the one before. Taking the channels in
    // turn lets the processor overlap those waits. Carriers have no such chain.
    for index in 0..mix.len().min(BLOCK) {
        for channel in &mut *channels {
            channel.modulate(tables, index);
        }
    }
    for channel in channels {
        for (index, sum) in (0..BLOCK).zip(&mut *mix) {
            *sum += channel.carry(tables, index);
        }
        if channel.is_additive {
            mix.iter_mut().zip(&channel.modulation).for_each(|(sum, sample)| *sum += sample);
        }
    }
}
