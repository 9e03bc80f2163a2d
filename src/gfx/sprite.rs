//! A masked bitmap, split into planes and sorted by how each byte must be written.

use std::ops::Range;

use super::{Grid, Point};
use crate::content::Colour;

pub(crate) type Bitmap = Grid<Option<Colour>>;

pub(super) const ROW_BYTES: i32 = 80;

/// Whole bytes side by side, which go in without reading the screen.
#[derive(Clone, Debug)]
pub(super) struct Run {
    pub offset: i32,
    pub bytes: Range<usize>,
}

/// A byte that is partly see-through.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fringe {
    pub offset: i32,
    pub mask: u8,
    pub planes: [u8; 4],
}

#[derive(Clone, Debug, Default)]
pub(super) struct Sprite {
    pub planes: [Vec<u8>; 4],
    pub runs: Vec<Run>,
    pub fringe: Vec<Fringe>,
}

impl Sprite {
    /// Offsets count from the bitmap's origin, which is taken to start a byte.
    pub fn new(bitmap: &Bitmap) -> Self {
        let mut sprite = Self::default();
        let area = bitmap.area;
        for y in area.y..area.bottom() {
            for column in area.x.div_euclid(8)..(area.right() + 7).div_euclid(8) {
                let (mut mask, mut planes) = (0, [0; 4]);
                for pixel in (0..8).map(|bit| bitmap.get(Point::new(column * 8 + bit, y))) {
                    mask = mask << 1 | u8::from(pixel.is_some());
                    for (plane, byte) in (0..).zip(&mut planes) {
                        *byte = *byte << 1 | pixel.unwrap_or_default() as u8 >> plane & 1;
                    }
                }
                sprite.add(y * ROW_BYTES + column, mask, planes);
            }
        }
        sprite
    }

    fn add(&mut self, offset: i32, mask: u8, planes: [u8; 4]) {
        match mask {
            0 => {}
            0xFF => {
                let index = self.planes[0].len();
                self.planes.iter_mut().zip(planes).for_each(|(plane, byte)| plane.push(byte));
                match self.runs.last_mut() {
                    Some(run) if run.offset + run.bytes.len() as i32 == offset => {
                        run.bytes.end += 1
                    }
                    _ => self.runs.push(Run { offset, bytes: index..index + 1 }),
                }
            }
            _ => self.fringe.push(Fringe { offset, mask, planes }),
        }
    }
}
