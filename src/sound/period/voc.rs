//! VOC: Creative's sample files, a chain of blocks that map onto the DSP's commands.

use super::error::FormatError;
use super::reader::Reader;
use crate::hardware::dsp::commands::Rate;
use crate::hardware::dsp::{Encoding, MIDPOINT, Packing};
use crate::sound::MINUTES_LIMIT;
use crate::sound::effect::{Block, Recording};
use crate::sound::log::TooLong;

pub(super) const SIGNATURE: &[u8] = b"Creative Voice File\x1A";

/// Limits on what repeats may unroll to.
const BYTE_LIMIT: usize = super::SIZE_LIMIT as usize;
const BLOCK_LIMIT: usize = 1 << 18;
/// A repeat count that means for ever, which here plays once.
const ENDLESS: u16 = 0xFFFF;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr)]
#[repr(u8)]
enum Kind {
    End,
    Sound,
    MoreSound,
    Silence,
    Marker,
    Text,
    RepeatStart,
    RepeatEnd,
    /// Overrides the format of the next `Sound`.
    Extended,
    NewSound,
}

#[derive(Clone, Copy, Debug)]
enum Codec {
    Unsigned8,
    Signed16,
    Adpcm(Packing),
}

#[derive(Clone, Copy, Debug)]
struct Format {
    rate: Rate,
    codec: Codec,
    channels: u8,
}

impl Format {
    fn new(rate: Rate, codec: u16, channels: u8, block: &Reader) -> Result<Self, FormatError> {
        let codec = match codec {
            0 => Codec::Unsigned8,
            1 => Codec::Adpcm(Packing::Four),
            2 => Codec::Adpcm(Packing::Three),
            3 => Codec::Adpcm(Packing::Two),
            4 => Codec::Signed16,
            other => return Err(block.invalid(format!("codec {other} is not PCM or 8-bit ADPCM"))),
        };
        match (codec, channels) {
            (_, 1) | (Codec::Unsigned8 | Codec::Signed16, 2) => Ok(Self { rate, codec, channels }),
            _ => {
                Err(block
                    .invalid(format!("{channels} channels, where mono or stereo PCM is needed")))
            }
        }
    }
}

/// Where a repeat began, and how many more times it plays.
#[derive(Clone, Copy, Debug)]
struct RepeatStart {
    block: usize,
    byte: usize,
    times: u16,
}

#[derive(Debug, Default)]
struct Parser {
    recording: Recording,
    format: Option<Format>,
    extended: Option<Format>,
    repeat: Option<RepeatStart>,
    /// The start of a frame of PCM that a block's end has split.
    partial_frame: Vec<u8>,
}

pub(super) fn parse(bytes: &[u8]) -> Result<Recording, FormatError> {
    let mut file = Reader::new(bytes, "a block's header");
    let mut header = file.naming("the header");
    header.bytes(SIGNATURE.len())?;
    file.part(header.u16()?.into(), "the header")?;

    let mut parser = Parser::default();
    // Many programs leave out the closing block.
    while !file.is_done() {
        let kind = file.u8()?;
        match Kind::from_repr(kind) {
            None => return Err(file.invalid(format!("unknown block type {kind}"))),
            Some(Kind::End) => break,
            Some(kind) => {
                let [low, middle, high] = file.array()?;
                let length = u32::from_le_bytes([low, middle, high, 0]) as usize;
                let short =
                    if kind == Kind::NewSound { shortfall(file.rest().get(length..)) } else { 0 };
                parser.read(kind, file.part(length + short, "a block")?)?;
            }
        }
    }
    let seconds: f64 = parser.recording.blocks.iter().map(|block| block.seconds()).sum();
    if seconds > f64::from(MINUTES_LIMIT * 60) {
        return Err(TooLong.into());
    }
    Ok(parser.recording)
}

/// SoX writes the length of its one block 8 short. That leaves 8 bytes before the closing block
/// which are no block themselves.
fn shortfall(after: Option<&[u8]>) -> usize {
    match after {
        Some([..=9, 4, 0, 0, ..] | [..=9, 0, 0, 0, ..=9, 0, 0, 0, 0]) => 0,
        Some([samples @ .., 0]) if samples.len() == 8 => samples.len(),
        _ => 0,
    }
}

