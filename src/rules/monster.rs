//! Kinds of monster.

use std::sync::Arc;

use bitflags::bitflags;

use super::{Alignment, ArtId, Dice, Id, Intrinsics, ItemKind, Profile, Race, Rules, Sex};
use crate::rules::magic::Power;
use crate::text::Position;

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
        /// There is only one, and sleep, fear and the like are wasted on it.
        const UNIQUE = 1 << 9;
        /// Takes half damage from weapons that are not enchanted.
        const TOUGH = 1 << 10;
        /// Harmed only by silver or enchanted weapons.
        const NEEDS_SILVER = 1 << 11;
        const NEEDS_MAGIC = 1 << 12;
        const WEAPON_PROOF = 1 << 13;
        /// Above ground, leaves the party alone unless attacked.
        const PEACEFUL = 1 << 14;
        const EVIL = 1 << 15;
        const ORC = 1 << 16;
        /// Telepathy does not find it.
        const MINDLESS = 1 << 17;
        /// Infravision does not find it.
        const COLD_BLOODED = 1 << 18;
        const EYELESS = 1 << 19;
        /// Hurt by bright light.
        const LIGHT_SHY = 1 << 20;
        /// Hurt by what turns stone to mud.
        const STONY = 1 << 21;
        /// Runs away when it is badly hurt.
        const TIMID = 1 << 22;
        /// Never leaves its square of the floor.
        const ROOTED = 1 << 23;
        /// Breathes gravity, and so is little troubled by it.
        const PONDEROUS = 1 << 24;
        /// A thing in an arena, which only damage affects.
        const INERT = 1 << 25;
/// It can be ridden, as any dragon can.
const STEED = 1 << 26;
/// Food tames it.
const DOMESTIC = 1 << 27;
/// It eats rings and amulets.
const METALLIVORE = 1 << 28;
    }
}

impl Traits {
    /// Those with no blood to shed.
    pub const LIFELESS: Self = Self::UNDEAD.union(Self::HEARTLESS).union(Self::BODILESS);
    pub const UNHOLY: Self = Self::UNDEAD.union(Self::HELLSPAWN);
    pub const RIDABLE: Self = Self::STEED.union(Self::DRAGON);
}

/// A part that a monster plays, which the gods take note of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub(crate) enum Office {
    Priest,
    Shopkeeper,
    Leader,
    Guardian,
    Nemesis,
    Unicorn,
    /// Comes when a shop is robbed.
    Kop,
}

/// How a monster goes about a fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub(crate) enum CombatRole {
    /// Goes for whoever is nearest.
    #[default]
    Brute,
    /// Keeps its distance, and shoots on every turn.
    Archer,
    /// Keeps behind its friends for as long as it has any, and magic to spend.
    Caster,
    /// Keeps back likewise, and mends whoever needs it.
    Healer,
    /// Goes round the front rank for the frailest caster.
    Pack,
    /// Goes for what the party is guarding.
    Wrecker,
}

/// Where a monster lives in a generated dungeon, and in what numbers.
#[derive(Clone, Debug)]
pub(crate) struct Habitat {
    pub depths: std::ops::RangeInclusive<u8>,
    /// Against the weights of the others that live there.
    pub weight: u16,
    pub numbers: Dice,
}

/// What a corpse is good for.
#[derive(Clone, Debug)]
pub(crate) struct Meat {
    pub nutrition: i32,
    /// What eating it does.
    pub power: Option<Arc<Power>>,
}

/// What a monster will do for a member at a meeting, instead of fighting.
#[derive(Clone, Debug)]
pub(crate) struct Favour {
    pub power: Arc<Power>,
    /// Only for these, if it cares.
    pub sex: Option<Sex>,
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
    /// What it says on being met. One that has something to say is never caught asleep.
    pub cry: Option<String>,
    pub art: ArtId,
    /// The squares along each side of it, where the field has room.
    pub size: u8,
    pub role: CombatRole,
    /// The key of the arena in which its band is always fought, and where that is written.
    pub arena: Option<(String, Position)>,
    pub level: u8,
    pub health: Dice,
    pub magic: i32,
    pub profile: Profile,
    pub traits: Traits,
    /// What follows a blow that draws blood.
    pub touch: Option<Arc<Power>>,
    /// What happens to whoever strikes it hand to hand.
    pub riposte: Option<Arc<Power>>,
    pub talents: Vec<Talent>,
    pub favour: Option<Favour>,
    pub intrinsics: Intrinsics,
    /// Those that are banished together share this.
    pub family: String,
    pub race: Option<Race>,
    pub side: Option<Alignment>,
    pub office: Option<Office>,
    pub habitat: Option<Habitat>,
    /// `None` if it leaves no corpse.
    pub meat: Option<Meat>,
    /// What it summons, any one as likely as another.
    pub calls: Vec<Id<Monster>>,
    /// What it becomes as a pet, once it has that kind's least hit points.
    pub grows: Option<Id<Monster>>,
    /// What it may be called as a pet, until the player thinks of something better.
    pub pet_names: Vec<String>,
    /// What it leaves, each with its percentage chance.
    pub drops: Vec<(Id<ItemKind>, i32)>,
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

    /// Whether one that is met at this depth has strayed, and is more than a match for what lives there.
    pub fn is_stray_at(&self, depth: u8) -> bool {
        self.habitat.as_ref().is_some_and(|it| *it.depths.start() > depth.saturating_add(1))
    }

    /// Whether one of this level so outclasses it that neither it nor the gods think it a contest.
    pub fn is_beneath(&self, level: u8) -> bool {
        const LEAST_LEAD: u8 = 3;
        self.level.saturating_add(LEAST_LEAD.max(level / 3)) <= level
            && !self.traits.contains(Traits::UNIQUE)
    }

    /// Whether it will keep away from Elbereth. People, the eyeless and the great do not.
    pub fn heeds_wards(&self) -> bool {
        self.race.is_none()
            && self.office.is_none()
            && !self.traits.intersects(Traits::UNIQUE | Traits::EYELESS)
    }

    /// Whether its kind can be wiped out.
    pub fn is_mortal_kind(&self) -> bool {
        !self.traits.contains(Traits::UNIQUE)
            && (self.office == Some(Office::Kop)
                || (self.habitat.is_some() && !self.keeps_a_post()))
    }

    pub fn keeps_a_post(&self) -> bool {
        matches!(self.office, Some(Office::Priest | Office::Shopkeeper))
    }
}

/// The kinds that magic may pick at random, with levels that `fits` accepts. Where monsters have
/// habitats, one that has none belongs to a set piece.
pub(super) fn ordinary(rules: &Rules, fits: impl Fn(u8) -> bool) -> Vec<Id<Monster>> {
    let has_habitats = rules.monsters.iter().any(|(_, monster)| monster.habitat.is_some());
    let is_ordinary = |monster: &Monster| {
        monster.habitat.is_some() == has_habitats
            && monster.office.is_none()
            && !monster.traits.contains(Traits::UNIQUE)
    };
    let all = rules.monsters.iter();
    all.filter(|(_, it)| is_ordinary(it) && fits(it.level)).map(|(id, _)| id).collect()
}
