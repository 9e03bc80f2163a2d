//! Parses and validates `roms/` and `palettes/`.

pub(crate) mod art;
mod files;
mod font;
mod looks;
mod palette;
mod records;
mod style;

pub(crate) use files::{ContentFile, Files};
pub(crate) use font::Font;
pub(crate) use looks::Looks;
pub(crate) use palette::{Colour, Palette};
pub(crate) use style::{Cover, Style};
