//! The one kind of creature that adventurers and monsters both are.

use super::magic::{Charms, Spell};
use super::{
    ArtId, Attribute, Attributes, Class, ClassRules, Condition, Conditions, Form, Gift, Hunger, Id,
    Intrinsics, ItemTraits, Monster, Pack, Race, Refusal, Rules, Skill, Skills, SpellLevels,
    Status, Traits, Vocation,
};

/// The longest name that a character may have.
pub(crate) const NAME_LIMIT: usize = 14;

const STRENGTH_LOST_TO_POISON: i8 = 3;
/// Added to Pick Lock by a tool for it, and to Spot Trap by intrinsic searching.
const OPENER_BONUS: i32 = 15;
const SEARCHING_BONUS: i32 = 30;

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
    /// Before poison, drains and gear. [`Creature::attribute`] gives the values that count.
    pub attributes: Attributes,
    pub stat_points: u8,
    pub skills: Skills,
    pub health: Pool,
    pub magic: Pool,
    pub status: Status,
    pub lore: SpellLevels,
    pub pack: Pack,
    /// Empty outside combat.
    pub charms: Charms,
    pub conditions: Conditions,
    /// The intrinsics that it has acquired. [`Creature::sources`] gives them all.
    pub gifts: Vec<Gift>,
    pub form: Option<Form>,
    /// Only those who follow a calling have one.
    pub vocation: Option<Box<Vocation>>,
}

impl Creature {
    /// A healthy first-level creature with average attributes and nothing else.
    pub fn new(name: String, kind: Kind, health: Pool) -> Self {
        Self {
            name,
            kind,
            level: 1,
            experience: 0,
            attributes: Attributes::from_fn(|_| Attribute::AVERAGE),
            stat_points: 0,
            skills: Skills::default(),
            health,
            magic: Pool::default(),
            status: Status::Ok,
            lore: SpellLevels::default(),
            pack: Pack::default(),
            charms: Charms::default(),
            conditions: Conditions::default(),
            gifts: Vec::new(),
            form: None,
            vocation: None,
        }
    }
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

    /// The monster that it is, or whose shape it wears.
    pub fn body_kind(&self) -> Option<Id<Monster>> {
        match self.kind {
            Kind::Adventurer { .. } => self.form.map(|form| form.monster),
            Kind::Monster(id) => Some(id),
        }
    }

    pub fn body<'a>(&self, rules: &'a Rules) -> Option<&'a Monster> {
        self.body_kind().map(|id| &rules.monsters[id])
    }

    pub fn traits(&self, rules: &Rules) -> Traits {
        self.body(rules).map_or(Traits::empty(), |monster| monster.traits)
    }

    pub fn art(&self, rules: &Rules) -> ArtId {
        match (self.kind, self.form) {
            (_, Some(Form { monster: id, .. })) | (Kind::Monster(id), _) => rules.monsters[id].art,
            (Kind::Adventurer { icon, .. }, None) => rules.icons[icon].0,
        }
    }

    /// The score that counts. Gear raises it no higher than the tables allow.
    pub fn attribute(&self, rules: &Rules, attribute: Attribute) -> u8 {
        let drained = self.vocation.as_ref().map_or(0, |vocation| vocation.sapped[attribute]);
        let hindrance = match attribute {
            Attribute::Strength if self.status == Status::Poisoned => STRENGTH_LOST_TO_POISON,
            Attribute::Strength => (self.hunger() >= Some(Hunger::Weak)).into(),
            Attribute::Dexterity => {
                self.gifts.iter().any(|it| it.intrinsics == Intrinsics::WOUNDED_LEGS).into()
            }
            _ => 0,
        };
        let own = self.attributes[attribute].saturating_sub(drained);
        let boosts = self.pack.readied().map(|item| item.boost(rules, attribute));
        let boosted = own.saturating_add_signed(boosts.fold(-hindrance, i8::saturating_add));
        boosted.min(rules.tables.maximums[attribute].max(own))
    }

    pub fn skill(&self, rules: &Rules, skill: Skill) -> i32 {
        let own = i32::from(self.skills[skill]);
        let helped = |bonus: i32| (own + bonus).min(skill.limit().into());
        match skill {
            Skill::PickLock if self.pack.find(rules, ItemTraits::OPENER).is_some() => {
                helped(OPENER_BONUS)
            }
            Skill::SpotTrap if self.has(rules, Intrinsics::SEARCHING) => helped(SEARCHING_BONUS),
            Skill::DisarmTrap if self.has(rules, Intrinsics::FUMBLING) => own / 2,
            _ => own,
        }
    }

    /// Poison leaves an adventurer able to act, but a monster helpless.
    pub fn can_act(&self) -> bool {
        let is_up = self.status == Status::Ok
            || (self.status == Status::Poisoned && self.class().is_some());
        is_up && !self.is_held()
    }

    pub fn check_able(&self) -> Result<(), Refusal> {
        match Condition::HELPLESS.into_iter().find(|&condition| self.is(condition)) {
            _ if self.can_act() => Ok(()),
            Some(condition) => Err(Refusal::Hampered(self.name.clone(), condition)),
            None => Err(Refusal::Helpless(self.name.clone(), self.status)),
        }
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
