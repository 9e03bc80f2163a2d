//! IMF: id Software's records of a register, a value and a delay.
//!
//! Type 0 is nothing but records. Type 1 starts with their length, and may end with a title.
//! Neither has a signature, though some tools put a header before either. None says how fast it plays.

use std::num::NonZeroU16;

use super::error::FormatError;
use super::reader::Reader;
use crate::hardware::opl::registers::{TEST, WAVEFORM_ENABLE};
use crate::sound::log::{Log, Recorder};

pub(super) const SIGNATURE: &[u8] = b"ADLIB\x01";

const RECORD: usize = 4;
/// How many records are weighed to tell the types apart.
const EVIDENCE: usize = 64;

/// Ticks a second: Commander Keen's, and for `.wlf` Wolfenstein 3-D's.
pub(super) fn usual_rate(extension: &str) -> Option<NonZeroU16> {
    match extension {
        "imf" => NonZeroU16::new(560),
        "wlf" => NonZeroU16::new(700),
        _ => None,
    }
}

pub(super) fn parse(bytes: &[u8], rate: NonZeroU16) -> Result<Log, FormatError> {
    let mut records = Reader::new(bytes, "a record");
    if bytes.starts_with(SIGNATURE) {
        records = after_header(records.naming("the header"))?.naming("a record");
    } else if starts_with_length(bytes) {
        let length = records.u16()?;
        records = records.part(length.into(), "the song")?.naming("a record");
    }
    let mut recorder = Recorder::new(rate.get().into());
    // The games switched this on themselves, so their songs do not.
    recorder.write(TEST, WAVEFORM_ENABLE);
    while !records.is_done() {
        recorder.write(records.u8()?, records.u8()?);
        // Nothing comes after the last delay, so it is often left out.
        if !records.is_done() {
            recorder.wait(records.u16()?)?;
        }
    }
    Ok(recorder.finish())
}

/// It holds the names of the song and the game, a spare byte, and the length or 0.
fn after_header(mut file: Reader<'_>) -> Result<Reader<'_>, FormatError> {
    file.bytes(SIGNATURE.len())?;
    for _ in 0..2 {
        while file.u8()? != 0 {}
    }
    let (_spare, length) = (file.u8()?, file.u32()?);
    if length == 0 { Ok(file) } else { file.part(length as usize, "the song") }
}

/// Most type 0 files open with an empty record, but not all. Delays are far smaller than a register
/// and its value read as one word, which shows which half of each four bytes they are in.
fn starts_with_length(bytes: &[u8]) -> bool {
    let words = |offset: usize| {
        let records = bytes.chunks_exact(RECORD).take(EVIDENCE);
        records
            .map(move |record| u32::from(u16::from_le_bytes([record[offset], record[offset + 1]])))
    };
    let could_be_length = words(0).next().is_some_and(|word| word > 0 && word % RECORD as u32 == 0);
    could_be_length && words(0).skip(1).sum::<u32>() <= words(2).sum()
}
