//! Any bytes are refused, or are a file that can be written and read again.

#![no_main]

use freedom::SaveFile;

const EXTENT_AT: usize = 10;
const ROSTER_ENTRY_SIZE: usize = 146;

/// Puts the length and checksums right, or hardly any input would get past them.
fn resealed(bytes: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    let (is_roster, length) = (bytes.starts_with(b"FREECHR"), bytes.len().max(1));
    let (sealed_size, extent) =
        if is_roster { (ROSTER_ENTRY_SIZE, length / ROSTER_ENTRY_SIZE) } else { (length, length) };
    for sealed in bytes.chunks_mut(sealed_size).filter(|sealed| sealed.len() >= EXTENT_AT + 8) {
        let (covered, checksum) = sealed.split_at_mut(sealed.len() - 4);
        covered[EXTENT_AT..][..4].copy_from_slice(&(extent as u32).to_le_bytes());
        checksum.copy_from_slice(&crc32fast::hash(covered).to_le_bytes());
    }
    bytes
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for file in [bytes, &resealed(bytes)].iter().flat_map(|it| SaveFile::from_bytes("fuzz", it)) {
        assert_eq!(SaveFile::from_bytes("fuzz", &file.to_bytes()), Ok(file));
    }
});
