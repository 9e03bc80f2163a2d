//! What a creature can make out, and whether others can make it out.

use super::Creature;
use crate::rules::{Condition, Intrinsics, Origin, Rules, Traits, intrinsic};

pub(crate) const ASTRAL_RANGE: i16 = 3;

/// How far telepathy from an item reaches for one who can see.
const NEAR_MIND_RANGE: i16 = 8;

pub(crate) fn is_blind(creature: &Creature, rules: &Rules) -> bool {
    let has = creature.intrinsics(rules);
    (creature.is(Condition::Blind) || has.contains(Intrinsics::SIGHTLESSNESS))
        && !has.contains(Intrinsics::ASTRAL_VISION)
}

pub(crate) fn is_invisible(creature: &Creature, rules: &Rules) -> bool {
    creature.is(Condition::Invisible)
        || creature.traits(rules).contains(Traits::INVISIBLE)
        || creature.has(rules, Intrinsics::INVISIBILITY)
}

/// Whether it knows of a monster at this range without its eyes.
pub(crate) fn detects(creature: &Creature, rules: &Rules, traits: Traits, range: i16) -> bool {
    let has = creature.intrinsics(rules);
    let is_lent = || {
        let mut origins = intrinsic::origins_of(creature, rules, Intrinsics::TELEPATHY);
        origins.any(|origin| matches!(origin, Origin::Gear(_)))
    };
    has.contains(Intrinsics::MONSTER_DETECTION)
        || (has.contains(Intrinsics::TELEPATHY)
            && !traits.contains(Traits::MINDLESS)
            && (is_blind(creature, rules) || (range <= NEAR_MIND_RANGE && is_lent())))
}

/// Whether it makes out a creature at this range where there is no light.
pub(crate) fn sees_in_dark(creature: &Creature, rules: &Rules, traits: Traits, range: i16) -> bool {
    let has = creature.intrinsics(rules);
    range <= 1
        || (has.contains(Intrinsics::INFRAVISION) && !traits.contains(Traits::COLD_BLOODED))
        || (has.contains(Intrinsics::ASTRAL_VISION) && range <= ASTRAL_RANGE)
}
