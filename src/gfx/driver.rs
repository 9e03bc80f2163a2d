//! The video driver. All drawing ends here, as port writes and accesses to the memory window.

use super::geometry::GLYPH_WIDTH;
use super::raster::threshold;
use super::sprite::{ROW_BYTES, Sprite};
use super::{Point, Rect};
use crate::content::{Colour, Font, Palette};
use crate::hardware::vga::Vga;
use crate::hardware::vga::registers::{attribute, graphics, port, sequencer};

const ALL_PLANES: u8 = 0x0F;
const ALU_REPLACE: u8 = 0;
const ALU_OR: u8 = 0x10;

#[derive(Clone, Copy)]
enum WriteMode {
    Data = 0,
    Latches = 1,
    /// The byte written is a bit mask for the set/reset colour.
    Stencil = 3,
}

#[derive(Debug)]
pub(super) struct Driver {
    vga: Vga,
}

/// Offsets wrap as a 16-bit register would, so that nothing can reach outside the window.
fn offset_of(at: Point) -> u16 {
    (at.y * ROW_BYTES + at.x.div_euclid(8)) as u16
}

impl Driver {
    /// Points the 16 attribute entries at the first 16 DAC entries.
    pub fn new() -> Self {
        let mut vga = Vga::new();
        vga.read_port(port::INPUT_STATUS);
        for entry in 0..16 {
            vga.write_port(port::ATTRIBUTE, entry);
            vga.write_port(port::ATTRIBUTE, entry);
        }
        vga.write_port(port::ATTRIBUTE, attribute::PICTURE_ON);
        Self { vga }
    }

    pub fn vga(&self) -> &Vga {
        &self.vga
    }

    pub fn load_palette(&mut self, palette: &Palette) {
        self.vga.write_port(port::DAC_WRITE_INDEX, 0);
        for channel in palette.0.as_flattened() {
            self.vga.write_port(port::DAC_DATA, channel >> 2);
        }
    }

    pub fn fill(&mut self, area: Rect, colour: Colour) {
        let area = area.intersection(Rect::SCREEN);
        self.choose_ink(colour);
        for y in area.y..area.bottom() {
            let (left, right) = ((area.x + 7) & !7, area.right() & !7);
            if left < right {
                self.vga.fill(offset_of(Point::new(left, y)), (right - left) as usize / 8, 0xFF);
            }
            self.stencil_span(area.x..left.min(area.right()), y, 0xFF);
            self.stencil_span(right.max(left)..area.right(), y, 0xFF);
        }
    }

    /// Covers `percent` of the pixels in an ordered dither, and leaves the rest.
    pub fn dither(&mut self, area: Rect, colour: Colour, percent: u8) {
        let area = area.intersection(Rect::SCREEN);
        self.choose_ink(colour);
        let patterns = [0, 1, 2, 3].map(|y| {
            let covered = |x| u8::from(threshold(Point::new(x, y)) * 100.0 < percent.into());
            (0..4).fold(0, |pattern, x| pattern << 1 | covered(x)) * 0x11
        });
        for y in area.y..area.bottom() {
            self.stencil_span(area.x..area.right(), y, patterns[y as usize % patterns.len()]);
        }
    }

    pub fn text(&mut self, font: &Font, at: Point, text: &str, colour: Colour) {
        self.choose_ink(colour);
        for (x, character) in (at.x..=Rect::SCREEN.width - GLYPH_WIDTH).step_by(8).zip(text.chars())
        {
            for (y, &row) in (at.y..).zip(font.glyph(character)) {
                let offset = offset_of(Point::new(x, y));
                let [left, right] = (u16::from(row) << (8 - (x & 7))).to_be_bytes();
                self.merge(offset, left);
                self.merge(offset.wrapping_add(1), right);
            }
        }
    }

