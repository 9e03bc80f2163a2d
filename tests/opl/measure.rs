//! How far apart two recordings sound, in loudness and in spectrum.

use std::f64::consts::PI;

use realfft::RealFftPlanner;

const FRAME: usize = 2048;
/// An RMS that is added to every level, so that near silence counts for little. One operator at
/// full level has about 2890.
const FLOOR: f64 = 24.0;

/// The worst difference in any frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Distance {
    pub decibels: f64,
    /// As a part of the reference's spectrum.
    pub spectrum: f64,
}

#[derive(Clone, Copy, Debug)]
pub enum Detail {
    EveryBin,
    /// All that two different noises have in common.
    Octaves,
}

/// `gain` is applied to `ours`.
pub fn distance(reference: &[i16], ours: &[i16], gain: f64, detail: Detail) -> Distance {
    assert_eq!(reference.len(), ours.len());
    let mut worst = Distance::default();
    for (a, b) in spectra(reference, 1.0, detail).iter().zip(&spectra(ours, gain, detail)) {
        let (level_a, level_b) = (norm(a.iter().copied()), norm(b.iter().copied()));
        let decibels = 20.0 * ((level_a + FLOOR) / (level_b + FLOOR)).log10();
        let apart = norm(a.iter().zip(b).map(|(a, b)| a - b));
        worst.decibels = worst.decibels.max(decibels.abs());
        worst.spectrum = worst.spectrum.max(apart / (level_a + 4.0 * FLOOR));
    }
    worst
}

fn norm(values: impl Iterator<Item = f64>) -> f64 {
    values.map(|value| value * value).sum::<f64>().sqrt()
}

/// The RMS in each band of each frame, leaving out DC.
fn spectra(samples: &[i16], gain: f64, detail: Detail) -> Vec<Vec<f64>> {
    let fft = RealFftPlanner::new().plan_fft_forward(FRAME);
    let hann: Vec<_> = (0..FRAME).map(|i| (PI * i as f64 / FRAME as f64).sin().powi(2)).collect();
    let scale = gain * (2.0f64 / 0.375).sqrt() / FRAME as f64;
    let spectrum = |frame: &[i16]| {
        let mut input: Vec<_> = frame.iter().zip(&hann).map(|(&s, w)| f64::from(s) * w).collect();
        let mut output = fft.make_output_vec();
        fft.process(&mut input, &mut output).unwrap();
        let bins = |from, to| output[from..to].iter().map(|bin| bin.norm() * scale);
        match detail {
            Detail::EveryBin => bins(2, FRAME / 2).collect(),
            Detail::Octaves => (1..10).map(|octave| norm(bins(1 << octave, 2 << octave))).collect(),
        }
    };
    samples.windows(FRAME).step_by(FRAME / 2).map(spectrum).collect()
}
