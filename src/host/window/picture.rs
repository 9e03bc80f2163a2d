//! Fits the frame to a window: enlarged by a whole number so that pixels stay even, or shrunk.

use std::ops::Range;

use crate::gfx::{Point, Rect};
use crate::hardware::vga::Frame;

/// Frames are compared in pieces of this size.
const TILE: Extent = Extent { width: 64, height: 16 };

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Extent {
    pub width: usize,
    pub height: usize,
}

impl Extent {
    pub const FRAME: Self = Self { width: Frame::WIDTH, height: Frame::HEIGHT };

    pub fn times(self, scale: usize) -> Self {
        Self { width: self.width * scale, height: self.height * scale }
    }

    /// The size of the picture in a window of this size. A minimised window has no size at all.
    pub fn of_picture(self) -> Self {
        match (self.width / Frame::WIDTH).min(self.height / Frame::HEIGHT) {
            0 => Self {
                width: self.width.min(self.height * Frame::WIDTH / Frame::HEIGHT).max(1),
                height: self.height.min(self.width * Frame::HEIGHT / Frame::WIDTH).max(1),
            },
            scale => Self::FRAME.times(scale),
        }
    }
}

/// Where the picture is in a window: in the middle.
pub(super) fn place_in(window: Extent) -> Rect {
    let size = window.of_picture();
    let border = |outer: usize, inner: usize| (outer.saturating_sub(inner) / 2) as i32;
    let corner = Point::new(border(window.width, size.width), border(window.height, size.height));
    corner.sized(size.width as i32, size.height as i32)
}

/// The pixel of the frame under a point of a window, unless that is in the border.
pub(super) fn pixel_at(point: Point, window: Extent) -> Option<Point> {
    let area = place_in(window);
    area.contains(point).then(|| {
        Point::new(
            (point.x - area.x) * Rect::SCREEN.width / area.width,
            (point.y - area.y) * Rect::SCREEN.height / area.height,
        )
    })
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::host) enum Look {
    #[default]
    Sharp,
    /// With scan lines, at twice the size and above.
    Crt,
}

/// The frame at the size that it is shown, as 0RGB.
#[derive(Default)]
pub(super) struct Picture {
    size: Extent,
    look: Look,
    pixels: Vec<u32>,
    /// The frame at its own size, and the one before it.
    source: Vec<u32>,
    previous: Vec<u32>,
}

impl Picture {
    pub fn size(&self) -> Extent {
        self.size
    }

    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    pub fn look(&self) -> Look {
        self.look
    }

    /// The pixels of a part of it, row by row.
    pub fn rows(&self, area: Rect) -> impl Iterator<Item = &[u32]> {
        let rows =
            self.pixels.chunks(self.size.width).skip(area.y as usize).take(area.height as usize);
        rows.map(move |row| &row[area.x as usize..area.right() as usize])
    }

    /// Takes in a frame, and gives the parts of the picture that have changed.
    pub fn fit(&mut self, frame: &Frame, window: Extent, look: Look) -> Vec<Rect> {
        std::mem::swap(&mut self.source, &mut self.previous);
        self.source.resize(Frame::WIDTH * Frame::HEIGHT, 0);
        frame.write_pixels(&mut self.source);
        self.refit(window.of_picture(), look)
    }

    fn refit(&mut self, size: Extent, look: Look) -> Vec<Rect> {
        let is_remade = (size, look) != (self.size, self.look);
        (self.size, self.look) = (size, look);
        let scale = size.width / Frame::WIDTH;
        if scale == 0 {
            self.pixels = shrunk(&self.source, size);
            return vec![Rect::new(0, 0, size.width as i32, size.height as i32)];
        }
        self.pixels.resize(size.width * size.height, 0);
        let tops = (0..Frame::HEIGHT).step_by(TILE.height);
        let tiles =
            tops.flat_map(|top| (0..Frame::WIDTH).step_by(TILE.width).map(move |left| (left, top)));
        let changed =
            Vec::from_iter(tiles.filter(|&(left, top)| is_remade || self.has_changed(left, top)));
        for &(left, top) in &changed {
            for y in top..top + TILE.height {
                let band = &mut self.pixels[y * scale * size.width..][..scale * size.width];
                enlarge(
                    &self.source[y * Frame::WIDTH..][..Frame::WIDTH],
                    left..left + TILE.width,
                    band,
                    scale,
                    look,
                );
            }
        }
        let scaled = |length: usize| (length * scale) as i32;
        let area = |(left, top)| {
            Rect::new(scaled(left), scaled(top), scaled(TILE.width), scaled(TILE.height))
        };
        changed.into_iter().map(area).collect()
    }

    /// The pixel to a tile's left counts, since a CRT blends it in.
    fn has_changed(&self, left: usize, top: usize) -> bool {
        (top..top + TILE.height).any(|y| {
            let span =
                y * Frame::WIDTH + left.saturating_sub(1)..y * Frame::WIDTH + left + TILE.width;
            self.source[span.clone()] != self.previous[span]
        })
    }
}

