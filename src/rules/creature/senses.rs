//! What a creature can make out.

use super::Creature;
use crate::rules::{Intrinsics, Origin, Rules, Traits};

pub(crate) const ASTRAL_RANGE: i16 = 3;

/// How far telepathy from an item reaches for one who can see.
const NEAR_MIND_RANGE: i16 = 8;

/// Whether it knows of a monster at this range without its eyes.
pub(crate) fn detects(creature: &Creature, rules: &Rules, traits: Traits, range: i16) -> bool {
    let has = creature.intrinsics(rules);
    let is_lent = || {
        let mut origins = creature.origins_of(rules, Intrinsics::TELEPATHY);
        origins.any(|origin| matches!(origin, Origin::Gear(_)))
    };
    has.contains(Intrinsics::MONSTER_DETECTION)
        || (has.contains(Intrinsics::TELEPATHY)
            && !traits.contains(Traits::MINDLESS)
            && (creature.is_blind(rules) || (range <= NEAR_MIND_RANGE && is_lent())))
}

/// Whether it makes out a creature at this range where there is no light.
pub(crate) fn sees_in_dark(creature: &Creature, rules: &Rules, traits: Traits, range: i16) -> bool {
    let has = creature.intrinsics(rules);
    range <= 1
        || (has.contains(Intrinsics::INFRAVISION) && !traits.contains(Traits::COLD_BLOODED))
        || (has.contains(Intrinsics::ASTRAL_VISION) && range <= ASTRAL_RANGE)
}
