//! A masked bitmap, split into planes and sorted by how each byte must be written.

use super::cache::HeapSize;
use super::grid::{Grid, Span};
use crate::content::Colour;

pub(crate) type Bitmap = Grid<Option<Colour>>;

pub(super) const ROW_BYTES: i32 = 80;

/// Whole bytes side by side, which go in without reading the screen.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run {
    pub offset: u16,
    pub length: u16,
}

/// A byte that is partly see-through.
#[derive(Clone, Copy, Debug)]
pub(super) struct PartialByte {
    pub offset: u16,
    pub mask: u8,
    pub planes: [u8; 4],
}

#[derive(Clone, Debug, Default)]
pub(super) struct Sprite {
    pub planes: [Vec<u8>; 4],
    pub runs: Vec<Run>,
    pub partial_bytes: Vec<PartialByte>,
}

impl Sprite {
    /// Offsets count from the bitmap's origin, which is taken to start a byte, and wrap as the
    /// driver's do.
    pub fn new(bitmap: &Bitmap) -> Self {
        let mut sprite = Self::default();
        let area = bitmap.area;
        let mut pixels = Vec::new();
        for row in Span::rows(area) {
            pixels.clear();
            pixels.resize(area.x.rem_euclid(8) as usize, None);
            pixels.extend(bitmap.along(row));
            pixels.resize(pixels.len().next_multiple_of(8), None);
            for (offset, eight) in
                (row.y * ROW_BYTES + area.x.div_euclid(8)..).zip(pixels.as_chunks::<8>().0)
            {
                let colours = eight.map(|pixel| pixel.unwrap_or_default() as u8);
                let mask = gather(eight.map(|pixel| u8::from(pixel.is_some())), 0);
                sprite.add(offset as u16, mask, [0, 1, 2, 3].map(|plane| gather(colours, plane)));
            }
        }
        sprite.planes.iter_mut().for_each(Vec::shrink_to_fit);
        sprite.runs.shrink_to_fit();
        sprite.partial_bytes.shrink_to_fit();
        sprite
    }

    fn add(&mut self, offset: u16, mask: u8, planes: [u8; 4]) {
        match mask {
            0 => {}
            0xFF => {
                self.planes.iter_mut().zip(planes).for_each(|(plane, byte)| plane.push(byte));
                match self.runs.last_mut() {
                    Some(run) if run.offset.checked_add(run.length) == Some(offset) => {
                        run.length += 1
                    }
                    _ => self.runs.push(Run { offset, length: 1 }),
                }
            }
            _ => self.partial_bytes.push(PartialByte { offset, mask, planes }),
        }
    }
}

impl HeapSize for Sprite {
    fn heap_size(&self) -> usize {
        4 * self.planes[0].len()
            + size_of_val(&self.runs[..])
            + size_of_val(&self.partial_bytes[..])
    }
}

/// One bit from each of eight bytes, the first byte's highest. The multiplication shifts each into
/// its place in the top byte.
fn gather(bytes: [u8; 8], bit: u32) -> u8 {
    let bits = u64::from_le_bytes(bytes) >> bit & 0x0101_0101_0101_0101;
    (bits.wrapping_mul(0x8040_2010_0804_0201) >> 56) as u8
}
