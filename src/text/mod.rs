//! Reads every text file that people edit, and keeps positions for error messages.

pub(crate) mod cp437;
mod error;
mod file;
mod keyword;
mod line;
mod prose;
mod stream;
pub(crate) mod terminal;
mod warning;

pub use error::FileError;
pub(crate) use error::{Parsed, Position};
pub(crate) use file::{TextFile, read_limited};
pub(crate) use keyword::{Keyword, flag_from_word, flag_spellings};
pub(crate) use line::Line;
pub(crate) use prose::{agreeing, capitalised, counted, listed};
pub(crate) use stream::TextStream;
pub(crate) use warning::{Warning, WarningCause, WarningLimit};
