//! VGM: a log of writes to any of dozens of chips, timed in samples at 44,100 Hz.

use super::banks::{Bank, Banks};
use super::error::FormatError;
use super::reader::Reader;
use crate::hardware::opl::registers::{
    CHANNELS, FREQUENCY, KEY_BLOCK, KEY_ON, Pitch, TEST, WAVEFORM_ENABLE,
};
use crate::sound::log::Log;

pub(super) const SIGNATURE: &[u8] = b"Vgm ";

const TICKS_PER_SECOND: u32 = 44_100;
const ADLIB_CLOCK: u32 = 3_579_545;
/// Set in a clock field when there are two of that chip.
const DUAL: u32 = 1 << 30;

/// Where the header keeps things.
mod field {
    pub const VERSION: usize = 0x08;
    pub const LOOP: usize = 0x1C;
    pub const DATA: usize = 0x34;
    pub const YM3812: usize = 0x50;
    pub const YM3526: usize = 0x54;
    pub const YMF262: usize = 0x5C;
    pub const VOLUME: usize = 0x7C;
    /// Before version 1.50, the header always ended here.
    pub const OLD_END: usize = 0x40;
}

/// Other chips that such a file is often for: each one's clock field, first command and name.
const OTHER_CHIPS: [(usize, u8, &str); 12] = [
    (0x58, 0x5C, "the Y8950"),
    (0x60, 0xD0, "the OPL4 (YMF278B)"),
    (0x10, 0x51, "the YM2413"),
    (0x2C, 0x52, "the YM2612"),
    (0x30, 0x54, "the YM2151"),
    (0x44, 0x55, "the YM2203"),
    (0x48, 0x56, "the YM2608"),
    (0x4C, 0x58, "the YM2610"),
    (0x0C, 0x50, "the SN76489"),
    (0x74, 0xA0, "the AY8910"),
    (0x80, 0xB3, "the Game Boy"),
    (0x84, 0xB4, "the NES"),
];
const UNKNOWN_CHIP: &str = "another chip";
/// The volume goes up by this for each doubling.
const VOLUME_OCTAVE: f64 = 32.0;

mod command {
    pub const WRITE: u8 = 0x5A;
    pub const WAIT: u8 = 0x61;
    pub const WAIT_NTSC_FRAME: u8 = 0x62;
    pub const WAIT_PAL_FRAME: u8 = 0x63;
    pub const END: u8 = 0x66;
    pub const DATA_BLOCK: u8 = 0x67;
    pub const WAIT_1: u8 = 0x70;
    pub const WAIT_16: u8 = 0x7F;
    pub const WRITE_SECOND_CHIP: u8 = 0xAA;
    pub const WRITE_OPL: u8 = 0x5B;
    pub const WRITE_SECOND_OPL: u8 = 0xAB;
    pub const WRITE_OPL3: u8 = 0x5E;
    pub const WRITE_OPL3_HIGH: u8 = 0x5F;
}

pub(super) fn parse(bytes: &[u8]) -> Result<Log, FormatError> {
    let mut file = Reader::new(bytes, "the commands");
    let header = Header::read(&mut file)?;
    let mut tuner = Tuner::new(header.clock()?);
    let loop_start = header.pointer(field::LOOP);
    let mut banks = Banks::new(TICKS_PER_SECOND);
    // An OPL3 has no switch for its waveforms, and the first OPL no waveforms.
    let has_opl3 = header.field(field::YMF262) != 0;
    if has_opl3 {
        banks.write_both(TEST, WAVEFORM_ENABLE);
    }
    loop {
        if loop_start == Some(file.offset()) {
            banks.mark_loop();
        }
        match file.u8()? {
            command::WRITE => tuner.write(&mut banks, Bank::Low, file.array()?),
            command::WRITE_SECOND_CHIP => tuner.write(&mut banks, Bank::High, file.array()?),
            code @ (command::WRITE_OPL
            | command::WRITE_SECOND_OPL
            | command::WRITE_OPL3
            | command::WRITE_OPL3_HIGH) => {
                let is_low = matches!(code, command::WRITE_OPL | command::WRITE_OPL3);
                let write @ [register, _] = file.array()?;
                if register != TEST {
                    tuner.write(&mut banks, if is_low { Bank::Low } else { Bank::High }, write);
                }
            }
            command::WAIT => banks.wait(file.u16()?)?,
            command::WAIT_NTSC_FRAME => banks.wait(TICKS_PER_SECOND / 60)?,
            command::WAIT_PAL_FRAME => banks.wait(TICKS_PER_SECOND / 50)?,
            short @ command::WAIT_1..=command::WAIT_16 => {
                banks.wait(short - command::WAIT_1 + 1)?
            }
            command::END => return Ok(banks.finish()?.amplified(header.gain())),
            command::DATA_BLOCK => {
                let [_marker, _kind] = file.array()?;
                let length = file.u32()?;
                file.part(length as usize, "a data block")?;
            }
            other if let Some(length) = header.reserved_operands(other) => {
                _ = file.bytes(length)?
            }
            other => {
                return Err(match OTHER_CHIPS.iter().find(|&&(_, command, _)| command == other) {
                    Some(&(.., name)) => FormatError::OtherChip(name),
                    None => file.invalid(format!("command {other:02X} is not one for the OPL2")),
                });
            }
        }
    }
}

