//! The set of effects that every power is made from.

use enum_map::Enum;
use strum::{Display, VariantArray};

use super::{Caster, Charm, Craft, Formula};
use crate::rules::{
    Alignment, Attribute, Condition, Creature, CurseReach, CurseState, Intrinsics, Relief, Rng,
    Rules, Status, Traits,
};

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
    Provided(Proviso, Box<Effect>),

    // These act on a creature's place in the battle, or outside one on the floor.
    /// Up to so many squares.
    Teleport(Formula),
    /// Removes a monster, at this cost in hit points to the caster.
    Banish(Formula),
    Duplicate,
    /// Brings a monster over to the party's side for the rest of the battle.
    Tame,
    /// So many of the creatures that the user's kind can call.
    Summon(Formula),

    /// Tells whom a foe means to attack.
    Reveal,
    Identify,
    Dispel,
    Craft(Craft),
    /// Lasts over the party as it travels.
    Bless(PartyEffect),
    Wonder(Wonder),
    Detect(Detection),
    Shape(Shaping),
    /// With this radius.
    Quake(u8),
    Travel(Passage),
}

/// What an effect acts on, which decides the layer that carries it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    Creature,
    /// It must get past a creature's defences, and then the battle or the game carries it out.
    Whereabouts,
    World,
}

impl Effect {
    /// The effect without its provisos.
    pub fn core(&self) -> &Self {
        if let Self::Provided(_, effect) = self { effect.core() } else { self }
    }

    /// Whether it wrecks the ground, which only a generated floor allows.
    pub fn is_ruinous(&self) -> bool {
        matches!(self, Self::Quake(_) | Self::Shape(Shaping::Destruction))
    }

    pub fn scope(&self) -> Scope {
        match self.core() {
            Self::Teleport(_)
            | Self::Banish(_)
            | Self::Duplicate
            | Self::Tame
            | Self::Summon(_) => Scope::Whereabouts,
            Self::Reveal
            | Self::Identify
            | Self::Dispel
            | Self::Craft(_)
            | Self::Bless(_)
            | Self::Wonder(_)
            | Self::Detect(_)
            | Self::Shape(_)
            | Self::Quake(_)
            | Self::Travel(_) => Scope::World,
            _ => Scope::Creature,
        }
    }

    /// The effect without its provisos, if they all hold.
    pub fn resolve(
        &self,
        rules: &Rules,
        rng: &mut Rng,
        caster: Caster,
        target: Option<&Creature>,
    ) -> Option<&Self> {
        let Self::Provided(proviso, effect) = self else { return Some(self) };
        let chance = proviso.chance(rules, caster, target);
        let holds = chance >= 100 || (chance > 0 && rng.percent(chance));
        holds.then(|| effect.resolve(rules, rng, caster, target)).flatten()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Proviso {
    /// The item that is used has this curse state. A heavy curse counts as a curse.
    CurseState(CurseState),
    NotCurseState(CurseState),
    Chance(i32),
    /// The target fails to make its level in this many.
    Outweighs(u8),
    /// The target has one of these.
    Is(Traits),
    IsNot(Traits),
    Side(Alignment),
    Night,
}

impl Proviso {
    /// The percentage chance that it holds.
    pub fn chance(self, rules: &Rules, caster: Caster, target: Option<&Creature>) -> i32 {
        let is = |traits| target.is_some_and(|target| target.traits(rules).intersects(traits));
        let holds = match self {
            Self::Chance(chance) => return chance,
            Self::Outweighs(sides) => {
                return 100 - 100 * target.map_or(0, |it| i32::from(it.level)) / i32::from(sides);
            }
            Self::CurseState(curse) => curse.sign() == caster.curse.sign(),
            Self::NotCurseState(curse) => curse.sign() != caster.curse.sign(),
            Self::Is(traits) => is(traits),
            Self::IsNot(traits) => !is(traits),
            Self::Side(side) => target.is_some_and(|target| target.side(rules) == Some(side)),
            Self::Night => caster.is_night,
        };
        100 * i32::from(holds)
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
}
