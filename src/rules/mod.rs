//! The rules core: dice, creatures, items, magic and combat. It knows nothing of pixels, sound,
//! files or the clock, and takes every figure from the content. `docs/players/rules.md` and
//! `docs/players/depths.md` state the rules.
//!
//! Nothing here asks which game is being played. A rule applies to whatever has its subject: hunger
//! to a creature with a [`Vocation`], flight to a monster that is timid.

mod advancement;
mod arms;
mod attributes;
mod calling;
mod catalog;
pub(crate) mod combat;
mod condition;
mod creature;
mod dice;
mod experience;
mod faith;
mod form;
mod health;
mod hunger;
mod intrinsic;
mod item;
mod item_kind;
mod kit;
mod life;
pub(crate) mod magic;
mod monster;
mod pack;
mod prayer;
mod profile;
mod refusal;
pub(crate) mod settings;
mod space;
mod summary;
mod tables;
mod treasure;

pub(crate) use advancement::{Recruit, SpellLevels};
pub(crate) use arms::{Proficiency, WeaponSkill};
pub(crate) use attributes::{Attribute, Attributes, Class, Race, Skill, Skills};
pub(crate) use calling::{Abilities, Calling, NewCharacter, Sex, Vocation};
pub(crate) use catalog::{Catalog, Id, Names};
pub(crate) use condition::{Condition, Conditions, Relief};
pub(crate) use creature::{Creature, Icon, Kind, NAME_LIMIT, Pool};
pub(crate) use dice::{Dice, Rng};
pub(crate) use faith::{Alignment, Attitude, Conduct, Faith, Standing, TITHE};
pub(crate) use form::Form;
pub(crate) use health::Status;
pub(crate) use hunger::{Hunger, Taint};
pub(crate) use intrinsic::{Gift, Grant, Intrinsics, Keeping, Origin};
pub(crate) use item::{CurseState, Item, Remains, Secrets};
pub(crate) use item_kind::{Bonus, Gear, ItemKind, ItemTraits, Sort};
pub(crate) use kit::{Issue, KitLine, Pick};
pub(crate) use life::{EXERCISE_PER_POINT, Exertion, Moment, POINT_PARTS};
pub(crate) use monster::{Habitat, Meat, Monster, Office, Talent, Traits};
pub(crate) use pack::{PACK_LIMIT, PACK_SIZE, Pack, SACK_ROOM};
pub(crate) use prayer::{Altar, Answer};
pub(crate) use profile::{Profile, Stance};
pub(crate) use refusal::Refusal;
pub(crate) use settings::Settings;
pub(crate) use space::{Direction, Square};
pub(crate) use summary::{Summary, Topic};
pub(crate) use tables::{Advance, Agility, ClassRules, Rank, Scale, Service, Tables};
pub(crate) use treasure::{Appearance, Rarity};

pub(crate) const MINUTES_PER_HOUR: u32 = 60;

/// A drawing. The rules only carry it from the content to the screens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct ArtId(pub usize);

/// The two games. Each has its own [`Rules`]. Saves store this by its order.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    strum::Display,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Ruleset {
    #[default]
    Search,
    Depths,
}

/// Every figure that the rules look up.
#[derive(Debug)]
pub(crate) struct Rules {
    pub settings: Settings,
    pub tables: Tables,
    pub items: Catalog<ItemKind>,
    pub appearances: Catalog<Appearance>,
    pub spells: Catalog<magic::Spell>,
    pub book_spells: Catalog<magic::BookSpell>,
    pub innates: Catalog<magic::Innate>,
    pub monsters: Catalog<Monster>,
    pub callings: Catalog<Calling>,
    pub icons: Catalog<Icon>,
}

/// The names of some flags, in plain words.
pub(crate) fn flag_names<F: bitflags::Flags>(flags: &F) -> Vec<String> {
    flags.iter_names().map(|(name, _)| name.to_lowercase().replace('_', " ")).collect()
}
