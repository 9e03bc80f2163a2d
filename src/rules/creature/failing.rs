//! The ways in which time alone can be the end of a creature. Whatever runs by itself stops for them.

use strum::Display;

use super::Creature;
use super::condition::Condition;
use super::health::LAST_BREATH;
use super::hunger::Hunger;
use super::status::Status;
use super::turn::wastage;

/// The turns of grace in which nothing more is done without the player.
const LAST_TURNS: u16 = 3;

/// It displays as the words that follow the sufferer's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
pub(crate) enum Failing {
    #[strum(to_string = "is turning to stone")]
    Stoning,
    #[strum(to_string = "is deathly sick")]
    Sickness,
    #[strum(to_string = "is weak with hunger")]
    Hunger,
    #[strum(to_string = "is starving")]
    Starvation,
    #[strum(to_string = "is dying of poison")]
    Poison,
    #[strum(to_string = "is bleeding to death")]
    Bleeding,
}

impl Failing {
    /// `is_last` says that if it fell, no one would be left to help.
    pub fn of(creature: &Creature, is_last: bool) -> Option<Self> {
        let is_poisoned = creature.status() == Status::Poisoned;
        let would_kill = is_poisoned || is_last || wastage(creature) > -LAST_BREATH;
        match () {
            () if !creature.is_living() => None,
            () if creature.is(Condition::Petrifying) => Some(Self::Stoning),
            () if creature.is(Condition::Sick) => Some(Self::Sickness),
            () if creature.hunger() == Some(Hunger::Starving) => Some(Self::Starvation),
            () if creature.hunger() >= Some(Hunger::Weak) => Some(Self::Hunger),
            () if would_kill && is_ebbing(creature) && creature.is(Condition::Bleeding) => {
                Some(Self::Bleeding)
            }
            () if would_kill && is_ebbing(creature) => Some(Self::Poison),
            () => (is_poisoned && creature.health.now <= LAST_TURNS.into()).then_some(Self::Poison),
        }
    }

    /// Whether a few more steps could be the end.
    pub fn is_imminent(self, creature: &Creature) -> bool {
        match self {
            Self::Stoning => creature.conditions.turns(Condition::Petrifying) <= LAST_TURNS,
            Self::Sickness => creature.conditions.turns(Condition::Sick) <= LAST_TURNS,
            Self::Hunger => false,
            Self::Starvation => true,
            Self::Poison | Self::Bleeding => is_ebbing(creature),
        }
    }

    /// As in "killed by".
    pub fn cause(self) -> &'static str {
        match self {
            Self::Stoning => "petrification",
            Self::Sickness => "sickness",
            Self::Hunger | Self::Starvation => "starvation",
            Self::Poison => "poison",
            Self::Bleeding => "loss of blood",
        }
    }
}

/// Whether cuts and venom are about to bring it down.
pub(crate) fn is_ebbing(creature: &Creature) -> bool {
    (1..=i32::from(LAST_TURNS) * wastage(creature)).contains(&creature.health.now)
}
