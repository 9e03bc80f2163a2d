//! A power: whom it reaches, how it is resisted, and what it does.

use std::fmt;

use enum_map::Enum;
use strum::{Display, VariantArray};

use super::{Charm, Formula};
use crate::rules::{Status, Traits};

#[derive(Clone, Debug)]
pub(crate) struct Power {
    pub name: String,
    /// What the spell list says of it.
    pub description: String,
    /// What onlookers see, following the user's name.
    pub flourish: String,
    pub nature: Nature,
    pub element: Element,
    pub when: When,
    pub range: Range,
    pub area: Area,
    pub duration: Option<Duration>,
    pub save: Save,
    /// If not empty, it affects only creatures with one of these.
    pub only: Traits,
    pub spares: Traits,
    /// It does not affect creatures above this level.
    pub level_limit: u8,
    pub effects: Vec<Effect>,
    pub resisted: Resisted,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, VariantArray)]
pub(crate) enum Nature {
    #[default]
    Natural,
    /// Stopped by Dispel Magic.
    Spell,
    /// Stopped by Protection from Dragon Breath.
    Breath,
    /// Stopped by Invincibility.
    Missile,
    /// Kills the unconscious outright.
    Trap,
}

/// How a power looks and sounds. Some creatures are immune to fire or ice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Enum, Display, VariantArray)]
pub(crate) enum Element {
    #[default]
    Force,
    Fire,
    Ice,
    Shock,
    Acid,
    Holy,
    Curse,
    Heal,
    Ward,
    Stone,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, VariantArray)]
pub(crate) enum When {
    #[default]
    Combat,
    /// In dungeons, and in camp.
    Dungeon,
    /// Anywhere outside combat.
    Town,
    Any,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Range {
    #[default]
    Touch,
    Squares(Formula),
    Unlimited,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Area {
    /// The target, and those of its side nearest to it, up to this many in all.
    Targets(u8),
    /// A square this many squares across, which may be aimed at the ground.
    Square(u8),
    /// The user's whole side.
    Party,
    Foes,
    All,
    /// So many squares ahead of the party.
    Ahead(u8),
    Lock,
    Earth,
    Nothing,
}

impl Area {
    pub fn needs_aim(self) -> bool {
        matches!(self, Self::Targets(_) | Self::Square(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
pub(crate) enum Unit {
    Rounds,
    Hits,
    Hours,
    Turns,
}

#[derive(Clone, Debug)]
pub(crate) struct Duration {
    pub amount: Formula,
    pub unit: Unit,
}

/// The kinds of saving throw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, VariantArray)]
pub(crate) enum Save {
    #[default]
    None,
    /// The same for every caster.
    Flat,
    /// Harder the more the caster's level exceeds the target's.
    Level,
    /// By Luck, Endurance and Dexterity.
    Body,
    Dodge,
}

/// What a target that makes its saving throw suffers.
#[derive(Clone, Debug, Default)]
pub(crate) enum Resisted {
    #[default]
    Nothing,
    HalfDamage,
    Instead(Effect),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    /// Damage that armor does not stop.
    Damage(Formula),
    /// Damage that armor reduces.
    Strike(Formula),
    /// Halved by poison.
    Heal(Formula),
    Restore,
    Recharge(Formula),
    Cure(Status),
    Inflict(Status),
    /// Kills, or does this damage to the mighty.
    Slay(Formula),
    Charm(Charm, Formula),
    DrainExperience(Formula),
    Steal(Formula),
    /// Tells whom a foe means to attack.
    Reveal,
    Identify,
    Dispel,
    /// Lasts over the party as it travels.
    Bless(Blessing),
    Wonder(Wonder),
}

/// Saves store this by its order, so variants are only appended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, Display, VariantArray)]
#[strum(serialize_all = "title_case")]
pub(crate) enum Blessing {
    Light,
    Torch,
    Lantern,
    MagicLantern,
    MagicCompass,
    Sanctuary,
    DetectTraps,
    SenseSpecial,
    StopTime,
}

/// An effect on the world, which the game carries out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "title_case")]
pub(crate) enum Wonder {
    Open,
    Safety,
    TrapZap,
    Locate,
    Vision,
    TimeWarp,
}

// These three print in the notation of the manual's tables.

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Touch => f.write_str("T"),
            Self::Squares(formula) => formula.fmt(f),
            Self::Unlimited => f.write_str("-"),
        }
    }
}

impl fmt::Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Targets(count) => write!(f, "{count}"),
            Self::Square(side) => write!(f, "{side}x{side}"),
            Self::Ahead(squares) => write!(f, "{squares}0'"),
            Self::Lock => f.write_str("Door/Chest"),
            Self::Nothing => f.write_str("-"),
            Self::Party | Self::Foes | Self::All | Self::Earth => write!(f, "{self:?}"),
        }
    }
}

impl fmt::Display for Duration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.amount.to_string();
        let (amount, per) = text.split_at(text.find('/').unwrap_or(text.len()));
        let unit = match self.unit {
            Unit::Rounds if per.is_empty() => " r",
            Unit::Rounds => "r",
            Unit::Hits => " hits",
            Unit::Hours if amount == "1" => " hr",
            Unit::Hours => " hrs",
            Unit::Turns => " t",
        };
        write!(f, "{amount}{unit}{per}")
    }
}
