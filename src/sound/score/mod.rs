//! The text format for instruments and songs, which `docs/modders/sound.md` describes.
//!
//! `parse` and `section` read a file into a `Score`, `arrange` works out the notes of each
//! section, and `perform` turns those into register writes.

mod arrange;
mod chord;
mod instrument;
mod model;
mod parse;
mod perform;
mod phrase;
mod section;
mod time;

pub(super) use instrument::Instruments;

use super::log::Log;
use crate::text::{Parsed, TextFile};

pub(super) fn compile(file: &TextFile, instruments: &Instruments) -> Parsed<Log> {
    perform::perform(&parse::parse(file, instruments)?)
}

#[cfg(test)]
mod tests;
