//! Sampled sound as the DSP takes it.

use crate::hardware::dsp::Encoding;
use crate::hardware::dsp::commands::Rate;

/// A stretch of sound at one rate and in one encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::sound) struct Block {
    pub rate: Rate,
    pub encoding: Encoding,
    /// In bytes, or for silence in samples.
    pub length: usize,
}

impl Block {
    pub fn seconds(self) -> f64 {
        self.encoding.samples(self.length) as f64 / self.rate.hertz()
    }
}

/// Blocks, and the bytes of them all end to end.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Recording {
    pub(in crate::sound) blocks: Vec<Block>,
    pub(in crate::sound) bytes: Vec<u8>,
}
