//! The rules core: dice, creatures, items, magic and combat. It knows nothing of pixels, sound,
//! files or the clock, and takes every figure from the content. `docs/rules.md` states the rules.

mod advancement;
mod attributes;
mod catalog;
pub(crate) mod combat;
mod creature;
mod dice;
mod health;
mod item;
pub(crate) mod magic;
mod monster;
mod pack;
mod profile;
mod refusal;
mod space;
mod summary;
mod tables;

pub(crate) use advancement::{Lore, Recruit};
pub(crate) use attributes::{Attribute, Attributes, Class, Race, Skill, Skills};
pub(crate) use catalog::{Catalog, Id, Names};
pub(crate) use creature::{Creature, Icon, Kind, NAME_LIMIT, Pool};
pub(crate) use dice::{Dice, Rng};
pub(crate) use health::Status;
pub(crate) use item::{Bonus, Gear, Item, ItemKind, ItemTraits};
pub(crate) use monster::{Monster, Talent, Traits};
pub(crate) use pack::{PACK_SIZE, Pack};
pub(crate) use profile::Profile;
pub(crate) use refusal::Refusal;
pub(crate) use space::{Direction, Square};
pub(crate) use summary::{Summary, Topic};
pub(crate) use tables::{Advance, Agility, ClassRules, Rank, Scale, Service, Tables};

/// A drawing. The rules only carry it from the content to the screens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct ArtId(pub usize);

/// Every figure that the rules look up.
#[derive(Debug)]
pub(crate) struct Rules {
    pub tables: Tables,
    pub items: Catalog<ItemKind>,
    pub spells: Catalog<magic::Spell>,
    pub monsters: Catalog<Monster>,
    pub icons: Catalog<Icon>,
}
