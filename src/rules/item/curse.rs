//! Laying curses on items, and lifting them.

use super::{CurseState, Item};
use crate::rules::magic::Outcome;
use crate::rules::{ItemTraits, Pack, Rng, Rules};

/// Which curses can be lifted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub(crate) enum CurseReach {
    Ordinary,
    Heavy,
}

impl Item {
    /// Holy water lifts a curse, or else blesses. Unholy water does the reverse.
    pub fn anoint(&mut self, water: CurseState) {
        self.curse = match (water, self.curse) {
            (CurseState::Uncursed, _) => return,
            (CurseState::Blessed, CurseState::Cursed | CurseState::Doomed) => CurseState::Uncursed,
            (CurseState::Blessed, _) => CurseState::Blessed,
            (_, CurseState::Blessed) => CurseState::Uncursed,
            (_, CurseState::Uncursed) => CurseState::Cursed,
            (_, cursed) => cursed,
        };
        self.secrets.curse = false;
    }
}

impl Pack {
    /// Lifts curses from what is readied.
    pub fn uncurse(&mut self, reach: CurseReach) -> Option<Outcome> {
        let yields = |it: CurseState| {
            it == CurseState::Cursed || (it.is_cursed() && reach == CurseReach::Heavy)
        };
        let mut outcome = None;
        for item in self.items_mut().filter(|item| item.readied && yields(item.curse)) {
            (item.curse, item.secrets.curse) = (CurseState::Uncursed, false);
            outcome = Some(Outcome::Uncursed);
        }
        outcome
    }

    /// Touches so many items at random with a curse.
    pub fn curse_items(&mut self, rules: &Rules, rng: &mut Rng, count: i32) -> Option<Outcome> {
        let is_open = |item: &&mut Item| !item.is(rules, ItemTraits::QUEST | ItemTraits::ARTIFACT);
        let mut open: Vec<_> = self.items_mut().filter(is_open).collect();
        rng.shuffle(&mut open);
        open.truncate(count.max(0) as usize);
        open.iter_mut().for_each(|item| item.anoint(CurseState::Cursed));
        (!open.is_empty()).then_some(Outcome::Cursed(open.len()))
    }
}
