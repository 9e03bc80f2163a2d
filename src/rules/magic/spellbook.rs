//! The book spells that a character has learnt.

use super::{BookSpell, Outcome};
use crate::rules::Id;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Learnt {
    pub spell: Id<BookSpell>,
    pub is_forgotten: bool,
    /// It has been cast with success.
    pub is_proven: bool,
}

/// In the order of learning.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Spellbook(Vec<Learnt>);

impl FromIterator<Learnt> for Spellbook {
    fn from_iter<I: IntoIterator<Item = Learnt>>(learnt: I) -> Self {
        Self(Vec::from_iter(learnt))
    }
}

impl Spellbook {
    pub fn learnt(&self) -> &[Learnt] {
        &self.0
    }

    pub fn get(&self, spell: Id<BookSpell>) -> Option<Learnt> {
        self.0.iter().copied().find(|learnt| learnt.spell == spell)
    }

    pub fn add(&mut self, learnt: Learnt) {
        self.0.push(learnt);
    }

    /// Notes that a spell has been cast with success, and tells whether that is the first time.
    pub fn prove(&mut self, spell: Id<BookSpell>) -> bool {
        let learnt = self.0.iter_mut().find(|learnt| learnt.spell == spell);
        learnt.is_some_and(|learnt| !std::mem::replace(&mut learnt.is_proven, true))
    }

    /// Forgets what is out of reach, then the latest learnt until the rest fit. With room to spare,
    /// remembers the earliest.
    pub fn fit(
        &mut self,
        capacity: usize,
        is_in_reach: impl Fn(Id<BookSpell>) -> bool,
    ) -> Vec<Outcome> {
        let is_held = |learnt: &Learnt| !learnt.is_forgotten && is_in_reach(learnt.spell);
        let mut spare = capacity.saturating_sub(self.0.iter().filter(|it| is_held(it)).count());
        let mut room = capacity;
        let (mut forgot, mut recalled) = (0, 0);
        for learnt in &mut self.0 {
            let places = if learnt.is_forgotten { &mut spare } else { &mut room };
            let is_kept = *places > 0 && is_in_reach(learnt.spell);
            *places -= usize::from(is_kept);
            forgot += usize::from(!learnt.is_forgotten && !is_kept);
            recalled += usize::from(learnt.is_forgotten && is_kept);
            learnt.is_forgotten = !is_kept;
        }
        let news = [(forgot, Outcome::Forgot(forgot)), (recalled, Outcome::Recalled(recalled))];
        news.into_iter().filter_map(|(count, outcome)| (count > 0).then_some(outcome)).collect()
    }
}
