//! Blessings and curses on items.

use strum::{Display, VariantArray};

/// Saves store this by its order, so variants are only appended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum CurseState {
    #[default]
    Uncursed,
    Blessed,
    Cursed,
    /// Heavily cursed.
    Doomed,
}

impl CurseState {
    pub fn is_cursed(self) -> bool {
        self.sign() < 0
    }

    pub fn sign(self) -> i32 {
        match self {
            Self::Uncursed => 0,
            Self::Blessed => 1,
            Self::Cursed | Self::Doomed => -1,
        }
    }
}

/// Which curses can be lifted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
pub(crate) enum CurseReach {
    Ordinary,
    Heavy,
}
