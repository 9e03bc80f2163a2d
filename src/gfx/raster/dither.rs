//! The ordered dither.

use crate::content::art::Drawing;
use crate::gfx::geometry::Point;

/// The level at which a pixel turns, between 0 and 1.
pub(in crate::gfx) fn threshold(at: Point) -> f32 {
    const BAYER: [[f32; 4]; 4] = [
        [0.5, 8.5, 2.5, 10.5],
        [12.5, 4.5, 14.5, 6.5],
        [3.5, 11.5, 1.5, 9.5],
        [15.5, 7.5, 13.5, 5.5],
    ];
    BAYER[(at.y & 3) as usize][(at.x & 3) as usize] / 16.0
}

/// Icons are mostly flat bands, as there is no room in them for dithering to blend.
pub(in crate::gfx) fn dither_for(drawing: &Drawing, width: i32) -> f32 {
    drawing.dither.unwrap_or(if width <= 64 { 0.35 } else { 0.75 })
}
