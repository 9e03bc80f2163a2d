//! The manual's spell levels, which are bought and then studied.

use crate::rules::{Creature, MINUTES_PER_HOUR, Rules};

const STUDY_MINUTES_PER_SPELL_LEVEL: u32 = 12 * MINUTES_PER_HOUR;

/// How far a caster has come with the spell levels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SpellLevels {
    /// The highest level that can be cast.
    pub known: u8,
    /// The highest level for which the book is bought or the temple paid.
    pub granted: u8,
    /// Minutes spent on the level after `known`.
    pub studied: u32,
    /// Gold given to temples towards the level after `granted`.
    pub donated: u32,
}

impl SpellLevels {
    /// The minutes of rest that it takes to learn a spell level.
    pub fn study_needed(level: u8) -> u32 {
        u32::from(level) * STUDY_MINUTES_PER_SPELL_LEVEL
    }

    /// The minutes of rest still needed for the next level, if there is one to study.
    pub fn study_left(&self) -> Option<u32> {
        (self.granted > self.known)
            .then(|| Self::study_needed(self.known + 1).saturating_sub(self.studied))
    }

    /// Studies, and gives the level that this completes.
    pub fn study(&mut self, minutes: u32) -> Option<u8> {
        let left = self.study_left()?;
        self.studied += minutes;
        (minutes >= left).then(|| {
            self.studied = minutes - left;
            self.known += 1;
            if self.known == self.granted {
                self.studied = 0;
            }
            self.known
        })
    }
}

/// The highest spell level that its level allows, learnt or not.
pub(crate) fn allowed(creature: &Creature, rules: &Rules) -> u8 {
    rules.tables.ranks.at(creature.level).spell_level
}

/// The spell level for which it may now buy the book or pay the temple.
/// A calling has books in place of its class's spell levels.
pub(crate) fn due(creature: &Creature, rules: &Rules) -> Option<u8> {
    creature.class_rules(rules)?.casts_by.filter(|_| creature.calling(rules).is_none())?;
    (creature.lore.granted < allowed(creature, rules)).then(|| creature.lore.granted + 1)
}
