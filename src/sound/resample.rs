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

#[cfg(test)]
mod tests {
    use std::f64::consts::TAU;

    use super::*;

    /// The level of a converted tone, and of everything else, in decibels relative to the source.
    fn convert(hertz: u32, rate: u32) -> (f64, f64) {
        let angle = move |index: u32, rate: u32| {
            TAU * f64::from(hertz) * f64::from(index) / f64::from(rate)
        };
        let mut tone =
            (0..).map(move |index| (angle(index, SAMPLE_RATE).sin() * 30_000.0).round() as i16);
        let source = Box::new(move |out: &mut [i16]| out.fill_with(|| tone.next().unwrap()));
        let resampler = Resampler::new(source, rate.try_into().unwrap());
        // A tenth of a second holds whole cycles, so the tone can be projected out exactly.
        let length = rate as usize / 10;
        let scaled = resampler.map(|sample| f64::from(sample * FULL_SCALE) / 30_000.0);
        let samples: Vec<_> = scaled.skip(length).take(length).collect();
        let mean = |term: &dyn Fn(f64, f64) -> f64| {
            let terms =
                (0..).zip(&samples).map(|(index, &sample)| term(sample, angle(index, rate)));
            2.0 * terms.sum::<f64>() / length as f64
        };
        let kept =
            mean(&|s, angle| s * angle.sin()).powi(2) + mean(&|s, angle| s * angle.cos()).powi(2);
        (10.0 * kept.log10(), 10.0 * (mean(&|s, _| s * s) - kept).abs().log10())
    }

    #[test]
    fn tones_keep_their_level_and_gain_no_false_ones() {
        for rate in [44_100, 48_000, 96_000] {
            for hertz in [440, 5000, 10_000, 19_000] {
                let (tone, rest) = convert(hertz, rate);
                assert!(tone.abs() < 0.1 && rest < -90.0, "{hertz} at {rate}: {tone}, {rest}");
            }
        }
    }

    #[test]
    fn a_tone_too_high_for_the_new_rate_does_not_fold_back() {
        for (hertz, rate) in [(23_000, 44_100), (24_500, 48_000), (5000, 8000)] {
            let (alias, rest) = convert(hertz, rate);
            assert!(alias.max(rest) < -90.0, "{hertz} at {rate}: {alias}, {rest}");
        }
    }
}
