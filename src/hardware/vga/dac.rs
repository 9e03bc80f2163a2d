//! The DAC: 256 colours of six bits a channel.

const CHANNEL_MAX: u8 = 0x3F;

/// An entry and one of its channels, which steps on with each access.
#[derive(Clone, Copy, Debug, Default)]
struct Cursor {
    entry: u8,
    channel: usize,
}

impl Cursor {
    fn step(&mut self) -> (usize, usize) {
        let at = (self.entry.into(), self.channel);
        self.channel = (self.channel + 1) % 3;
        if self.channel == 0 {
            self.entry = self.entry.wrapping_add(1);
        }
        at
    }
}

#[derive(Clone, Debug)]
pub(super) struct Dac {
    pub pel_mask: u8,
    entries: [[u8; 3]; 256],
    reader: Cursor,
    writer: Cursor,
    reading: bool,
}

impl Dac {
    /// The BIOS loads the 64 EGA colours, whose index bits are rgbRGB.
    pub fn new() -> Self {
        let mut entries = [[0; 3]; 256];
        for (index, entry) in (0..64u8).zip(&mut entries) {
            *entry =
                [2, 1, 0].map(|bit| 0x2A * (index >> bit & 1) + 0x15 * (index >> (bit + 3) & 1));
        }
        Self {
            pel_mask: 0xFF,
            entries,
            reader: Cursor::default(),
            writer: Cursor::default(),
            reading: false,
        }
    }

    pub fn start_reading(&mut self, entry: u8) {
        self.reader = Cursor { entry, channel: 0 };
        self.reading = true;
    }

    pub fn start_writing(&mut self, entry: u8) {
        self.writer = Cursor { entry, channel: 0 };
        self.reading = false;
    }

    pub fn state(&self) -> u8 {
        if self.reading { 3 } else { 0 }
    }

    pub fn write_index(&self) -> u8 {
        self.writer.entry
    }

    pub fn read(&mut self) -> u8 {
        let (entry, channel) = self.reader.step();
        self.entries[entry][channel]
    }

    pub fn write(&mut self, value: u8) {
        let (entry, channel) = self.writer.step();
        self.entries[entry][channel] = value & CHANNEL_MAX;
    }

    /// An entry at eight bits a channel, with the top bits repeated so that white stays white.
    pub fn colour(&self, index: u8) -> [u8; 3] {
        self.entries[usize::from(index & self.pel_mask)].map(|value| value << 2 | value >> 4)
    }
}
