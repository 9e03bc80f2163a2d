//! A drawing before dithering. Walls are kept like this, so that they can be put in perspective
//! and darkened with distance first.

use std::num::NonZeroU8;

use super::threshold;
use crate::content::Colour;
use crate::content::art::Ramp;
use crate::gfx::cache::HeapSize;
use crate::gfx::{Grid, Point, Rect};

const BRIGHTEST: f32 = 100.0;

/// A place in a texture's ramps. It counts from one, so that an absent texel takes no more room.
#[derive(Clone, Copy, Debug)]
pub(super) struct RampNumber(NonZeroU8);

#[derive(Clone, Copy, Debug)]
pub(super) struct Texel {
    ramp: RampNumber,
    tone: u8,
}

impl Texel {
    /// A drawing's first ramp is black.
    pub const BLACK: Self = Self { ramp: RampNumber(NonZeroU8::MIN), tone: 0 };

    pub fn new(ramp: RampNumber, tone: f32) -> Self {
        Self { ramp, tone: (tone.clamp(0.0, BRIGHTEST) + 0.5) as u8 }
    }

    pub fn shaded(self, change: f32) -> Self {
        Self::new(self.ramp, f32::from(self.tone) + change)
    }
}

#[derive(Debug, Default)]
pub(in crate::gfx) struct Texture {
    pub area: Rect,
    /// Only the part that is painted, which for a door, sign or prop is small.
    texels: Grid<Option<Texel>>,
    ramps: Vec<Ramp>,
    dither: f32,
}

impl RampNumber {
    pub fn of(ramp: Ramp, ramps: &[Ramp]) -> Self {
        let index = ramps.iter().position(|&known| known == ramp).unwrap_or(0);
        Self(NonZeroU8::MIN.saturating_add(index as u8))
    }
}

impl Texture {
    pub(super) fn new(texels: &Grid<Option<Texel>>, ramps: Vec<Ramp>, dither: f32) -> Self {
        Self { area: texels.area, texels: texels.cropped(Option::is_some), ramps, dither }
    }

    /// Moves what is painted sideways.
    pub fn shifted(self, dx: i32) -> Self {
        Self { texels: self.texels.moved(dx, 0), ..self }
    }

    /// The colour of one texel when it is shown at a pixel, under `light` from 0 to 1.
    #[inline(always)]
    pub fn colour(&self, texel: Point, pixel: Point, light: f32) -> Option<Colour> {
        let Texel { ramp, tone } = self.texels.get(texel)?;
        let colours = self.ramps[usize::from(ramp.0.get()) - 1].colours();
        let last = colours.len() as u8 - 1;
        let level = f32::from(tone) * light / BRIGHTEST * f32::from(last);
        let step = (level + 0.5 + (threshold(pixel) - 0.5) * self.dither) as u8;
        Some(colours[usize::from(step.min(last))])
    }
}

impl HeapSize for Texture {
    fn heap_size(&self) -> usize {
        size_of_val(self.texels.values()) + size_of_val(&self.ramps[..])
    }
}
