//! Paints a drawing's shapes, one over another.

use super::coverage::cover;
use super::dither::threshold;
use super::finish::Surface;
use super::mask::Mask;
use super::texel::{RampNumber, Texel};
use super::texture::Texture;
use super::tones::Tones;
use crate::content::art::{Drawing, Paint, Ramp, Shape, ShapeFlags, Vector};
use crate::gfx::geometry::{Point, Rect};
use crate::gfx::grid::{Grid, Span};

const SHADOW_TONE: f32 = -26.0;

/// Renders `drawing` at a size in pixels.
pub(in crate::gfx) fn render(
    drawing: &Drawing,
    width: i32,
    height: i32,
    outlined: bool,
    dither: f32,
) -> Texture {
    let mut canvas = Canvas::painted(drawing, width, height, Rect::new(0, 0, width, height));
    for _ in 0..if outlined { 1 + u8::from(canvas.scale.x >= 4.0) } else { 0 } {
        canvas.outline();
    }
    Texture::new(&canvas.texels, canvas.ramps, dither)
}

/// Renders as much of `posed` as may differ from `still`.
pub(in crate::gfx) fn render_changes(
    still: &Drawing,
    posed: &Drawing,
    width: i32,
    height: i32,
    dither: f32,
) -> Texture {
    let scale = scale_of(posed, width, height);
    let changed = [(still, posed), (posed, still)]
        .into_iter()
        .flat_map(|(one, other)| one.shapes.iter().filter(|it| !other.shapes.contains(it)));
    let patch = changed.map(|it| reach(it, scale)).reduce(Rect::union).unwrap_or_default();
    let canvas =
        Canvas::painted(posed, width, height, patch.intersection(Rect::new(0, 0, width, height)));
    Texture::new(&canvas.texels, canvas.ramps, dither)
}

fn scale_of(drawing: &Drawing, width: i32, height: i32) -> Vector {
    Vector::new(width as f32 / drawing.size.x, height as f32 / drawing.size.y)
}

/// How far a shadow falls, in pixels.
fn shadow_length(scale: Vector) -> i32 {
    (1.2 * scale.x).round().max(1.0) as i32
}

/// The pixels that a shape can touch, with its edge and its shadow.
fn reach(shape: &Shape, scale: Vector) -> Rect {
    const FAR: f32 = 10_000.0;
    let pixel = |it: Vector| {
        Point::new(
            (it.x * scale.x).clamp(-FAR, FAR) as i32,
            (it.y * scale.y).clamp(-FAR, FAR) as i32,
        )
    };
    let ((least, most), margin) = (shape.extremes(), shadow_length(scale) + 2);
    pixel(least).sized(1, 1).union(pixel(most).sized(1, 1)).inset(-margin, -margin)
}

struct Canvas {
    texels: Grid<Texel>,
    ramps: Vec<Ramp>,
    scale: Vector,
}

impl Canvas {
    /// The `window` of a drawing that is so many pixels in size.
    fn painted(drawing: &Drawing, width: i32, height: i32, window: Rect) -> Self {
        let (scale, area) = (scale_of(drawing, width, height), Rect::new(0, 0, width, height));
        let mut canvas = Self { texels: Grid::new(window), ramps: drawing.ramps(), scale };
        let unwanted = if scale.x >= 2.0 { ShapeFlags::SMALL } else { ShapeFlags::LARGE };
        // Shapes that run off the canvas must not look as if they ended there.
        let limit = area.inset(-width / 8, -height / 8);
        let mut stencil = Mask::default();
        for shape in drawing.shapes.iter().filter(|shape| !shape.flags.intersects(unwanted)) {
            let is_near = window == area || reach(shape, scale).overlaps(window);
            let whole = if is_near { cover(shape, scale, limit) } else { Mask::default() };
            if shape.flags.contains(ShapeFlags::CLIP) {
                canvas.draw(shape, &whole, &whole.intersection(&stencil));
            } else {
                stencil = whole.within(area);
                canvas.draw(shape, &whole, &stencil);
            }
        }
        canvas
    }

    /// Paints the `shown` part of a shape whose whole extent is `whole`.
    fn draw(&mut self, shape: &Shape, whole: &Mask, shown: &Mask) {
        if shape.flags.contains(ShapeFlags::CAST) {
            let length = shadow_length(self.scale);
            let shadow = shown.spans().map(|span| span.moved(length, length));
            self.change(shadow, |texel| texel.shaded(SHADOW_TONE));
        }
        if shape.flags.contains(ShapeFlags::EDGE) {
            self.change(shown.border(), Texel::blackened);
        }
        self.paint(shape, whole, &shown.within(self.texels.area));
    }

    fn paint(&mut self, shape: &Shape, whole: &Mask, shown: &Mask) {
        let ramp = RampNumber::of(shape.paint, &self.ramps);
        let is_soft = shape.flags.contains(ShapeFlags::SOFT);
        let solid_tone = match shape.paint {
            Paint::Tone(_, tone) if shape.opacity == 1.0 && !is_soft => Some(tone),
            _ => None,
        };
        if let (Some(tone), []) = (solid_tone, &shape.finishes[..]) {
            let flat = Texel::new(ramp, tone);
            return self.change(shown.spans(), |_| flat);
        }
        let surface = Surface::new(whole, self.scale, &shape.points);
        let mut tones = Tones::new(shown);
        shape.finishes.iter().for_each(|&finish| surface.apply(finish, &mut tones));
        for (span, changes) in tones.spans() {
            let texels = self.texels.along_mut(span);
            if let Some(tone) = solid_tone {
                for (texel, change) in texels.iter_mut().zip(&*changes) {
                    *texel = Texel::new(ramp, tone + change);
                }
            } else if is_soft {
                let strengths = surface.relative_depths(span).map(|depth| shape.opacity * depth);
                paint_thinly(shape.paint, ramp, span, texels, changes, strengths);
            } else {
                let strengths = span.columns().map(|_| shape.opacity);
                paint_thinly(shape.paint, ramp, span, texels, changes, strengths);
            }
        }
    }

    /// Changes the texels along as much of `spans` as is on the canvas.
    fn change(&mut self, spans: impl Iterator<Item = Span>, change: impl Fn(Texel) -> Texel) {
        let area = self.texels.area;
        spans.filter_map(|span| span.within(area)).for_each(|span| {
            self.texels.along_mut(span).iter_mut().for_each(|texel| *texel = change(*texel));
        });
    }

    /// Blackens each clear texel that shares a side with a painted one.
    fn outline(&mut self) {
        let painted = Mask::from_spans(self.texels.spans(Texel::is_painted));
        self.change(painted.border(), |_| Texel::BLACK);
    }
}

/// Paints a span with a strength from 0 to 1 at each pixel. That scales a shade, and any other
/// paint is dithered by it.
fn paint_thinly(
    paint: Paint,
    ramp: RampNumber,
    span: Span,
    texels: &mut [Texel],
    changes: &[f32],
    strengths: impl Iterator<Item = f32>,
) {
    let pixels = texels.iter_mut().zip(changes).zip(strengths);
    if let Paint::Shade(shade) = paint {
        for ((texel, change), strength) in pixels {
            *texel = texel.shaded((shade + change) * strength);
        }
        return;
    }
    for (((texel, change), strength), x) in pixels.zip(span.columns()) {
        if strength >= threshold(Point::new(x, span.y)) {
            *texel = match paint {
                Paint::Tone(_, tone) => Texel::new(ramp, tone + change),
                _ => Texel::CLEAR,
            };
        }
    }
}
