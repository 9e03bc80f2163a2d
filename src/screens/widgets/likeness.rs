//! A creature's icon, enlarged.

use crate::content::Colour;
use crate::gfx::{Figure, Rect};
use crate::rules::ArtId;
use crate::screens::canvas::{Canvas, TILE};

const LIKENESS_SIZE: i32 = 4 * TILE;
/// The ground behind a likeness lightens downward, in steps.
const BACKDROP_BANDS: i32 = 8;
const PERCENT_PER_BAND: u8 = 10;

/// A figure at four times its size, on a plain ground.
pub(in crate::screens) fn draw_likeness(canvas: &mut Canvas, art: ArtId, area: Rect) {
    canvas.fill(area, Colour::Slate);
    for band in 0..BACKDROP_BANDS {
        let y = area.y + band * area.height / BACKDROP_BANDS;
        let strip = Rect { y, height: area.height / BACKDROP_BANDS, ..area };
        canvas.dither(strip, Colour::Stone, PERCENT_PER_BAND * band as u8);
    }
    canvas.border(area, 1, Colour::Ash);
    let side = area.height.min(LIKENESS_SIZE);
    canvas.figure(Figure::new(art, area.centre(side, side)));
}
