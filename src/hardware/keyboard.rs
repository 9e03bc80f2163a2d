//! The keys that the game can tell apart.

use std::fmt;
use std::str::FromStr;

/// A key press. It parses from, and displays as, its name in a script.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Key {
    Up,
    Down,
    Left,
    Right,
    Enter,
    Esc,
    Backspace,
    Tab,
    PageUp,
    PageDown,
    Home,
    End,
    /// A function key, from 1 to 12.
    F(u8),
    /// A character, as the player's layout gives it.
    Char(char),
}

const NAMES: [(&str, Key); 13] = [
    ("Up", Key::Up),
    ("Down", Key::Down),
    ("Left", Key::Left),
    ("Right", Key::Right),
    ("Enter", Key::Enter),
    ("Esc", Key::Esc),
    ("Space", Key::SPACE),
    ("Backspace", Key::Backspace),
    ("Tab", Key::Tab),
    ("PageUp", Key::PageUp),
    ("PageDown", Key::PageDown),
    ("Home", Key::Home),
    ("End", Key::End),
];

impl Key {
    /// The space bar.
    pub const SPACE: Self = Self::Char(' ');
    pub(crate) const EXPECTED: &str = "a key such as Up, Enter, Esc, F5 or one character";

    /// The lower-case Latin letter or sign that the key stands for in a menu. A Russian letter counts
    /// as the one that shares its key, so that menus need no change of layout.
    pub(crate) fn shortcut(self) -> Option<char> {
        let Self::Char(character) = self else { return None };
        let lower = character.to_lowercase().next()?;
        let mut shared =
            "йцукенгшщзфывапролдячсмитьбю".chars().zip("qwertyuiopasdfghjklzxcvbnm,.".chars());
        Some(shared.find(|&(russian, _)| russian == lower).map_or(lower, |(_, latin)| latin))
    }
}

/// The text names no key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {}", Key::EXPECTED)]
#[non_exhaustive]
pub struct UnknownKey;

impl FromStr for Key {
    type Err = UnknownKey;

    fn from_str(word: &str) -> Result<Self, UnknownKey> {
        let named =
            NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|&(_, key)| key);
        let function = || {
            word.strip_prefix(['F', 'f'])?
                .parse()
                .ok()
                .filter(|number| (1..=12).contains(number))
                .map(Self::F)
        };
        named.or_else(function).or_else(|| word.parse().ok().map(Self::Char)).ok_or(UnknownKey)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self, NAMES.iter().find(|(_, key)| key == self)) {
            (Self::F(number), _) => write!(f, "F{number}"),
            (Self::Char(character), None) => write!(f, "{character}"),
            (_, name) => f.write_str(name.map_or("", |(name, _)| name)),
        }
    }
}
