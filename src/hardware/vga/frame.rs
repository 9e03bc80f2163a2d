//! A finished picture, and its conversions for windows and files.

use std::io::{self, Write};

pub(super) const BYTES_PER_ROW: usize = Frame::WIDTH / 8;

pub(crate) type Palette = [[u8; 3]; 16];

/// One 640x480 picture in 16 colours.
#[derive(Clone, PartialEq, Eq)]
pub struct Frame {
    /// Eight pixels each, as four plane bytes.
    pub(super) cells: Box<[u32]>,
    pub(super) palette: Palette,
}

impl Frame {
    /// Pixels across.
    pub const WIDTH: usize = 640;
    /// Pixels down.
    pub const HEIGHT: usize = 480;

    pub(crate) fn blank() -> Self {
        Self { cells: vec![0; BYTES_PER_ROW * Self::HEIGHT].into(), palette: Palette::default() }
    }

    /// The red, green and blue of each of the 16 colours.
    pub fn palette(&self) -> &[[u8; 3]; 16] {
        &self.palette
    }

    /// Every pixel's place in the palette, row by row.
    pub fn indices(&self) -> Vec<u8> {
        self.cells.iter().flat_map(|&cell| (0..8).map(move |x| colour_in(cell, x))).collect()
    }

    /// The red, green and blue of a pixel, or `None` outside the picture.
    pub fn rgb(&self, x: usize, y: usize) -> Option<[u8; 3]> {
        let cell = self.cells.chunks_exact(BYTES_PER_ROW).nth(y)?.get(x / 8)?;
        Some(self.palette[usize::from(colour_in(*cell, x % 8))])
    }

    /// Fills `pixels` with `0x00RRGGBB` values, row by row, for as many whole rows as it holds.
    pub fn write_pixels(&self, pixels: &mut [u32]) {
        // Looking up two pixels at once halves the work, and the table stays in the cache.
        let colours = self.palette.map(|[r, g, b]| u32::from_be_bytes([0, r, g, b]));
        let pairs: [[u32; 2]; 256] = std::array::from_fn(|pair| {
            [pair >> 1, pair]
                .map(|bits| colours[bits >> 6 & 1 | bits >> 3 & 2 | bits & 4 | bits << 3 & 8])
        });
        let rows = pixels.as_chunks_mut::<{ Self::WIDTH }>().0;
        for (cells, row) in self.cells.as_chunks::<BYTES_PER_ROW>().0.iter().zip(rows) {
            // A pass of its own, so that it vectorises.
            let mut indices = [[0; 4]; BYTES_PER_ROW];
            indices.iter_mut().zip(cells).for_each(|(four, &cell)| *four = pair_indices(cell));
            // Four pixels make one vector store.
            let indices = indices.as_flattened().as_chunks::<2>().0;
            for (four, two) in row.as_chunks_mut().0.iter_mut().zip(indices) {
                let [[a, b], [c, d]] = two.map(|index| pairs[usize::from(index)]);
                *four = [a, b, c, d];
            }
        }
    }

    /// Writes the picture as an indexed-colour PNG.
    ///
    /// # Errors
    /// If `out` cannot be written.
    pub fn write_png(&self, out: impl Write) -> io::Result<()> {
        let mut encoder = png::Encoder::new(out, Self::WIDTH as u32, Self::HEIGHT as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_depth(png::BitDepth::Four);
        encoder.set_filter(png::Filter::NoFilter);
        encoder.set_palette(self.palette.as_flattened());
        let packed: Vec<u8> =
            self.indices().chunks_exact(2).map(|pair| pair[0] << 4 | pair[1]).collect();
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&packed)?;
        Ok(writer.finish()?)
    }
}

impl std::fmt::Debug for Frame {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Frame").field("palette", &self.palette).finish_non_exhaustive()
    }
}

fn colour_in(cell: u32, x: usize) -> u8 {
    cell.to_be_bytes().into_iter().fold(0, |colour, plane| colour << 1 | plane >> (7 - x) & 1)
}

/// Transposes a cell's four planes of four bit pairs, so that each byte holds all planes of two
/// pixels.
fn pair_indices(cell: u32) -> [u8; 4] {
    let swap = |bits: u32, mask: u32, distance: u32| {
        let moved = (bits ^ bits >> distance) & mask;
        bits ^ moved ^ moved << distance
    };
    // This leaves the leftmost pair in the lowest byte, and plane 0 at the top of each byte.
    swap(swap(cell, 0x0033_0033, 10), 0x0000_0F0F, 20).to_le_bytes()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn the_fast_conversion_equals_the_plain_one(cell: u32, palette: Palette) {
            let mut frame = Frame { palette, ..Frame::blank() };
            frame.cells[1] = cell;
            let mut pixels = [0; Frame::WIDTH];
            frame.write_pixels(&mut pixels);
            for (x, pixel) in pixels.into_iter().enumerate().take(24) {
                let [_, rgb @ ..] = pixel.to_be_bytes();
                prop_assert_eq!(Some(rgb), frame.rgb(x, 0));
            }
        }
    }
}
