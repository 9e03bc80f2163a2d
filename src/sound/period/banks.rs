//! A log may be for an OPL3 or for two OPL2s. What matters is whether it sounds more than one OPL2 has.

use super::error::FormatError;
use crate::hardware::opl::registers::{KEY_BLOCK, KEY_ON, RHYTHM, Rhythm, WAVEFORM};
use crate::sound::log::{Log, Recorder, TooLong};

/// In an OPL3's second bank.
const FOUR_OPERATORS: u8 = 0x04;
const OPL3_MODE: u8 = 0x05;

/// The first chip or the second, or the halves of an OPL3.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bank {
    Low,
    High,
}

pub(super) struct Banks {
    recorders: [Recorder; 2],
    sounds: [bool; 2],
    is_opl3: bool,
    /// It has asked for a waveform or a joining of channels that only an OPL3 has.
    needs_opl3: bool,
}

impl Banks {
    pub fn new(ticks_per_second: u32) -> Self {
        let recorders = [(); 2].map(|()| Recorder::new(ticks_per_second));
        Self { recorders, sounds: [false; 2], is_opl3: false, needs_opl3: false }
    }

    pub fn write(&mut self, bank: Bank, register: u8, value: u8) {
        match (bank, register) {
            (Bank::High, OPL3_MODE) => self.is_opl3 = value & 1 != 0,
            (Bank::High, FOUR_OPERATORS) => self.needs_opl3 |= self.is_opl3 && value & 0x3F != 0,
            (_, WAVEFORM..) => self.needs_opl3 |= self.is_opl3 && value & 4 != 0,
            (_, RHYTHM) => {
                let rhythm =
                    Rhythm::from_bits_retain(value) - Rhythm::DEEP_TREMOLO - Rhythm::DEEP_VIBRATO;
                self.sounds[bank as usize] |=
                    rhythm.contains(Rhythm::DRUMS) && rhythm != Rhythm::DRUMS;
            }
            (_, KEY_BLOCK..RHYTHM) => self.sounds[bank as usize] |= value & KEY_ON != 0,
            _ => {}
        }
        self.recorders[bank as usize].write(register, value);
    }

    pub fn write_both(&mut self, register: u8, value: u8) {
        self.recorders.iter_mut().for_each(|it| it.write(register, value));
    }

    pub fn wait(&mut self, ticks: impl Into<u64> + Copy) -> Result<(), TooLong> {
        self.recorders.iter_mut().try_for_each(|it| it.wait(ticks))
    }

    pub fn mark_loop(&mut self) {
        self.recorders.iter_mut().for_each(Recorder::mark_loop);
    }

    /// The bank that sounds. Two that play the same, for left and right, count as one.
    pub fn finish(self) -> Result<Log, FormatError> {
        let [low, high] = self.recorders.map(Recorder::finish);
        match self.sounds {
            _ if self.needs_opl3 => Err(FormatError::OtherChip("the OPL3 (YMF262)")),
            [true, true] if low != high => Err(FormatError::OtherChip("two OPL2s or an OPL3")),
            [false, true] => Ok(high),
            _ => Ok(low),
        }
    }
}
