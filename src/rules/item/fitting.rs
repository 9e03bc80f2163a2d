//! What readying an item would do for someone, as far as the party can tell.

use super::{Item, Secrets, equipment};
use crate::rules::{Creature, Intrinsics, ItemTraits, Pack, Refusal, Rules};

/// The change in each figure. More is better in all of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Fitting {
    pub armor: i32,
    pub swiftness: i32,
    pub aim: i32,
    /// Of a blow's mean, in half points.
    pub damage: i32,
    pub movement: i32,
    pub gained: Intrinsics,
    pub lost: Intrinsics,
}

impl Fitting {
    pub fn of(creature: &Creature, rules: &Rules, item: Item) -> Result<Self, Refusal> {
        if item.secrets.appearance.is_some() {
            return Err(Refusal::Unidentified);
        }
        let tried = Item { readied: false, secrets: Secrets::default(), ..item.apparent() };
        let items: Vec<_> = creature.pack.readied().chain([tried]).collect();
        let (slot, mut wearer) = (items.len() - 1, creature.clone());
        wearer.pack = Pack::holding(items).ok_or(Refusal::PackFull)?;
        let (had, before) = (wearer.intrinsics(rules), wearer.profile(rules));
        equipment::change_to(&mut wearer, rules, slot)?;
        let (has, after) = (wearer.intrinsics(rules), wearer.profile(rules));
        let is_baneful = item.is(rules, ItemTraits::BANEFUL);
        Ok(Self {
            armor: after.armor - before.armor,
            swiftness: after.swiftness - before.swiftness,
            aim: before.to_hit - after.to_hit,
            damage: after.damage.double_mean() - before.damage.double_mean(),
            movement: after.movement - before.movement,
            gained: if is_baneful { Intrinsics::empty() } else { has - had },
            lost: had - has,
        })
    }

    /// Above 0 if it is a change for the better, on the scale of `damage`.
    pub fn worth(self) -> i32 {
        let gifts = self.gained.iter().count() as i32 - self.lost.iter().count() as i32;
        5 * self.armor + 3 * (self.swiftness + self.aim) + self.damage + self.movement + 4 * gifts
    }
}
