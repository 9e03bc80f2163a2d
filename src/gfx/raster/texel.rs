//! A pixel of a drawing before dithering.

use super::float::{floor, max, min};
use crate::content::art::{Paint, Ramp};

pub(super) const BRIGHTEST: f32 = 100.0;

/// A place among a drawing's ramps. It counts from one, which leaves zero for a clear texel.
#[derive(Clone, Copy, Debug)]
pub(super) struct RampNumber(u8);

impl RampNumber {
    /// Black, for a paint that has no ramp.
    pub fn of(paint: Paint, ramps: &[Ramp]) -> Self {
        let is_used = |known: &Ramp| matches!(paint, Paint::Tone(ramp, _) if ramp == *known);
        Self(ramps.iter().position(is_used).unwrap_or(0) as u8 + 1)
    }
}

/// A ramp's number in the high byte and a tone in the low one. As a single integer, many can be
/// worked on at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Texel(u16);

impl Texel {
    pub const CLEAR: Self = Self(0);
    /// A drawing's first ramp is black.
    pub const BLACK: Self = Self(1 << 8);

    pub fn new(ramp: RampNumber, tone: f32) -> Self {
        let tone = floor(min(max(tone, 0.0), BRIGHTEST) + 0.5);
        Self(u16::from(ramp.0) << 8 | tone as u16)
    }

    pub fn is_painted(self) -> bool {
        self != Self::CLEAR
    }

    /// Its ramp among the drawing's, unless it is clear.
    pub fn ramp(self, ramps: &[Ramp]) -> Option<&Ramp> {
        ramps.get(usize::from(self.0 >> 8).wrapping_sub(1))
    }

    pub fn tone(self) -> f32 {
        f32::from(self.0 & 0xFF)
    }

    /// A clear texel stays clear.
    pub fn shaded(self, change: f32) -> Self {
        let shaded = Self::new(RampNumber((self.0 >> 8) as u8), self.tone() + change);
        if self.is_painted() { shaded } else { self }
    }

    /// A clear texel stays clear.
    pub fn blackened(self) -> Self {
        if self.is_painted() { Self::BLACK } else { self }
    }
}
