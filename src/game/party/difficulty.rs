//! How hard the player has asked the fights to be.

use crate::rules::combat::{Battle, Side};
use crate::rules::{Condition, Expiry, Pool};

/// The percentage of harm that is turned aside from the party and its friends.
const GENTLE_WARD: i32 = 75;
/// Foes begin with this share of their hit points.
const GENTLE_SHARE: i32 = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub(crate) enum Difficulty {
    #[default]
    Standard,
    /// For those who want the story: Quick wins everything.
    Gentle,
}

impl Difficulty {
    /// Tilts a battle that has just been set up.
    pub fn temper(self, battle: &mut Battle) {
        for fighter in battle.roster.fighters.iter_mut().filter(|_| self == Self::Gentle) {
            let creature = &mut fighter.creature;
            if fighter.side == Side::Party {
                creature.conditions.set(Condition::Warded, GENTLE_WARD, Expiry::EndOfBattle);
            } else {
                creature.health = Pool::full((creature.health.most / GENTLE_SHARE).max(1));
            }
        }
    }
}
