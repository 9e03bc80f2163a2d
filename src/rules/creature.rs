//! The one kind of creature that adventurers and monsters both are.

use super::magic::{Charms, Spell};
use super::{
    ArtId, Attribute, Attributes, Class, ClassRules, Id, Lore, Monster, Pack, Race, Refusal, Rules,
    Skill, Skills, Status, Traits,
};

/// The longest name that a character may have.
pub(crate) const NAME_LIMIT: usize = 14;

const STRENGTH_LOST_TO_POISON: u8 = 3;

/// A picture that an adventurer can choose.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Icon(pub ArtId);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Adventurer { race: Race, class: Class, icon: Id<Icon> },
    Monster(Id<Monster>),
}

/// Hit points or magic points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pool {
    pub now: i32,
    pub most: i32,
}

impl Pool {
    /// The most that a maximum can be.
    pub const LIMIT: i32 = 9999;

    pub fn full(most: i32) -> Self {
        let most = most.min(Self::LIMIT);
        Self { now: most, most }
    }

    pub fn missing(self) -> i32 {
        self.most - self.now
    }

    /// Adds no more than is missing, and tells how much that was.
    pub fn restore(&mut self, amount: i32) -> i32 {
        let gained = amount.min(self.missing()).max(0);
        self.now += gained;
        gained
    }

    /// Moves the maximum. A gain is felt at once.
    pub fn resize(&mut self, change: i32) {
        self.most = (self.most + change).clamp(0, Self::LIMIT);
        self.now = (self.now + change.max(0)).min(self.most);
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Creature {
    pub name: String,
    pub kind: Kind,
    pub level: u8,
    pub experience: u32,
    /// Before poison takes its toll. [`Creature::attribute`] gives the values that count.
    pub attributes: Attributes,
    pub stat_points: u8,
    pub skills: Skills,
    pub health: Pool,
    pub magic: Pool,
    pub status: Status,
    pub lore: Lore,
    pub pack: Pack,
    /// Empty outside combat.
    pub charms: Charms,
}

impl Creature {
    /// Letter case does not tell two names apart.
    pub fn is_called(&self, name: &str) -> bool {
        self.name.to_lowercase() == name.to_lowercase()
    }

    pub fn class(&self) -> Option<Class> {
        match self.kind {
            Kind::Adventurer { class, .. } => Some(class),
            Kind::Monster(_) => None,
        }
    }

    pub fn race(&self) -> Option<Race> {
        match self.kind {
            Kind::Adventurer { race, .. } => Some(race),
            Kind::Monster(_) => None,
        }
    }

    pub fn class_rules<'a>(&self, rules: &'a Rules) -> Option<&'a ClassRules> {
        self.class().map(|class| &rules.tables.classes[class])
    }

    pub fn monster<'a>(&self, rules: &'a Rules) -> Option<&'a Monster> {
        match self.kind {
            Kind::Adventurer { .. } => None,
            Kind::Monster(id) => Some(&rules.monsters[id]),
        }
    }

    pub fn traits(&self, rules: &Rules) -> Traits {
        self.monster(rules).map_or(Traits::empty(), |monster| monster.traits)
    }

    pub fn art(&self, rules: &Rules) -> ArtId {
        match self.kind {
            Kind::Adventurer { icon, .. } => rules.icons[icon].0,
            Kind::Monster(id) => rules.monsters[id].art,
        }
    }

    pub fn attribute(&self, attribute: Attribute) -> u8 {
        let sapped = attribute == Attribute::Strength && self.status == Status::Poisoned;
        self.attributes[attribute].saturating_sub(if sapped { STRENGTH_LOST_TO_POISON } else { 0 })
    }

    pub fn skill(&self, skill: Skill) -> i32 {
        self.skills[skill].into()
    }

    /// Poison leaves an adventurer able to act, but a monster helpless.
    pub fn can_act(&self) -> bool {
        self.status == Status::Ok || (self.status == Status::Poisoned && self.class().is_some())
    }

    pub fn check_able(&self) -> Result<(), Refusal> {
        if self.can_act() { Ok(()) } else { Err(Refusal::Helpless(self.name.clone(), self.status)) }
    }

    /// The spells that it has studied, in the order of the book.
    pub fn spells<'a>(
        &self,
        rules: &'a Rules,
    ) -> impl Iterator<Item = (Id<Spell>, &'a Spell)> + use<'a> {
        let (class, known) = (self.class(), self.lore.known);
        rules
            .spells
            .iter()
            .filter(move |(_, spell)| Some(spell.class) == class && spell.level <= known)
    }
}
