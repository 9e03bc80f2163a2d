//! Parses and validates `roms/` and `palettes/`.

mod files;

pub(crate) use files::{ContentFile, Files};
