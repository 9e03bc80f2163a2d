//! The error that every reader and writer of files reports.

use std::fmt::{self, Display};
use std::path::Path;
use std::sync::Arc;

pub(crate) type Parsed<T> = Result<T, FileError>;

/// A file, and a line in it when one is to blame.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub file: Arc<str>,
    pub line: Option<usize>,
}

impl Position {
    pub fn error(&self, cause: impl Display) -> FileError {
        FileError { position: self.clone(), cause: cause.to_string() }
    }
}

impl Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}", self.file),
            None => f.write_str(&self.file),
        }
    }
}

/// Something wrong with a file. It displays as one line: `file:line: cause`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{position}: {cause}")]
pub struct FileError {
    position: Position,
    cause: String,
}

impl FileError {
    /// Blames the file as a whole.
    pub(crate) fn new(file: impl AsRef<Path>, cause: impl Display) -> Self {
        let file = file.as_ref().to_string_lossy().into();
        Position { file, line: None }.error(cause)
    }

    /// Adds a remark in brackets.
    pub(crate) fn noting(self, remark: impl Display) -> Self {
        Self { cause: format!("{} ({remark})", self.cause), ..self }
    }

    pub(super) fn position(&self) -> &Position {
        &self.position
    }

    /// What is wrong, without the file's name and line.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}
