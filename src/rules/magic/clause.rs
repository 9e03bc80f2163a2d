//! An effect, with the provisos on which it depends.

use super::{Caster, Effect};
use crate::rules::{Alignment, Creature, CurseState, Intrinsics, Rng, Rules, Traits, equipment};

/// One `effect` line of a power.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Clause {
    pub provisos: Vec<Proviso>,
    pub effect: Effect,
}

impl Clause {
    /// The effect, if it depends on nothing.
    pub fn certain(&self) -> Option<&Effect> {
        self.provisos.is_empty().then_some(&self.effect)
    }

    /// Whether it is meant to do nothing, as a wand of nothing is.
    pub fn is_blank(&self) -> bool {
        self.provisos.contains(&Proviso::Chance(0))
    }

    /// Rolls for each proviso that is in doubt, until one fails.
    pub fn holds(
        &self,
        rules: &Rules,
        rng: &mut Rng,
        caster: Caster,
        target: Option<&Creature>,
    ) -> bool {
        self.provisos.iter().all(|proviso| {
            let chance = proviso.chance(rules, caster, target);
            chance >= 100 || (chance > 0 && rng.percent(chance))
        })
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
    Has(Intrinsics),
    Lacks(Intrinsics),
    /// Whether the target has neither a weapon nor any armor readied.
    Bare(bool),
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
            Self::Has(any) => target.is_some_and(|target| target.has(rules, any)),
            Self::Lacks(any) => !target.is_some_and(|target| target.has(rules, any)),
            Self::Bare(wanted) => {
                target.is_some_and(|target| equipment::is_bare(target, rules)) == wanted
            }
        };
        100 * i32::from(holds)
    }
}
