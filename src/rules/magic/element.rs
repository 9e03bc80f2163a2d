//! The elements, and what is proof against each.

use enum_map::Enum;
use strum::{Display, VariantArray};

use crate::rules::{Intrinsics, Traits};

/// How a power looks and sounds, and what resists it. Saves store this by its order, so variants
/// are only appended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Enum, Display, VariantArray)]
pub(crate) enum Element {
    #[default]
    Force,
    Fire,
    Ice,
    Shock,
    Acid,
    Holy,
    Curse,
    Heal,
    Ward,
    Stone,
    Poison,
    Light,
    Dark,
    Nether,
    Sound,
    Shards,
    Gravity,
    Chaos,
    Mana,
}

impl Element {
    pub fn resisted_by(self) -> Intrinsics {
        match self {
            Self::Fire => Intrinsics::FIRE_RESISTANCE,
            Self::Ice => Intrinsics::COLD_RESISTANCE,
            Self::Shock => Intrinsics::SHOCK_RESISTANCE,
            Self::Acid => Intrinsics::ACID_RESISTANCE,
            Self::Poison => Intrinsics::POISON_RESISTANCE,
            Self::Nether => Intrinsics::LEVEL_DRAIN_RESISTANCE,
            Self::Force => Intrinsics::MAGIC_RESISTANCE,
            _ => Intrinsics::empty(),
        }
    }

    /// Creatures with these take no harm from it at all.
    pub fn harmless_to(self) -> Traits {
        match self {
            Self::Fire => Traits::FIERY,
            Self::Ice => Traits::FROSTY,
            Self::Nether => Traits::UNDEAD,
            _ => Traits::empty(),
        }
    }
}
