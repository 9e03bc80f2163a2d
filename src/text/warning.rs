//! What is amiss in a text file that can be read all the same.

use std::fmt::{self, Display};
use std::path::Path;

use encoding_rs::Encoding;

use super::{FileError, Position};

/// A file in the wrong encoding may have a warning on every line, and a few make the point.
const WARNING_LIMIT: usize = 10;

/// It displays as one line: `file:line: warning: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Warning {
    pub position: Position,
    pub cause: WarningCause,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum WarningCause {
    /// An entrance from this floor.
    Unplaced(u8),
    Undecodable(&'static Encoding),
    NotInFont(char),
    /// With the reason.
    IdleEffect(&'static str),
    RepeatableReward,
    /// With the item's key.
    FatalTake(String),
    /// A mistake in something that can be done without.
    Ignored(String),
    /// Stands for so many warnings, from this line on.
    More(usize),
}

impl Warning {
    /// For a mistake that is passed over.
    pub fn ignoring(error: &FileError) -> Self {
        let cause = WarningCause::Ignored(error.cause().into());
        Self { position: error.position().clone(), cause }
    }

    /// Without the file's folder, so that it fits on a line of the screen.
    pub fn brief(&self) -> String {
        let name = Path::new(&*self.position.file).file_name().unwrap_or_default();
        let position = Position { file: name.to_string_lossy().into(), line: self.position.line };
        format!("{position}: {}", self.cause)
    }
}

/// Lets a file's first warnings through, and counts the others.
#[derive(Debug, Default)]
pub(crate) struct WarningLimit {
    seen: usize,
    first_held_back: Option<Warning>,
}

impl WarningLimit {
    pub fn admit(&mut self, warning: Warning) -> Option<Warning> {
        self.seen += 1;
        if self.seen <= WARNING_LIMIT {
            return Some(warning);
        }
        self.first_held_back.get_or_insert(warning);
        None
    }

    /// One warning that stands for all that were held back.
    pub fn rest(self) -> Option<Warning> {
        self.first_held_back.map(|first| match self.seen - WARNING_LIMIT {
            1 => first,
            count => Warning { cause: WarningCause::More(count), ..first },
        })
    }
}

impl Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: warning: {}", self.position, self.cause)
    }
}

impl Display for WarningCause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
Self::Unplaced(depth) => write!(f, "no set piece is sure to put this fixture on floor {depth}"),
            Self::Undecodable(encoding) => {
                write!(f, "some bytes are not {}: save the file as UTF-8", encoding.name())
            }
            Self::NotInFont(character) => {
                let (shown, code) = (character.escape_debug(), u32::from(*character));
                write!(f, "the font (code page 437) has no `{shown}` (U+{code:04X})")
            }
            Self::IdleEffect(reason) => write!(f, "this effect does nothing: {reason}"),
            Self::RepeatableReward => f.write_str(
                "backing out of this event lets a reward be taken again: put the reward last, or guard it with a flag",
            ),
            Self::FatalTake(item) => {
                write!(f, "this event may take `{item}` before it is needed, and then the game cannot be won")
            }
            Self::Ignored(mistake) => write!(f, "ignored: {mistake}"),
            Self::More(count) => write!(f, "{count} more lines have warnings, from this one on"),
        }
    }
}
