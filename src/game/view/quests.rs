//! How far the party has got with a quest, as the story's flags tell it.

use super::facts::Facts;
use crate::game::world::{Quest, QuestStep};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress<'a> {
    /// With the place in the list of its next step.
    Open(usize),
    /// These two say how.
    Done(&'a str),
    Lost(&'a str),
}

#[derive(Clone, Copy)]
pub(crate) struct JournalEntry<'a> {
    pub quest: &'a Quest,
    pub progress: Progress<'a>,
}

impl<'a> JournalEntry<'a> {
    /// `None` for a quest that the party has not heard of.
    pub fn of(quest: &'a Quest, facts: Facts, has_won: bool) -> Option<Self> {
        let victory = (has_won && quest.is_main && quest.ends.is_empty()).then_some("");
        let progress = if let Some(how) = facts.first_true(&quest.ends).or(victory) {
            Progress::Done(how)
        } else if !(quest.openings.is_empty() || facts.any_holds(&quest.openings)) {
            return None;
        } else if let Some(how) = facts.first_true(&quest.failures) {
            Progress::Lost(how)
        } else {
            let next = quest.steps.iter().position(|step| !facts.any_holds(&step.until));
            Progress::Open(next.unwrap_or(quest.steps.len() - 1))
        };
        Some(Self { quest, progress })
    }

    pub fn next_step(self) -> Option<&'a QuestStep> {
        if let Progress::Open(next) = self.progress { self.quest.steps.get(next) } else { None }
    }

    pub fn is_open(self) -> bool {
        self.next_step().is_some()
    }
}
