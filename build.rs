//! Compresses the content, file by file, for `src/content/files.rs` to embed. It is a megabyte
//! smaller so, and a file that is never shown is never unpacked.

use std::error::Error;
use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

use flate2::Compression;
use flate2::write::DeflateEncoder;
use walkdir::WalkDir;

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(std::env::var_os("OUT_DIR").ok_or("cargo sets OUT_DIR")?);
    for folder in ["roms", "palettes", "sounds"] {
        println!("cargo::rerun-if-changed={folder}");
        // Files that have since been deleted must not linger.
        if out.join(folder).exists() {
            fs::remove_dir_all(out.join(folder))?;
        }
        for entry in WalkDir::new(folder) {
            let entry = entry?;
            let packed = out.join(entry.path());
            if entry.file_type().is_dir() {
                fs::create_dir_all(packed)?;
            } else {
                let mut encoder = DeflateEncoder::new(File::create(packed)?, Compression::best());
                encoder.write_all(&fs::read(entry.path())?)?;
                encoder.finish()?;
            }
        }
    }
    Ok(())
}
