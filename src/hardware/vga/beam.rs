//! Where the monitor's beam is. It moves only as it is asked about, so every run is the same.

/// Mode 12h's timing, in dots and lines.
const LINE: u32 = 800;
const SHOWN_DOTS: u32 = 640;
const LINES: u32 = 525;
const SHOWN_LINES: u32 = 480;
const RETRACE_LINES: std::ops::Range<u32> = 490..492;
/// About a microsecond, which is what a read takes on the ISA bus.
const DOTS_PER_READ: u32 = 25;

const OFF_DISPLAY: u8 = 1;
const VERTICAL_RETRACE: u8 = 1 << 3;

/// Dots since the top left corner of the picture.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Beam(u32);

impl Beam {
    pub fn read_status(&mut self) -> u8 {
        let (line, dot) = (self.0 / LINE, self.0 % LINE);
        self.0 = (self.0 + DOTS_PER_READ) % (LINE * LINES);
        match () {
            () if RETRACE_LINES.contains(&line) => OFF_DISPLAY | VERTICAL_RETRACE,
            () if line >= SHOWN_LINES || dot >= SHOWN_DOTS => OFF_DISPLAY,
            () => 0,
        }
    }
}
