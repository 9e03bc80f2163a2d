//! What happened to one creature.

use std::fmt;

use super::Charm;
use crate::rules::Status;

/// It displays as the words that follow the creature's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Hurt(i32),
    Healed(i32),
    Recharged(i32),
    Became(Status),
    /// From this status, to health.
    Recovered(Status),
    Charmed(Charm),
    Uncharmed(Charm),
    Drained(u32),
    Robbed(u32),
    Resisted,
    Dodged,
    Unaffected,
}

impl Outcome {
    pub fn is_harmful(self) -> bool {
        match self {
            Self::Hurt(damage) => damage > 0,
            Self::Charmed(charm) => charm.is_harmful(),
            Self::Became(_) | Self::Drained(_) | Self::Robbed(_) => true,
            _ => false,
        }
    }

    /// One sentence for all that befell a creature, or none if nothing did.
    pub fn sentence(name: &str, outcomes: &[Self]) -> Option<String> {
        let words: Vec<_> = outcomes.iter().map(Self::to_string).collect();
        Some(match words.split_last()? {
            (only, []) => format!("{name} {only}."),
            (last, others) => format!("{name} {} and {last}.", others.join(", ")),
        })
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lower = |word: &dyn fmt::Display| word.to_string().to_lowercase();
        match self {
            Self::Hurt(0) => f.write_str("is unharmed"),
            Self::Hurt(damage) => write!(f, "takes {damage} damage"),
            Self::Healed(points) => write!(f, "regains {points} HP"),
            Self::Recharged(points) => write!(f, "regains {points} MP"),
            Self::Became(Status::Dead) => f.write_str("dies"),
            Self::Became(Status::Stoned) => f.write_str("turns to stone"),
            Self::Became(status @ (Status::Asleep | Status::Unconscious)) => {
                write!(f, "falls {}", lower(status))
            }
            Self::Became(status) => write!(f, "is {}", lower(status)),
            Self::Recovered(Status::Dead) => f.write_str("lives again"),
            Self::Recovered(Status::Asleep) => f.write_str("wakes"),
            Self::Recovered(Status::Unconscious) => f.write_str("comes round"),
            Self::Recovered(Status::Stoned) => f.write_str("is flesh again"),
            Self::Recovered(status) => write!(f, "is no longer {}", lower(status)),
            Self::Charmed(charm) => write!(f, "is {}", lower(charm)),
            Self::Uncharmed(charm) => write!(f, "is no longer {}", lower(charm)),
            Self::Drained(experience) => write!(f, "loses {experience} XP"),
            Self::Robbed(gold) => write!(f, "is robbed of {gold} gold"),
            Self::Resisted => f.write_str("resists"),
            Self::Dodged => f.write_str("dodges"),
            Self::Unaffected => f.write_str("is unaffected"),
        }
    }
}
