//! What lies on a square.

use crate::rules::{Item, ItemTraits, Rules};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Heap {
    pub gold: u32,
    pub items: Vec<Item>,
    /// The party has seen or detected it.
    pub is_known: bool,
}

impl Heap {
    pub fn add(&mut self, rules: &Rules, item: Item) {
        if !self.items.iter_mut().any(|held| held.absorb(rules, item)) {
            self.items.push(Item { readied: false, ..item });
        }
    }

    pub fn is_empty(&self) -> bool {
        self.gold == 0 && self.items.is_empty()
    }
}

/// Whether nothing may destroy it.
pub(crate) fn is_precious(rules: &Rules, item: Item) -> bool {
    item.is(rules, ItemTraits::QUEST | ItemTraits::ARTIFACT)
}
