//! Kinds of monster.

use std::sync::Arc;

use bitflags::bitflags;

use super::magic::{Charms, Power};
use super::{
    ArtId, Attribute, Attributes, Creature, Dice, Id, Kind, Lore, Pack, Pool, Profile, Rng, Rules,
    Skills, Status,
};

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Traits: u32 {
        const UNDEAD = 1;
        const DRAGON = 1 << 1;
        const HELLSPAWN = 1 << 2;
        /// Unharmed by fire.
        const FIERY = 1 << 3;
        /// Unharmed by ice.
        const FROSTY = 1 << 4;
        /// A construct, plant or slime, with no heart or blood.
        const HEARTLESS = 1 << 5;
        /// Has no vitals to strike or flesh to petrify.
        const BODILESS = 1 << 6;
        /// Resists more, and is never killed outright.
        const MIGHTY = 1 << 7;
        const INVISIBLE = 1 << 8;
        /// Walks through walls.
        const PHASING = 1 << 9;
        /// Takes half damage from weapons that are not enchanted.
        const TOUGH = 1 << 10;
        /// Harmed only by silver or enchanted weapons.
        const NEEDS_SILVER = 1 << 11;
        const NEEDS_MAGIC = 1 << 12;
        const WEAPON_PROOF = 1 << 13;
        /// Above ground, leaves the party alone unless attacked.
        const PEACEFUL = 1 << 14;
    }
}

/// A spell, breath, gaze or missile that a monster may use on its turn.
#[derive(Clone, Debug)]
pub(crate) struct Talent {
    pub power: Arc<Power>,
    /// The percentage of turns on which it thinks of it.
    pub chance: i32,
    /// In magic points.
    pub cost: i32,
}

#[derive(Clone, Debug)]
pub(crate) struct Monster {
    pub name: String,
    pub plural: String,
    pub description: String,
    pub art: ArtId,
    pub level: u8,
    pub health: Dice,
    pub magic: i32,
    pub profile: Profile,
    pub traits: Traits,
    /// What follows a blow that draws blood.
    pub touch: Option<Arc<Power>>,
    pub talents: Vec<Talent>,
    /// For each member of the party.
    pub experience: u32,
    pub gold: Dice,
    /// The chance of turning it at each cleric level from 1. Empty if it cannot be turned.
    pub turning: Vec<i32>,
}

impl Monster {
    /// The Wisdom for which the turning table is written.
    pub(super) const TABLE_WISDOM: u8 = 15;

    /// Wisdom counts as up to two levels, more or fewer.
    pub fn turning_chance(&self, level: u8, wisdom: u8) -> i32 {
        let shift = ((i32::from(wisdom) - i32::from(Self::TABLE_WISDOM)) * 2 / 5).clamp(-2, 2);
        let column = (i32::from(level) + shift - 1).max(0) as usize;
        self.turning.get(column).or(self.turning.last()).copied().unwrap_or(0)
    }
}

impl Creature {
    pub fn spawn(rules: &Rules, rng: &mut Rng, id: Id<Monster>) -> Self {
        let monster = &rules.monsters[id];
        Self {
            name: monster.name.clone(),
            kind: Kind::Monster(id),
            level: monster.level,
            experience: 0,
            attributes: Attributes::from_fn(|_| Attribute::AVERAGE),
            stat_points: 0,
            skills: Skills::default(),
            health: Pool::full(monster.health.roll(rng).max(1)),
            magic: Pool::full(monster.magic),
            status: Status::Ok,
            lore: Lore::default(),
            pack: Pack::default(),
            charms: Charms::default(),
        }
    }
}
