//! The places where a player's games are kept.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::rules::Ruleset;

const NUMBERS: RangeInclusive<u8> = 1..=9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slot {
    /// From 1 to 9.
    Numbered(u8),
    /// The Search's autosave.
    Auto,
    Quick,
    /// The Depths' autosave.
    Deep,
    /// The one save of a game in which death is permanent. From 1 to 9.
    Life(u8),
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("a slot is a number from 1 to 9, Quick, Auto, Deep, or Life1 to Life9")]
pub(crate) struct NoSuchSlot;

impl Slot {
    pub fn all() -> impl Iterator<Item = Self> {
        NUMBERS
            .map(Self::Numbered)
            .chain([Self::Quick, Self::Auto, Self::Deep])
            .chain(Self::lives())
    }

    pub(super) fn lives() -> impl Iterator<Item = Self> {
        NUMBERS.map(Self::Life)
    }

    /// Each game has its own, so that playing one does not lose the other.
    pub fn autosave(ruleset: Ruleset) -> Self {
        match ruleset {
            Ruleset::Search => Self::Auto,
            Ruleset::Depths => Self::Deep,
        }
    }

    /// Short enough for DOS.
    pub(super) fn file_name(self) -> String {
        match self {
            Self::Numbered(number) => format!("slot{number}.sav"),
            named => format!("{named}.sav").to_lowercase(),
        }
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Numbered(number) => number.fmt(f),
            Self::Auto => f.pad("Auto"),
            Self::Quick => f.pad("Quick"),
            Self::Deep => f.pad("Deep"),
            Self::Life(number) => f.pad(&format!("Life{number}")),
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
