//! Who can tell where whom is.

use super::{Aura, Battle, FighterId, Side};
use crate::rules::{Creature, Intrinsics, Origin, Rules, Traits};

pub(crate) const ASTRAL_RANGE: i16 = 3;
/// How far telepathy from an item reaches for one who can see.
const NEAR_MIND_RANGE: i16 = 8;

impl Creature {
    /// Whether it knows of a monster at this range without its eyes.
    pub fn senses(&self, rules: &Rules, traits: Traits, range: i16) -> bool {
        let has = self.intrinsics(rules);
        let is_lent = || {
            let mut origins = self.origins_of(rules, Intrinsics::TELEPATHY);
            origins.any(|origin| matches!(origin, Origin::Gear(_)))
        };
        has.contains(Intrinsics::MONSTER_DETECTION)
            || (has.contains(Intrinsics::TELEPATHY)
                && !traits.contains(Traits::MINDLESS)
                && (self.is_blind(rules) || (range <= NEAR_MIND_RANGE && is_lent())))
    }

    /// Whether it makes out a creature at this range where there is no light.
    pub fn sees_in_dark(&self, rules: &Rules, traits: Traits, range: i16) -> bool {
        let has = self.intrinsics(rules);
        range <= 1
            || (has.contains(Intrinsics::INFRAVISION) && !traits.contains(Traits::COLD_BLOODED))
            || (has.contains(Intrinsics::ASTRAL_VISION) && range <= ASTRAL_RANGE)
    }
}

impl Battle {
    /// Monsters are at home in the dark.
    pub fn perceives(&self, rules: &Rules, who: FighterId, whom: FighterId) -> bool {
        let (viewer, target) = (&self[who].creature, &self[whom].creature);
        let (traits, range) = (target.traits(rules), self[who].at.range_to(self[whom].at));
        let is_lit = !self.surroundings.is_dark
            || !self[who].is_member()
            || viewer.sees_in_dark(rules, traits, range);
        let is_plain = !target.is_invisible(rules) || viewer.has(rules, Intrinsics::SEE_INVISIBLE);
        let is_seen = (is_lit && is_plain) || self.is_in(rules, Aura::Halo, self[whom].at);
        (is_seen && !viewer.is_blind(rules)) || viewer.senses(rules, traits, range)
    }

    /// Whether the party knows where a fighter is. Its members tell one another.
    pub fn is_known(&self, rules: &Rules, whom: FighterId) -> bool {
        let mut members = self.iter().filter(|(_, fighter)| fighter.is_member());
        self[whom].side == Side::Party || members.any(|(who, _)| self.perceives(rules, who, whom))
    }
}
