//! The words of a character sheet. Saves store these by their order, so variants are only appended.

use enum_map::{Enum, EnumMap};
use strum::{Display, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, Display, VariantArray)]
pub(crate) enum Attribute {
    Strength,
    Intelligence,
    Wisdom,
    Dexterity,
    Endurance,
    Charisma,
    Luck,
}

impl Attribute {
    pub const LEAST: u8 = 3;
    /// The most that anyone can start with.
    pub const MOST_AT_BIRTH: u8 = 20;
    /// The score that neither helps nor hinders a saving throw. Monsters have it in everything.
    pub const AVERAGE: u8 = 11;
}

pub(crate) type Attributes = EnumMap<Attribute, u8>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, Display, VariantArray)]
pub(crate) enum Race {
    Human,
    Elf,
    Dwarf,
    Teddy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, Display, VariantArray)]
pub(crate) enum Class {
    Fighter,
    Thief,
    Cleric,
    Mage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, Display, VariantArray)]
#[strum(serialize_all = "title_case")]
pub(crate) enum Skill {
    PickLock,
    SpotTrap,
    DisarmTrap,
    CriticalHit,
}

impl Skill {
    pub fn limit(self) -> u8 {
        if self == Self::CriticalHit { 50 } else { 99 }
    }
}

/// Percentages.
pub(crate) type Skills = EnumMap<Skill, u8>;
