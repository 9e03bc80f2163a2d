//! Works out a layout from a file and the sheets of a few characters in it.
//!
//! Everything is first placed by its distance from the name, since the names can be found before
//! it is known where a record begins.

mod fields;
mod grid;
mod writing;

use std::path::Path;

use super::Layout;
use super::sheets::Sheets;
use crate::text::{Parsed, TextFile};

pub(crate) struct Lesson {
    /// The text of the layout.
    pub layout: String,
    /// What the examples leave open, each with what would settle it.
    pub doubts: Vec<String>,
}

/// `known` lends its names for races and classes that we lack.
pub(crate) fn learn(
    path: &Path,
    bytes: &[u8],
    sheets: &TextFile,
    known: &[Layout],
) -> Parsed<Lesson> {
    let sheets = Sheets::parse(sheets)?;
    let grid = grid::Grid::find(path, bytes, &sheets)?;
    let findings = fields::find(&grid, &sheets);
    Ok(writing::write(path, &grid, &sheets, &findings, known))
}
