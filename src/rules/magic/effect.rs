//! The set of effects that every power is made from.
//!
//! Whatever carries effects out matches them with no `_` arm, so that none can be forgotten.

use enum_map::Enum;
use strum::{Display, VariantArray};

use super::{Craft, Formula};
use crate::rules::{Attribute, Boon, Condition, CurseReach, Intrinsics, Relief, Status};

/// Sorted by what it touches, which decides who carries it out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    Creature(CreatureEffect),
    Fighter(FighterEffect),
    Item(Craft),
    World(WorldEffect),
}

impl Effect {
    pub fn works_outside_battle(&self) -> bool {
        match self {
            Self::Creature(effect) => {
                !matches!(effect, CreatureEffect::Charm(..) | CreatureEffect::Slow)
            }
            Self::Fighter(effect) => matches!(effect, FighterEffect::Teleport(_)),
            Self::Item(_) | Self::World(_) => true,
        }
    }

    /// Whether it has a victim, whose defences it must get past.
    pub fn needs_victim(&self) -> bool {
        matches!(self, Self::Creature(_) | Self::Fighter(_))
    }
}

/// It changes one creature and nothing else, and so works alike wherever that creature is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum CreatureEffect {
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
    /// Brings on a condition of this strength, for no longer than the battle.
    Charm(Condition, Formula),
    DrainExperience(Formula),
    Steal(Formula),
    /// Brings on a condition for so many turns.
    Bring(Condition, Formula),
    Relieve(Condition, Relief),
    /// For so many turns, or else for good.
    Grant(Intrinsics, Option<Formula>),
    Revoke(Intrinsics),
    /// Revokes these, or grants them if there was nothing to revoke.
    Toggle(Intrinsics),
    /// Ten points of speed less for the rest of the battle, up to four times over.
    Slow,
    Sate,
    /// Tells how it stands with its god.
    Enlighten,
    GainLevel,
    DrainLevel,
    RestoreExperience,
    Raise(Attribute),
    Sap(Attribute, Formula),
    RestoreAttributes,
    /// Adds to the most hit points of one who has them all.
    Toughen(Formula),
    Polymorph,
    /// Puts a lycanthrope into its beast's shape.
    Beast,
    Revert,
    Uncurse(CurseReach),
    /// So many items.
    Curse(Formula),
    Seduce,
    /// Adds to the most mana of one who has it all.
    Deepen(Formula),
    /// Takes from the most mana, for good.
    Deplete(Formula),
    DrainMagic(Formula),
    /// Destroys a piece of the armor that it wears.
    Strip,
    /// Kills, whatever it wears.
    Annihilate,
    Owe(Boon),
}

/// It concerns a creature's part in a battle, which carries it out once it has taken hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum FighterEffect {
    /// Up to so many squares. Outside a battle it moves the party.
    Teleport(Formula),
    /// Removes a monster, at this cost in hit points to the caster.
    Banish(Formula),
    Duplicate,
    /// Brings a monster over to the party's side for the rest of the battle.
    Tame,
    /// So many of the kinds that the user calls, or else of those no higher than it in level.
    Summon(Formula),
    /// Tells whom a foe means to attack.
    Reveal,
    Identify,
    Dispel,
}

/// It acts on the surroundings. What a battle cannot do to its field, it leaves for the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WorldEffect {
    /// Lasts over the party as it travels.
    Bless(PartyEffect),
    Wonder(Wonder),
    Detect(Detection),
    Shape(Shaping),
    /// With this radius.
    Quake(u8),
    Travel(Passage),
}

impl WorldEffect {
    /// Whether it does nothing outside battle in a game with no generated floors.
    pub fn needs_floors(self) -> bool {
        match self {
            Self::Shape(Shaping::Light | Shaping::Unbar)
            | Self::Bless(_)
            | Self::Wonder(_)
            | Self::Detect(_) => false,
            Self::Shape(_) | Self::Quake(_) | Self::Travel(_) => true,
        }
    }

    /// Whether it changes a battlefield, wherever that is.
    pub fn reshapes_any_field(self) -> bool {
        matches!(self, Self::Shape(Shaping::Dig | Shaping::Unbar | Shaping::Glyph | Shaping::Rune))
    }

    /// Whether it wrecks the ground, which only a generated floor allows.
    pub fn is_ruinous(self) -> bool {
        matches!(self, Self::Quake(_) | Self::Shape(Shaping::Destruction))
    }
}

/// Saves store this by its order, so variants are only appended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, Display, VariantArray)]
#[strum(serialize_all = "title_case")]
pub(crate) enum PartyEffect {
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

/// One of the manual's spells that is like no other.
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

/// What a detection looks for. Saves store this by its order, so variants are only appended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Detection {
    /// Those that are not invisible.
    Monsters,
    Invisible,
    Evil,
    Treasure,
    Objects,
    Enchantment,
    Food,
    Traps,
    /// And stairs.
    Doors,
    /// The lie of the floor nearby.
    Surroundings,
    /// The whole floor, with its objects. It is lit as well.
    Everything,
}

/// A change to the battlefield or the floor, whichever the party is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
pub(crate) enum Shaping {
    Light,
    Dig,
    /// Destroys the doors and traps round the user.
    Unbar,
    Doors,
    Stairs,
    Glyph,
    /// A glyph that is gone once the floor is left.
    Rune,
    Destruction,
    /// Destroys the cursed items that lie underfoot.
    Purge,
    /// Wakes the floor's monsters.
    Alarm,
    /// Makes the floor anew.
    Remake,
}

/// A way off the floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
pub(crate) enum Passage {
    /// One floor up or down.
    Level,
    Down,
    Recall,
    /// Not off the floor, but out of any fight and to anywhere on it.
    Away,
}
