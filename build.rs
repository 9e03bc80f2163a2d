//! Lists the content files for `src/content/archive.rs` to embed.

use std::error::Error;
use std::fmt::Write as _;
use std::path::{self, PathBuf};
use std::{env, fs};

use walkdir::WalkDir;

fn main() -> Result<(), Box<dyn Error>> {
    let mut entries = String::new();
    for folder in ["roms", "palettes", "sounds"] {
        println!("cargo::rerun-if-changed={folder}");
        for entry in WalkDir::new(folder).sort_by_file_name() {
            let entry = entry?;
            if !entry.file_type().is_dir() {
                let (name, source) = (entry.path(), path::absolute(entry.path())?);
                writeln!(entries, "({name:?}, include_bytes!({source:?})),")?;
            }
        }
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("cargo sets OUT_DIR")?);
    Ok(fs::write(out.join("files.rs"), format!("&[{entries}]"))?)
}
