//! Converts the devices' rate to the one that a sound card or a file wants.

use std::num::NonZeroU32;

use rubato::audioadapter_buffers::direct::InterleavedSlice;
use rubato::{Async, FixedAsync, Resampler as _, SincInterpolationParameters};

use super::{SAMPLE_RATE, Stream};

/// Samples converted at a time: few, because a cue has to wait for them to be played.
const CHUNK: usize = 128;
const FULL_SCALE: f32 = -(i16::MIN as f32);

/// An endless stream of samples from -1 to 1, filtered by a windowed sinc.
pub(crate) struct Resampler {
    source: Stream,
    sinc: Async<f32>,
    whole: Vec<i16>,
    input: Vec<f32>,
    output: [f32; CHUNK],
    taken: usize,
}

impl Resampler {
    pub fn new(source: Stream, rate: NonZeroU32) -> Self {
        let ratio = f64::from(rate.get()) / f64::from(SAMPLE_RATE);
        let filter = SincInterpolationParameters::default();
        let sinc = Async::new_sinc(ratio, 1.0, &filter, CHUNK, 1, FixedAsync::Output)
            .expect("the ratio and the chunk size are positive");
        let delay = sinc.output_delay();
        let (whole, input) = Default::default();
        let mut resampler = Self { source, sinc, whole, input, output: [0.0; CHUNK], taken: CHUNK };
        // Without the filter's lead-in, the result lines up with its source.
        resampler.by_ref().take(delay).for_each(drop);
        resampler
    }

    /// The same samples as 16-bit ones.
    pub fn render(&mut self, out: &mut [i16]) {
        for (whole, sample) in out.iter_mut().zip(self) {
            *whole = (sample * FULL_SCALE).round() as i16;
        }
    }

    fn convert_chunk(&mut self) -> Option<()> {
        self.whole.resize(self.sinc.input_frames_next(), 0);
        (self.source)(&mut self.whole);
        self.input.clear();
        self.input.extend(self.whole.iter().map(|&sample| f32::from(sample) / FULL_SCALE));
        let input = InterleavedSlice::new(&self.input, 1, self.input.len()).ok()?;
        let mut output = InterleavedSlice::new_mut(&mut self.output, 1, CHUNK).ok()?;
        self.sinc.process_into_buffer(&input, &mut output, None).ok()?;
        self.taken = 0;
        Some(())
    }
}

impl Iterator for Resampler {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.taken == CHUNK {
            self.convert_chunk()?;
        }
        self.taken += 1;
        Some(self.output[self.taken - 1])
    }
}
