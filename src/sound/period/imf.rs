//! IMF: id Software's records of a register, a value and a delay.
//!
//! Type 0 is nothing but records. Type 1 starts with their length, and may end with a title.
//! Neither has a signature, nor says how fast it plays.

use std::num::NonZeroU16;

use super::error::FormatError;
use super::reader::Reader;
use crate::hardware::opl::registers::{TEST, WAVEFORM_ENABLE};
use crate::sound::log::{Log, Recorder};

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
    if starts_with_length(bytes) {
        let length = records.u16()?;
        records = records.part(length.into(), "the song")?.naming("a record");
    }
    let mut recorder = Recorder::new(rate.get().into());
    // The games switched this on themselves, so their songs do not.
    recorder.write(TEST, WAVEFORM_ENABLE);
    while !records.is_done() {
        recorder.write(records.u8()?, records.u8()?);
        recorder.wait(records.u16()?)?;
    }
    Ok(recorder.finish())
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
