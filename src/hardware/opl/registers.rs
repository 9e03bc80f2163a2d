//! The YM3812's register map, shared by the chip and by the code that drives it.

use bitflags::bitflags;

pub(crate) const CHANNELS: usize = 9;
pub(super) const SAMPLE_RATE: u32 = 49_716;

/// Where an AdLib card answers.
pub(crate) mod port {
    /// Selects a register when written, and gives the status when read.
    pub const ADDRESS: u16 = 0x388;
    pub const DATA: u16 = 0x389;
}

pub(crate) const TEST: u8 = 0x01;
pub(crate) const TIMER_1: u8 = 0x02;
pub(crate) const TIMER_2: u8 = 0x03;
pub(crate) const TIMER_CONTROL: u8 = 0x04;
pub(crate) const KEYBOARD_SPLIT: u8 = 0x08;
pub(crate) const RHYTHM: u8 = 0xBD;

// One of each for every operator, at `Slot::offset` from here.
pub(crate) const CHARACTER: u8 = 0x20;
pub(crate) const LEVEL: u8 = 0x40;
pub(crate) const ATTACK_DECAY: u8 = 0x60;
pub(crate) const SUSTAIN_RELEASE: u8 = 0x80;
pub(crate) const WAVEFORM: u8 = 0xE0;

// One of each for every channel.
pub(crate) const FREQUENCY: u8 = 0xA0;
pub(crate) const KEY_BLOCK: u8 = 0xB0;
pub(crate) const CONNECTION: u8 = 0xC0;

/// In [`TEST`]: without it, every operator plays a sine.
pub(crate) const WAVEFORM_ENABLE: u8 = 0x20;
/// In [`KEYBOARD_SPLIT`]: which bit of the F-number divides an octave for rate scaling.
pub(crate) const NOTE_SELECT: u8 = 0x40;
/// In [`KEY_BLOCK`].
pub(crate) const KEY_ON: u8 = 0x20;
/// In [`CONNECTION`]: both operators are heard, and neither modulates the other.
pub(crate) const ADDITIVE: u8 = 0x01;
/// In [`LEVEL`]: the attenuation, in steps of 0.75 dB.
pub(crate) const TOTAL_LEVEL: u8 = 0x3F;

bitflags! {
    /// The switches in [`CHARACTER`], above the frequency multiple.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Character: u8 {
        const TREMOLO = 0x80;
        const VIBRATO = 0x40;
        const HOLD = 0x20;
        const SCALE_RATE = 0x10;
    }

    /// The [`RHYTHM`] register.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Rhythm: u8 {
        const DEEP_TREMOLO = 0x80;
        const DEEP_VIBRATO = 0x40;
        const DRUMS = 0x20;
        const BASS_DRUM = 0x10;
        const SNARE = 0x08;
        const TOM = 0x04;
        const CYMBAL = 0x02;
        const HI_HAT = 0x01;
    }
}

/// Which of a channel's two operators.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Modulator,
    Carrier,
}

/// One of the 18 operators.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Slot {
    pub channel: u8,
    pub role: Role,
}

impl Slot {
    /// Operators are addressed in three rows of eight: three modulators, their carriers, and a gap.
    pub fn at(offset: u8) -> Option<Self> {
        let (row, column) = (offset / 8, offset % 8);
        let role = if column < 3 { Role::Modulator } else { Role::Carrier };
        (row < 3 && column < 6).then_some(Self { channel: row * 3 + column % 3, role })
    }

    pub fn offset(self) -> u8 {
        self.channel / 3 * 8 + self.channel % 3 + self.role as u8 * 3
    }
}

/// The drums that replace the last three channels in rhythm mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Drum {
    Bass,
    Snare,
    Tom,
    Cymbal,
    HiHat,
}

impl Drum {
    pub const FIRST_CHANNEL: usize = 6;

    pub fn key(self) -> Rhythm {
        match self {
            Self::Bass => Rhythm::BASS_DRUM,
            Self::Snare => Rhythm::SNARE,
            Self::Tom => Rhythm::TOM,
            Self::Cymbal => Rhythm::CYMBAL,
            Self::HiHat => Rhythm::HI_HAT,
        }
    }

    /// The operator that is heard. The bass drum alone has its channel's modulator too.
    pub fn slot(self) -> Slot {
        let (channel, role) = match self {
            Self::Bass => (6, Role::Carrier),
            Self::HiHat => (7, Role::Modulator),
            Self::Snare => (7, Role::Carrier),
            Self::Tom => (8, Role::Modulator),
            Self::Cymbal => (8, Role::Carrier),
        };
        Slot { channel, role }
    }
}

/// A channel's frequency, as a 10-bit F-number shifted up by a 3-bit block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pitch {
    pub number: u16,
    pub block: u8,
}

impl Pitch {
    const MAX_NUMBER: u16 = 0x3FF;
    const MAX_BLOCK: u8 = 7;

    /// From the values of [`FREQUENCY`] and [`KEY_BLOCK`].
    pub fn from_registers([low, high]: [u8; 2]) -> Self {
        let number = u16::from_le_bytes([low, high]) & Self::MAX_NUMBER;
        Self { number, block: high >> 2 & Self::MAX_BLOCK }
    }

    pub fn registers(self) -> [u8; 2] {
        (self.number | u16::from(self.block) << 10).to_le_bytes()
    }

    /// The pitch nearest to an F-number that may be too large for `block`.
    pub fn fit(mut number: f64, mut block: u8) -> Self {
        while number > f64::from(Self::MAX_NUMBER) && block < Self::MAX_BLOCK {
            number /= 2.0;
            block += 1;
        }
        Self { number: (number.round() as u16).min(Self::MAX_NUMBER), block }
    }

    pub fn from_hertz(hertz: f64) -> Self {
        Self::fit(hertz * f64::from(1 << 20) / f64::from(SAMPLE_RATE), 0)
    }
}
