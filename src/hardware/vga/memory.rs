//! The memory window: what a read or a write does to the latches and planes.
//!
//! An address holds its four plane bytes in one `u32`, plane 0 lowest, so the data path works on
//! all planes at once as the hardware's does.

use super::Vga;
use super::registers::{graphics, sequencer};

/// A byte copied to every plane.
fn broadcast(byte: u8) -> u32 {
    u32::from(byte) * 0x0101_0101
}

/// Bit n of `bits` spread over all of plane n.
fn spread(bits: u8) -> u32 {
    ((u32::from(bits & 0x0F) * 0x0020_4081) & 0x0101_0101) * 0xFF
}

#[derive(Clone, Copy, Debug, Default)]
enum WriteMode {
    #[default]
    Data,
    Latches,
    Colour,
    Mask,
}

#[derive(Clone, Copy, Debug, Default)]
enum Alu {
    #[default]
    Replace,
    And,
    Or,
    Xor,
}

/// The registers that steer a write, decoded when they change instead of on every byte.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct WritePath {
    mode: WriteMode,
    alu: Alu,
    rotation: u32,
    set_reset: u32,
    set_reset_planes: u32,
    bit_mask: u32,
    planes: u32,
}

impl WritePath {
    fn apply(&self, cell: &mut u32, byte: u8, latches: u32) {
        let rotated = broadcast(byte.rotate_right(self.rotation));
        let (data, mask) = match self.mode {
            WriteMode::Data => {
                (select(self.set_reset_planes, self.set_reset, rotated), self.bit_mask)
            }
            WriteMode::Latches => (latches, 0),
            WriteMode::Colour => (spread(byte), self.bit_mask),
            WriteMode::Mask => (self.set_reset, self.bit_mask & rotated),
        };
        let data = match self.alu {
            Alu::Replace => data,
            Alu::And => data & latches,
            Alu::Or => data | latches,
            Alu::Xor => data ^ latches,
        };
        *cell = select(self.planes, select(mask, data, latches), *cell);
    }

    /// Whether bytes reach the enabled planes unchanged, as they do when a picture is copied in.
    fn is_plain(&self) -> bool {
        matches!((self.mode, self.alu), (WriteMode::Data, Alu::Replace))
            && (self.rotation, self.set_reset_planes, self.bit_mask) == (0, 0, u32::MAX)
    }
}

fn select(mask: u32, set: u32, clear: u32) -> u32 {
    set & mask | clear & !mask
}

impl Vga {
    /// Reads a byte at an offset in segment A000, which also loads the latches.
    #[inline]
    pub fn read(&mut self, offset: u16) -> u8 {
        self.latches = self.memory[usize::from(offset)];
        let register = |index| self.graphics.get(index);
        if !self.graphics.bit(graphics::MODE, 3) {
            return self.latches.to_le_bytes()[usize::from(register(graphics::READ_MAP) & 3)];
        }
        let differences = (self.latches ^ spread(register(graphics::COLOUR_COMPARE)))
            & spread(register(graphics::COLOUR_DONT_CARE));
        !differences.to_le_bytes().into_iter().fold(0, |any, plane| any | plane)
    }

    /// Writes a byte at an offset in segment A000.
    #[inline]
    pub fn write(&mut self, offset: u16, byte: u8) {
        self.path.apply(&mut self.memory[usize::from(offset)], byte, self.latches);
    }

    /// Writes bytes at ascending offsets, as `rep movsb` does. It stops at the segment's end.
    pub fn write_run(&mut self, offset: u16, bytes: &[u8]) {
        let (path, latches) = (self.path, self.latches);
        let writes = self.memory[usize::from(offset)..].iter_mut().zip(bytes);
        if path.is_plain() {
            writes.for_each(|(cell, &byte)| *cell = select(path.planes, broadcast(byte), *cell));
        } else {
            writes.for_each(|(cell, &byte)| path.apply(cell, byte, latches));
        }
    }

    /// Writes one byte `count` times, as `rep stosb` does. It stops at the segment's end.
    pub fn fill(&mut self, offset: u16, count: usize, byte: u8) {
        let mut data = 0;
        self.path.apply(&mut data, byte, self.latches);
        for cell in self.memory[usize::from(offset)..].iter_mut().take(count) {
            *cell = select(self.path.planes, data, *cell);
        }
    }

    /// A copy of the four planes, taken without disturbing the latches.
    pub fn planes(&self) -> [Vec<u8>; 4] {
        [0, 1, 2, 3].map(|plane| self.memory.iter().map(|cell| cell.to_le_bytes()[plane]).collect())
    }

    pub(super) fn decode_write_path(&mut self) {
        let register = |index| self.graphics.get(index);
        let rotate = register(graphics::DATA_ROTATE);
        let modes = [WriteMode::Data, WriteMode::Latches, WriteMode::Colour, WriteMode::Mask];
        self.path = WritePath {
            mode: modes[usize::from(register(graphics::MODE) & 3)],
            alu: [Alu::Replace, Alu::And, Alu::Or, Alu::Xor][usize::from(rotate >> 3 & 3)],
            rotation: u32::from(rotate & 7),
            set_reset: spread(register(graphics::SET_RESET)),
            set_reset_planes: spread(register(graphics::ENABLE_SET_RESET)),
            bit_mask: broadcast(register(graphics::BIT_MASK)),
            planes: spread(self.sequencer.get(sequencer::MAP_MASK)),
        };
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::registers::port;
    use super::*;

    proptest! {
        #[test]
        fn runs_and_fills_equal_single_writes(registers: [u8; 9], plain: bool, planes: u8, bytes: [u8; 11]) {
            let mut single = Vga::new();
            single.write(0, 0xA5);
            single.read(0);
            for (index, value) in (0..).zip(registers).filter(|_| !plain) {
                single.write_indexed(port::GRAPHICS_INDEX, index, value);
            }
            single.write_indexed(port::SEQUENCER_INDEX, sequencer::MAP_MASK, planes);
            let mut bulk = single.clone();
            bulk.write_run(0, &bytes);
            bulk.fill(11, 11, bytes[0]);
            for (offset, byte) in (0..).zip(bytes) {
                single.write(offset, byte);
                single.write(offset + 11, bytes[0]);
            }
            prop_assert_eq!(&single.memory[..23], &bulk.memory[..23]);
        }
    }
}
