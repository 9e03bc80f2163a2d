//! The places where a player's games are kept.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

const NUMBERS: RangeInclusive<u8> = 1..=9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slot {
    /// From 1 to 9.
    Numbered(u8),
    Auto,
    Quick,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("a slot is a number from 1 to 9, Quick or Auto")]
pub(crate) struct NoSuchSlot;

impl Slot {
    pub fn all() -> impl Iterator<Item = Self> {
        NUMBERS.map(Self::Numbered).chain([Self::Quick, Self::Auto])
    }

    /// Short enough for DOS.
    pub(super) fn file_name(self) -> String {
        match self {
            Self::Numbered(number) => format!("slot{number}.sav"),
            Self::Auto => "auto.sav".into(),
            Self::Quick => "quick.sav".into(),
        }
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Numbered(number) => number.fmt(f),
            Self::Auto => f.pad("Auto"),
            Self::Quick => f.pad("Quick"),
        }
    }
}

impl FromStr for Slot {
    type Err = NoSuchSlot;

    fn from_str(text: &str) -> Result<Self, NoSuchSlot> {
        Self::all().find(|slot| slot.to_string().eq_ignore_ascii_case(text)).ok_or(NoSuchSlot)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slots_are_read_as_they_are_shown_in_any_case() {
        assert!(Slot::all().all(|slot| slot.to_string().to_uppercase().parse() == Ok(slot)));
        assert!(["0", "10", "", "auto.sav"].iter().all(|text| text.parse::<Slot>().is_err()));
    }
}
