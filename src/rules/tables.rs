//! The look-up tables, as `roms/rules/` fills them.

use std::collections::BTreeMap;

use enum_map::{Enum, EnumMap};
use strum::{Display, VariantArray};

use super::{Attribute, Attributes, Class, Dice, Intrinsics, Race, Skills};
use crate::rules::magic::{Aptitude, Discipline, DisciplineRules};

/// Rows by a score. A score with no row uses the nearest below it, or else the first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scale<T>(pub BTreeMap<u8, T>);

impl<T: Copy + Default> Scale<T> {
    pub fn at(&self, score: u8) -> T {
        self.0
            .range(..=score)
            .next_back()
            .or(self.0.first_key_value())
            .map(|(_, row)| *row)
            .unwrap_or_default()
    }

    pub fn highest(&self) -> u8 {
        self.0.keys().next_back().copied().unwrap_or_default()
    }
}

/// What Dexterity gives.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Agility {
    pub movement: i32,
    pub swiftness: i32,
    pub to_hit: i32,
    pub armor: i32,
}

/// What a level needs and allows, in any class.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Rank {
    pub experience: u32,
    pub spell_level: u8,
}

/// What a level gives one class.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Advance {
    pub hit_dice: Dice,
    pub attacks: u8,
    pub to_hit: i32,
}

#[derive(Clone, Debug)]
pub(crate) struct ClassRules {
    pub requisite: (Attribute, u8),
    pub barred: Vec<Race>,
    /// The attribute behind its magic points, if it casts.
    pub casts_by: Option<Attribute>,
    pub blunt_only: bool,
    pub turns_undead: bool,
    pub first_skills: Skills,
    pub skill_gains: Skills,
    pub advances: Scale<Advance>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, Display, VariantArray)]
#[strum(serialize_all = "title_case")]
pub(crate) enum Service {
    MagicPoint,
    HitPoint,
    Resurrection,
    CurePoison,
    RemoveParalysis,
    StoneToFlesh,
    /// For each spell level.
    Spellbook,
    /// For each spell level.
    Donation,
    Training,
    Food,
    Drink,
    Tip,
    FortuneCookie,
    Room,
}

#[derive(Clone, Debug)]
pub(crate) struct Tables {
    pub maximums: Attributes,
    pub races: EnumMap<Race, EnumMap<Attribute, i8>>,
    pub classes: EnumMap<Class, ClassRules>,
    pub ranks: Scale<Rank>,
    pub damage_bonus: Scale<i32>,
    pub hit_point_bonus: Scale<i32>,
    pub agility: Scale<Agility>,
    pub price_percent: Scale<u32>,
    pub prices: EnumMap<Service, Dice>,
    pub pack_size: usize,
    /// For each level.
    pub stat_points: u8,
    /// The intrinsics that each race is born with.
    pub heritage: EnumMap<Race, Intrinsics>,
    pub aptitudes: Scale<Aptitude>,
    pub disciplines: EnumMap<Discipline, DisciplineRules>,
}

impl Tables {
    /// No attribute is ever above this, though a swap can put one above its own maximum.
    pub fn highest_maximum(&self) -> u8 {
        self.maximums.into_values().fold(1, u8::max)
    }
}
