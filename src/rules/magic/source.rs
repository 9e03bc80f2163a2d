//! Where a creature's powers come from.

use std::sync::Arc;

use super::{BookSpell, Power};
use crate::rules::{Calling, Class, Id, Intrinsics};

#[derive(Clone, Debug)]
pub(crate) struct Spell {
    pub class: Class,
    pub level: u8,
    /// In magic points.
    pub cost: i32,
    /// Magic points that casting it takes off the maximum, for good.
    pub toll: i32,
    pub power: Arc<Power>,
}

/// A power that comes of what a character is, and needs no book or mana.
#[derive(Clone, Debug)]
pub(crate) struct Innate {
    pub eligibility: Eligibility,
    /// A caster level.
    pub level: u8,
    /// A calling that comes by it sooner, and at what caster level.
    pub adept: Option<(Id<Calling>, u8)>,
    pub price: Price,
    pub power: Arc<Power>,
}

/// Who has an innate power.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Eligibility {
    Ghost,
    Having(Intrinsics),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Price {
    /// It is lost for good.
    Experience(u32),
    Nutrition(i32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Spell(Id<Spell>),
    Book(Id<BookSpell>),
    Innate(Id<Innate>),
    /// A slot in the pack.
    Item(usize),
    /// The vapour of the potion in a slot.
    Hurled(usize),
    /// One of a monster's talents.
    Talent(usize),
}

impl Source {
    /// That of the item which it uses, if any.
    pub fn slot(self) -> Option<usize> {
        match self {
            Self::Item(slot) | Self::Hurled(slot) => Some(slot),
            Self::Spell(_) | Self::Book(_) | Self::Innate(_) | Self::Talent(_) => None,
        }
    }
}
