//! The content files as `build.rs` packed them into the binary.

use std::io::{self, Read};
use std::path::Path;

use flate2::bufread::DeflateDecoder;

static BLOCKS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/blocks"));
/// A line for each file: the fields of its [`Packed`], and then its path.
static INDEX: &str = include_str!(concat!(env!("OUT_DIR"), "/index"));

#[derive(Clone, Copy, Debug)]
pub(super) struct Packed {
    /// Where its block starts among the others.
    block: usize,
    /// Where it starts in that block, once unpacked.
    start: usize,
    length: usize,
}

pub(super) fn files() -> impl Iterator<Item = (&'static Path, Packed)> {
    INDEX.lines().filter_map(|line| {
        let mut fields = line.splitn(4, ' ');
        let mut number = || fields.next()?.parse().ok();
        let packed = Packed { block: number()?, start: number()?, length: number()? };
        Some((Path::new(fields.next()?), packed))
    })
}

impl Packed {
    pub fn unpack(self) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; self.start + self.length];
        DeflateDecoder::new(&BLOCKS[self.block..]).read_exact(&mut bytes)?;
        Ok(bytes.split_off(self.start))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_file_unpacks_to_its_source() {
        assert_eq!(files().count(), INDEX.lines().count());
        for (path, packed) in files() {
            assert!(packed.unpack().unwrap() == std::fs::read(path).unwrap(), "{path:?}");
        }
    }
}
