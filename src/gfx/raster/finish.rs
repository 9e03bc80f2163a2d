//! The tone that each finish adds across a shape.

use std::cell::OnceCell;

use super::coverage::centre;
use super::mask::Mask;
use super::pattern::{LIGHT, Lattice};
use super::relief::Depths;
use super::tones::{Tones, add};
use crate::content::art::{Finish, Vector};
use crate::gfx::grid::{Grid, Span};

/// A shape on the canvas, as finishes see it.
pub(super) struct Surface<'a> {
    mask: &'a Mask,
    scale: Vector,
    /// The shape's points, in the drawing's units.
    points: &'a [Vector],
    depths: OnceCell<Depths>,
}

impl<'a> Surface<'a> {
    pub fn new(mask: &'a Mask, scale: Vector, points: &'a [Vector]) -> Self {
        Self { mask, scale, points, depths: OnceCell::new() }
    }

    /// For each pixel of a span, from 0 at the rim to 1 in the middle.
    pub fn relative_depths(&self, span: Span) -> impl Iterator<Item = f32> {
        let depths = self.depths();
        let deepest = depths.deepest;
        depths.grid.along(span).iter().map(move |depth| depth / deepest)
    }

    pub fn apply(&self, finish: Finish, tones: &mut Tones) {
        let pixel = Vector::new(1.0 / self.scale.x, 1.0 / self.scale.y);
        let lattice = |size| Lattice { origin: Vector::extremes(self.points).0, size, pixel };
        match finish {
            Finish::Round { strength, rim } => {
                let heights = self.heights(rim);
                for (span, tones) in tones.spans() {
                    add(tones, lighting(&heights, span).map(|light| strength * light));
                }
            }
            Finish::Fade { by, from, to } => {
                for (span, tones) in tones.spans() {
                    let place = |x| Vector::new(centre(x), centre(span.y)).stretch(pixel);
                    add(tones, span.columns().map(|x| by * place(x).progress(from, to)));
                }
            }
            Finish::Glow { by } => {
                for (span, tones) in tones.spans() {
                    add(tones, self.relative_depths(span).map(|depth| by * depth));
                }
            }
            Finish::Grain { by, size } => lattice(size).grain(by, tones),
            Finish::Blocks { size, staggered } => lattice(size).blocks(staggered, tones),
            Finish::Cobbles { size } => lattice(size).cobbles(tones),
        }
    }

    fn depths(&self) -> &Depths {
        self.depths.get_or_init(|| Depths::of(self.mask))
    }

    /// The shape blown up like a cushion, flat beyond `rim`.
    fn heights(&self, rim: Option<f32>) -> Grid<f32> {
        let depths = self.depths();
        let radius = rim.map(|rim| (rim * self.scale.x).clamp(1.0, depths.deepest));
        depths.cushion(self.mask, radius.unwrap_or(depths.deepest))
    }
}

/// For each pixel of a span, from about -1 facing away from the light to 0.6 facing it, and 0
/// where flat.
fn lighting(heights: &Grid<f32>, span: Span) -> impl Iterator<Item = f32> {
    let falls = |dx: i32, dy: i32| {
        let [before, after] = [-1, 1].map(|way| heights.along(span.moved(way * dx, way * dy)));
        before.iter().zip(after).map(|(before, after)| (before - after) / 2.0)
    };
    falls(1, 0).zip(falls(0, 1)).map(|(x, y)| {
        let outward = Vector::new(x, y);
        let upright = 1.0 / (1.0 + outward.dot(outward)).sqrt();
        outward.dot(LIGHT) * upright + 0.55 * (upright - 1.0)
    })
}
