//! The player's rules for what the party picks up as it explores.

use enum_map::EnumMap;
use strum::{Display, VariantArray};

use crate::rules::Sort;

/// Saves store this by its order, so variants are only appended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, VariantArray)]
pub(crate) enum Pickup {
    /// What is unknown, or that someone has a use for.
    #[default]
    Useful,
    Always,
    Never,
}

pub(crate) type PickupRules = EnumMap<Sort, Pickup>;
