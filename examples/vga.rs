//! Waits for the vertical retrace, draws sixteen bars through set/reset, and writes `bars.png`.

use std::fs::File;

use freedom::Vga;

const INPUT_STATUS: u16 = 0x3DA;
const RETRACE: u8 = 0x08;
const GRAPHICS: u16 = 0x3CE;
const ROW_BYTES: u16 = 80;

fn main() -> std::io::Result<()> {
    let mut vga = Vga::new();
    while vga.read_port(INPUT_STATUS) & RETRACE == 0 {}
    vga.write_port_word(GRAPHICS, 0x0F01); // every plane takes its bit from set/reset
    for offset in 0..ROW_BYTES * 480 {
        let colour = offset % ROW_BYTES / 5;
        vga.write_port_word(GRAPHICS, colour << 8);
        vga.write(offset, 0);
    }
    vga.frame().write_png(File::create("bars.png")?)
}
