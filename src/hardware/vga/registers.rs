//! The VGA's port numbers and register indices, by IBM's names.

pub(crate) mod port {
    pub const ATTRIBUTE: u16 = 0x3C0;
    pub const ATTRIBUTE_READ: u16 = 0x3C1;
    pub const MISC_WRITE: u16 = 0x3C2;
    pub const SEQUENCER_INDEX: u16 = 0x3C4;
    pub const SEQUENCER_DATA: u16 = 0x3C5;
    pub const PEL_MASK: u16 = 0x3C6;
    pub const DAC_READ_INDEX: u16 = 0x3C7;
    pub const DAC_WRITE_INDEX: u16 = 0x3C8;
    pub const DAC_DATA: u16 = 0x3C9;
    pub const MISC_READ: u16 = 0x3CC;
    pub const GRAPHICS_INDEX: u16 = 0x3CE;
    pub const GRAPHICS_DATA: u16 = 0x3CF;
    pub const CRTC_INDEX: u16 = 0x3D4;
    pub const CRTC_DATA: u16 = 0x3D5;
    pub const INPUT_STATUS: u16 = 0x3DA;
    pub const SWITCH_STATUS: u16 = 0x3C2;
    pub const FEATURE_READ: u16 = 0x3CA;
    pub const FEATURE_WRITE: u16 = 0x3DA;
}

pub(crate) mod sequencer {
    pub const CLOCKING: u8 = 1;
    pub const MAP_MASK: u8 = 2;
}

pub(crate) mod graphics {
    pub const SET_RESET: u8 = 0;
    pub const ENABLE_SET_RESET: u8 = 1;
    pub const COLOUR_COMPARE: u8 = 2;
    pub const DATA_ROTATE: u8 = 3;
    pub const READ_MAP: u8 = 4;
    pub const MODE: u8 = 5;
    pub const COLOUR_DONT_CARE: u8 = 7;
    pub const BIT_MASK: u8 = 8;
}

pub(crate) mod crtc {
    pub const OVERFLOW: u8 = 0x07;
    pub const MAXIMUM_SCAN_LINE: u8 = 0x09;
    pub const START_HIGH: u8 = 0x0C;
    pub const START_LOW: u8 = 0x0D;
    pub const VERTICAL_RETRACE_END: u8 = 0x11;
    pub const OFFSET: u8 = 0x13;
    pub const LINE_COMPARE: u8 = 0x18;
}

pub(crate) mod attribute {
    pub const MODE: u8 = 0x10;
    pub const OVERSCAN: u8 = 0x11;
    pub const PLANE_ENABLE: u8 = 0x12;
    pub const PEL_PANNING: u8 = 0x13;
    pub const COLOUR_SELECT: u8 = 0x14;
    /// Set in the index to give the palette back to the display.
    pub const PICTURE_ON: u8 = 0x20;
}

/// Registers that are reached through an index port and a data port.
#[derive(Clone, Debug)]
pub(super) struct Bank<const N: usize> {
    pub index: u8,
    values: [u8; N],
}

impl<const N: usize> Bank<N> {
    pub const fn new(values: [u8; N]) -> Self {
        Self { index: 0, values }
    }

    /// An index with no register behind it reads as an open bus.
    pub fn get(&self, index: u8) -> u8 {
        self.values.get(usize::from(index)).copied().unwrap_or(0xFF)
    }

    pub fn bit(&self, index: u8, bit: u8) -> bool {
        self.get(index) >> bit & 1 != 0
    }

    pub fn set(&mut self, index: u8, value: u8) {
        if let Some(register) = self.values.get_mut(usize::from(index)) {
            *register = value;
        }
    }

    pub fn read(&self) -> u8 {
        self.get(self.index)
    }

    pub fn write(&mut self, value: u8) {
        self.set(self.index, value);
    }
}
