//! VGM: a log of writes to any of dozens of chips, timed in samples at 44,100 Hz.

use super::error::FormatError;
use super::reader::Reader;
use crate::hardware::opl::registers::{CHANNELS, FREQUENCY, KEY_BLOCK, KEY_ON, Pitch};
use crate::sound::log::{Log, Recorder};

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
    /// Before version 1.50, the header always ended here.
    pub const OLD_END: usize = 0x40;
}

/// Other chips that such a file is often for: each one's clock field, first command and name.
const OTHER_CHIPS: [(usize, u8, &str); 14] = [
    (0x5C, 0x5E, "the OPL3 (YMF262)"),
    (0x54, 0x5B, "the OPL (YM3526)"),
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
const TWO_CHIPS: &str = "two OPL2s";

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
}

pub(super) fn parse(bytes: &[u8]) -> Result<Log, FormatError> {
    let mut file = Reader::new(bytes, "the commands");
    let header = Header::read(&mut file)?;
    let mut tuner = Tuner::new(header.clock()?);
    let loop_start = header.pointer(field::LOOP);
    let mut recorder = Recorder::new(TICKS_PER_SECOND);
    loop {
        if loop_start == Some(file.offset()) {
            recorder.mark_loop();
        }
        match file.u8()? {
            command::WRITE => tuner.write(&mut recorder, file.array()?),
            command::WAIT => recorder.wait(file.u16()?)?,
            command::WAIT_NTSC_FRAME => recorder.wait(TICKS_PER_SECOND / 60)?,
            command::WAIT_PAL_FRAME => recorder.wait(TICKS_PER_SECOND / 50)?,
            short @ command::WAIT_1..=command::WAIT_16 => {
                recorder.wait(short - command::WAIT_1 + 1)?
            }
            command::END => return Ok(recorder.finish()),
            command::DATA_BLOCK => {
                let [_marker, _kind] = file.array()?;
                let length = file.u32()?;
                file.part(length as usize, "a data block")?;
            }
            command::WRITE_SECOND_CHIP => return Err(FormatError::OtherChip(TWO_CHIPS)),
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

    fn clock(&self) -> Result<u32, FormatError> {
        match self.field(field::YM3812) {
            0 => {
                let chip = OTHER_CHIPS.iter().find(|&&(clock, ..)| self.field(clock) != 0);
                Err(FormatError::OtherChip(chip.map_or(UNKNOWN_CHIP, |&(.., name)| name)))
            }
            clock if clock & DUAL != 0 => Err(FormatError::OtherChip(TWO_CHIPS)),
            clock => Ok(clock % DUAL),
        }
    }
}

/// Keeps a log in tune that was made with another clock than the AdLib's, as in arcade machines.
struct Tuner {
    ratio: f64,
    /// What the log believes to be in each channel's two pitch registers.
    written: [[u8; 2]; CHANNELS],
}

impl Tuner {
    /// Under two cents, and finer than an F-number.
    const NEGLIGIBLE: f64 = 0.001;

    fn new(clock: u32) -> Self {
        Self { ratio: f64::from(clock) / f64::from(ADLIB_CLOCK), written: Default::default() }
    }

    fn write(&mut self, recorder: &mut Recorder, [register, value]: [u8; 2]) {
        let (group, channel) = (register & 0xF0, register & 0x0F);
        let is_pitch = matches!(group, FREQUENCY | KEY_BLOCK);
        let is_out_of_tune = (self.ratio - 1.0).abs() > Self::NEGLIGIBLE;
        match self.written.get_mut(usize::from(channel)) {
            Some(written) if is_pitch && is_out_of_tune => {
                written[usize::from(group == KEY_BLOCK)] = value;
                let Pitch { number, block } = Pitch::from_registers(*written);
                let [low, high] = Pitch::fit(f64::from(number) * self.ratio, block).registers();
                recorder.write(FREQUENCY + channel, low);
                recorder.write(KEY_BLOCK + channel, high | written[1] & KEY_ON);
            }
            _ => recorder.write(register, value),
        }
    }
}