/// Copies some columns of a row of the frame into a band of `scale` rows.
fn enlarge(row: &[u32], columns: Range<usize>, band: &mut [u32], scale: usize, look: Look) {
    let (width, span) = (row.len() * scale, columns.start * scale..columns.end * scale);
    let is_crt = look == Look::Crt && scale > 1;
    for (x, block) in columns.zip(band[span.clone()].chunks_exact_mut(scale)) {
        block.fill(row[x]);
        if is_crt && x > 0 {
            // The beam takes a moment to change, so each pixel starts as a blend with the one before.
            block[0] = part(row[x - 1], 1) + part(row[x], 1);
        }
    }
    for line in 1..scale {
        band.copy_within(span.clone(), line * width + span.start);
        if is_crt && line >= scale - scale.div_ceil(3) {
            let gap = &mut band[line * width..][span.clone()];
            gap.iter_mut().for_each(|pixel| *pixel = part(*pixel, 1) + part(*pixel, 3));
        }
    }
}

/// A colour with each channel halved so many times.
fn part(colour: u32, halvings: u32) -> u32 {
    colour >> halvings & ((0xFF >> halvings) * 0x01_01_01)
}

/// Each pixel is the average of all that it covers. Dropping rows would drop strokes of the font.
fn shrunk(frame: &[u32], size: Extent) -> Vec<u32> {
    let columns = shares(Frame::WIDTH, size.width);
    let mut pixels = Vec::with_capacity(size.width * size.height);
    for rows in shares(Frame::HEIGHT, size.height) {
        let mut sums = [[0; 4]; Frame::WIDTH];
        for (y, share) in rows {
            for (sum, pixel) in sums.iter_mut().zip(&frame[y * Frame::WIDTH..]) {
                add(sum, pixel.to_le_bytes().map(u32::from), share);
            }
        }
        pixels.extend(columns.iter().map(|column| {
            let mut sum = [0; 4];
            column.iter().for_each(|&(x, share)| add(&mut sum, sums[x], share));
            u32::from_le_bytes(sum.map(|it| (it / (Frame::WIDTH * Frame::HEIGHT) as u32) as u8))
        }));
    }
    pixels
}

fn add(sum: &mut [u32; 4], channels: [u32; 4], share: u32) {
    sum.iter_mut().zip(channels).for_each(|(sum, channel)| *sum += channel * share);
}

/// For each of `to` pixels in a line, those of the `from` that it covers, with shares that add up
/// to `from`.
fn shares(from: usize, to: usize) -> Vec<Vec<(usize, u32)>> {
    let covered = |Range { start, end }: Range<usize>| {
        let share = |old: usize| (end.min((old + 1) * to) - start.max(old * to)) as u32;
        (start / to..end.div_ceil(to)).map(|old| (old, share(old))).collect()
    };
    (0..to).map(|new| covered(new * from..(new + 1) * from)).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_click_finds_its_pixel_at_any_size() {
        let at = |x, y, width, height| {
            pixel_at(Point::new(x, y), Extent { width, height }).map(|it| (it.x, it.y))
        };
        assert_eq!(at(320, 60, 1920, 1080), Some((0, 0)));
        assert_eq!(at(1599, 1019, 1920, 1080), Some((639, 479)));
        assert_eq!(at(319, 500, 1920, 1080), None);
        assert_eq!(at(100, 80, 320, 300), Some((200, 100)));
        assert_eq!(at(100, 29, 320, 300), None);
    }

    #[test]
    fn a_crt_has_a_dark_gap_under_each_row_and_a_soft_edge_to_each_pixel() {
        let mut band = [0; 12];
        enlarge(&[0, 0xF0_F0_F0, 0], 0..3, &mut band, 2, Look::Crt);
        assert_eq!(band[1..6], [0, 0x78_78_78, 0xF0_F0_F0, 0x78_78_78, 0]);
        assert_eq!(band[6 + 3], 0x96_96_96);
    }

    #[test]
    fn only_the_tiles_that_a_change_shows_in_are_named() {
        let (size, source) = (Extent::FRAME.times(2), vec![0; Frame::WIDTH * Frame::HEIGHT]);
        let mut picture = Picture { previous: source.clone(), source, ..Picture::default() };
        assert_eq!(picture.refit(size, Look::Crt).len(), 300);
        assert_eq!(picture.refit(size, Look::Crt), []);
        picture.source[16 * Frame::WIDTH + 63] = 0xF0_F0_F0;
        let changed = picture.refit(size, Look::Crt);
        assert_eq!(changed, [Rect::new(0, 32, 128, 32), Rect::new(128, 32, 128, 32)]);
        assert_eq!(picture.rows(changed[1]).next().unwrap()[0], 0x78_78_78);
    }

    #[test]
    fn shrinking_keeps_a_line_one_pixel_wide() {
        for column in 0..8 {
            let line = |at| if at % Frame::WIDTH == column { 0xFF } else { 0 };
            let frame: Vec<_> = (0..Frame::WIDTH * Frame::HEIGHT).map(line).collect();
            let row = &shrunk(&frame, Extent { width: 480, height: 360 })[..480];
            assert!((190..=191).contains(&row.iter().sum::<u32>()), "{column}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(32))]
        #[test]
        fn a_small_window_is_filled_one_way_in_true_colours(width in 0..640usize, height in 0..999usize) {
            let size = Extent { width, height }.of_picture();
            prop_assert!(size.width <= width.max(1) && size.height <= height.max(1));
            prop_assert!(size.width >= width || size.height >= height);
            let pixels = shrunk(&vec![0xFF_80_01; Frame::WIDTH * Frame::HEIGHT], size);
            prop_assert!(pixels == vec![0xFF_80_01; size.width * size.height]);
        }
    }
}
