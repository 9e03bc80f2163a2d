//! The rules core: dice, creatures, items, magic and combat. It knows nothing of pixels, sound,
//! files or the clock, and takes every figure from the content. `docs/players/rules.md` and
//! `docs/players/depths.md` state the rules.
//!
//! Nothing here asks which game is being played. A rule applies to whatever has its subject: hunger
//! to a creature with a [`Stomach`], flight to a monster that is timid. Where the games differ
//! otherwise, the [`Settings`] say how.

mod catalog;
mod character;
pub(crate) mod combat;
mod creature;
mod dice;
mod item;
pub(crate) mod magic;
mod monster;
pub(crate) mod path;
mod refusal;
pub(crate) mod settings;
mod space;
mod summary;
mod tables;

pub(crate) use catalog::{Catalog, Id, Names};
pub(crate) use character::calling::{Abilities, Calling, Sex};
pub(crate) use character::career::{Boon, Career, EXERCISE_PER_POINT};
pub(crate) use character::class::{Class, Race, Skill, Skills};
pub(crate) use character::conduct::{Attitude, Conduct, TITHE};
pub(crate) use character::faith::{Alignment, Faith, Standing};
pub(crate) use character::kit::{KitChoice, KitEntry, KitLine};
pub(crate) use character::prayer::{Altar, Answer};
pub(crate) use character::recruit::{NewCharacter, Recruit};
pub(crate) use character::spell_levels::SpellLevels;
pub(crate) use character::weapon_skill::{Proficiency, WeaponSkill};
pub(crate) use character::{
    advancement, calling, conduct, experience, kit, prayer, spell_levels, weapon_skill,
};
pub(crate) use creature::acquired::{Acquired, IntrinsicSource, Origin};
pub(crate) use creature::attributes::{Attribute, Attributes};
pub(crate) use creature::condition::{Condition, Conditions, Expiry, Relief};
pub(crate) use creature::failing::{self, Failing};
pub(crate) use creature::form::Form;
pub(crate) use creature::hunger::{Hunger, Stomach};
pub(crate) use creature::intrinsic::Intrinsics;
pub(crate) use creature::losses::Losses;
pub(crate) use creature::meal::Taint;
pub(crate) use creature::pool::Pool;
pub(crate) use creature::profile::Profile;
pub(crate) use creature::regrowth::{Exertion, POINT_PARTS, Regrowth};
pub(crate) use creature::senses::ASTRAL_RANGE;
pub(crate) use creature::status::Status;
pub(crate) use creature::turn::TurnContext;
pub(crate) use creature::{
    Creature, Icon, Kind, NAME_LIMIT, form, health, intrinsic, meal, regrowth, riding, senses, turn,
};
pub(crate) use dice::{Dice, Rng};
pub(crate) use item::armament::Stance;
pub(crate) use item::curse::{CurseReach, CurseState};
pub(crate) use item::fitting::Fitting;
pub(crate) use item::kind::{Bonus, Gear, Grant, GrantWhile, ItemKind, ItemTraits, Sort};
pub(crate) use item::load::Burden;
pub(crate) use item::pack::{PACK_LIMIT, PACK_SIZE, Pack, SACK_ROOM};
pub(crate) use item::treasure::{Appearance, Rarity};
pub(crate) use item::{Item, Remains, Secrets, armament, equipment, load, treasure};
pub(crate) use monster::{CombatRole, Favour, Habitat, Meat, Monster, Office, Talent, Traits};
pub(crate) use refusal::Refusal;
pub(crate) use settings::{Advancement, Settings, Shops};
pub(crate) use space::{Direction, Square};
pub(crate) use summary::{Summary, Topic};
pub(crate) use tables::{Advance, Agility, ClassRules, Rank, Scale, Service, Tables};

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

impl Rules {
    /// The kinds of monster that are not mere things.
    pub fn creatures(&self) -> impl Iterator<Item = &Monster> {
        self.monsters.iter().map(|(_, it)| it).filter(|it| !it.traits.contains(Traits::INERT))
    }

    /// The first kind of item that has a trait.
    pub fn item_with(&self, traits: ItemTraits) -> Option<Id<ItemKind>> {
        self.items.iter().find(|(_, kind)| kind.traits.intersects(traits)).map(|(id, _)| id)
    }
}

/// The names of some flags, in plain words.
pub(crate) fn flag_names<F: bitflags::Flags>(flags: &F) -> Vec<String> {
    flags.iter_names().map(|(name, _)| name.to_lowercase().replace('_', " ")).collect()
}
