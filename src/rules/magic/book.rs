//! Book spells, and the kinds of caster who can read them.

use std::sync::Arc;

use enum_map::{Enum, EnumMap};
use strum::{Display, VariantArray};

use super::Power;
use crate::rules::{Attribute, Id, ItemKind};

/// The five kinds of caster.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, Display, VariantArray)]
pub(crate) enum Discipline {
    Mage,
    Ranger,
    Rogue,
    Priest,
    Paladin,
}

impl Discipline {
    /// Those who pray are granted a prayer at random, and are not hindered by gloves.
    pub fn prays(self) -> bool {
        matches!(self, Self::Priest | Self::Paladin)
    }

    /// Whether magic is its whole trade.
    pub fn is_pure(self) -> bool {
        matches!(self, Self::Mage | Self::Priest)
    }

    pub fn attribute(self) -> Attribute {
        if self.prays() { Attribute::Wisdom } else { Attribute::Intelligence }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct DisciplineRules {
    /// The caster level at which spells and mana begin.
    pub first_level: u8,
    /// In tenths of a pound.
    pub armor_limit: i32,
    pub least_failure: i32,
}

/// What a score of Intelligence or Wisdom gives a caster.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Aptitude {
    pub spells_per_100_levels: i32,
    pub mana_per_100_levels: i32,
    pub failure: i32,
    pub least_failure: i32,
}

/// What a spell asks of one kind of caster.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Terms {
    /// A caster level.
    pub level: u8,
    pub mana: i32,
    pub failure: i32,
    /// For each of its levels, at the first success.
    pub experience: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct BookSpell {
    pub book: Id<ItemKind>,
    /// Which of its kind's nine books that is.
    pub volume: u8,
    pub slot: char,
    /// `None` for those to whom it is illegible.
    pub terms: EnumMap<Discipline, Option<Terms>>,
    pub power: Arc<Power>,
}
