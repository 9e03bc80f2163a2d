//! One operator: an oscillator under an envelope.

use bitflags::bitflags;

use super::clock::BLOCK;
use super::envelope::{Envelope, Shape};
use super::globals::Globals;
use super::registers::{self, Character, Pitch};
use super::wave::{Attenuation, Phase, Tables, Wave, Waveform};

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
    pub block: Block,
}

/// All that the inner loops need for each sample of a block.
#[derive(Clone, Debug)]
pub(super) struct Block {
    wave: Wave,
    pub phases: [Phase; BLOCK],
    attenuations: [Attenuation; BLOCK],
}

impl Block {
    /// Sample `index`, as it would be at `phase`.
    pub fn sample_at(&self, tables: &Tables, index: usize, phase: Phase) -> i16 {
        tables.sample(self.wave, phase, self.attenuations[index])
    }

    /// Sample `index`, with its phase moved on by `modulation`.
    pub fn sample(&self, tables: &Tables, index: usize, modulation: i16) -> i16 {
        self.sample_at(tables, index, self.phases[index].wrapping_add_signed(modulation))
    }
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
            wave: Wave::SILENCE,
            phases: [0; BLOCK],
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
        self.count_phases(fundamental * u32::from(self.doubled_multiple) / 2, length);
        self.block.wave = if globals.waveforms { self.waveform } else { Waveform::Sine }.wave();

        let mut offset = u16::from(self.level & registers::TOTAL_LEVEL) * 4;
        offset += self.key_scale_level(pitch);
        if self.character.contains(Character::TREMOLO) {
            offset += clock.tremolo(rhythm);
        }
        self.scale_rates(pitch, globals);
        let out = &mut self.block.attenuations;
        self.envelope.trace(&self.shape, clock.samples, length, offset, out);
    }

    /// Fills the whole block, since a loop of a fixed length is faster than a shorter one.
    fn count_phases(&mut self, step: u32, length: usize) {
        let mut counter = self.phase;
        for phase in &mut self.block.phases {
            *phase = (counter >> PHASE_FRACTION) as Phase;
            counter = counter.wrapping_add(step);
        }
        self.phase = self.phase.wrapping_add(step * length as u32);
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
