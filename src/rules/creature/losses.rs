//! What has been drained from a creature, and can be given back.

use crate::rules::magic::Outcome;
use crate::rules::{Attribute, Attributes};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Losses {
    /// The points that each attribute is down by.
    pub attributes: Attributes,
    /// Regaining one brings no second stat point or gain in skill.
    pub levels: u8,
    /// What Remembrance restores. It is kept only where levels follow experience.
    pub best_experience: u32,
}

impl Losses {
    /// Drains one of `scores`, but not below the least score.
    pub fn drain(
        &mut self,
        scores: Attributes,
        attribute: Attribute,
        points: u8,
    ) -> Option<Outcome> {
        let drained = &mut self.attributes[attribute];
        let points = points.min(scores[attribute].saturating_sub(Attribute::LEAST + *drained));
        *drained += points;
        (points > 0).then_some(Outcome::Sapped(attribute))
    }

    pub fn restore_attributes(&mut self) -> Option<Outcome> {
        let drained = std::mem::take(&mut self.attributes);
        (drained != Attributes::default()).then_some(Outcome::Refreshed)
    }

    /// Counts a level gained, and tells whether it is one that had been lost.
    pub fn regain_level(&mut self) -> bool {
        let was_lost = self.levels > 0;
        self.levels -= u8::from(was_lost);
        was_lost
    }

    pub fn note_experience(&mut self, experience: u32) {
        self.best_experience = self.best_experience.max(experience);
    }
}
