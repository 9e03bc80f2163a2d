//! What commands say: results on stdout, and errors and warnings on stderr.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use crate::host::Output;
use crate::text::{FileError, Parsed, TextFile, Warning, terminal};

/// What a subcommand ends with: nothing, or one line for stderr.
pub(super) type Outcome = Result<(), Box<dyn std::error::Error>>;

pub(super) fn print(text: &str) -> Parsed<()> {
    print_beside(None, text)
}

/// Prints without getting into the command's output.
pub(super) fn print_beside(output: Option<&Output>, text: &str) -> Parsed<()> {
    terminal::print(&mut Output::console(output), text).map_err(|it| FileError::new("stdout", it))
}

pub(super) fn report(message: impl Display) {
    // With stderr gone, the exit status is all that can be said.
    let _ = writeln!(io::stderr(), "freedom: {}", terminal::escaped(&message.to_string()));
}

pub(super) fn warn(warnings: &[Warning]) {
    warnings.iter().for_each(report);
}

/// Reads a file that the command line names. Its warnings come before any error that they explain.
pub(super) fn read_text(path: &Path) -> Parsed<TextFile> {
    TextFile::read(path).inspect(|file| warn(&file.warnings()))
}
