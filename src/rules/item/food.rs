//! Items as food.

use super::Item;
use crate::rules::{ItemTraits, Monster, Rules};

/// Turns after which a corpse is tainted.
const FRESH_TURNS: u32 = 150;

impl Item {
    /// The monster whose corpse this is, or whose meat is in this tin.
    pub fn carcass(self, rules: &Rules) -> Option<&Monster> {
        self.remains.map(|remains| &rules.monsters[remains.monster])
    }

    pub fn nutrition(self, rules: &Rules) -> i32 {
        let meat = self.carcass(rules).and_then(|monster| monster.meat.as_ref());
        meat.map_or(rules.items[self.kind].nutrition, |meat| meat.nutrition)
    }

    pub fn is_tainted(self, rules: &Rules, turn: u32) -> bool {
        let age = self.remains.map_or(0, |remains| turn.saturating_sub(remains.died));
        self.is(rules, ItemTraits::CORPSE) && age > FRESH_TURNS
    }
}
