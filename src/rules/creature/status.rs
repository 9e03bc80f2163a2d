//! The manual's seven statuses.

use strum::{Display, VariantArray};

use crate::rules::Intrinsics;

/// The one word on a character sheet for how a creature is. Each replaces the one before.
///
/// Saves store this by its order, so variants are only appended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, VariantArray)]
pub(crate) enum Status {
    #[default]
    #[strum(to_string = "OK")]
    Ok,
    Unconscious,
    Dead,
    Asleep,
    Paralyzed,
    Poisoned,
    Stoned,
}

impl Status {
    pub(super) fn barred_by(self) -> Intrinsics {
        match self {
            Self::Asleep => Intrinsics::SLEEP_RESISTANCE,
            Self::Paralyzed => Intrinsics::FREE_ACTION,
            Self::Poisoned => Intrinsics::POISON_RESISTANCE,
            Self::Stoned => Intrinsics::STONING_RESISTANCE,
            Self::Ok | Self::Unconscious | Self::Dead => Intrinsics::empty(),
        }
    }

    /// Whether wounds and healing still mean anything.
    pub fn is_living(self) -> bool {
        !matches!(self, Self::Dead | Self::Stoned)
    }
}