struct Header<'a>(&'a [u8]);

impl<'a> Header<'a> {
    fn read(file: &mut Reader<'a>) -> Result<Self, FormatError> {
        let start = Self(file.clone().part(field::OLD_END, "the header")?.rest());
        let data = start.pointer(field::DATA).filter(|_| start.field(field::VERSION) >= 0x150);
        Ok(Self(file.part(data.unwrap_or(field::OLD_END), "the header")?.rest()))
    }

    /// Fields that a short header leaves out are zero.
    fn field(&self, offset: usize) -> u32 {
        let bytes = self.0.get(offset..).and_then(<[u8]>::first_chunk);
        bytes.copied().map_or(0, u32::from_le_bytes)
    }

    /// Offsets count from the field that holds them.
    fn pointer(&self, offset: usize) -> Option<usize> {
        let distance = self.field(offset) as usize;
        (distance != 0).then(|| offset.saturating_add(distance))
    }

    /// That of an OPL2 which would play at the same pitch.
    fn clock(&self) -> Result<u32, FormatError> {
        let kin = [(field::YM3812, 1), (field::YM3526, 1), (field::YMF262, 4)];
        let clocks = kin.map(|(offset, divider)| self.field(offset) % DUAL / divider);
        clocks.into_iter().find(|&clock| clock != 0).ok_or_else(|| {
            let chip = OTHER_CHIPS.iter().find(|&&(clock, ..)| self.field(clock) != 0);
            FormatError::OtherChip(chip.map_or(UNKNOWN_CHIP, |&(.., name)| name))
        })
    }

    /// From a quarter to 64.
    fn gain(&self) -> f64 {
        let steps = match self.0.get(field::VOLUME).copied().unwrap_or(0) {
            louder @ ..=0xC0 => f64::from(louder),
            0xC1 => -64.0,
            softer => f64::from(softer.cast_signed()),
        };
        libm::exp2(steps / VOLUME_OCTAVE)
    }

    /// The format sets these commands aside, with lengths so that a player can pass over them.
    fn reserved_operands(&self, command: u8) -> Option<usize> {
        match command {
            0x31..=0x3E => Some(1),
            0x40..=0x4E => Some(if self.field(field::VERSION) < 0x160 { 1 } else { 2 }),
            0xC9..=0xCF | 0xD7..=0xDF => Some(3),
            0xE2.. => Some(4),
            _ => None,
        }
    }
}

/// Keeps a log in tune that was made with another clock than the AdLib's, as in arcade machines.
struct Tuner {
    ratio: f64,
    /// What the log believes to be in each channel's two pitch registers.
    written: [[[u8; 2]; CHANNELS]; 2],
}

impl Tuner {
    /// Under two cents, and finer than an F-number.
    const NEGLIGIBLE: f64 = 0.001;

    fn new(clock: u32) -> Self {
        Self { ratio: f64::from(clock) / f64::from(ADLIB_CLOCK), written: Default::default() }
    }

    fn write(&mut self, banks: &mut Banks, bank: Bank, [register, value]: [u8; 2]) {
        let (group, channel) = (register & 0xF0, register & 0x0F);
        let is_pitch = matches!(group, FREQUENCY | KEY_BLOCK);
        let is_out_of_tune = (self.ratio - 1.0).abs() > Self::NEGLIGIBLE;
        match self.written[bank as usize].get_mut(usize::from(channel)) {
            Some(written) if is_pitch && is_out_of_tune => {
                written[usize::from(group == KEY_BLOCK)] = value;
                let Pitch { number, block } = Pitch::from_registers(*written);
                let [low, high] = Pitch::fit(f64::from(number) * self.ratio, block).registers();
                banks.write(bank, FREQUENCY + channel, low);
                banks.write(bank, KEY_BLOCK + channel, high | written[1] & KEY_ON);
            }
            _ => banks.write(bank, register, value),
        }
    }
}
