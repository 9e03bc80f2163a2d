//! Turns a phase and an attenuation into a sample.
//!
//! The chip has no multiplier. It looks up the logarithm of a sine, adds the attenuation, and
//! looks up the exponential. Both tables are unfolded here, with waveform, sign and shift worked
//! in, so that an operator costs two loads and no branch.

use std::array;
use std::f64::consts::PI;
use std::sync::LazyLock;

/// A place in a wave, in 1024ths of a cycle. It wraps.
pub(super) type Phase = u16;

/// Phases in one cycle.
const CYCLE: usize = 1024;
/// Logarithms count in 256ths of a halving.
const HALVING: u16 = 256;
/// Twelve halvings leave nothing of a 12-bit magnitude.
const SILENT: u16 = 12 * HALVING;
/// Marks a logarithm of the negative half. No sum of two logarithms carries into it.
const NEGATIVE: u16 = 0x2000;
const EXPONENTIALS: usize = 2 * NEGATIVE as usize;

static TABLES: LazyLock<Tables> = LazyLock::new(|| Tables {
    logarithms: Waveform::ALL.map(|form| array::from_fn(|phase| form.logarithm(phase))),
    exponentials: array::from_fn(|logarithm| exponential(logarithm as u16)),
});

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Waveform {
    #[default]
    Sine,
    HalfSine,
    AbsoluteSine,
    QuarterSine,
}

impl Waveform {
    const ALL: [Self; 4] = [Self::Sine, Self::HalfSine, Self::AbsoluteSine, Self::QuarterSine];

    pub(super) fn wave(self) -> Wave {
        Wave(&Tables::get().logarithms[self as usize])
    }

    pub(super) fn from_register(value: u8) -> Self {
        Self::ALL[usize::from(value) % Self::ALL.len()]
    }

    fn logarithm(self, phase: usize) -> u16 {
        let sine = ((phase as f64 + 0.5) * 2.0 * PI / CYCLE as f64).sin();
        let magnitude = (-sine.abs().log2() * f64::from(HALVING)).round() as u16;
        match (self, phase * 4 / CYCLE) {
            (Self::Sine, 2 | 3) => magnitude | NEGATIVE,
            (Self::HalfSine, 2 | 3) | (Self::QuarterSine, 1 | 3) => SILENT,
            _ => magnitude,
        }
    }
}

fn exponential(logarithm: u16) -> i16 {
    let size = logarithm & !NEGATIVE;
    if size >= SILENT {
        return 0;
    }
    let fraction = f64::from(size % HALVING + 1) / f64::from(HALVING);
    let mantissa = (2048.0 * (-fraction).exp2()).round() as i16;
    let magnitude = (mantissa * 2) >> (size / HALVING);
    // The chip negates by inverting bits. Zero is spared, so that silence has no offset.
    if logarithm & NEGATIVE == 0 || magnitude == 0 { magnitude } else { !magnitude }
}

/// How far below full level an operator plays, ready to add to a logarithm.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Attenuation(u16);

impl Attenuation {
    pub const SILENCE: Self = Self(SILENT);

    /// From the envelope's steps of 0.1875 dB, of which 32 make a halving.
    pub fn from_steps(steps: u16) -> Self {
        Self((steps * (HALVING / 32)).min(SILENT))
    }
}

/// One cycle of a waveform, as logarithms.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wave(&'static [u16; CYCLE]);

impl Wave {
    pub const SILENCE: Self = Self(&[SILENT; CYCLE]);
}

pub(super) struct Tables {
    logarithms: [[u16; CYCLE]; Waveform::ALL.len()],
    exponentials: [i16; EXPONENTIALS],
}

impl Tables {
    pub fn get() -> &'static Self {
        &TABLES
    }

    /// A sample within 4085 of zero.
    pub fn sample(&self, wave: Wave, phase: Phase, attenuation: Attenuation) -> i16 {
        let logarithm = wave.0[usize::from(phase) % CYCLE];
        self.exponentials[usize::from(logarithm + attenuation.0) % EXPONENTIALS]
    }
}
