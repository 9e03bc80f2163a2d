//! The tone that each finish adds across a shape.

use std::cell::OnceCell;

use super::mask::{Mask, centre_of, depths};
use crate::content::art::{Finish, Vector, noise};
use crate::gfx::{Grid, Point};

/// Towards the light, which is always at the upper left.
const LIGHT: Vector = Vector::new(-0.6, -0.8);

/// A shape on the canvas, as finishes see it.
pub(super) struct Surface<'a> {
    mask: &'a Mask,
    scale: Vector,
    /// Where patterns start, in the drawing's units.
    origin: Vector,
    depths: OnceCell<(Grid<f32>, f32)>,
}

impl<'a> Surface<'a> {
    pub fn new(mask: &'a Mask, scale: Vector, origin: Vector) -> Self {
        Self { mask, scale, origin, depths: OnceCell::new() }
    }

    fn depths(&self) -> &(Grid<f32>, f32) {
        self.depths.get_or_init(|| {
            let depths = depths(self.mask);
            let deepest = depths.values().iter().copied().fold(1.0, f32::max);
            (depths, deepest)
        })
    }

    /// From 0 at the rim to 1 in the middle.
    pub fn inwardness(&self, at: Point) -> f32 {
        let (depths, deepest) = self.depths();
        depths.get(at) / deepest
    }

    /// Adds a finish to the tones of the shape's pixels.
    pub fn apply(&self, finish: Finish, tones: &mut Grid<f32>) {
        let mut add = |change: &dyn Fn(Point) -> f32| {
            for at in tones.area.points().filter(|&at| self.mask.get(at)) {
                tones.set(at, tones.get(at) + change(at));
            }
        };
        let unit = Vector::new(1.0 / self.scale.x, 1.0 / self.scale.y);
        let place = |at| centre_of(at).stretch(unit);
        let cell = |at, size: Vector| {
            (place(at) - self.origin).stretch(Vector::new(1.0 / size.x, 1.0 / size.y))
        };
        let seed = (self.origin.x + 57.0 * self.origin.y).to_bits();
        // Joints stay a pixel wide however small the drawing is shown.
        let joint = unit.x.max(0.45);
        match finish {
            Finish::Round { strength, rim } => {
                let heights = self.heights(rim);
                add(&|at| strength * lighting(&heights, at));
            }
            Finish::Fade { by, from, to } => add(&|at| by * place(at).progress(from, to)),
            Finish::Glow { by } => add(&|at| by * self.inwardness(at)),
            Finish::Grain { by, size } => {
                add(&|at| by * 2.0 * (smooth_noise(cell(at, size), seed) - 0.5))
            }
            Finish::Blocks { size, staggered } => {
                add(&|at| block(cell(at, size), size, staggered, joint, seed))
            }
            Finish::Cobbles { size } => {
                add(&|at| cobble(cell(at, size), joint / size.x.min(size.y), seed))
            }
        }
    }

    /// The shape blown up like a cushion, flat beyond `rim`.
    fn heights(&self, rim: Option<f32>) -> Grid<f32> {
        let (depths, deepest) = self.depths();
        let radius = rim.map_or(*deepest, |rim| (rim * self.scale.x).clamp(1.0, *deepest));
        let heights = Grid::from_fn(depths.area, |at| {
            let depth = depths.get(at).min(radius);
            (depth * (2.0 * radius - depth)).sqrt()
        });
        // Smoothing hides the creases that the distances leave.
        let reach = (radius / 4.0).min(6.0) as i32;
        blur(&blur(&heights, reach, Point::new(1, 0)), reach, Point::new(0, 1))
    }
}

fn blur(values: &Grid<f32>, reach: i32, way: Point) -> Grid<f32> {
    Grid::from_fn(values.area, |at| {
        let sum: f32 =
            (-reach..=reach).map(|step| values.get(at.moved(way.x * step, way.y * step))).sum();
        sum / (2 * reach + 1) as f32
    })
}

/// From about -1 facing away from the light to 0.6 facing it, and 0 where flat.
fn lighting(heights: &Grid<f32>, at: Point) -> f32 {
    let fall =
        |dx: i32, dy: i32| (heights.get(at.moved(-dx, -dy)) - heights.get(at.moved(dx, dy))) / 2.0;
    let outward = Vector::new(fall(1, 0), fall(0, 1));
    let upright = 1.0 / (1.0 + outward.dot(outward)).sqrt();
    outward.dot(LIGHT) * upright + 0.55 * (upright - 1.0)
}

/// The whole part and the fraction of a place in a lattice.
fn lattice(place: Vector) -> (i32, i32, Vector) {
    let corner = Vector::new(place.x.floor(), place.y.floor());
    (corner.x as i32, corner.y as i32, place - corner)
}

fn smooth_noise(place: Vector, seed: u32) -> f32 {
    let (x, y, within) = lattice(place);
    let mix = |a: f32, b: f32, t: f32| a + (b - a) * t * t * (3.0 - 2.0 * t);
    let row = |y| mix(noise(x, y, seed), noise(x + 1, y, seed), within.x);
    mix(row(y), row(y + 1), within.y)
}

const JOINT_TONE: f32 = -48.0;

fn block(mut place: Vector, size: Vector, staggered: bool, joint: f32, seed: u32) -> f32 {
    if staggered {
        place.x += place.y.floor() / 2.0;
    }
    let (x, y, within) = lattice(place);
    let from_start = within.stretch(size);
    let from_end = size - from_start;
    let (lit, shaded) = (from_start.x.min(from_start.y), from_end.x.min(from_end.y));
    let own = 20.0 * (noise(x, y, seed) - 0.5);
    if shaded < joint {
        JOINT_TONE
    } else if lit < joint {
        own + 20.0
    } else if shaded < 2.0 * joint {
        own - 16.0
    } else {
        own
    }
}

/// A pixel belongs to the stone whose centre is nearest, and joints run where two tie.
fn cobble(place: Vector, joint: f32, seed: u32) -> f32 {
    let (x, y, within) = lattice(place);
    let mut nearest = (f32::MAX, Vector::default(), 0.0);
    let mut second = f32::MAX;
    for (dx, dy) in (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| (dx, dy))) {
        let chance = |salt| noise(x + dx, y + dy, seed ^ salt);
        let offset = within
            - Vector::new(dx as f32 + 0.15 + 0.7 * chance(1), dy as f32 + 0.15 + 0.7 * chance(2));
        let distance = offset.length();
        second = second.min(distance.max(nearest.0));
        if distance < nearest.0 {
            nearest = (distance, offset, chance(3));
        }
    }
    let (distance, offset, own) = nearest;
    if second - distance < 1.3 * joint {
        JOINT_TONE
    } else {
        20.0 * (own - 0.5) + 38.0 * offset.dot(LIGHT)
    }
}
