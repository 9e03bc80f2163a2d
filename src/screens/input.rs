//! What the player does.

use crate::game::Member;
use crate::hardware::keyboard::Key;
use crate::rules::{Direction, Square};

/// A key, or what was under a click.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    Key(Key),
    MenuOption(usize),
    Row(usize),
    Member(Member),
    Square(Square),
}

impl Input {
    /// Whether it means "go on". Arrows do not, so that a held one cannot skip what is said.
    pub(super) fn goes_on(self) -> bool {
        matches!(self, Self::Key(Key::Enter | Key::Esc | Key::SPACE))
    }

    /// Whether it is a letter's key, in any case or layout.
    pub(super) fn is_letter(self, letter: char) -> bool {
        matches!(self, Self::Key(key) if key.shortcut() == Some(letter))
    }

    /// The direction that an arrow key means in a bird's-eye view.
    pub(super) fn arrow(self) -> Option<Direction> {
        match self {
            Self::Key(Key::Up) => Some(Direction::North),
            Self::Key(Key::Right) => Some(Direction::East),
            Self::Key(Key::Down) => Some(Direction::South),
            Self::Key(Key::Left) => Some(Direction::West),
            _ => None,
        }
    }
}
