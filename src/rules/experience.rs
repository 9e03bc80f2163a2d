//! For those with a calling: levels that follow experience up and down, and drained attributes.

use super::magic::Outcome;
use super::{Attribute, Attributes, Creature, Intrinsics, Kind, Rng, Rules, Status};

impl Creature {
    /// Brings the level, the spells known and the mana into line with all that has changed.
    pub fn take_stock(&mut self, rules: &Rules, rng: &mut Rng) -> Vec<Outcome> {
        let Some(vocation) = &mut self.vocation else { return Vec::new() };
        vocation.best_experience = vocation.best_experience.max(self.experience);
        let (level, could_study) = (self.level, self.can_study(rules));
        let earned = self.earned_intrinsics(rules);
        while self.status.is_living() && self.experience_lacking(rules) == Some(0) {
            self.gain_level(rules, rng);
        }
        while self.level > 1 && self.experience < rules.tables.ranks.at(self.level).experience {
            self.lose_level(rules);
        }
        let mut outcomes = self.level_news(rules, level, earned);
        if self.status == Status::Unconscious {
            // A new level's hit points may be enough to bring it round.
            outcomes.append(&mut self.heal(0));
        }
        outcomes.append(&mut self.reckon_spells(rules));
        outcomes.extend(self.study_news(rules, could_study));
        self.magic.most = self.most_mana(rules);
        self.magic.now = self.magic.now.min(self.magic.most);
        outcomes
    }

    fn earned_intrinsics(&self, rules: &Rules) -> Intrinsics {
        let all = self.calling(rules).into_iter().flat_map(|calling| &calling.intrinsics);
        all.filter(|(level, _)| *level <= self.level).map(|&(_, gained)| gained).collect()
    }

    /// What has changed since it had this level and these intrinsics of its calling.
    fn level_news(&self, rules: &Rules, level: u8, earned: Intrinsics) -> Vec<Outcome> {
        let now = self.earned_intrinsics(rules);
        let news = [
            (self.level > level, Outcome::Rose(self.level)),
            (self.level < level, Outcome::Fell(self.level)),
            (!earned.contains(now), Outcome::Gained(now - earned)),
            (!now.contains(earned), Outcome::Lost(earned - now)),
        ];
        news.into_iter().filter_map(|(happened, outcome)| happened.then_some(outcome)).collect()
    }

    /// It takes the hit points that the level brings on average.
    fn lose_level(&mut self, rules: &Rules) {
        let Some(class) = self.class_rules(rules) else { return };
        let usual =
            class.advances.at(self.level).hit_dice.double_mean() / 2 + self.hardiness(rules);
        let health = self.true_health();
        health.resize(-usual.max(1).min(health.most - 1));
        self.level -= 1;
    }

    /// Grants the experience for the next level, which [`Creature::take_stock`] then confers.
    pub fn leap_level(&mut self, rules: &Rules) -> Option<Outcome> {
        let lacking = self.experience_lacking(rules).filter(|_| self.vocation.is_some())?;
        self.earn(lacking);
        Some(Outcome::Earned(lacking))
    }

    /// Leaves it a point of experience short of the level that it had.
    pub fn drain_level(&mut self, rules: &Rules) -> Vec<Outcome> {
        if self.has(rules, Intrinsics::LEVEL_DRAIN_RESISTANCE) {
            return vec![Outcome::Resisted];
        }
        let (level, earned) = (self.level, self.earned_intrinsics(rules));
        match &mut self.vocation {
            _ if level == 1 => {}
            Some(vocation) => {
                vocation.best_experience = vocation.best_experience.max(self.experience);
                self.experience = rules.tables.ranks.at(level).experience.saturating_sub(1);
                self.lose_level(rules);
            }
            None if matches!(self.kind, Kind::Adventurer { .. }) => {}
            None => {
                self.health.resize(-self.health.most / i32::from(level));
                self.level -= 1;
            }
        }
        self.level_news(rules, level, earned)
    }

    pub fn restore_experience(&mut self) -> Option<Outcome> {
        let lost = self.vocation.as_ref()?.best_experience.saturating_sub(self.experience);
        self.experience += lost;
        (lost > 0).then_some(Outcome::Earned(lost))
    }

    /// Drains an attribute, but not below the least score.
    pub fn sap(&mut self, attribute: Attribute, points: u8) -> Option<Outcome> {
        let sapped = &mut self.vocation.as_mut()?.sapped[attribute];
        let spare = self.attributes[attribute].saturating_sub(Attribute::LEAST + *sapped);
        *sapped += points.min(spare);
        (points.min(spare) > 0).then_some(Outcome::Sapped(attribute))
    }

    pub fn restore_attributes(&mut self) -> Option<Outcome> {
        let sapped = std::mem::take(&mut self.vocation.as_mut()?.sapped);
        (sapped != Attributes::default()).then_some(Outcome::Refreshed)
    }

    /// Raises the most hit points that it can have.
    pub fn toughen(&mut self, points: i32) -> Outcome {
        self.true_health().resize(points);
        Outcome::Toughened(points)
    }
}
