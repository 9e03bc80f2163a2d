//! Who can tell where whom is.

use super::{Aura, Battle, FighterId, Side};
use crate::rules::{Intrinsics, Rules, senses};

impl Battle {
    /// Monsters are at home in the dark.
    pub fn perceives(&self, rules: &Rules, who: FighterId, whom: FighterId) -> bool {
        let (viewer, target) = (&self[who].creature, &self[whom].creature);
        let (traits, range) = (target.traits(rules), self[who].at.range_to(self[whom].at));
        let is_lit = !self.surroundings.is_dark
            || !self[who].is_member()
            || senses::sees_in_dark(viewer, rules, traits, range);
        let is_plain =
            !senses::is_invisible(target, rules) || viewer.has(rules, Intrinsics::SEE_INVISIBLE);
        let is_seen = (is_lit && is_plain) || self.is_in(rules, Aura::Halo, self[whom].at);
        (is_seen && !senses::is_blind(viewer, rules))
            || senses::detects(viewer, rules, traits, range)
    }

    /// Whether the party knows where a fighter is. Its members tell one another.
    pub fn is_known(&self, rules: &Rules, whom: FighterId) -> bool {
        let mut members = self.iter().filter(|(_, fighter)| fighter.is_member());
        self[whom].side == Side::Party || members.any(|(who, _)| self.perceives(rules, who, whom))
    }
}
