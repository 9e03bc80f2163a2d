//! Making a character, and everything by which one grows.

use super::{
    Attribute, Attributes, Class, Creature, Dice, Icon, Id, Kind, MINUTES_PER_HOUR, Pool, Race,
    Refusal, Rng, Rules, Skill,
};

const STUDY_MINUTES_PER_SPELL_LEVEL: u32 = 12 * MINUTES_PER_HOUR;

/// How far a caster has come with the spell levels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SpellLevels {
    /// The highest level that can be cast.
    pub known: u8,
    /// The highest level for which the book is bought or the blessing given.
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

/// A character whose attributes are rolled, but who has no class yet.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Recruit {
    pub race: Race,
    pub attributes: Attributes,
}

impl Recruit {
    /// The best three of four dice for each attribute, then the race's modifier.
    pub fn roll(rules: &Rules, rng: &mut Rng, race: Race) -> Self {
        let attributes = Attributes::from_fn(|attribute| {
            let dice = [(); 4].map(|()| rng.die(6));
            let best = dice.iter().sum::<i32>() - dice.into_iter().fold(6, i32::min);
            let score = best + i32::from(rules.tables.races[race][attribute]);
            score.min(rules.tables.maximums[attribute].into()).max(Attribute::LEAST.into()) as u8
        });
        Self { race, attributes }
    }

    pub fn check_class(&self, rules: &Rules, class: Class) -> Result<(), Refusal> {
        let class_rules = &rules.tables.classes[class];
        let (attribute, least) = class_rules.requisite;
        if class_rules.barred.contains(&self.race) {
            Err(Refusal::BarredRace(self.race, class))
        } else if self.attributes[attribute] < least {
            Err(Refusal::TooLow(attribute, least))
        } else {
            Ok(())
        }
    }

    /// A first-level adventurer, with the mean of the first level's hit dice.
    pub fn enlist(self, rules: &Rules, class: Class, name: String, icon: Id<Icon>) -> Creature {
        let (tables, class_rules) = (&rules.tables, &rules.tables.classes[class]);
        let hardiness = tables.hit_point_bonus.at(self.attributes[Attribute::Endurance]);
        let health = class_rules.advances.at(1).hit_dice.double_mean() / 2 + hardiness;
        Creature {
            experience: tables.ranks.at(1).experience,
            attributes: self.attributes,
            skills: class_rules.first_skills,
            magic: Pool::full(
                class_rules.casts_by.map_or(0, |attribute| self.attributes[attribute].into()),
            ),
            ..Creature::new(
                name,
                Kind::Adventurer { race: self.race, class, icon },
                Pool::full(health.max(1)),
            )
        }
    }
}

impl Creature {
    pub fn earn(&mut self, experience: u32) {
        if self.status.is_living() {
            self.experience = self.experience.saturating_add(experience).min(i32::MAX as u32);
        }
    }

    /// The experience at which the next level can be trained for, if there is one.
    pub fn next_level_at(&self, rules: &Rules) -> Option<u32> {
        (self.level < rules.tables.ranks.highest())
            .then(|| rules.tables.ranks.at(self.level + 1).experience)
    }

    /// How far it is from the next level, if there is one.
    pub fn experience_lacking(&self, rules: &Rules) -> Option<u32> {
        self.next_level_at(rules).map(|needed| needed.saturating_sub(self.experience))
    }

    pub fn check_trainable(&self, rules: &Rules) -> Result<(), Refusal> {
        self.check_able()?;
        match self.experience_lacking(rules) {
            None => Err(Refusal::FullyTrained(self.name.clone())),
            Some(0) => Ok(()),
            Some(short) => Err(Refusal::Inexperienced(self.name.clone(), short)),
        }
    }

    /// What its Endurance adds to each level's hit points.
    pub(super) fn hardiness(&self, rules: &Rules) -> i32 {
        rules.tables.hit_point_bonus.at(self.attribute(rules, Attribute::Endurance))
    }

    /// Gains a level, and tells the hit points and magic points that came with it.
    pub fn gain_level(&mut self, rules: &Rules, rng: &mut Rng) -> (i32, i32) {
        let Some(class) = self.class_rules(rules) else { return (0, 0) };
        self.level += 1;
        let health =
            (class.advances.at(self.level).hit_dice.roll(rng) + self.hardiness(rules)).max(1);
        // The mana of one with a calling is worked out afresh, and not added up.
        let magic = class.casts_by.filter(|_| self.vocation.is_none()).map_or(0, |attribute| {
            Dice::new(1, 3).roll(rng) + i32::from(self.attribute(rules, attribute)) / 3
        });
        self.true_health().resize(health);
        self.magic.resize(magic);
        if self.vocation.as_ref().is_none_or(|vocation| vocation.best_level < self.level) {
            self.vocation.iter_mut().for_each(|vocation| vocation.best_level = self.level);
            class.skill_gains.iter().for_each(|(skill, &gain)| self.practise(skill, gain));
            self.stat_points = self.stat_points.saturating_add(rules.tables.stat_points);
        }
        (health, magic)
    }

    pub fn practise(&mut self, skill: Skill, gain: u8) {
        self.skills[skill] = self.skills[skill].saturating_add(gain).min(skill.limit());
    }

    pub fn improve(&mut self, rules: &Rules, attribute: Attribute) -> Result<(), Refusal> {
        if self.attributes[attribute] >= rules.tables.maximums[attribute] {
            return Err(Refusal::AtMaximum(attribute));
        }
        self.attributes[attribute] += 1;
        Ok(())
    }

    pub fn spend_stat_point(&mut self, rules: &Rules, attribute: Attribute) -> Result<(), Refusal> {
        let left = self.stat_points.checked_sub(1).ok_or(Refusal::NoStatPoints)?;
        self.improve(rules, attribute)?;
        self.stat_points = left;
        Ok(())
    }

    /// The highest spell level that its level allows, learnt or not.
    pub fn spell_level(&self, rules: &Rules) -> u8 {
        rules.tables.ranks.at(self.level).spell_level
    }

    /// The spell level for which it may now buy the book or seek the blessing.
    pub fn spell_level_due(&self, rules: &Rules) -> Option<u8> {
        self.class_rules(rules)?.casts_by.filter(|_| self.vocation.is_none())?;
        (self.lore.granted < self.spell_level(rules)).then(|| self.lore.granted + 1)
    }
}
