//! The seven attributes. Saves store them by their order.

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
