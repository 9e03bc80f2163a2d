//! One block of sound on its way from memory, a sample at a time.

use super::adpcm::{Decoder, Packing};

/// The unsigned sample that means silence.
pub(crate) const MIDPOINT: u8 = 0x80;

/// What a block's bytes mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    /// No bytes are read, and the length counts samples.
    Silence,
    /// Unsigned 8-bit samples.
    Pcm,
    /// ADPCM that carries on from the block before.
    Adpcm(Packing),
    /// A plain sample to start from, then ADPCM.
    FreshAdpcm(Packing),
}

impl Encoding {
    /// The encoding of whatever follows the first byte.
    pub fn continued(self) -> Self {
        match self {
            Self::FreshAdpcm(packing) => Self::Adpcm(packing),
            other => other,
        }
    }

    /// How many samples a block of `length` gives.
    pub fn samples(self, length: usize) -> usize {
        match self {
            Self::Silence | Self::Pcm => length,
            Self::Adpcm(packing) => length * usize::from(packing.samples_per_byte()),
            Self::FreshAdpcm(_) => {
                length.min(1) + self.continued().samples(length.saturating_sub(1))
            }
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Transfer {
    pub encoding: Encoding,
    /// Whether another block follows by itself, in what Creative calls auto-initialize mode.
    pub repeats: bool,
    bytes_left: u32,
    /// The ADPCM byte being unpacked, and the place of its next code.
    packed: Option<(u8, u8)>,
}

impl Transfer {
    /// The DSP is always told one less than the length.
    pub fn new(encoding: Encoding, last_byte: u16, repeats: bool) -> Self {
        Self { encoding, repeats, bytes_left: u32::from(last_byte) + 1, packed: None }
    }

    pub fn is_done(&self) -> bool {
        self.bytes_left == 0
    }

    /// The next sample, unless it has to wait for `dma`.
    pub fn next(&mut self, dma: &mut dyn Iterator<Item = u8>, decoder: &mut Decoder) -> Option<u8> {
        let sample = match self.encoding {
            Encoding::Silence => MIDPOINT,
            Encoding::Pcm => dma.next()?,
            Encoding::FreshAdpcm(_) => {
                let reference = dma.next()?;
                *decoder = Decoder::new(reference);
                self.encoding = self.encoding.continued();
                reference
            }
            Encoding::Adpcm(packing) => {
                let (byte, place) = self.packed.or_else(|| Some((dma.next()?, 0)))?;
                self.packed = (place + 1 < packing.samples_per_byte()).then_some((byte, place + 1));
                decoder.decode(packing, byte, place)
            }
        };
        if self.packed.is_none() {
            self.bytes_left -= 1;
        }
        Some(sample)
    }
}
