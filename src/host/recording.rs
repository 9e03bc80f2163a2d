//! The file that a recording grows in.

use std::io::Write;

use super::Output;
use crate::text::{Parsed, terminal};

pub(crate) struct RecordingFile {
    output: Output,
    file: Box<dyn Write>,
    written: usize,
}

impl RecordingFile {
    pub fn create(output: Output) -> Parsed<Self> {
        Ok(Self { file: output.open()?, output, written: 0 })
    }

    pub fn output(&self) -> &Output {
        &self.output
    }

    /// Writes what the script has gained since last time.
    pub fn extend_to(&mut self, script: &str) -> Parsed<()> {
        let new = &script.as_bytes()[std::mem::replace(&mut self.written, script.len())..];
        let written = self.file.write_all(new);
        terminal::ignoring_closed_pipe(written).map_err(|error| self.output.error(error))
    }
}
