//! The one kind of creature that adventurers and monsters both are.
//!
//! A [`Creature`] only answers questions about itself. Its parts own their data, and a rule that
//! spans several of them is a function in the module for that rule, such as [`health::wound`].

pub(crate) mod acquired;
pub(crate) mod attributes;
pub(crate) mod condition;
pub(crate) mod failing;
pub(crate) mod form;
pub(crate) mod health;
pub(crate) mod hunger;
pub(crate) mod intrinsic;
pub(crate) mod losses;
pub(crate) mod meal;
pub(crate) mod pool;
pub(crate) mod profile;
pub(crate) mod regrowth;
pub(crate) mod riding;
pub(crate) mod senses;
pub(crate) mod status;
pub(crate) mod turn;

use super::{
    Abilities, Acquired, Alignment, ArtId, Attribute, Attributes, Calling, Career, Class,
    ClassRules, Condition, Conditions, Faith, Form, Hunger, Id, Intrinsics, ItemTraits, Losses,
    Monster, Pack, Pool, Profile, Race, Refusal, Regrowth, Rng, Rules, Skill, Skills, SpellLevels,
    Stance, Status, Stomach, Talent, Traits, armament,
};
use crate::rules::magic::{Discipline, Outcome, Spellbook};

/// The longest name that a character may have.
pub(crate) const NAME_LIMIT: usize = 14;

const STRENGTH_LOST_TO_POISON: i8 = 3;
/// Added to Pick Lock by a tool for it, and to Spot Trap by intrinsic searching.
const OPENER_BONUS: i32 = 15;
const SEARCHING_BONUS: i32 = 30;

