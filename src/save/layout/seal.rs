//! The mark, version and checksum that every save and every roster entry carries.

use super::field::{Field, records};
use crate::save::flaw::{Checked, ensure};

/// The format that this release writes. It reads this one and all before it.
const VERSION: u16 = 1;
pub(super) const CHECKSUM_SIZE: usize = u32::SIZE;

pub(super) type Mark = [u8; 8];

records! {
    StampRecord {
        /// Says what kind of file this is.
        mark: Mark,
        /// Of the format: 1.
        version: u16,
        /// In a save, its length in bytes. In a roster, the number of characters.
        extent: u32,
    }
}

impl StampRecord {
    /// Reads the stamp at the front of `bytes`, without trusting the rest yet.
    pub(super) fn peek(mut bytes: &[u8], mark: Mark, what: &str) -> Checked<Self> {
        ensure(!bytes.is_empty(), "the file is empty")?;
        ensure(is_marked(bytes, mark), format_args!("not a Freedom {what}"))?;
        ensure(bytes.len() >= Self::SIZE, "the file is cut short")?;
        let stamp @ Self { version, .. } = Self::read(&mut bytes)?;
        ensure(version > 0, "damaged: there is no format version 0")?;
        ensure(
            version <= VERSION,
            format_args!("format version {version} needs a newer Freedom: this reads {VERSION}"),
        )?;
        Ok(stamp)
    }
}

/// Whether the bytes agree with the mark as far as they go.
pub(super) fn is_marked(bytes: &[u8], mark: Mark) -> bool {
    bytes.iter().zip(mark).all(|(&found, expected)| found == expected)
}

pub(super) fn check_length(bytes: &[u8], length: usize) -> Checked<()> {
    let found = bytes.len();
    ensure(found >= length, format_args!("the file is cut short: {found} bytes of {length}"))?;
    ensure(found == length, format_args!("damaged: {found} bytes where {length} belong"))
}

/// Puts a stamp before `contents`, and a checksum after.
pub(super) fn seal(mark: Mark, extent: usize, contents: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    StampRecord { mark, version: VERSION, extent: extent as u32 }.write(&mut bytes);
    bytes.extend(contents);
    crc32fast::hash(&bytes).write(&mut bytes);
    bytes
}

/// What lies between the stamp and the checksum, provided that the checksum is right.
pub(super) fn unseal(bytes: &[u8]) -> Checked<&[u8]> {
    ensure(bytes.len() >= StampRecord::SIZE + CHECKSUM_SIZE, "the file is cut short")?;
    let (covered, mut checksum) = bytes.split_at(bytes.len() - CHECKSUM_SIZE);
    ensure(
        u32::read(&mut checksum)? == crc32fast::hash(covered),
        "damaged: the checksum is wrong",
    )?;
    Ok(&covered[StampRecord::SIZE..])
}
