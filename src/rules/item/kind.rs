//! Kinds of item.

use std::sync::Arc;

use bitflags::bitflags;
use enum_map::{Enum, EnumMap};
use strum::{Display, VariantArray};

use crate::rules::magic::{CreatureEffect, Effect, Element, Power};
use crate::rules::{
    Alignment, Appearance, ArtId, Attribute, Boon, Calling, Dice, Id, Intrinsics, Rarity, Traits,
    WeaponSkill,
};

/// How an item is readied. They are listed in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, VariantArray)]
pub(crate) enum Gear {
    Armor,
    Shield,
    Helm,
    Cloak,
    Gloves,
    Boots,
    Weapon,
    /// Arrows, or anything else that is shot or thrown.
    Arrows,
    Jewel,
    Ring,
    Eyes,
    Light,
}

impl Gear {
    /// How many may be readied at once.
    pub fn places(self) -> usize {
        if self == Self::Ring { 2 } else { 1 }
    }

    pub fn is_armor(self) -> bool {
        self < Self::Weapon
    }
}

/// The class of thing that a find is, which is plain even when its kind is not. Saves store this by
/// its order, so variants are only appended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Enum, Display, VariantArray)]
pub(crate) enum Sort {
    Weapon,
    Missile,
    Armor,
    Helm,
    Cloak,
    Gloves,
    Boots,
    Ring,
    Amulet,
    Potion,
    Scroll,
    Wand,
    Staff,
    Book,
    Food,
    Gem,
    Tool,
}

impl Sort {
    /// These stay when their last charge is gone.
    pub fn is_rechargeable(self) -> bool {
        matches!(self, Self::Wand | Self::Staff)
    }

    pub fn is_armament(self) -> bool {
        self <= Self::Boots
    }

    /// What someone is seen to do with one.
    pub fn verb(self) -> &'static str {
        match self {
            Self::Potion => "drinks",
            Self::Scroll => "reads",
            Self::Wand => "zaps",
            Self::Food => "eats",
            _ => "uses",
        }
    }
}

/// Something that a readied item improves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, Display, VariantArray)]
#[strum(serialize_all = "title_case")]
pub(crate) enum Bonus {
    Armor,
    Swiftness,
    ToHit,
    Damage,
    Movement,
    /// Added to the multiple of its damage that a blow in the back does.
    Backstab,
}

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct ItemTraits: u64 {
        const BLUNT = 1;
        const SILVER = 1 << 1;
        const BOW = 1 << 2;
        /// Needed to finish the game, so it can be neither dropped nor sold.
        const QUEST = 1 << 3;
        /// Counts as enchanted whatever its plus, and is found under an appearance if its sort has them.
        const MAGIC = 1 << 4;
        /// Its power never runs out.
        const LASTING = 1 << 5;
        /// A missile that needs no bow.
        const THROWN = 1 << 6;
        /// It can be thrown, and comes back.
        const RETURNING = 1 << 7;
        /// An edge that a priest may wield.
        const SURGICAL = 1 << 8;
        /// There is only one, and nothing destroys it.
        const ARTIFACT = 1 << 9;
        /// Usually found cursed.
        const BANEFUL = 1 << 10;
        /// These two are never in a starting kit.
        const USELESS = 1 << 11;
        const POTENT = 1 << 12;
        const CORPSE = 1 << 13;
        const TIN = 1 << 14;
        /// Blessed or cursed, it passes that on to what it anoints.
        const WATER = 1 << 15;
        /// Blocks the clairvoyance of a wearer whom it does not serve.
        const DULLING = 1 << 16;
        /// Gives light while it is readied.
        const SHINING = 1 << 17;
        /// Makes room for more in the pack.
        const ROOMY = 1 << 18;
        /// Helps to pick locks.
        const OPENER = 1 << 19;
        /// Plain fare, which the hungry eat without being told.
        const STAPLE = 1 << 20;
        /// What the gods want, and what only looks like it.
        const OFFERING = 1 << 21;
        const COUNTERFEIT = 1 << 22;
        /// Opens the way below the quest.
        const PASSPORT = 1 << 23;
        /// Keeps a pet with the party when the floor gives way.
        const LEASH = 1 << 24;
        /// Gives its wearer the opposite side.
        const CONTRARY = 1 << 25;
        /// What the god of its side gives to a champion.
        const REGALIA = 1 << 26;
const SADDLE = 1 << 27;
/// What it engraves is there for good.
const ETCHING = 1 << 28;
/// A scroll is written with the one on the other.
const PEN = 1 << 29;
const BLANK = 1 << 30;
/// Halves the weight of what is not readied.
const HOLDING = 1 << 31;
/// Money from elsewhere, which goes into the purse as a game begins.
const COIN = 1 << 32;
    }
}

#[derive(Clone, Debug)]
pub(crate) struct ItemKind {
    pub name: String,
    pub description: String,
    pub picture: Option<ArtId>,
    pub sort: Option<Sort>,
    pub gear: Option<Gear>,
    pub strength: u8,
    pub hands: u8,
    /// In tenths of a pound, or 0 for what is usual.
    pub weight: i32,
    pub damage: Option<Dice>,
    pub arm: Option<WeaponSkill>,
    /// A potion gives its own to missiles that are dipped in it.
    pub brand: Option<Element>,
    /// It does double damage to creatures with any of these.
    pub bane: Traits,
    /// What follows a blow with it that draws blood.
    pub touch: Option<Arc<Power>>,
    pub bonuses: EnumMap<Bonus, i32>,
    /// Readied, it raises this attribute by its plus and so much more.
    pub raises: Option<(Attribute, i8)>,
    pub grants: Vec<Grant>,
    pub traits: ItemTraits,
    /// The side whose god may give it.
    pub side: Option<Alignment>,
    pub nutrition: i32,
    /// The price of a new one.
    pub value: u32,
    /// The arrows or charges in a new one.
    pub count: u8,
    /// And in one that is found, if that varies.
    pub batch: Option<Dice>,
    pub rarity: Option<Rarity>,
    /// An appearance that it has in every game.
    pub appearance: Option<Id<Appearance>>,
    pub power: Option<Arc<Power>>,
    /// What it does instead for one who is confused.
    pub muddled: Option<Arc<Power>>,
    /// What it does when it is thrown and breaks.
    pub vapour: Option<Arc<Power>>,
    /// What writing with it does to the writer.
    pub engraves: Option<Arc<Power>>,
}

impl ItemKind {
    pub fn grants_wishes(&self) -> bool {
        let wish = Effect::Creature(CreatureEffect::Owe(Boon::Wish));
        self.power.as_ref().is_some_and(|power| power.has_effect(|it| *it == wish))
    }
}

/// How an item must be kept for a [`Grant`] to work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub(crate) enum GrantWhile {
    Readied,
    Carried,
}

/// What a kind of item confers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grant {
    pub intrinsics: Intrinsics,
    pub grant_while: GrantWhile,
    /// The only calling that it serves, if there is one.
    pub calling: Option<Id<Calling>>,
}
