//! Compresses the content for `src/content/archive.rs` to embed.
//!
//! Neighbouring files share a block, since they have many words in common. Blocks are kept small,
//! so that reading one file unpacks little else.

use std::error::Error;
use std::fmt::Write as _;
use std::fs;
use std::io::Write as _;
use std::path::PathBuf;

use flate2::Compression;
use flate2::write::DeflateEncoder;
use walkdir::WalkDir;

const BLOCK_BYTES: usize = 24 << 10;

fn main() -> Result<(), Box<dyn Error>> {
    let (mut blocks, mut block, mut index) = (Vec::new(), Vec::new(), String::new());
    for folder in ["roms", "palettes", "sounds"] {
        println!("cargo::rerun-if-changed={folder}");
        for entry in WalkDir::new(folder).sort_by_file_name() {
            let entry = entry?;
            if entry.file_type().is_dir() {
                continue;
            }
            let bytes = fs::read(entry.path())?;
            if block.len() + bytes.len() > BLOCK_BYTES {
                pack(&std::mem::take(&mut block), &mut blocks)?;
            }
            let path = entry.path().display();
            writeln!(index, "{} {} {} {path}", blocks.len(), block.len(), bytes.len())?;
            block.extend(bytes);
        }
    }
    pack(&block, &mut blocks)?;

    let out = PathBuf::from(std::env::var_os("OUT_DIR").ok_or("cargo sets OUT_DIR")?);
    fs::write(out.join("blocks"), blocks)?;
    Ok(fs::write(out.join("index"), index)?)
}

fn pack(block: &[u8], blocks: &mut Vec<u8>) -> std::io::Result<()> {
    let mut encoder = DeflateEncoder::new(blocks, Compression::best());
    encoder.write_all(block)?;
    encoder.try_finish()
}
