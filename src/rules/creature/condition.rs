//! Conditions: ills and boons that are counted in turns, in combat and out of it.

use enum_map::{Enum, EnumMap};
use strum::{Display, VariantArray};

use super::Creature;
use crate::rules::magic::{Charm, Outcome};
use crate::rules::{Intrinsics, Rules, Traits};

/// A stun with more turns than this to run is a heavy one.
const HEAVY_STUN: u16 = 50;
/// What hasting the hasted adds.
const FURTHER_HASTE: u16 = 5;

/// The gravest come first. Saves store this by its order, so variants are only appended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, Display, VariantArray)]
pub(crate) enum Condition {
    /// Turns to stone when it runs out.
    Petrifying,
    /// Dies when it runs out.
    Sick,
    Paralyzed,
    /// Like paralysis, but free action is no help.
    Fainting,
    Praying,
    Blind,
    Confused,
    Stunned,
    Terrified,
    Bleeding,
    Envenomed,
    Amnesic,
    Hallucinating,
    Blessed,
    Heroic,
    Berserk,
    /// By the Shield spell.
    Mantled,
    /// Against evil.
    Guarded,
    /// Ten points of speed, which double movement.
    Quickened,
}

impl Condition {
    pub const HELPLESS: [Self; 3] = [Self::Paralyzed, Self::Fainting, Self::Praying];

    pub fn is_harmful(self) -> bool {
        use Condition::{Berserk, Blessed, Guarded, Heroic, Mantled, Praying, Quickened};
        !matches!(self, Praying | Blessed | Heroic | Berserk | Mantled | Guarded | Quickened)
    }

    fn barred_by(self) -> Intrinsics {
        match self {
            Self::Petrifying => Intrinsics::STONING_RESISTANCE,
            Self::Sick => Intrinsics::SICKNESS_RESISTANCE,
            Self::Paralyzed => Intrinsics::FREE_ACTION,
            Self::Confused => Intrinsics::CONFUSION_RESISTANCE,
            Self::Terrified => Intrinsics::FEAR_RESISTANCE,
            Self::Envenomed => Intrinsics::POISON_RESISTANCE,
            Self::Hallucinating => Intrinsics::HALLUCINATION_RESISTANCE,
            _ => Intrinsics::empty(),
        }
    }
}

/// The turns that each has left.
pub(crate) type Conditions = EnumMap<Condition, u16>;

/// How much of a condition is taken away: a share of it, and then so many turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Relief {
    pub percent: u16,
    pub turns: u16,
}

impl Relief {
    pub const WHOLE: Self = Self { percent: 100, turns: 0 };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stun {
    None,
    Light,
    Heavy,
}

impl Stun {
    /// What it adds to the roll needed to hit.
    pub fn aim_penalty(self) -> i32 {
        match self {
            Self::None => 0,
            Self::Light => 1,
            Self::Heavy => 4,
        }
    }

    /// What it adds to the percentage chance that a spell fails.
    pub fn casting_penalty(self) -> i32 {
        match self {
            Self::None => 0,
            Self::Light => 15,
            Self::Heavy => 25,
        }
    }
}

impl Creature {
    pub fn is(&self, condition: Condition) -> bool {
        self.conditions[condition] > 0
    }

    pub fn present_conditions(&self) -> impl Iterator<Item = Condition> {
        self.conditions.iter().filter(|(_, turns)| **turns > 0).map(|(condition, _)| condition)
    }

    /// Whether it has an ill that will be the end of it unless it is cured.
    pub fn is_doomed(&self) -> bool {
        self.is(Condition::Sick) || self.is(Condition::Petrifying)
    }

    /// Unable to act, but only for a time.
    pub fn is_held(&self) -> bool {
        self.status.is_living() && Condition::HELPLESS.into_iter().any(|it| self.is(it))
    }

    pub fn is_blind(&self, rules: &Rules) -> bool {
        let has = self.intrinsics(rules);
        (self.is(Condition::Blind) || has.contains(Intrinsics::SIGHTLESSNESS))
            && !has.contains(Intrinsics::ASTRAL_VISION)
    }

    pub fn is_invisible(&self, rules: &Rules) -> bool {
        self.charms.has(Charm::Invisible)
            || self.traits(rules).contains(Traits::INVISIBLE)
            || self.has(rules, Intrinsics::INVISIBILITY)
    }

    pub fn stun(&self) -> Stun {
        match self.conditions[Condition::Stunned] {
            0 => Stun::None,
            1..=HEAVY_STUN => Stun::Light,
            _ => Stun::Heavy,
        }
    }

    pub fn is_immune_to(&self, rules: &Rules, condition: Condition) -> bool {
        let is_innate = match condition {
            Condition::Terrified => self.is(Condition::Heroic) || self.is(Condition::Berserk),
            Condition::Blind => self.traits(rules).contains(Traits::EYELESS),
            Condition::Bleeding => self.traits(rules).intersects(Traits::LIFELESS),
            _ => false,
        };
        is_innate || self.has(rules, condition.barred_by())
    }

    /// Brings a condition on, or prolongs it.
    pub fn add_condition(
        &mut self,
        rules: &Rules,
        condition: Condition,
        turns: i32,
    ) -> Option<Outcome> {
        let turns = u16::try_from(turns.max(0)).unwrap_or(u16::MAX);
        if turns == 0 || !self.status.is_living() || self.is_immune_to(rules, condition) {
            return None;
        }
        let left = &mut self.conditions[condition];
        *left = left.saturating_add(match condition {
            _ if *left == 0 => turns,
            // A second dose neither puts death off nor holds a victim for ever.
            Condition::Petrifying | Condition::Sick | Condition::Paralyzed => return None,
            Condition::Confused => turns / 2,
            Condition::Quickened => FURTHER_HASTE,
            _ => turns,
        });
        Some(Outcome::Began(condition))
    }

    pub fn relieve(&mut self, condition: Condition, relief: Relief) -> Option<Outcome> {
        let left = Some(&mut self.conditions[condition]).filter(|left| **left > 0)?;
        let kept = u32::from(*left) * u32::from(100 - relief.percent) / 100;
        *left = (kept as u16).saturating_sub(relief.turns);
        Some(if *left == 0 { Outcome::Ended(condition) } else { Outcome::Eased(condition) })
    }
}
