//! What the tests of this folder share.

use std::f64::consts::TAU;
use std::sync::{Arc, LazyLock};

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use super::{Bank, SAMPLE_RATE};
use crate::content::Files;

pub const SECOND: usize = SAMPLE_RATE as usize;

pub static BANK: LazyLock<Arc<Bank>> =
    LazyLock::new(|| Arc::new(Bank::load(&Files::open(None).unwrap()).unwrap()));

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() }
}

/// `original` with a few of its elements replaced.
pub fn corruptions<T: Clone + std::fmt::Debug>(
    original: Vec<T>,
    replacement: impl Strategy<Value = T>,
) -> impl Strategy<Value = Vec<T>> {
    prop::collection::vec((any::<Index>(), replacement), 1..4).prop_map(move |changes| {
        let mut elements = original.clone();
        for (index, element) in changes {
            *index.get_mut(&mut elements) = element;
        }
        elements
    })
}

/// `text` with a few words replaced, by others of its own or by awkward ones.
pub fn garblings(text: &'static str) -> impl Strategy<Value = String> {
    let words: Vec<_> = text.split_inclusive([' ', '\n']).filter(|&word| word != " ").collect();
    let awkward =
        ["", "\n", "0", "-1", "NaN", "255", "99999999999", "é", "/", "/0", "+", "c9", "c0"];
    let replacement = prop::sample::select([&words[..], &awkward].concat());
    corruptions(words, replacement).prop_map(|words| words.join(" "))
}

pub fn peak(samples: &[i16]) -> u16 {
    samples.iter().map(|sample| sample.unsigned_abs()).max().unwrap_or_default()
}

/// The RMS, relative to full scale.
pub fn decibels(samples: &[i16]) -> f64 {
    let energy: f64 = samples.iter().map(|&sample| (f64::from(sample) / 32768.0).powi(2)).sum();
    10.0 * (energy / samples.len() as f64).log10()
}

/// The largest jump between neighbours, which is what a click is.
pub fn steepest(samples: &[i16]) -> u16 {
    samples.windows(2).map(|pair| pair[0].abs_diff(pair[1])).max().unwrap_or_default()
}

/// The amplitude of the component with so many cycles a sample, through a Hann window.
pub fn amplitude<T: Copy + Into<f64>>(samples: &[T], frequency: f64) -> f64 {
    let length = samples.len() as f64;
    let (mut real, mut imaginary) = (0.0, 0.0);
    for (time, &sample) in (0..).map(f64::from).zip(samples) {
        let weighted = sample.into() * (1.0 - (TAU * time / length).cos());
        let (sine, cosine) = (TAU * frequency * time).sin_cos();
        real += weighted * cosine;
        imaginary += weighted * sine;
    }
    2.0 * f64::hypot(real, imaginary) / length
}
