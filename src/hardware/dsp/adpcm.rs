//! Creative's ADPCM: each code is a sign and a magnitude, scaled by a step that adapts.

/// How many bits a sample takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Packing {
    Four,
    /// Creative's "2.6 bits": three samples a byte, the last without its lowest bit.
    Three,
    Two,
}

impl Packing {
    pub fn samples_per_byte(self) -> u8 {
        8u8.div_ceil(self.bits())
    }

    fn bits(self) -> u8 {
        match self {
            Self::Four => 4,
            Self::Three => 3,
            Self::Two => 2,
        }
    }

    /// The magnitude from which the step doubles, and the largest step.
    fn adaptation(self) -> (u8, u8) {
        match self {
            Self::Four => (5, 8),
            Self::Three => (3, 16),
            Self::Two => (1, 32),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Decoder {
    sample: u8,
    step: u8,
}

impl Decoder {
    /// Starts from a reference byte, which is a plain sample.
    pub const fn new(sample: u8) -> Self {
        Self { sample, step: 1 }
    }

    /// Decodes the code at `place` in `byte`, counting from the top.
    pub fn decode(&mut self, packing: Packing, byte: u8, place: u8) -> u8 {
        let code = byte << (place * packing.bits());
        let magnitude = (code & 0x7F) >> (8 - packing.bits());
        let change = magnitude * self.step + self.step / 2;
        self.sample = match code & 0x80 {
            0 => self.sample.saturating_add(change),
            _ => self.sample.saturating_sub(change),
        };
        let (threshold, largest) = packing.adaptation();
        if magnitude == 0 {
            self.step = self.step.div_ceil(2);
        } else if magnitude >= threshold {
            self.step = (self.step * 2).min(largest);
        }
        self.sample
    }
}
