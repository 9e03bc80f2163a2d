//! The finishes that repeat over a lattice of cells: grain, blocks and cobbles.
//!
//! Each works out once for a row of cells what depends only on a pixel's column, which leaves a
//! few operations for each pixel.

use std::array;

use super::coverage::centre;
use super::float::{floor, max, min};
use super::tones::{Tones, add};
use crate::content::art::{Vector, noise};

/// Towards the light, which is always at the upper left.
pub(super) const LIGHT: Vector = Vector::new(-0.6, -0.8);
const JOINT_TONE: f32 = -48.0;

/// Cells laid over a shape. All lengths are in the drawing's units.
pub(super) struct Lattice {
    pub origin: Vector,
    /// Of a cell.
    pub size: Vector,
    /// The size of a pixel.
    pub pixel: Vector,
}

/// A place along one axis of a lattice.
#[derive(Clone, Copy)]
struct Place {
    cell: i32,
    /// From 0 to 1.
    within: f32,
}

impl Place {
    fn new(cells: f32) -> Self {
        let cell = floor(cells);
        Self { cell, within: cells - cell as f32 }
    }
}

/// Where a column of pixels crosses a block.
#[derive(Clone, Copy)]
struct BlockColumn {
    from_left: f32,
    from_right: f32,
    tone: f32,
}

#[derive(Clone, Copy)]
struct Stone {
    /// From the corner of the cell that is being drawn.
    centre: Vector,
    tone: f32,
}

impl Lattice {
    /// Smooth noise, up to `by` either way.
    pub fn grain(&self, by: f32, tones: &mut Tones) {
        let mix = |a: f32, b: f32, t: f32| a + (b - a) * t * t * (3.0 - 2.0 * t);
        let (seed, columns) = (self.seed(), self.columns(tones));
        let noise_along = |row: i32| {
            let mut values = Vec::with_capacity(columns.len());
            for cell in columns.chunk_by(|a, b| a.cell == b.cell) {
                let [left, right] = [0, 1].map(|dx| noise(cell[0].cell + dx, row, seed));
                values.extend(cell.iter().map(|column| mix(left, right, column.within)));
            }
            values
        };
        let sides = |row| [row, row + 1].map(noise_along);
        self.for_each_span(tones, sides, |[top, bottom], first, down, tones| {
            let sides = top[first..].iter().zip(&bottom[first..]);
            add(tones, sides.map(|(&top, &bottom)| by * 2.0 * (mix(top, bottom, down) - 0.5)));
        });
    }

    /// Bricks if `staggered`, or else tiles.
    pub fn blocks(&self, staggered: bool, tones: &mut Tones) {
        let (seed, joint, area) = (self.seed(), self.joint(), tones.mask.bounds());
        let course = |row: i32| {
            let shift = if staggered { row as f32 / 2.0 } else { 0.0 };
            let columns = (area.x..area.right()).map(|x| {
                let Place { cell, within } = Place::new(self.across(x) + shift);
                let from_left = within * self.size.x;
                let tone = 20.0 * (noise(cell, row, seed) - 0.5);
                BlockColumn { from_left, from_right: self.size.x - from_left, tone }
            });
            columns.collect::<Vec<_>>()
        };
        self.for_each_span(tones, course, |columns, first, down, tones| {
            let from_top = down * self.size.y;
            let from_bottom = self.size.y - from_top;
            let tone_of = |&BlockColumn { from_left, from_right, tone }: &BlockColumn| {
                let (lit, shaded) = (min(from_left, from_top), min(from_right, from_bottom));
                if shaded < joint {
                    JOINT_TONE
                } else if lit < joint {
                    tone + 20.0
                } else if shaded < 2.0 * joint {
                    tone - 16.0
                } else {
                    tone
                }
            };
            add(tones, columns[first..].iter().map(tone_of));
        });
    }

    pub fn cobbles(&self, tones: &mut Tones) {
        let joint = self.joint() / self.size.x.min(self.size.y);
        let (seed, columns) = (self.seed(), self.columns(tones));
        let (Some(leftmost), Some(rightmost)) = (columns.first(), columns.last()) else { return };
        let course = |row| {
            let cells = leftmost.cell..=rightmost.cell;
            cells.map(|cell| stones_around(cell, row, seed)).collect::<Vec<_>>()
        };
        self.for_each_span(tones, course, |course, first, down, mut tones| {
            for cell in columns[first..][..tones.len()].chunk_by(|a, b| a.cell == b.cell) {
                let stones = course[(cell[0].cell - leftmost.cell) as usize];
                let places = cell.iter().map(|column| Vector::new(column.within, down));
                let now;
                (now, tones) = tones.split_at_mut(cell.len());
                add(now, places.map(|place| cobble(&stones, place, joint)));
            }
        });
    }

    /// Calls `prepare` for each row of cells, and then `paint` for each span in that row. It is
    /// given what was prepared, the span's first column counted from the mask's left, how far down
    /// the cells it is, and its tones.
    fn for_each_span<T>(
        &self,
        tones: &mut Tones,
        prepare: impl Fn(i32) -> T,
        paint: impl Fn(&T, usize, f32, &mut [f32]),
    ) {
        let left = tones.mask.bounds().x;
        let mut current = None;
        for (span, tones) in tones.spans() {
            let Place { cell: row, within } = Place::new(self.down(span.y));
            current.take_if(|(prepared_row, _)| *prepared_row != row);
            let (_, prepared) = current.get_or_insert_with(|| (row, prepare(row)));
            paint(prepared, (span.left - left) as usize, within, tones);
        }
    }

    /// Where each column of pixels is, from the mask's left.
    fn columns(&self, tones: &Tones) -> Vec<Place> {
        let area = tones.mask.bounds();
        (area.x..area.right()).map(|x| Place::new(self.across(x))).collect()
    }

    fn across(&self, x: i32) -> f32 {
        (centre(x) * self.pixel.x - self.origin.x) * (1.0 / self.size.x)
    }

    fn down(&self, y: i32) -> f32 {
        (centre(y) * self.pixel.y - self.origin.y) * (1.0 / self.size.y)
    }

    fn seed(&self) -> u32 {
        (self.origin.x + 57.0 * self.origin.y).to_bits()
    }

    /// Joints stay a pixel wide however small the drawing is shown.
    fn joint(&self) -> f32 {
        self.pixel.x.max(0.45)
    }
}

/// The stones in a cell and the eight around it.
fn stones_around(x: i32, y: i32, seed: u32) -> [Stone; 9] {
    array::from_fn(|index| {
        let (dx, dy) = (index as i32 / 3 - 1, index as i32 % 3 - 1);
        let chance = |salt| noise(x + dx, y + dy, seed ^ salt);
        let [x, y] = [(dx, 1), (dy, 2)].map(|(cell, salt)| cell as f32 + 0.15 + 0.7 * chance(salt));
        Stone { centre: Vector::new(x, y), tone: 20.0 * (chance(3) - 0.5) }
    })
}

/// A place belongs to the stone whose centre is nearest, and joints run where two tie.
fn cobble(stones: &[Stone; 9], place: Vector, joint: f32) -> f32 {
    let (mut tone, mut first, mut second) = (0.0, f32::MAX, f32::MAX);
    for stone in stones {
        let offset = place - stone.centre;
        let squared = offset.dot(offset);
        if squared < first {
            tone = stone.tone + 38.0 * offset.dot(LIGHT);
        }
        (first, second) = (min(first, squared), min(second, max(first, squared)));
    }
    if second.sqrt() - first.sqrt() < 1.3 * joint { JOINT_TONE } else { tone }
}