/// A picture that an adventurer can choose.
#[derive(Clone, Debug)]
pub(crate) struct Icon {
    pub art: ArtId,
    /// Those whom it suits. Anyone may choose it.
    pub races: Vec<Race>,
    pub classes: Vec<Class>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Adventurer { race: Race, class: Class, icon: Id<Icon> },
    Monster(Id<Monster>),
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
    pub lore: SpellLevels,
    pub pack: Pack,
    pub conditions: Conditions,
    /// The intrinsics that it has acquired. [`intrinsic::sources`] gives them all.
    pub acquired: Acquired,
    pub form: Option<Form>,
    pub spellbook: Spellbook,
    pub losses: Losses,
    pub regrowth: Regrowth,
    /// A calling brings these three.
    pub career: Option<Career>,
    pub faith: Option<Faith>,
    pub stomach: Option<Stomach>,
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
            lore: SpellLevels::default(),
            pack: Pack::default(),
            conditions: Conditions::default(),
            acquired: Acquired::default(),
            form: None,
            spellbook: Spellbook::default(),
            losses: Losses::default(),
            regrowth: Regrowth::default(),
            career: None,
            faith: None,
            stomach: None,
        }
    }

    /// A monster in full health.
    pub fn spawn(rules: &Rules, rng: &mut Rng, id: Id<Monster>) -> Self {
        Self::of_kind(rules, id, Pool::full(rules.monsters[id].health.roll(rng).max(1)))
    }

    /// A monster whose hit points are already known.
    pub fn of_kind(rules: &Rules, id: Id<Monster>, health: Pool) -> Self {
        let monster = &rules.monsters[id];
        Self {
            level: monster.level,
            magic: Pool::full(monster.magic),
            ..Self::new(monster.name.clone(), Kind::Monster(id), health)
        }
    }

    /// Letter case does not tell two names apart.
    pub fn is_called(&self, name: &str) -> bool {
        self.name.to_lowercase() == name.to_lowercase()
    }

    pub fn is_adventurer(&self) -> bool {
        matches!(self.kind, Kind::Adventurer { .. })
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

    pub fn talents<'a>(&self, rules: &'a Rules) -> &'a [Talent] {
        self.body(rules).map_or(&[], |monster| &monster.talents)
    }

    pub fn art(&self, rules: &Rules) -> ArtId {
        match (self.kind, self.form) {
            (_, Some(Form { monster: id, .. })) | (Kind::Monster(id), _) => rules.monsters[id].art,
            (Kind::Adventurer { icon, .. }, None) => rules.icons[icon].art,
        }
    }

    pub fn calling<'a>(&self, rules: &'a Rules) -> Option<&'a Calling> {
        self.career.as_ref().map(|career| &rules.callings[career.calling])
    }

    pub fn follows(&self, calling: Id<Calling>) -> bool {
        self.career.as_ref().is_some_and(|career| career.calling == calling)
    }

    pub fn has_ability(&self, rules: &Rules, ability: Abilities) -> bool {
        self.calling(rules).is_some_and(|calling| calling.abilities.intersects(ability))
    }

    pub fn discipline(&self, rules: &Rules) -> Option<Discipline> {
        self.calling(rules)?.discipline
    }

    pub fn side(&self, rules: &Rules) -> Option<Alignment> {
        self.faith.map(|faith| faith.side).or_else(|| self.monster(rules)?.side)
    }

    pub fn hunger(&self) -> Option<Hunger> {
        self.stomach.map(Stomach::hunger)
    }

    /// The level that spells go by. Thirty levels of a calling are stretched to fifty.
    pub fn caster_level(&self) -> u8 {
        self.level + if self.career.is_some() { (self.level * 2).div_ceil(3) } else { 0 }
    }

    /// The score that counts. Gear raises it no higher than the tables allow.
    pub fn attribute(&self, rules: &Rules, attribute: Attribute) -> u8 {
        let drained = self.losses.attributes[attribute];
        let hindrance = match attribute {
            Attribute::Strength if self.status() == Status::Poisoned => STRENGTH_LOST_TO_POISON,
            Attribute::Strength => (self.hunger() >= Some(Hunger::Weak)).into(),
            Attribute::Luck => self.faith.map_or(0, Faith::ill_luck),
            Attribute::Dexterity => self.acquired.has(Intrinsics::WOUNDED_LEGS).into(),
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

    pub fn intrinsics(&self, rules: &Rules) -> Intrinsics {
        intrinsic::in_force(self, rules)
    }

    /// Whether it has any of these.
    pub fn has(&self, rules: &Rules, any: Intrinsics) -> bool {
        !any.is_empty() && self.intrinsics(rules).intersects(any)
    }

    /// How it fights with its readied weapon, which for a bow means at a distance.
    pub fn profile(&self, rules: &Rules) -> Profile {
        let stance = if armament::has_bow(self, rules) { Stance::Ranged } else { Stance::Melee };
        Profile::of(self, rules, stance)
    }

    /// Hit points as the sheet shows them, never below 0.
    pub fn shown_health(&self) -> i32 {
        self.health.now.max(0)
    }

    pub fn status(&self) -> Status {
        self.conditions.status()
    }

    pub fn is_living(&self) -> bool {
        self.conditions.status().is_living()
    }

    pub fn is(&self, condition: Condition) -> bool {
        self.conditions.has(condition)
    }

    /// Poison leaves an adventurer able to act, but a monster helpless.
    pub fn can_act(&self) -> bool {
        let is_up = self.status() == Status::Ok
            || (self.status() == Status::Poisoned && self.is_adventurer());
        is_up && !self.conditions.is_held()
    }

    pub fn check_able(&self) -> Result<(), Refusal> {
        match Condition::HELPLESS.into_iter().find(|&it| self.conditions.turns(it) > 0) {
            _ if self.can_act() => Ok(()),
            Some(condition) => Err(Refusal::Hampered(self.name.clone(), condition)),
            None => Err(Refusal::Helpless(self.name.clone(), self.status())),
        }
    }

    /// One who had a calling follows the party after death.
    pub fn is_ghost(&self) -> bool {
        self.status() == Status::Dead && self.career.is_some()
    }

    pub fn earn(&mut self, experience: u32) {
        if self.is_living() {
            self.experience = self.experience.saturating_add(experience).min(i32::MAX as u32);
        }
    }

    /// Goes back to its true shape.
    pub fn revert(&mut self) -> Option<Outcome> {
        self.health = self.form.take()?.own_health;
        Some(Outcome::Reverted)
    }

    /// The hit points of its true shape.
    pub(super) fn true_health(&mut self) -> &mut Pool {
        self.form.as_mut().map_or(&mut self.health, |form| &mut form.own_health)
    }
}
