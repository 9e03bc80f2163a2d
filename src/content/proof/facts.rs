//! What a party can have gained, and what conditions may then come to.

use std::collections::BTreeSet;

use crate::game::{Border, Clue, Flag, Map, Requirement, Test, World, plain_words};
use crate::rules::{Id, ItemKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fact {
    Flag(Id<Flag>),
    Clue(Id<Clue>),
    Item(Id<ItemKind>),
    Done(Id<Map>, u8),
    Visited(Id<Map>),
    /// An event has taken an item away.
    Taken(Id<Map>, u8, Id<ItemKind>),
    Opened(Id<Map>, Border),
}

#[derive(Debug, Default)]
pub(super) struct Facts(BTreeSet<Fact>);

impl Facts {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn has(&self, fact: Fact) -> bool {
        self.0.contains(&fact)
    }

    pub fn gain(&mut self, facts: impl IntoIterator<Item = Fact>) {
        self.0.extend(facts);
    }

    /// Tells whether it was had.
    pub fn forget(&mut self, fact: Fact) -> bool {
        self.0.remove(&fact)
    }

    /// Whether a clue that has been found holds these words.
    pub fn knows(&self, world: &World, words: &str) -> bool {
        let holds =
            |clue: &Clue| format!(" {} ", plain_words(&clue.0)).contains(&format!(" {words} "));
        self.0.iter().any(|fact| matches!(*fact, Fact::Clue(id) if holds(&world.clues[id])))
    }

    pub fn may_hold(&self, condition: &Requirement) -> bool {
        condition.0.iter().all(|&(test, wanted)| self.may_give(test, wanted))
    }

    pub fn may_fail(&self, condition: &Requirement) -> bool {
        condition.0.iter().any(|&(test, wanted)| self.may_give(test, !wanted))
    }

    /// Any test may fail, since there was a time before each fact. Gold, levels and days may come.
    fn may_give(&self, test: Test, answer: bool) -> bool {
        !answer
            || match test {
                Test::Flag(flag) => self.has(Fact::Flag(flag)),
                Test::Clue(clue) => self.has(Fact::Clue(clue)),
                Test::Has(item) => self.has(Fact::Item(item)),
                Test::Done(map, event) => self.has(Fact::Done(map, event)),
                Test::Visited(map) => self.has(Fact::Visited(map)),
                Test::Gold(_)
                | Test::Depth(_)
                | Test::Level(_)
                | Test::Day(_)
                | Test::Night
                | Test::Worthy(_)
                | Test::Calling(_)
                | Test::Anyone(_)
                | Test::Everyone(_)
                | Test::With(_)
                | Test::Class(_)
                | Test::Race(_) => true,
            }
    }
}