    /// Draws a sprite with its origin at the start of the byte that holds `at`.
    pub fn blit(&mut self, sprite: &Sprite, at: Point) {
        let base = offset_of(at);
        let place = |offset| base.wrapping_add(offset);
        self.choose_ink(Colour::Black);
        sprite.partial_bytes.iter().for_each(|byte| self.merge(place(byte.offset), byte.mask));
        self.set_graphics(graphics::MODE, WriteMode::Data as u8);
        for (plane, bytes) in sprite.planes.iter().enumerate() {
            self.choose_planes(1 << plane);
            self.set_graphics(graphics::DATA_ROTATE, ALU_OR);
            sprite
                .partial_bytes
                .iter()
                .for_each(|byte| self.merge(place(byte.offset), byte.planes[plane]));
            self.set_graphics(graphics::DATA_ROTATE, ALU_REPLACE);
            let mut rest = &bytes[..];
            for run in &sprite.runs {
                let bytes;
                (bytes, rest) = rest.split_at(run.length.into());
                self.vga.write_run(place(run.offset), bytes);
            }
        }
        self.choose_planes(ALL_PLANES);
    }

    /// Fills `area` with latch copies of the tile already at its corner. Both are whole bytes wide.
    pub fn repeat(&mut self, area: Rect, tile_width: i32, tile_height: i32) {
        self.set_graphics(graphics::MODE, WriteMode::Latches as u8);
        for y in 0..area.height {
            for x in (0..area.width).step_by(8) {
                self.vga.read(offset_of(area.corner().moved(x % tile_width, y % tile_height)));
                self.vga.write(offset_of(area.corner().moved(x, y)), 0);
            }
        }
    }

    /// A latch copy. The two places must not overlap.
    pub fn copy(&mut self, from: Rect, to: Point) {
        self.set_graphics(graphics::MODE, WriteMode::Latches as u8);
        for y in 0..from.height {
            for x in (0..from.width).step_by(8) {
                self.vga.read(offset_of(from.corner().moved(x, y)));
                self.vga.write(offset_of(to.moved(x, y)), 0);
            }
        }
    }

    fn stencil_span(&mut self, span: std::ops::Range<i32>, y: i32, pattern: u8) {
        for start in (span.start & !7..span.end).step_by(8) {
            let from = |x: i32| (0xFF_u16 >> (x - start).clamp(0, 8)) as u8;
            self.merge(
                offset_of(Point::new(start, y)),
                pattern & from(span.start) & !from(span.end),
            );
        }
    }

    /// Writes after loading the latches, so that the byte's other pixels survive.
    fn merge(&mut self, offset: u16, bits: u8) {
        if bits != 0 {
            self.vga.read(offset);
            self.vga.write(offset, bits);
        }
    }

    fn choose_ink(&mut self, colour: Colour) {
        self.set_graphics(graphics::MODE, WriteMode::Stencil as u8);
        self.set_graphics(graphics::SET_RESET, colour as u8);
    }

    fn choose_planes(&mut self, planes: u8) {
        self.vga.write_indexed(port::SEQUENCER_INDEX, sequencer::MAP_MASK, planes);
    }

    fn set_graphics(&mut self, register: u8, value: u8) {
        self.vga.write_indexed(port::GRAPHICS_INDEX, register, value);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::sprite::Bitmap;
    use super::*;

    fn painted(driver: &Driver, colour: Colour) -> Vec<Point> {
        let pixels = Rect::SCREEN.points().zip(driver.vga.frame().indices());
        pixels.filter(|&(_, index)| index == colour as u8).map(|(at, _)| at).collect()
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(24))]

        #[test]
        fn fills_and_sprites_touch_exactly_their_pixels(x in 0..30, y in 0..9, width in 0..30, height in 0..4) {
            let area = Rect::new(x, y, width, height);
            let mut driver = Driver::new();
            driver.fill(Rect::SCREEN, Colour::Moss);
            driver.fill(area, Colour::Red);
            prop_assert_eq!(painted(&driver, Colour::Red), area.points().collect::<Vec<_>>());
            let mut bitmap = Bitmap::new(area);
            bitmap.values_mut().fill(Some(Colour::Blue));
            driver.blit(&Sprite::new(&bitmap), Point::default());
            prop_assert_eq!(painted(&driver, Colour::Blue), area.points().collect::<Vec<_>>());
            prop_assert_eq!(painted(&driver, Colour::Moss).len() as i32, 640 * 480 - width * height);
        }
    }
}
