//! Key scripts: one format for tests, recordings and bug reports.
//! `docs/modders/scripts.md` describes it.

mod directive;
mod narrator;
mod reader;
mod recorder;
mod runner;

use std::io::Write;
use std::path::Path;

use directive::Directive;
pub(crate) use directive::Origin;
pub(crate) use narrator::Narrator;
use reader::Reader;
pub(crate) use recorder::Recorder;
pub(crate) use runner::Runner;

use crate::machine::Machine;
use crate::save::OutputGuard;
use crate::text::{FileError, Parsed, TextFile};

/// A script that has been read and found well formed.
#[derive(Clone, Debug)]
pub struct Script {
    text: TextFile,
    /// Keeps it from writing over its own file.
    guard: OutputGuard,
}

impl Script {
    /// Reads a script from text. `name` is what errors call it.
    ///
    /// # Errors
    /// At the first line that is not a directive.
    pub fn parse(name: &str, text: &str) -> Result<Self, FileError> {
        Self::from_file(TextFile::decode(name, text.as_bytes())?)
    }

    /// Reads a script from a file of up to 32 MiB.
    ///
    /// # Errors
    /// If it cannot be read, or at the first line that is not a directive.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, FileError> {
        let mut script = Self::from_file(TextFile::read(path.as_ref())?)?;
        script.guard.protect(path.as_ref());
        Ok(script)
    }

    /// Plays the script on a machine. What `text` and `state` print goes to `out`.
    ///
    /// # Errors
    /// At the first `expect` or `hash` that fails, or file that cannot be read or written.
    pub fn run(&self, machine: &mut Machine, mut out: impl Write) -> Result<(), FileError> {
        Runner::new(machine, &mut out, self.guard.clone()).run(&self.text)
    }

    pub(crate) fn from_file(text: TextFile) -> Parsed<Self> {
        Reader::default().read(&text, |_, _| Ok(true))?;
        Ok(Self { text, guard: OutputGuard::default() })
    }

    pub(crate) fn text(&self) -> &TextFile {
        &self.text
    }
}
