//! Reads every text file that people edit, and keeps positions for error messages.

pub(crate) mod cp437;
mod encoding;
mod error;
mod file;
mod line;
mod prose;

pub use error::FileError;
pub(crate) use error::{Parsed, Position};
pub(crate) use file::{TextFile, read_limited};
pub(crate) use line::{Keyword, Line};
pub(crate) use prose::listed;
