//! A power: whom it reaches, how it is resisted, and what it does.

use std::fmt;

use std::sync::Arc;

use enum_map::Enum;
use strum::{Display, VariantArray};

use super::{Caster, Effect, Formula, Scope};
use crate::rules::{Condition, Intrinsics, Rng, Rules, Traits};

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
    /// It does not affect creatures with any of these.
    pub foiled_by: Intrinsics,
    /// The percentage chance that a bolt is a beam.
    pub beam: Option<Formula>,
    /// How many times it is fired, if more than once.
    pub shots: Option<Formula>,
    /// If there is one, it picks another power to take this one's place.
    pub lottery: Option<Lottery>,
    /// Powers that follow it, each with an area of its own.
    pub sequels: Vec<Arc<Power>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Lottery {
    pub roll: Formula,
    /// Each with the highest roll that wins it, lowest first. The last takes any higher roll too.
    pub prizes: Vec<(i32, Arc<Power>)>,
}

impl Lottery {
    pub fn prize(&self, roll: i32) -> Option<&Arc<Power>> {
        let won = self.prizes.iter().find(|(highest, _)| roll <= *highest);
        won.or(self.prizes.last()).map(|(_, prize)| prize)
    }
}

impl Power {
    pub fn has_effect(&self, test: impl Fn(&Effect) -> bool) -> bool {
        self.effects.iter().any(|effect| test(effect.core()))
    }

    /// Whether it turns flesh to stone by degrees.
    pub fn petrifies(&self) -> bool {
        self.has_effect(|effect| matches!(effect, Effect::Bring(Condition::Petrifying, _)))
    }

    /// The powers that one use of this comes to, in order: it or its lottery's prize, and sequels.
    pub fn unfold(self: &Arc<Self>, rng: &mut Rng, caster: Caster) -> Vec<Arc<Self>> {
        let drawn =
            self.lottery.as_ref().and_then(|it| it.prize(it.roll.roll(rng, caster.bases(None))));
        let mut powers =
            drawn.map_or_else(|| vec![self.clone()], |prize| prize.unfold(rng, caster));
        powers.extend(self.sequels.iter().flat_map(|sequel| sequel.unfold(rng, caster)));
        powers
    }

    /// Its effects on the world whose provisos hold.
    pub fn world_effects(&self, rules: &Rules, rng: &mut Rng, caster: Caster) -> Vec<&Effect> {
        let worldly = self.effects.iter().filter(|effect| effect.scope() == Scope::World);
        worldly.filter_map(|effect| effect.resolve(rules, rng, caster, None)).collect()
    }

    /// Whether silence stops it: a spell, or a cry or tune that is not magic.
    pub fn is_spoken(&self) -> bool {
        matches!(
            (self.nature, self.element),
            (Nature::Spell, _) | (Nature::Natural, Element::Sound)
        )
    }

    /// Whether reflection turns it back.
    pub fn is_ray(&self) -> bool {
        self.nature == Nature::Gaze
            || (matches!(self.area, Area::Bolt | Area::Beam) && self.nature != Nature::Missile)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, VariantArray)]
pub(crate) enum Nature {
    #[default]
    Natural,
    /// Spoken, and so stopped by silence and by Dispel Magic.
    Spell,
    /// Magic that needs no words.
    Innate,
    /// Turned back by reflection, and wasted on the blind.
    Gaze,
    /// Stopped by Protection from Dragon Breath.
    Breath,
    /// Stopped by Invincibility.
    Missile,
    /// Kills the unconscious outright.
    Trap,
}

/// How a power looks and sounds, and what resists it. Saves store this by its order, so variants
/// are only appended.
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
    Poison,
    Light,
    Dark,
    Nether,
    Sound,
    Shards,
    Gravity,
    Chaos,
    Mana,
}

impl Element {
    pub fn resisted_by(self) -> Intrinsics {
        match self {
            Self::Fire => Intrinsics::FIRE_RESISTANCE,
            Self::Ice => Intrinsics::COLD_RESISTANCE,
            Self::Shock => Intrinsics::SHOCK_RESISTANCE,
            Self::Acid => Intrinsics::ACID_RESISTANCE,
            Self::Poison => Intrinsics::POISON_RESISTANCE,
            Self::Nether => Intrinsics::LEVEL_DRAIN_RESISTANCE,
            Self::Force => Intrinsics::MAGIC_RESISTANCE,
            _ => Intrinsics::empty(),
        }
    }

    /// Creatures with these take no harm from it at all.
    pub fn harmless_to(self) -> Traits {
        match self {
            Self::Fire => Traits::FIERY,
            Self::Ice => Traits::FROSTY,
            Self::Nether => Traits::UNDEAD,
            _ => Traits::empty(),
        }
    }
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
    User,
    /// The first foe in a line.
    Bolt,
    /// Every foe in a line.
    Beam,
    /// Everyone near the square aimed at, and the less the further from it.
    Ball(Radius),
    /// A ball of radius 1 that bursts on the first foe in its way.
    Meteor,
    /// The foes near the user.
    Around(Radius),
    /// The foes in the user's line of sight.
    Sight,
    /// The monster aimed at, and all of its family.
    Kin,
    /// Something that the party carries.
    Item,
}

/// A radius that may grow by a square for each so many caster levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Radius {
    pub least: u8,
    pub levels_per_square: Option<u8>,
}

impl Radius {
    pub fn at(self, caster_level: u8) -> i16 {
        let growth = self.levels_per_square.map_or(0, |levels| caster_level / levels);
        i16::from(self.least) + i16::from(growth)
    }
}

impl Area {
    pub fn needs_aim(self) -> bool {
        use Area::{Ball, Beam, Bolt, Kin, Meteor, Square, Targets};
        matches!(self, Targets(_) | Square(_) | Bolt | Beam | Ball(_) | Meteor | Kin)
    }

    /// Whether, outside combat, it is laid on one of the party.
    pub fn picks_member(self) -> bool {
        matches!(self, Self::Targets(_) | Self::Square(_))
    }

    /// Whether it takes in friend and foe alike, and falls off from its centre.
    pub fn bursts(self) -> bool {
        matches!(self, Self::Ball(_) | Self::Meteor)
    }

    /// Whether it covers ground, and not just the creatures that it picks out.
    pub fn is_spread(self) -> bool {
        matches!(
            self,
            Self::Square(_) | Self::Beam | Self::Ball(_) | Self::Meteor | Self::Around(_)
        )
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
    /// The spell books' standard chance to resist.
    Standard,
}

/// What a target that makes its saving throw suffers.
#[derive(Clone, Debug, Default)]
pub(crate) enum Resisted {
    #[default]
    Nothing,
    HalfDamage,
    Instead(Effect),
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
            Self::Ball(radius) => write!(f, "Ball {}", radius.least),
            Self::Around(_) => f.write_str("Around"),
            _ => write!(f, "{self:?}"),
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