impl Parser {
    fn read(&mut self, kind: Kind, mut block: Reader) -> Result<(), FormatError> {
        match kind {
            Kind::Sound => {
                let [constant, codec] = block.array()?;
                let own = || Format::new(Rate::TimeConstant(constant), codec.into(), 1, &block);
                let format = self.extended.take().map_or_else(own, Ok)?;
                self.start_sound(format, block.rest());
            }
            Kind::NewSound => {
                let rate = hertz(block.u32()?, &block)?;
                let [_bits, channels] = block.array()?;
                let format = Format::new(rate, block.u16()?, channels, &block)?;
                let _reserved = block.u32()?;
                self.start_sound(format, block.rest());
            }
            Kind::MoreSound => {
                let orphan = || block.invalid("continues a sound that never began");
                self.add_sound(self.format.ok_or_else(orphan)?, Encoding::Adpcm, block.rest());
            }
            Kind::Extended => {
                let (constant, [codec, stereo]) = (block.u16()?, block.array()?);
                let channels = stereo.saturating_add(1);
                let period = (0x1_0000 - u32::from(constant)) * u32::from(channels);
                let rate = hertz(256_000_000 / period, &block)?;
                self.extended = Some(Format::new(rate, codec.into(), channels, &block)?);
            }
            Kind::Silence => {
                let length = usize::from(block.u16()?) + 1;
                let rate = Rate::TimeConstant(block.u8()?);
                self.recording.blocks.push(Block { rate, encoding: Encoding::Silence, length });
            }
            Kind::RepeatStart => {
                let times = Some(block.u16()?).filter(|&times| times != ENDLESS).unwrap_or(0);
                let Recording { blocks, bytes } = &self.recording;
                self.repeat = Some(RepeatStart { block: blocks.len(), byte: bytes.len(), times });
            }
            Kind::RepeatEnd => self.unroll_repeat(&block)?,
            Kind::End | Kind::Marker | Kind::Text => {}
        }
        Ok(())
    }

    fn start_sound(&mut self, format: Format, data: &[u8]) {
        self.format = Some(format);
        self.partial_frame.clear();
        self.add_sound(format, Encoding::FreshAdpcm, data);
    }

    fn add_sound(&mut self, format: Format, adpcm: fn(Packing) -> Encoding, data: &[u8]) {
        let before = self.recording.bytes.len();
        let encoding = match format.codec {
            Codec::Adpcm(packing) => {
                self.recording.bytes.extend(data);
                adpcm(packing)
            }
            Codec::Unsigned8 => {
                self.add_pcm(format, data, |[byte]| i32::from((byte ^ MIDPOINT).cast_signed()) << 8)
            }
            Codec::Signed16 => self.add_pcm(format, data, |pair| i16::from_le_bytes(pair).into()),
        };
        if let length @ 1.. = self.recording.bytes.len() - before {
            self.recording.blocks.push(Block { rate: format.rate, encoding, length });
        }
    }

    /// Reduces samples to what the DSP plays: one channel of 8 bits. `widen` gives 16 signed bits.
    fn add_pcm<const WIDTH: usize>(
        &mut self,
        format: Format,
        data: &[u8],
        widen: fn([u8; WIDTH]) -> i32,
    ) -> Encoding {
        self.partial_frame.extend(data);
        let frames = self.partial_frame.chunks_exact(WIDTH * usize::from(format.channels));
        let left_over = frames.remainder().to_vec();
        self.recording.bytes.extend(frames.map(|frame| {
            let sum: i32 = frame.as_chunks().0.iter().copied().map(widen).sum();
            let rounded = (sum / i32::from(format.channels) + 0x80) >> 8;
            (rounded + i32::from(MIDPOINT)).min(u8::MAX.into()) as u8
        }));
        self.partial_frame = left_over;
        Encoding::Pcm
    }

    fn unroll_repeat(&mut self, block: &Reader) -> Result<(), FormatError> {
        let orphan = || block.invalid("ends a repeat that never began");
        let start = self.repeat.take().ok_or_else(orphan)?;
        let Recording { blocks, bytes } = &mut self.recording;
        let (body, data) = (start.block..blocks.len(), start.byte..bytes.len());
        let times = if body.is_empty() { 0 } else { usize::from(start.times) };
        let unrolled =
            |before: usize, each: usize| each.saturating_mul(times).saturating_add(before);
        if unrolled(bytes.len(), data.len()) > BYTE_LIMIT
            || unrolled(blocks.len(), body.len()) > BLOCK_LIMIT
        {
            let limit = format!("{} MiB or {BLOCK_LIMIT} blocks", BYTE_LIMIT >> 20);
            return Err(block.invalid(format!("repeats unpack past the limit of {limit}")));
        }
        for _ in 0..times {
            blocks.extend_from_within(body.clone());
            bytes.extend_from_within(data.clone());
        }
        Ok(())
    }
}

fn hertz(rate: u32, block: &Reader) -> Result<Rate, FormatError> {
    match u16::try_from(rate) {
        Ok(hertz @ 1..) => Ok(Rate::Hertz(hertz)),
        _ => Err(block.invalid(format!("a rate of {rate} Hz, where 1 to 65535 can be played"))),
    }
}
