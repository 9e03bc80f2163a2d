//! DRO: DOSBox's captures of OPL writes, timed in milliseconds, in two unrelated layouts.

use super::banks::{Bank, Banks};
use super::error::FormatError;
use super::reader::Reader;
use crate::hardware::opl::registers::{TEST, WAVEFORM_ENABLE};
use crate::sound::SAMPLE_RATE;
use crate::sound::log::Log;

pub(super) const SIGNATURE: &[u8] = b"DBRAWOPL";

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
    match (file.u16()?, file.u16()?) {
        (2, 0) => second_layout(file),
        // Some captures have rubbish in the first word.
        (_, 1) => first_layout(file),
        (major, minor) => Err(file.invalid(format!("unknown DRO version {major}.{minor}"))),
    }
}

fn fresh_banks() -> Banks {
    let mut banks = Banks::new(1000);
    // A capture starts at the first note, and may have missed the program switching this on.
    banks.write_both(TEST, WAVEFORM_ENABLE);
    banks
}

/// It says only what DOSBox was set to, and not what was played.
fn skip_hardware_type(file: &mut Reader) -> Result<(), FormatError> {
    match file.u8()? {
        ..=2 => Ok(()),
        other => Err(file.invalid(format!("unknown hardware type {other}"))),
    }
}

fn first_layout(mut file: Reader) -> Result<Log, FormatError> {
    let (milliseconds, length) = (file.u32()?, file.u32()?);
    skip_hardware_type(&mut file)?;
    // The hardware type grew from one byte to four with no change of version.
    if file.rest().starts_with(&[0; 3]) && file.rest().len() != length as usize {
        file.bytes(3)?;
    }
    let data = file.part(length as usize, "the song")?;
    // A capture may open with a dump of the registers, in which the first few are not escaped.
    // Only the length in the header tells that from a delay.
    let (pairs, _) = data.rest().as_chunks::<2>();
    let rises = |(index, [register, _]): &(usize, &[u8; 2])| {
        (code::LONG_DELAY..=code::ESCAPE).contains(register)
            && pairs[..*index].iter().all(|it| it[0] < *register)
    };
    let stated = u64::from(milliseconds) * u64::from(SAMPLE_RATE) / 1000;
    let miss = |log: &Log| stated.abs_diff(log.length().into());
    match [0, pairs.iter().enumerate().take_while(rises).count()].map(|bare| play(data, bare)) {
        [Ok(plain), Ok(dumped)] if stated > 0 && miss(&dumped) < miss(&plain) => Ok(dumped),
        [Err(_), Ok(dumped)] if miss(&dumped) < u64::from(SAMPLE_RATE) / 10 => Ok(dumped),
        [plain, _] => plain,
    }
}

/// The first `bare` pairs are writes, whatever they look like.
fn play(mut data: Reader, bare: usize) -> Result<Log, FormatError> {
    let (mut banks, mut bank) = (fresh_banks(), Bank::Low);
    for _ in 0..bare {
        banks.write(bank, data.u8()?, data.u8()?);
    }
    while !data.is_done() {
        match data.u8()? {
            code::SHORT_DELAY => banks.wait(u32::from(data.u8()?) + 1)?,
            code::LONG_DELAY => banks.wait(u32::from(data.u16()?) + 1)?,
            code::FIRST_CHIP => bank = Bank::Low,
            code::SECOND_CHIP => bank = Bank::High,
            code::ESCAPE => banks.write(bank, data.u8()?, data.u8()?),
            register => banks.write(bank, register, data.u8()?),
        }
    }
    banks.finish()
}

fn second_layout(mut file: Reader) -> Result<Log, FormatError> {
    let (pairs, _milliseconds, mut banks) = (file.u32()?, file.u32()?, fresh_banks());
    skip_hardware_type(&mut file)?;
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
        let bank = if code & SECOND_CHIP_BIT == 0 { Bank::Low } else { Bank::High };
        match registers.get(usize::from(code & !SECOND_CHIP_BIT)) {
            _ if code == short_delay => banks.wait(u32::from(data.u8()?) + 1)?,
            _ if code == long_delay => banks.wait((u32::from(data.u8()?) + 1) * 256)?,
            Some(&register) => banks.write(bank, register, data.u8()?),
            None => return Err(data.invalid(format!("code {code} is not in the register map"))),
        }
    }
    banks.finish()
}
