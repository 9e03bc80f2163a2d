//! An animal or a tamed monster that belongs to the party.

use crate::game::world::Spot;
use crate::rules::combat::Ally;
use crate::rules::{Creature, Hunger, Id, Monster, NAME_LIMIT, Rng, Rules, Stomach};

/// The turns in which the worst of its wounds heal.
const MENDING_TURNS: u32 = 200;
/// A victory adds a hit point, and another for each so many levels of the strongest foe.
const LEVELS_PER_POINT: u8 = 8;
/// It learns nothing from a foe once it has the first of these in hit points, and the second for
/// each of the foe's levels.
const LEAST_CEILING: i32 = 45;
const POINTS_PER_FOE_LEVEL: i32 = 10;
/// With less than this in its stomach it eats what it finds.
const PECKISH: i32 = 500;

/// Where a pet is, and how it came to be there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keeping {
    AtHeel,
    Leashed,
    /// By a member, whose intrinsics say on what kind.
    Ridden,
    /// It was told to stay, and does until it is called.
    Waiting(Spot),
    /// The party left without warning. It comes running if they return.
    Lost(Spot),
}

impl Keeping {
    /// `None` for one that is with the party.
    pub fn left_at(self) -> Option<Spot> {
        match self {
            Self::AtHeel | Self::Leashed | Self::Ridden => None,
            Self::Waiting(spot) | Self::Lost(spot) => Some(spot),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pet {
    pub name: String,
    pub body: Ally,
    /// Up to [`Pet::DEVOTED`]. With none left it goes wild.
    pub tameness: u8,
    pub stomach: Stomach,
    pub keeping: Keeping,
    /// The deepest floor on which it has robbed a shop. Word travels upward.
    pub robbed: u8,
    pub is_saddled: bool,
}

impl Pet {
    pub const NEWLY_TAMED: u8 = 5;
    /// A pet of the house is so tame, and any that is will steal for the party.
    pub const TRUSTY: u8 = 10;
    pub const DEVOTED: u8 = 20;

    /// One that has no names of its own goes by its kind's.
    pub fn new(rules: &Rules, rng: &mut Rng, body: Ally, tameness: u8) -> Self {
        let monster = &rules.monsters[body.kind];
        let name = rng.pick(&monster.pet_names).unwrap_or(&monster.name);
        Self {
            name: name.chars().take(NAME_LIMIT).collect(),
            body,
            tameness,
            stomach: Stomach::default(),
            keeping: Keeping::AtHeel,
            robbed: 0,
            is_saddled: false,
        }
    }

    pub fn is_present(&self) -> bool {
        self.keeping.left_at().is_none()
    }

    /// Whether it goes into a battle on its own account.
    pub fn fights(&self) -> bool {
        self.is_present() && self.keeping != Keeping::Ridden
    }

    pub fn is_peckish(&self) -> bool {
        self.stomach.nutrition < PECKISH
    }

    pub fn is_famished(&self) -> bool {
        self.stomach.hunger() >= Hunger::Weak
    }

    /// Whether a fall in the next battle would be the death of it.
    pub fn is_frail(&self) -> bool {
        2 * self.body.health.now < self.body.health.most
    }

    pub fn creature(&self, rules: &Rules) -> Creature {
        let Ally { kind, health } = self.body;
        Creature { name: self.name.clone(), ..Creature::of_kind(rules, kind, health) }
    }

    /// Heals by this turn's share, which keeps the fractions without storing them.
    pub fn mend(&mut self, turn: u32) {
        if !self.is_famished() {
            let (most, step) = (self.body.health.most.unsigned_abs(), turn % MENDING_TURNS);
            let share = most * (step + 1) / MENDING_TURNS - most * step / MENDING_TURNS;
            self.body.health.restore(share as i32);
        }
    }

    pub fn turns_to_mend(&self) -> u32 {
        let health = self.body.health;
        let wounds = if self.is_famished() { 0 } else { health.missing().unsigned_abs() };
        (wounds * MENDING_TURNS).div_ceil(health.most.unsigned_abs())
    }

    /// Grows by a victory over a foe of some level, and gives the kind that it has become, if any.
    pub fn grow(&mut self, rules: &Rules, foe_level: u8) -> Option<Id<Monster>> {
        let Ally { kind, health } = &mut self.body;
        if health.most < LEAST_CEILING + POINTS_PER_FOE_LEVEL * i32::from(foe_level) {
            health.resize((1 + foe_level / LEVELS_PER_POINT).into());
        }
        let is_big_enough =
            |&next: &Id<Monster>| health.most >= rules.monsters[next].health.least();
        *kind = rules.monsters[*kind].grows.filter(is_big_enough)?;
        Some(*kind)
    }
}
