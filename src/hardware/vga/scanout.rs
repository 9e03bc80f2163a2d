//! Turns the planes into the picture on the monitor.

use super::frame::{BYTES_PER_ROW, Palette};
use super::registers::{attribute, crtc, sequencer};
use super::{Frame, PLANE_SIZE, Vga};

impl Vga {
    /// The picture that the monitor shows now.
    pub fn frame(&self) -> Frame {
        let mut frame = Frame::blank();
        self.scan_into(&mut frame);
        frame
    }

    pub(crate) fn scan_into(&self, frame: &mut Frame) {
        frame.palette = self.palette();
        let pitch = 2 * usize::from(self.crtc.get(crtc::OFFSET));
        let start = [crtc::START_HIGH, crtc::START_LOW].map(|index| self.crtc.get(index));
        let mut address = usize::from(u16::from_be_bytes(start));
        let mut panning = self.attribute.get(attribute::PEL_PANNING) & 7;
        let (split, repeats, mut shown) = (self.line_compare(), self.row_repeats(), 0);
        for (y, row) in frame.cells.chunks_exact_mut(BYTES_PER_ROW).enumerate() {
            self.scan_row(address, panning, row);
            shown = (shown + 1) % repeats;
            if shown == 0 {
                address += pitch;
            }
            if y == split {
                (address, shown) = (0, 0);
                if self.attribute.bit(attribute::MODE, 5) {
                    panning = 0;
                }
            }
        }
    }

    fn scan_row(&self, address: usize, panning: u8, row: &mut [u32]) {
        if let (0, Some(cells)) = (panning, self.memory.get(address..address + row.len())) {
            return row.copy_from_slice(cells);
        }
        let planes = |address: usize| self.memory[address % PLANE_SIZE].to_le_bytes();
        for (address, cell) in (address..).zip(row) {
            let (this, next) = (planes(address), planes(address + 1));
            *cell = u32::from_le_bytes(std::array::from_fn(|plane| {
                (u16::from_be_bytes([this[plane], next[plane]]) << panning).to_be_bytes()[0]
            }));
        }
    }

    /// How many lines of the picture each row of memory fills.
    fn row_repeats(&self) -> u8 {
        let register = self.crtc.get(crtc::MAXIMUM_SCAN_LINE);
        ((register & 0x1F) + 1) << (register >> 7)
    }

    fn line_compare(&self) -> usize {
        usize::from(self.crtc.get(crtc::LINE_COMPARE))
            | usize::from(self.crtc.bit(crtc::OVERFLOW, 4)) << 8
            | usize::from(self.crtc.bit(crtc::MAXIMUM_SCAN_LINE, 6)) << 9
    }

    /// Follows each of the 16 colours through the attribute controller and the DAC.
    fn palette(&self) -> Palette {
        if self.sequencer.bit(sequencer::CLOCKING, 5) {
            return Palette::default();
        } else if self.attribute.index & attribute::PICTURE_ON == 0 {
            // While the processor has the palette, the whole screen is border.
            return [self.dac.colour(self.attribute.get(attribute::OVERSCAN)); 16];
        }
        let select = self.attribute.get(attribute::COLOUR_SELECT);
        std::array::from_fn(|colour| {
            let enabled = colour as u8 & self.attribute.get(attribute::PLANE_ENABLE);
            let mut index = self.attribute.get(enabled) & 0x3F;
            if self.attribute.bit(attribute::MODE, 7) {
                index = index & 0x0F | (select & 3) << 4;
            }
            self.dac.colour(index | (select & 0x0C) << 4)
        })
    }
}
