//! Key scripts: one format for tests, recordings and bug reports.
//! `docs/modders/scripts.md` describes it.

mod directive;
mod narrator;
mod recorder;
mod runner;

use std::io::Write;
use std::path::Path;

use directive::Directive;
pub(crate) use directive::Origin;
pub(crate) use narrator::Narrator;
pub(crate) use recorder::Recorder;
pub(crate) use runner::Runner;

use crate::machine::Machine;
use crate::text::{FileError, Parsed, Position, TextFile};

/// A script that has been read and found well formed.
#[derive(Clone, Debug)]
pub struct Script {
    seed: Option<u64>,
    directives: Vec<(Position, Directive)>,
}

impl Script {
    /// Reads a script from text. `name` is what errors call it.
    ///
    /// # Errors
    /// At the first line that is not a directive.
    pub fn parse(name: &str, text: &str) -> Result<Self, FileError> {
        Self::from_file(&TextFile::decode(name, text.as_bytes())?)
    }

    /// Reads a script from a file of up to 32 MiB.
    ///
    /// # Errors
    /// If it cannot be read, or at the first line that is not a directive.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, FileError> {
        Self::from_file(&TextFile::read(path.as_ref())?)
    }

    /// Plays the script on a machine. What `text` and `state` print goes to `out`.
    ///
    /// # Errors
    /// At the first `expect` or `hash` that fails, or file that cannot be read or written.
    pub fn run(&self, machine: &mut Machine, mut out: impl Write) -> Result<(), FileError> {
        if let Some(seed) = self.seed {
            machine.reseed(seed);
        }
        Runner::new(machine, &mut out).run(self)
    }

    pub(crate) fn from_file(file: &TextFile) -> Parsed<Self> {
        let mut script = Self { seed: None, directives: Vec::new() };
        for (index, line) in file.lines().enumerate() {
            match line.whole(Directive::read)? {
                Directive::Seed(seed) if index == 0 => script.seed = Some(seed),
                Directive::Seed(_) => return Err(line.error("`seed` must be the first directive")),
                directive => script.directives.push((line.position(), directive)),
            }
        }
        Ok(script)
    }

    pub(crate) fn seed(&self) -> Option<u64> {
        self.seed
    }
}
