//! The sample counter, and the two slow oscillators that are divided down from it.

use super::registers::{Pitch, Rhythm};

/// The tremolo moves once in this many samples and the vibrato more rarely, so within such a block
/// only envelopes and phases change.
pub(super) const BLOCK: usize = 64;

/// A triangle of this many blocks makes 3.7 Hz.
const TREMOLO_PERIOD: u16 = 210;
/// Eight steps of this many samples make 6.1 Hz.
const VIBRATO_STEP: u32 = 1024;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Clock {
    pub samples: u32,
    tremolo_step: u16,
}

impl Clock {
    pub fn left_in_block(self) -> usize {
        BLOCK - self.samples as usize % BLOCK
    }

    /// Moves on, at most to the end of the block.
    pub fn advance(&mut self, samples: usize) {
        if samples == self.left_in_block() {
            self.tremolo_step = (self.tremolo_step + 1) % TREMOLO_PERIOD;
        }
        self.samples = self.samples.wrapping_add(samples as u32);
    }

    /// Envelope steps to add: up to 4.8 dB when deep, and otherwise 1 dB.
    pub fn tremolo(self, depth: Rhythm) -> u16 {
        let height = self.tremolo_step.min(TREMOLO_PERIOD - self.tremolo_step);
        height / if depth.contains(Rhythm::DEEP_TREMOLO) { 4 } else { 16 }
    }

    /// The F-number of `pitch`, bent by up to 14 cents when deep, and otherwise 7.
    pub fn vibrato(self, depth: Rhythm, pitch: Pitch) -> u16 {
        let swing = pitch.number >> if depth.contains(Rhythm::DEEP_VIBRATO) { 7 } else { 8 };
        match self.samples / VIBRATO_STEP % 8 {
            1 | 3 => pitch.number + swing / 2,
            2 => pitch.number + swing,
            5 | 7 => pitch.number - swing / 2,
            6 => pitch.number - swing,
            _ => pitch.number,
        }
    }
}
