//! Where a command writes what it makes: a file, or standard output if that is named `-`.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Read, Seek, Write};
use std::path::{Path, PathBuf};

use crate::save::{self, FileKind, OutputGuard};
use crate::text::{FileError, Parsed, terminal};

/// A place that has been found safe to write to.
#[derive(Debug)]
pub(crate) enum Output {
    Stdout,
    File(PathBuf),
}

impl Output {
    pub fn for_text(path: PathBuf, guard: &OutputGuard) -> Parsed<Self> {
        Self::checked(path, FileKind::Other, guard)
    }

    pub fn for_binary(path: PathBuf, kind: FileKind, guard: &OutputGuard) -> Parsed<Self> {
        match Self::checked(path, kind, guard)? {
            output @ Self::Stdout if io::stdout().is_terminal() => {
                Err(output.error("this output is not text: send it to a file or a pipe"))
            }
            output => Ok(output),
        }
    }

    fn checked(path: PathBuf, kind: FileKind, guard: &OutputGuard) -> Parsed<Self> {
        if path.as_os_str() == "-" {
            return Ok(Self::Stdout);
        }
        guard.check(&path, kind).map(|()| Self::File(path))
    }

    /// Where the command's own words go: to stderr, if its output has taken stdout.
    pub fn console(output: Option<&Self>) -> Box<dyn Write> {
        match output {
            Some(Self::Stdout) => Box::new(io::stderr()),
            _ => Box::new(io::stdout()),
        }
    }

    pub fn name(&self) -> &Path {
        match self {
            Self::Stdout => Path::new("stdout"),
            Self::File(path) => path,
        }
    }

    pub fn error(&self, cause: impl std::fmt::Display) -> FileError {
        FileError::new(self.name(), cause)
    }

    /// Empties it, to be written bit by bit.
    pub fn open(&self) -> Parsed<Box<dyn Write>> {
        Ok(match self {
            Self::Stdout => Box::new(io::stdout()),
            Self::File(path) => Box::new(File::create(path).map_err(|it| self.error(it))?),
        })
    }

    /// The same, if it is a file that can be gone back in, and not a pipe or a device.
    pub fn create_plain_file(&self) -> Parsed<Option<File>> {
        match self {
            Self::File(path) if !fs::metadata(path).is_ok_and(|found| !found.is_file()) => {
                File::create(path).map(Some).map_err(|error| self.error(error))
            }
            _ => Ok(None),
        }
    }

    /// Writes all of it. A save replaces a file only once it is safely on the disk.
    pub fn write(&self, bytes: &[u8]) -> Parsed<()> {
        match self {
            Self::File(path) if FileKind::of(bytes) != FileKind::Other => {
                save::write_file(path, bytes)
            }
            _ => self.send(bytes, self.open()?),
        }
    }

    /// Lets `fill` write a file that it can go back in, as a WAV's header needs. What is bound for
    /// a pipe is gathered in a temporary file.
    pub fn write_seeking(&self, fill: impl FnOnce(File) -> Parsed<()>) -> Parsed<()> {
        let failure = |error| self.error(error);
        if let Some(file) = self.create_plain_file()? {
            return fill(file);
        }
        let (out, mut spool) = (self.open()?, tempfile::tempfile().map_err(failure)?);
        // As in a file, what was made before a failure is kept.
        let filled = fill(spool.try_clone().map_err(failure)?);
        filled.and(spool.rewind().map_err(failure).and_then(|()| self.send(spool, out)))
    }

    fn send(&self, mut contents: impl Read, mut out: impl Write) -> Parsed<()> {
        let sent = io::copy(&mut contents, &mut out).and_then(|_| out.flush());
        terminal::ignoring_closed_pipe(sent).map_err(|error| self.error(error))
    }
}
