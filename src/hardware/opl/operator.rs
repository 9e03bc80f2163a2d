//! One operator: an oscillator under an envelope.

use bitflags::bitflags;

use super::Globals;
use super::clock::BLOCK;
use super::envelope::{Envelope, Shape};
use super::registers::{self, Character, Pitch};
use super::wave::{Attenuation, Tables, Waveform};

/// The frequency multiples, doubled because the first is a half.
pub(crate) const DOUBLED_MULTIPLES: [u8; 16] =
    [1, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 20, 24, 24, 30, 30];

/// The data sheet's attenuation at 3 dB an octave, in envelope steps, for the top block and each
/// sixteenth of the F-number's range.
const KEY_SCALE_LEVELS: [u16; 16] =
    [0, 48, 64, 74, 80, 86, 90, 94, 96, 100, 102, 104, 106, 108, 110, 112];

/// Bits of the phase counter below those that index a waveform.
const PHASE_FRACTION: u32 = 9;

bitflags! {
    /// What holds a note down. It sounds while either does.
    #[derive(Clone, Copy, Debug)]
    pub(super) struct Keys: u8 {
        const CHANNEL = 1;
        const DRUM = 2;
    }
}

#[derive(Clone, Debug)]
pub(super) struct Operator {
    character: Character,
    doubled_multiple: u8,
    level: u8,
    waveform: Waveform,
    shape: Shape,
    keys: Keys,
    envelope: Envelope,
    phase: u32,
    block: Block,
}

/// All that the inner loop needs, worked out once a block.
#[derive(Clone, Debug)]
struct Block {
    waveform: Waveform,
    phase_step: u32,
    attenuations: [Attenuation; BLOCK],
}

impl Operator {
    pub const RESET: Self = Self {
        character: Character::empty(),
        doubled_multiple: DOUBLED_MULTIPLES[0],
        level: 0,
        waveform: Waveform::Sine,
        shape: Shape { attack: 0, decay: 0, sustain: 0, release: 0, holds: false, key_scaling: 0 },
        keys: Keys::empty(),
        envelope: Envelope::IDLE,
        phase: 0,
        block: Block {
            waveform: Waveform::Sine,
            phase_step: 0,
            attenuations: [Attenuation::SILENCE; BLOCK],
        },
    };

    /// Writes this operator's register in the group that starts at `group`.
    pub fn write(&mut self, group: u8, value: u8) {
        let (high, low) = (value >> 4, value & 0xF);
        match group {
            registers::CHARACTER => {
                self.character = Character::from_bits_truncate(value);
                self.doubled_multiple = DOUBLED_MULTIPLES[usize::from(low)];
                self.shape.holds = self.character.contains(Character::HOLD);
            }
            registers::LEVEL => self.level = value,
            registers::ATTACK_DECAY => (self.shape.attack, self.shape.decay) = (high, low),
            registers::SUSTAIN_RELEASE => (self.shape.sustain, self.shape.release) = (high, low),
            registers::WAVEFORM => self.waveform = Waveform::from_register(value),
            _ => {}
        }
    }

    /// Acts at once. A real bus is too slow for two writes to fall within one sample, so a release
    /// and a press that a log gives the same time must still strike the note again.
    pub fn set_key(&mut self, key: Keys, down: bool, pitch: Pitch, globals: &Globals) {
        let was_down = !self.keys.is_empty();
        self.keys.set(key, down);
        if self.keys.is_empty() {
            self.envelope.release();
        } else if !was_down {
            self.scale_rates(pitch, globals);
            self.envelope.attack(&self.shape);
            self.phase = 0;
        }
    }

    /// Gets ready for the next `length` samples, all within one block.
    pub fn prepare(&mut self, pitch: Pitch, globals: &Globals, length: usize) {
        let Globals { clock, rhythm, .. } = *globals;
        let mut number = pitch.number;
        if self.character.contains(Character::VIBRATO) {
            number = clock.vibrato(rhythm, pitch);
        }
        let fundamental = (u32::from(number) << pitch.block) / 2;
        self.block.phase_step = fundamental * u32::from(self.doubled_multiple) / 2;
        self.block.waveform = if globals.waveforms { self.waveform } else { Waveform::Sine };

        let mut offset = u16::from(self.level & registers::TOTAL_LEVEL) * 4;
        offset += self.key_scale_level(pitch);
        if self.character.contains(Character::TREMOLO) {
            offset += clock.tremolo(rhythm);
        }
        self.scale_rates(pitch, globals);
        let out = &mut self.block.attenuations[..length];
        self.envelope.trace(&self.shape, clock.samples, offset, out);
    }

    /// The phase for this sample, in 1024ths of a cycle.
    #[inline]
    pub fn next_phase(&mut self) -> i32 {
        let phase = self.phase >> PHASE_FRACTION;
        self.phase = self.phase.wrapping_add(self.block.phase_step);
        phase as i32
    }

    /// The output at `phase` for sample `index` of those prepared.
    #[inline]
    pub fn output(&self, tables: &Tables, index: usize, phase: i32) -> i32 {
        tables.sample(self.block.waveform, phase, self.block.attenuations[index])
    }

    #[inline]
    pub fn next_sample(&mut self, tables: &Tables, index: usize, modulation: i32) -> i32 {
        let phase = self.next_phase() + modulation;
        self.output(tables, index, phase)
    }

    fn scale_rates(&mut self, pitch: Pitch, globals: &Globals) {
        let upper_half = pitch.number >> if globals.note_select { 8 } else { 9 } & 1;
        let split = pitch.block * 2 + upper_half as u8;
        let is_steep = self.character.contains(Character::SCALE_RATE);
        self.shape.key_scaling = if is_steep { split } else { split / 4 };
    }

    fn key_scale_level(&self, pitch: Pitch) -> u16 {
        let top_block = KEY_SCALE_LEVELS[usize::from(pitch.number >> 6)];
        let three_decibels = top_block.saturating_sub(16 * u16::from(7 - pitch.block));
        // The two bits are wired the other way round: 3, 1.5 and 6 dB an octave.
        three_decibels * [0, 2, 1, 4][usize::from(self.level >> 6)] / 2
    }
}
