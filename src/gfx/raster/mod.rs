//! Prepares a drawing for the screen: shapes become tones, and tones dithered colours.

mod finish;
mod mask;
mod texture;

use finish::Surface;
use mask::Mask;
pub(super) use texture::Texture;
use texture::{RampNumber, Texel};

use super::{Grid, Point, Rect, Span};
use crate::content::art::{Drawing, Paint, Ramp, Shape, ShapeFlags, Vector};

const NEIGHBOURS: [(i32, i32); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];

/// The level at which each pixel of an ordered dither turns, between 0 and 1.
pub(super) fn threshold(at: Point) -> f32 {
    const BAYER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
    (f32::from(BAYER[(at.y & 3) as usize][(at.x & 3) as usize]) + 0.5) / 16.0
}

/// Icons are mostly flat bands, as there is no room in them for dithering to blend.
pub(super) fn dither_for(drawing: &Drawing, width: i32) -> f32 {
    drawing.dither.unwrap_or(if width <= 64 { 0.35 } else { 0.75 })
}

/// Renders `drawing` at a size in pixels.
pub(super) fn render(
    drawing: &Drawing,
    width: i32,
    height: i32,
    outlined: bool,
    dither: f32,
) -> Texture {
    let scale = Vector::new(width as f32 / drawing.size.x, height as f32 / drawing.size.y);
    let mut canvas = Canvas {
        texture: Grid::new(Rect::new(0, 0, width, height)),
        ramps: drawing.ramps(),
        scale,
    };
    let unwanted = if scale.x >= 2.0 { ShapeFlags::SMALL } else { ShapeFlags::LARGE };
    // Shapes that run off the canvas must not look as if they ended there.
    let limit = canvas.texture.area.inset(-width / 8, -height / 8);
    let mut stencil = Mask::new(Rect::default());
    for shape in drawing.shapes.iter().filter(|shape| !shape.flags.intersects(unwanted)) {
        let mask = mask::cover(shape, scale, limit);
        if shape.flags.contains(ShapeFlags::CLIP) {
            let clipped = Mask::from_fn(mask.area, |at| mask.get(at) && stencil.get(at));
            canvas.draw(shape, &mask, &clipped);
        } else {
            canvas.draw(shape, &mask, &mask);
            stencil = mask;
        }
    }
    for _ in 0..if outlined { 1 + u8::from(scale.x >= 4.0) } else { 0 } {
        canvas.outline();
    }
    Texture::new(&canvas.texture, canvas.ramps, dither)
}

struct Canvas {
    texture: Grid<Option<Texel>>,
    ramps: Vec<Ramp>,
    scale: Vector,
}

impl Canvas {
    /// Paints the `shown` part of a shape whose whole extent is `whole`.
    fn draw(&mut self, shape: &Shape, whole: &Mask, shown: &Mask) {
        let spans = mask::spans(shown, self.texture.area);
        if shape.flags.contains(ShapeFlags::CAST) {
            let reach = (1.2 * self.scale.x).round().max(1.0) as i32;
            self.retouch(&spans, &[(reach, reach)], |_, texel| texel.shaded(-26.0));
        }
        if shape.flags.contains(ShapeFlags::EDGE) {
            self.retouch(
                &spans,
                &NEIGHBOURS,
                |at, texel| if shown.get(at) { texel } else { Texel::BLACK },
            );
        }
        let origin =
            shape.points.iter().copied().reduce(|a, b| Vector::new(a.x.min(b.x), a.y.min(b.y)));
        let surface = Surface::new(whole, self.scale, origin.unwrap_or_default());
        let mut tones = Grid::new(shown.area.intersection(self.texture.area));
        shape.finishes.iter().for_each(|&finish| surface.apply(finish, &spans, &mut tones));
        let is_soft = shape.flags.contains(ShapeFlags::SOFT);
        let ramp = match shape.paint {
            Paint::Tone(ramp, _) => ramp,
            Paint::Shade(_) | Paint::Erase => Ramp::BLACK,
        };
        let ramp = RampNumber::of(ramp, &self.ramps);
        for span in spans {
            for ((texel, &change), at) in
                self.texture.along_mut(span).iter_mut().zip(tones.along(span)).zip(span.points())
            {
                let strength = shape.opacity * if is_soft { surface.inwardness(at) } else { 1.0 };
                *texel = match shape.paint {
                    Paint::Shade(shade) => {
                        texel.map(|texel| texel.shaded((shade + change) * strength))
                    }
                    _ if strength < 1.0 && strength < threshold(at) => *texel,
                    Paint::Tone(_, tone) => Some(Texel::new(ramp, tone + change)),
                    Paint::Erase => None,
                };
            }
        }
    }

    /// Changes what is already painted under `spans`, moved by each of the offsets.
    fn retouch(
        &mut self,
        spans: &[Span],
        offsets: &[(i32, i32)],
        change: impl Fn(Point, Texel) -> Texel,
    ) {
        for (span, &(dx, dy)) in
            spans.iter().flat_map(|span| offsets.iter().map(move |offset| (span, offset)))
        {
            let moved = span
                .start
                .moved(dx, dy)
                .sized(span.length as i32, 1)
                .intersection(self.texture.area);
            for row in Span::rows(moved) {
                for (texel, at) in self.texture.along_mut(row).iter_mut().zip(row.points()) {
                    *texel = texel.map(|texel| change(at, texel));
                }
            }
        }
    }

    fn outline(&mut self) {
        let painted = Mask::from_fn(self.texture.area, |at| self.texture.get(at).is_some());
        for span in mask::spans(&painted, painted.area) {
            for at in NEIGHBOURS
                .into_iter()
                .flat_map(|(dx, dy)| Span { start: span.start.moved(dx, dy), ..span }.points())
            {
                if !painted.get(at) {
                    self.texture.set(at, Some(Texel::BLACK));
                }
            }
        }
    }
}
