//! A drawing before dithering. Walls are kept like this, so that they can be put in perspective
//! and darkened with distance first.

use super::dither::threshold;
use super::texel::{BRIGHTEST, Texel};
use crate::content::Colour;
use crate::content::art::Ramp;
use crate::gfx::cache::HeapSize;
use crate::gfx::geometry::{Point, Rect};
use crate::gfx::grid::{Grid, Span};
use crate::gfx::sprite::Bitmap;

#[derive(Debug, Default)]
pub(in crate::gfx) struct Texture {
    pub area: Rect,
    /// Only the part that is painted, which for a door, sign or prop is small.
    texels: Grid<Texel>,
    ramps: Vec<Ramp>,
    /// How far dithering moves each pixel of a 4x4 tile along its ramp, in colours.
    nudges: [[f32; 4]; 4],
}

impl Texture {
    pub(super) fn new(texels: &Grid<Texel>, ramps: Vec<Ramp>, dither: f32) -> Self {
        let nudge = |x, y| (threshold(Point::new(x, y)) - 0.5) * dither;
        Self {
            area: texels.area,
            texels: texels.cropped(Texel::is_painted),
            ramps,
            nudges: [0, 1, 2, 3].map(|y| [0, 1, 2, 3].map(|x| nudge(x, y))),
        }
    }

    /// Moves what is painted sideways.
    pub fn shifted(self, dx: i32) -> Self {
        Self { texels: self.texels.moved(dx, 0), ..self }
    }

    /// The texture at its own size, in full light.
    pub fn bitmap(&self) -> Bitmap {
        let mut bitmap = Bitmap::new(self.area);
        for row in Span::rows(self.texels.area) {
            let texels = self.texels.along(row).iter().zip(row.columns());
            for (pixel, (&texel, x)) in bitmap.along_mut(row).iter_mut().zip(texels) {
                *pixel = self.dither(texel, Point::new(x, row.y), 1.0);
            }
        }
        bitmap
    }

    /// The colour of one texel when it is shown at a pixel, under `light` from 0 to 1.
    pub fn colour(&self, texel: Point, pixel: Point, light: f32) -> Option<Colour> {
        self.dither(self.texels.get(texel), pixel, light)
    }

    fn dither(&self, texel: Texel, pixel: Point, light: f32) -> Option<Colour> {
        let ramp = texel.ramp(&self.ramps)?;
        let level = texel.tone() * light / BRIGHTEST * ramp.steps();
        let nudge = self.nudges[(pixel.y & 3) as usize][(pixel.x & 3) as usize];
        Some(ramp.colour((level + 0.5 + nudge) as u8))
    }
}

impl HeapSize for Texture {
    fn heap_size(&self) -> usize {
        size_of_val(self.texels.values()) + size_of_val(&self.ramps[..])
    }
}
