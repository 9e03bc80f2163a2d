//! One layer of a recipe: a tone or a band of noise that swells, glides and dies away.

use std::f32::consts::{PI, TAU};

use rand::Rng;
use rand_pcg::Pcg32;

use crate::hardware::dsp::commands::Rate;

/// 22,222 Hz, the fastest that the first Sound Blaster played.
pub(super) const RATE: Rate = Rate::TimeConstant(211);
const HERTZ: f32 = RATE.hertz() as f32;
/// Tones are sums of at most this many harmonics, and none that would alias.
const HARMONICS: u8 = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub(super) enum Timbre {
    Sine,
    Triangle,
    Square,
    Saw,
    /// Noise in a band around the pitch.
    Noise,
    /// Noise below the pitch.
    Rumble,
}

/// A sine that varies something else.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Modulation {
    pub rate: f32,
    pub depth: f32,
}

impl Modulation {
    fn at(self, time: f32) -> f32 {
        (self.rate * time * TAU).sin() * self.depth
    }
}

/// Times are in seconds, pitches in hertz, and levels in parts of full scale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Layer {
    pub timbre: Timbre,
    pub pitch: f32,
    /// The pitch at the end, as a multiple of that at the start.
    pub glide: f32,
    pub start: f32,
    pub length: f32,
    pub attack: f32,
    pub hold: f32,
    pub level: f32,
    pub vibrato: Modulation,
    pub tremolo: Modulation,
    /// Its rate is a multiple of the pitch, and its depth in radians.
    pub fm: Modulation,
}

impl Layer {
    /// The number of the first sample after the layer.
    pub fn end(&self) -> usize {
        ((self.start + self.length) * HERTZ).ceil() as usize
    }

    /// A cubic fall sounds like a natural decay, and unlike an exponential it reaches zero.
    fn envelope(&self, time: f32) -> f32 {
        let peak_ends = self.attack + self.hold;
        if time < self.attack {
            time / self.attack
        } else if time <= peak_ends {
            1.0
        } else {
            ((self.length - time) / (self.length - peak_ends)).powi(3)
        }
    }
}

/// A layer as it plays.
pub(super) struct Oscillator {
    layer: Layer,
    /// Of the tone and of its FM, in cycles.
    phases: [f32; 2],
    noise: Pcg32,
    /// The two integrators of the noise's filter.
    filter: [f32; 2],
}

impl Oscillator {
    pub fn new(layer: Layer, seed: u64) -> Self {
        Self { layer, phases: [0.0; 2], noise: Pcg32::new(seed, seed), filter: [0.0; 2] }
    }

    /// Sample number `index` of the effect. They must be asked for in order.
    pub fn sample(&mut self, index: usize) -> f32 {
        let layer = self.layer;
        let time = index as f32 / HERTZ - layer.start;
        if !(0.0..layer.length).contains(&time) {
            return 0.0;
        }
        let pitch = layer.pitch * layer.glide.powf(time / layer.length);
        let step = (pitch * (1.0 + layer.vibrato.at(time)) / HERTZ).min(0.45);
        let envelope = layer.envelope(time);
        let wave = match layer.timbre {
            Timbre::Sine => self.tone(step, envelope, 1, |_| 1.0),
            Timbre::Triangle => self.tone(step, envelope, 2, |n| (2.0 - n % 4.0) / (n * n)),
            Timbre::Square => self.tone(step, envelope, 2, f32::recip),
            Timbre::Saw => self.tone(step, envelope, 1, |n| 0.6 / n),
            Timbre::Noise => self.filtered_noise(step).0,
            Timbre::Rumble => self.filtered_noise(step).1,
        };
        let tremolo = 1.0 - (layer.tremolo.depth - layer.tremolo.at(time)) / 2.0;
        wave * envelope * tremolo * layer.level
    }

    /// Adds up every `stride`th harmonic at its `weight`. FM fades with the envelope, as the
    /// overtones of struck metal do.
    fn tone(&mut self, step: f32, envelope: f32, stride: usize, weight: fn(f32) -> f32) -> f32 {
        let Layer { fm, timbre, .. } = self.layer;
        let [phase, fm_phase] = self.phases;
        self.phases = [(phase + step).fract(), (fm_phase + step * fm.rate).fract()];
        let angle = phase * TAU + (fm_phase * TAU).sin() * fm.depth * envelope.sqrt();
        let highest = if timbre == Timbre::Sine { 1 } else { HARMONICS };
        let harmonics = (1..=highest).step_by(stride).map(f32::from);
        harmonics.take_while(|n| n * step < 0.5).map(|n| (angle * n).sin() * weight(n)).sum()
    }

    /// The band-pass and low-pass outputs of a state-variable filter, in the trapezoidal form that
    /// stays stable under any sweep.
    fn filtered_noise(&mut self, step: f32) -> (f32, f32) {
        const DAMPING: f32 = 0.7;
        let white = self.noise.next_u32().cast_signed() as f32 / i32::MAX as f32;
        let cutoff = (PI * step).tan();
        let [first, second] = self.filter;
        let band = (first + cutoff * (white - second)) / (1.0 + cutoff * (cutoff + DAMPING));
        let low = second + cutoff * band;
        self.filter = [2.0 * band - first, 2.0 * low - second];
        // A narrower band holds less power, which this makes up for.
        let gain = 0.42 / step.sqrt();
        (band * gain, low * gain)
    }
}
