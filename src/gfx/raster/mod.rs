//! Prepares a drawing for the screen: shapes become tones, and tones dithered colours.

mod finish;
mod mask;

use finish::Surface;
use mask::Mask;

use super::{Grid, Point, Rect};
use crate::content::Colour;
use crate::content::art::{Drawing, Paint, Ramp, Shape, ShapeFlags, Vector};

/// A pixel before dithering. Walls are kept like this, so that they can be put in perspective
/// and darkened with distance first.
#[derive(Clone, Copy, Debug)]
pub(super) struct Texel {
    ramp: Ramp,
    tone: u8,
}

pub(super) type Texture = Grid<Option<Texel>>;

const BRIGHTEST: f32 = 100.0;

/// The level at which each pixel of an ordered dither turns, between 0 and 1.
pub(super) fn threshold(at: Point) -> f32 {
    const BAYER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
    (f32::from(BAYER[(at.y & 3) as usize][(at.x & 3) as usize]) + 0.5) / 16.0
}

impl Texel {
    const BLACK: Self = Self { ramp: Ramp::BLACK, tone: 0 };

    fn new(ramp: Ramp, tone: f32) -> Self {
        Self { ramp, tone: tone.clamp(0.0, BRIGHTEST).round() as u8 }
    }

    fn shaded(self, change: f32) -> Self {
        Self::new(self.ramp, f32::from(self.tone) + change)
    }

    /// The colour at a pixel, under `light` from 0 to 1.
    pub fn colour(self, at: Point, light: f32, dither: f32) -> Colour {
        let colours = self.ramp.colours();
        let last = colours.len() - 1;
        let level = f32::from(self.tone) * light / BRIGHTEST * last as f32;
        colours[((level + 0.5 + (threshold(at) - 0.5) * dither) as usize).min(last)]
    }
}

/// Icons are mostly flat bands, as there is no room in them for dithering to blend.
pub(super) fn dither_for(drawing: &Drawing, width: i32) -> f32 {
    drawing.dither.unwrap_or(if width <= 64 { 0.35 } else { 0.75 })
}

/// Renders `drawing` at a size in pixels.
pub(super) fn render(drawing: &Drawing, width: i32, height: i32, outlined: bool) -> Texture {
    let scale = Vector::new(width as f32 / drawing.size.x, height as f32 / drawing.size.y);
    let mut canvas = Canvas { texture: Grid::new(Rect::new(0, 0, width, height)), scale };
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
    canvas.texture
}

struct Canvas {
    texture: Texture,
    scale: Vector,
}

impl Canvas {
    /// Paints the `shown` part of a shape whose whole extent is `whole`.
    fn draw(&mut self, shape: &Shape, whole: &Mask, shown: &Mask) {
        if shape.flags.contains(ShapeFlags::CAST) {
            let reach = (1.2 * self.scale.x).round().max(1.0) as i32;
            self.retouch(
                shown.area.inset(-reach, -reach),
                |at| shown.get(at.moved(-reach, -reach)),
                |texel| texel.shaded(-26.0),
            );
        }
        if shape.flags.contains(ShapeFlags::EDGE) {
            let touches = |at| !shown.get(at) && neighbours(at).any(|beside| shown.get(beside));
            self.retouch(shown.area.inset(-1, -1), touches, |_| Texel::BLACK);
        }
        let origin =
            shape.points.iter().copied().reduce(|a, b| Vector::new(a.x.min(b.x), a.y.min(b.y)));
        let surface = Surface::new(whole, self.scale, origin.unwrap_or_default());
        let mut tones = Grid::new(shown.area.intersection(self.texture.area));
        shape.finishes.iter().for_each(|&finish| surface.apply(finish, &mut tones));
        for at in tones.area.points().filter(|&at| shown.get(at)) {
            let softness =
                if shape.flags.contains(ShapeFlags::SOFT) { surface.inwardness(at) } else { 1.0 };
            let strength = shape.opacity * softness;
            let beneath = self.texture.get(at);
            let texel = match shape.paint {
                Paint::Shade(change) => {
                    beneath.map(|texel| texel.shaded((change + tones.get(at)) * strength))
                }
                _ if strength < threshold(at) => beneath,
                Paint::Tone(ramp, tone) => Some(Texel::new(ramp, tone + tones.get(at))),
                Paint::Erase => None,
            };
            self.texture.set(at, texel);
        }
    }

    fn retouch(
        &mut self,
        area: Rect,
        chosen: impl Fn(Point) -> bool,
        change: impl Fn(Texel) -> Texel,
    ) {
        for at in area.points().filter(|&at| chosen(at)) {
            self.texture.set(at, self.texture.get(at).map(&change));
        }
    }

    fn outline(&mut self) {
        let painted = &self.texture;
        self.texture = Grid::from_fn(painted.area, |at| {
            painted.get(at).or_else(|| {
                neighbours(at).any(|beside| painted.get(beside).is_some()).then_some(Texel::BLACK)
            })
        });
    }
}

fn neighbours(at: Point) -> impl Iterator<Item = Point> {
    [(1, 0), (-1, 0), (0, 1), (0, -1)].into_iter().map(move |(dx, dy)| at.moved(dx, dy))
}
