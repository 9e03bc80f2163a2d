//! The places where a player's games are kept.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use strum::{Display, VariantArray};

use crate::game::{Death, State};
use crate::rules::Ruleset;

const NUMBERS: RangeInclusive<u8> = 1..=9;
/// As many as a DOS file name has room for.
const AUTOSAVE_NUMBERS: RangeInclusive<u16> = 1..=9999;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Slot {
    /// From 1 to 9.
    Numbered(u8),
    Quick,
    /// Each playthrough has one to itself.
    Autosave(Series, u16),
}

/// A run of autosave slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, VariantArray)]
pub(crate) enum Series {
    /// The Search's.
    Auto,
    /// The Depths', where death is forgiving.
    Deep,
    /// Where death is permanent, and the game has no other save.
    Life,
}

/// How a script or the command line asks for a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SlotName {
    Exact(Slot),
    /// Whichever of the series was written last.
    Latest(Series),
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("a slot is a number from 1 to 9, Quick, Auto, Deep, or an autosave such as Auto2 or Life1")]
pub(crate) struct NoSuchSlot;

impl Slot {
    pub fn numbered() -> impl Iterator<Item = Self> {
        NUMBERS.map(Self::Numbered)
    }

    pub fn series(self) -> Option<Series> {
        match self {
            Self::Autosave(series, _) => Some(series),
            Self::Numbered(_) | Self::Quick => None,
        }
    }

    pub fn is_life(self) -> bool {
        self.series() == Some(Series::Life)
    }

    /// Short enough for DOS.
    pub fn file_name(self) -> String {
        let stem = match self {
            Self::Numbered(number) => format!("slot{number}"),
            Self::Autosave(series @ (Series::Auto | Series::Deep), 1) => series.to_string(),
            named => named.to_string(),
        };
        stem.to_lowercase() + ".sav"
    }

    pub fn of_file(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        let slot = match name.strip_suffix(".sav")?.trim_start_matches("slot").parse().ok()? {
            SlotName::Exact(slot) => slot,
            SlotName::Latest(series) => series.first(),
        };
        (slot.file_name() == name).then_some(slot)
    }
}

impl Series {
    pub fn of(state: &State) -> Self {
        match (state.delve.death, state.ruleset) {
            (Death::Permanent, _) => Self::Life,
            (Death::Forgiving, Ruleset::Search) => Self::Auto,
            (Death::Forgiving, Ruleset::Depths) => Self::Deep,
        }
    }

    pub fn first(self) -> Slot {
        Slot::Autosave(self, *AUTOSAVE_NUMBERS.start())
    }

    pub(super) fn slots(self) -> impl Iterator<Item = Slot> {
        AUTOSAVE_NUMBERS.map(move |number| Slot::Autosave(self, number))
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Numbered(number) => write!(f, "{number}"),
            Self::Quick => write!(f, "Quick"),
            Self::Autosave(series, number) => write!(f, "{series}{number}"),
        }
    }
}

impl fmt::Display for SlotName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exact(slot) => slot.fmt(f),
            Self::Latest(series) => series.fmt(f),
        }
    }
}

impl FromStr for SlotName {
    type Err = NoSuchSlot;

    fn from_str(text: &str) -> Result<Self, NoSuchSlot> {
        let digits = text.trim_start_matches(char::is_alphabetic);
        let number = digits.parse().ok().filter(|number| AUTOSAVE_NUMBERS.contains(number));
        let autosaves = Series::VARIANTS.iter().filter_map(|&it| Some(Slot::Autosave(it, number?)));
        let exact = Slot::numbered().chain([Slot::Quick]).chain(autosaves).map(Self::Exact);
        let mut names = exact.chain([Series::Auto, Series::Deep].map(Self::Latest));
        names.find(|name| name.to_string().eq_ignore_ascii_case(text)).ok_or(NoSuchSlot)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn samples() -> impl Iterator<Item = Slot> {
        let autosaves = Series::VARIANTS.iter().flat_map(|series| series.slots().take(12));
        Slot::numbered().chain([Slot::Quick]).chain(autosaves)
    }

    #[test]
    fn slots_are_read_as_they_are_shown_in_any_case() {
        for slot in samples() {
            assert_eq!(slot.to_string().to_uppercase().parse(), Ok(SlotName::Exact(slot)));
        }
        assert_eq!("deep".parse(), Ok(SlotName::Latest(Series::Deep)));
        for text in ["0", "10", "", "auto.sav", "auto0", "auto02", "auto10000", "life"] {
            assert_eq!(text.parse::<SlotName>(), Err(NoSuchSlot), "{text}");
        }
    }

    #[test]
    fn a_slot_has_one_file_name() {
        assert!(samples().all(|it| Slot::of_file(&it.file_name().to_uppercase()) == Some(it)));
        for name in ["auto1.sav", "3.sav", "slotquick.sav", "crash.sav", "slot3.bad"] {
            assert_eq!(Slot::of_file(name), None, "{name}");
        }
    }
}
