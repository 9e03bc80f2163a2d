//! Rebuilds when embedded content changes, which `include_dir!` cannot tell cargo by itself.

fn main() {
    for folder in ["roms", "palettes", "sounds"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
