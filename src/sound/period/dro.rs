//! DRO: DOSBox's captures of OPL writes, timed in milliseconds, in two unrelated layouts.

use super::error::FormatError;
use super::reader::Reader;
use crate::hardware::opl::registers::{TEST, WAVEFORM_ENABLE};
use crate::sound::log::{Log, Recorder};

pub(super) const SIGNATURE: &[u8] = b"DBRAWOPL";

const OPL3: FormatError = FormatError::OtherChip("the OPL3 (YMF262)");
const DUAL_OPL2: FormatError = FormatError::OtherChip("two OPL2s");

/// In the first layout, these stand where a register's number would.
mod code {
    pub const SHORT_DELAY: u8 = 0;
    pub const LONG_DELAY: u8 = 1;
    pub const FIRST_CHIP: u8 = 2;
    pub const SECOND_CHIP: u8 = 3;
    pub const ESCAPE: u8 = 4;
}

/// In the second layout, this marks a write to the second chip.
const SECOND_CHIP_BIT: u8 = 0x80;

pub(super) fn parse(bytes: &[u8]) -> Result<Log, FormatError> {
    let mut file = Reader::new(bytes, "the header");
    file.bytes(SIGNATURE.len())?;
    let mut recorder = Recorder::new(1000);
    // A capture starts at the first note, and may have missed the program switching this on.
    recorder.write(TEST, WAVEFORM_ENABLE);
    match (file.u16()?, file.u16()?) {
        (2, 0) => second_layout(file, &mut recorder)?,
        // Some captures have rubbish in the first word.
        (_, 1) => first_layout(file, &mut recorder)?,
        (major, minor) => return Err(file.invalid(format!("unknown DRO version {major}.{minor}"))),
    }
    Ok(recorder.finish())
}

/// `others` are what types 1 and 2 mean, on which the layouts disagree.
fn expect_opl2(file: &mut Reader, others: [FormatError; 2]) -> Result<(), FormatError> {
    let [one, two] = others;
    match file.u8()? {
        0 => Ok(()),
        1 => Err(one),
        2 => Err(two),
        other => Err(file.invalid(format!("unknown hardware type {other}"))),
    }
}

fn first_layout(mut file: Reader, recorder: &mut Recorder) -> Result<(), FormatError> {
    let (_milliseconds, length) = (file.u32()?, file.u32()?);
    expect_opl2(&mut file, [OPL3, DUAL_OPL2])?;
    // The hardware type grew from one byte to four with no change of version.
    if file.rest().starts_with(&[0; 3]) && file.rest().len() != length as usize {
        file.bytes(3)?;
    }
    let mut data = file.part(length as usize, "the song")?;
    while !data.is_done() {
        match data.u8()? {
            code::SHORT_DELAY => recorder.wait(u32::from(data.u8()?) + 1)?,
            code::LONG_DELAY => recorder.wait(u32::from(data.u16()?) + 1)?,
            code::FIRST_CHIP => {}
            code::SECOND_CHIP => return Err(DUAL_OPL2),
            code::ESCAPE => recorder.write(data.u8()?, data.u8()?),
            register => recorder.write(register, data.u8()?),
        }
    }
    Ok(())
}

fn second_layout(mut file: Reader, recorder: &mut Recorder) -> Result<(), FormatError> {
    let (pairs, _milliseconds) = (file.u32()?, file.u32()?);
    expect_opl2(&mut file, [DUAL_OPL2, OPL3])?;
    for scheme in ["format", "compression"] {
        if let unknown @ 1.. = file.u8()? {
            return Err(file.invalid(format!("unknown {scheme} {unknown}")));
        }
    }
    let [short_delay, long_delay, map_length] = file.array()?;
    let registers = file.bytes(map_length.into())?;
    let mut data = file.part((pairs as usize).saturating_mul(2), "the song")?;
    while !data.is_done() {
        let code = data.u8()?;
        match registers.get(usize::from(code)) {
            _ if code == short_delay => recorder.wait(u32::from(data.u8()?) + 1)?,
            _ if code == long_delay => recorder.wait((u32::from(data.u8()?) + 1) * 256)?,
            _ if code & SECOND_CHIP_BIT != 0 => return Err(DUAL_OPL2),
            Some(&register) => recorder.write(register, data.u8()?),
            None => return Err(data.invalid(format!("code {code} is not in the register map"))),
        }
    }
    Ok(())
}
