//! Races and classes, and the skills that a class trains. Saves store these by their order, so
//! variants are only appended.

use enum_map::{Enum, EnumMap};
use strum::{Display, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Enum, Display, VariantArray)]
pub(crate) enum Race {
    Human,
    Elf,
    Dwarf,
    Teddy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Enum, Display, VariantArray)]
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
