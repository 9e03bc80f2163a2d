//! Runs a text trace of port and memory accesses, the form that conformance cases take.

use strum::{Display, VariantArray};

use super::registers::port;
use super::{PLANE_SIZE, Vga};
use crate::text::{Line, Parsed, TextFile};

#[derive(Clone, Copy, Display, VariantArray)]
enum Op {
    Out,
    Outw,
    In,
    Wr,
    Rd,
    Fill,
    Copy,
}

const PORT: &str = "a port in hex";
const BYTE: &str = "a byte in hex";
const OFFSET: &str = "an offset in hex, up to FFFF";

/// Runs `trace` and reports a line for each byte read, then the CRC-32 of each plane.
pub(crate) fn run(vga: &mut Vga, trace: &TextFile) -> Parsed<String> {
    let mut report = String::new();
    for mut line in trace.lines() {
        if let Some(byte) = execute(vga, &mut line)? {
            report += &format!("{byte:02X}\n");
        }
        line.finish()?;
    }
    let sums = vga.planes().map(|plane| format!("{:08X}", crc32fast::hash(&plane)));
    Ok(format!("{report}planes {}\n", sums.join(" ")))
}

fn execute(vga: &mut Vga, line: &mut Line) -> Parsed<Option<u8>> {
    match line.keyword()? {
        Op::Out => vga.write_port(line.hex(PORT)?, line.hex(BYTE)?),
        Op::Outw => vga.write_port_word(line.hex(PORT)?, line.hex("a word in hex")?),
        Op::In => {
            let port = line.hex(PORT)?;
            let byte = vga.read_port(port);
            // The status depends on timing, so traces read it only for its side effect.
            return Ok((port != port::INPUT_STATUS).then_some(byte));
        }
        Op::Wr => vga.write(line.hex(OFFSET)?, line.hex(BYTE)?),
        Op::Rd => return Ok(Some(vga.read(line.hex(OFFSET)?))),
        Op::Fill => {
            let offset = line.hex(OFFSET)?;
            vga.fill(offset, count(line, offset)?, line.hex(BYTE)?);
        }
        Op::Copy => {
            let (from, to): (u16, u16) = (line.hex(OFFSET)?, line.hex(OFFSET)?);
            let pairs = (from..=u16::MAX).zip(to..=u16::MAX);
            for (from, to) in pairs.take(count(line, from.max(to))?) {
                let byte = vga.read(from);
                vga.write(to, byte);
            }
        }
    }
    Ok(None)
}

fn count(line: &mut Line, offset: u16) -> Parsed<usize> {
    let count = line.hex("a count in hex")?;
    if count > PLANE_SIZE - usize::from(offset) {
        return Err(line.error(format!("{count:X} bytes from {offset:X} run past offset FFFF")));
    }
    Ok(count)
}
