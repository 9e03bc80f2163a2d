//! A VGA in mode 12h: 640x480, 16 colours, four bit planes.

mod beam;
mod dac;
mod frame;
mod memory;
pub(crate) mod registers;
mod scanout;
pub(crate) mod trace;

use beam::Beam;
use dac::Dac;
pub use frame::Frame;
use memory::WritePath;
use registers::{Bank, attribute, crtc, port};

const PLANE_SIZE: usize = 0x1_0000;
/// The switch sense bit.
const COLOUR_MONITOR: u8 = 1 << 4;

/// A VGA card, driven through its I/O ports and its memory window at segment A000.
///
/// Each read of port 3DA moves the beam on by about a microsecond, so a wait for retrace ends, and
/// after the same number of reads on every run.
///
/// It leaves out every other mode (text, chain-4, odd/even), timings other than mode 12h's, changes
/// in the middle of a frame, byte panning, the preset row scan, blinking, the border and interrupts.
///
/// ```
/// let mut vga = freedom::Vga::new();
/// vga.write_port_word(0x3C4, 0x0402); // map mask: plane 2 only
/// vga.write(0, 0b1000_0000);
/// assert_eq!(vga.frame().rgb(0, 0), Some([0xAA, 0, 0]));
/// ```
#[derive(Clone)]
pub struct Vga {
    memory: Box<[u32; PLANE_SIZE]>,
    latches: u32,
    path: WritePath,
    misc_output: u8,
    feature_control: u8,
    beam: Beam,
    sequencer: Bank<5>,
    graphics: Bank<9>,
    crtc: Bank<0x19>,
    attribute: Bank<0x15>,
    attribute_wants_data: bool,
    dac: Dac,
}

impl Vga {
    /// A card in the state that the BIOS leaves after setting mode 12h.
    pub fn new() -> Self {
        let mut vga = Self {
            memory: Box::new([0; PLANE_SIZE]),
            latches: 0,
            path: WritePath::default(),
            misc_output: 0xE3,
            feature_control: 0,
            beam: Beam::default(),
            sequencer: Bank::new([0x03, 0x01, 0x0F, 0x00, 0x06]),
            graphics: Bank::new([0, 0, 0, 0, 0, 0, 0x05, 0x0F, 0xFF]),
            crtc: Bank::new([
                0x5F, 0x4F, 0x50, 0x82, 0x54, 0x80, 0x0B, 0x3E, 0x00, 0x40, 0x00, 0x00, 0x00, 0x00,
                0x00, 0x00, 0xEA, 0x8C, 0xDF, 0x28, 0x00, 0xE7, 0x04, 0xE3, 0xFF,
            ]),
            attribute: Bank::new([
                0x00, 0x01, 0x02, 0x03, 0x04, 0x05, 0x14, 0x07, 0x38, 0x39, 0x3A, 0x3B, 0x3C, 0x3D,
                0x3E, 0x3F, 0x01, 0x00, 0x0F, 0x00, 0x00,
            ]),
            attribute_wants_data: false,
            dac: Dac::new(),
        };
        vga.attribute.index = attribute::PICTURE_ON;
        vga.decode_write_path();
        vga
    }

    /// The `out` instruction. Ports that the card does not have ignore it.
    pub fn write_port(&mut self, port: u16, value: u8) {
        match port {
            port::ATTRIBUTE => self.write_attribute(value),
            port::MISC_WRITE => self.misc_output = value,
            port::FEATURE_WRITE => self.feature_control = value,
            port::SEQUENCER_INDEX => self.sequencer.index = value,
            port::SEQUENCER_DATA => {
                self.sequencer.write(value);
                self.decode_write_path();
            }
            port::PEL_MASK => self.dac.pel_mask = value,
            port::DAC_READ_INDEX => self.dac.start_reading(value),
            port::DAC_WRITE_INDEX => self.dac.start_writing(value),
            port::DAC_DATA => self.dac.write(value),
            port::GRAPHICS_INDEX => self.graphics.index = value,
            port::GRAPHICS_DATA => {
                self.graphics.write(value);
                self.decode_write_path();
            }
            port::CRTC_INDEX => self.crtc.index = value,
            port::CRTC_DATA => self.write_crtc(value),
            _ => {}
        }
    }

    /// A 16-bit `out`: the low byte to `port`, then the high byte to the next port.
    pub fn write_port_word(&mut self, port: u16, word: u16) {
        let [low, high] = word.to_le_bytes();
        self.write_indexed(port, low, high);
    }

    pub(crate) fn write_indexed(&mut self, index_port: u16, index: u8, value: u8) {
        self.write_port(index_port, index);
        self.write_port(index_port.wrapping_add(1), value);
    }

    /// The `in` instruction. Ports that the card does not have read FF.
    pub fn read_port(&mut self, port: u16) -> u8 {
        match port {
            port::ATTRIBUTE => self.attribute.index,
            port::ATTRIBUTE_READ => self.attribute.get(self.attribute_register()),
            port::SEQUENCER_INDEX => self.sequencer.index,
            port::SEQUENCER_DATA => self.sequencer.read(),
            port::PEL_MASK => self.dac.pel_mask,
            port::DAC_READ_INDEX => self.dac.state(),
            port::DAC_WRITE_INDEX => self.dac.write_index(),
            port::DAC_DATA => self.dac.read(),
            port::SWITCH_STATUS => COLOUR_MONITOR,
            port::FEATURE_READ => self.feature_control,
            port::MISC_READ => self.misc_output,
            port::GRAPHICS_INDEX => self.graphics.index,
            port::GRAPHICS_DATA => self.graphics.read(),
            port::CRTC_INDEX => self.crtc.index,
            port::CRTC_DATA => self.crtc.read(),
            port::INPUT_STATUS => {
                self.attribute_wants_data = false;
                self.beam.read_status()
            }
            _ => 0xFF,
        }
    }

    fn attribute_register(&self) -> u8 {
        self.attribute.index & !attribute::PICTURE_ON
    }

    fn write_attribute(&mut self, value: u8) {
        if self.attribute_wants_data {
            self.attribute.set(self.attribute_register(), value);
        } else {
            self.attribute.index = value & 0x3F;
        }
        self.attribute_wants_data = !self.attribute_wants_data;
    }

    /// The timing registers can be write-protected, all but bit 8 of the line compare.
    fn write_crtc(&mut self, value: u8) {
        let writable = match (self.crtc.bit(crtc::VERTICAL_RETRACE_END, 7), self.crtc.index) {
            (true, ..crtc::OVERFLOW) => 0,
            (true, crtc::OVERFLOW) => 0x10,
            _ => 0xFF,
        };
        self.crtc.write(value & writable | self.crtc.read() & !writable);
    }
}

impl Default for Vga {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Vga {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Vga").field("graphics", &self.graphics).finish_non_exhaustive()
    }
}
