//! The tone that each finish adds across a shape.

use std::cell::OnceCell;

use super::mask::{Mask, centre_of, depths, floor};
use crate::content::art::{Finish, Vector, noise};
use crate::gfx::{Grid, Point, Span};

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

    /// Adds a finish to the tones along `spans`.
    pub fn apply(&self, finish: Finish, spans: &[Span], tones: &mut Grid<f32>) {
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
                add(spans, tones, |at| strength * lighting(&heights, at));
            }
            Finish::Fade { by, from, to } => {
                add(spans, tones, |at| by * place(at).progress(from, to))
            }
            Finish::Glow { by } => add(spans, tones, |at| by * self.inwardness(at)),
            Finish::Grain { by, size } => {
                let mut corners =
                    Lattice::new(|x, y| [y, y + 1].map(|y| [x, x + 1].map(|x| noise(x, y, seed))));
                add(spans, tones, |at| by * 2.0 * (smooth_noise(corners.at(cell(at, size))) - 0.5));
            }
            Finish::Blocks { size, staggered } => {
                add(spans, tones, |at| block(cell(at, size), size, staggered, joint, seed))
            }
            Finish::Cobbles { size } => {
                let mut stones = Lattice::new(|x, y| stones_around(x, y, seed));
                add(spans, tones, |at| {
                    cobble(stones.at(cell(at, size)), joint / size.x.min(size.y))
                });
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
        blur(&heights, reach)
    }
}

fn add(spans: &[Span], tones: &mut Grid<f32>, mut change: impl FnMut(Point) -> f32) {
    for &span in spans {
        tones
            .along_mut(span)
            .iter_mut()
            .zip(span.points())
            .for_each(|(tone, at)| *tone += change(at));
    }
}

/// A box blur, as sums of shifted rows so that it vectorises.
fn blur(values: &Grid<f32>, reach: i32) -> Grid<f32> {
    let pass = |values: &Grid<f32>, dx: i32, dy: i32| {
        let (area, weight) = (values.area, 1.0 / (2 * reach + 1) as f32);
        let mut sums = Grid::<f32>::new(area);
        for (dx, dy) in (-reach..=reach).map(|step| (dx * step, dy * step)) {
            for row in Span::rows(
                area.intersection(area.corner().moved(dx, dy).sized(area.width, area.height)),
            ) {
                let source = values.along(Span { start: row.start.moved(-dx, -dy), ..row });
                sums.along_mut(row)
                    .iter_mut()
                    .zip(source)
                    .for_each(|(sum, value)| *sum += weight * value);
            }
        }
        sums
    };
    pass(&pass(values, 1, 0), 0, 1)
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
    let (x, y) = (floor(place.x), floor(place.y));
    (x, y, place - Vector::new(x as f32, y as f32))
}

/// Something that is worked out for each cell of a lattice, and kept while pixels stay in the cell.
struct Lattice<T, F> {
    compute: F,
    cell: (i32, i32),
    value: T,
}

impl<T, F: Fn(i32, i32) -> T> Lattice<T, F> {
    fn new(compute: F) -> Self {
        Self { value: compute(0, 0), cell: (0, 0), compute }
    }

    /// The value of the cell that a place is in, and where in the cell it is.
    fn at(&mut self, place: Vector) -> (&T, Vector) {
        let (x, y, within) = lattice(place);
        if self.cell != (x, y) {
            (self.cell, self.value) = ((x, y), (self.compute)(x, y));
        }
        (&self.value, within)
    }
}

fn smooth_noise((corners, within): (&[[f32; 2]; 2], Vector)) -> f32 {
    let mix = |[a, b]: [f32; 2], t: f32| a + (b - a) * t * t * (3.0 - 2.0 * t);
    mix(corners.map(|row| mix(row, within.x)), within.y)
}

const JOINT_TONE: f32 = -48.0;

fn block(mut place: Vector, size: Vector, staggered: bool, joint: f32, seed: u32) -> f32 {
    if staggered {
        place.x += floor(place.y) as f32 / 2.0;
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

/// The centre and the shade of the stones in a cell and the eight around it.
fn stones_around(x: i32, y: i32, seed: u32) -> [(Vector, f32); 9] {
    std::array::from_fn(|index| {
        let (dx, dy) = (index as i32 / 3 - 1, index as i32 % 3 - 1);
        let chance = |salt| noise(x + dx, y + dy, seed ^ salt);
        (
            Vector::new(dx as f32 + 0.15 + 0.7 * chance(1), dy as f32 + 0.15 + 0.7 * chance(2)),
            chance(3),
        )
    })
}

/// A pixel belongs to the stone whose centre is nearest, and joints run where two tie.
fn cobble((stones, within): (&[(Vector, f32); 9], Vector), joint: f32) -> f32 {
    let (mut nearest, mut first, mut second) = (0, f32::MAX, f32::MAX);
    for (index, &(centre, _)) in stones.iter().enumerate() {
        let squared = (within - centre).dot(within - centre);
        if squared < first {
            (nearest, first, second) = (index, squared, first);
        } else if squared < second {
            second = squared;
        }
    }
    let (centre, own) = stones[nearest];
    if second.sqrt() - first.sqrt() < 1.3 * joint {
        JOINT_TONE
    } else {
        20.0 * (own - 0.5) + 38.0 * (within - centre).dot(LIGHT)
    }
}
