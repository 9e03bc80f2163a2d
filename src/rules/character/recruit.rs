//! Making a character.

use crate::rules::magic::mana;
use crate::rules::{
    Alignment, Attribute, Attributes, Calling, Career, Class, Creature, Faith, Icon, Id, Kind,
    Pool, Race, Refusal, Rng, Rules, Sex, Stomach,
};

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

/// What the player chooses for a character of a calling.
#[derive(Clone, Debug)]
pub(crate) struct NewCharacter {
    pub name: String,
    pub calling: Id<Calling>,
    pub sex: Sex,
    /// It counts only where the calling leaves it open.
    pub side: Alignment,
    pub recruit: Recruit,
}

impl NewCharacter {
    /// A first-level character with no kit.
    pub fn enlist(&self, rules: &Rules) -> Creature {
        let calling = &rules.callings[self.calling];
        let icon = calling.icons[self.sex];
        let mut creature = self.recruit.enlist(rules, calling.class, self.name.clone(), icon);
        creature.career = Some(Career::new(self.calling, self.sex));
        creature.faith = Some(Faith::new(calling.side.unwrap_or(self.side)));
        creature.stomach = Some(Stomach::default());
        creature.losses.best_experience = creature.experience;
        creature.magic = Pool::full(mana::maximum(&creature, rules));
        creature
    }
}
