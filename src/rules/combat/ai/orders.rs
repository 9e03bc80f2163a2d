//! What the player has told a member to do when the tactician plays it.

use crate::rules::combat::Aim;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct StandingOrders {
    /// The tactician plays it even when the rest are played by hand.
    pub is_quick: bool,
    /// It uses no spell, power or item unless the player chooses it.
    pub spares_magic: bool,
}

/// How the tactician plays a member.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tactics {
    /// It walks up and swings.
    Rush,
    /// It fights well, but knows nothing of an arena's idea.
    Quick(StandingOrders),
    /// It also heeds an arena's warnings and goals, as they are shown to the player.
    Planned,
}

impl Default for Tactics {
    fn default() -> Self {
        Self::Quick(StandingOrders::default())
    }
}

impl Tactics {
    /// One who is left to Quick while the player fights on is trusted to step aside.
    pub(super) fn heeds_warnings(self) -> bool {
        matches!(self, Self::Planned | Self::Quick(StandingOrders { is_quick: true, .. }))
    }

    pub(super) fn allows(self, aim: Aim) -> bool {
        match self {
            Self::Rush => false,
            Self::Quick(orders) => !(orders.spares_magic && matches!(aim, Aim::Invoke(_))),
            Self::Planned => true,
        }
    }
}
