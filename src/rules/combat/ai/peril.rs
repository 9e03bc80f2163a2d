//! The hit points that it would cost the active fighter's side for its turn to end on a square.

use crate::rules::combat::{Aura, Battle, Field, Fighter, aura};
use crate::rules::{Intrinsics, Rules, Square};

pub(super) struct Perils<'a> {
    field: &'a Field,
    /// What standing in a burning cloud would cost.
    burn: i32,
    /// Where each fighter is that would chill it or be chilled by it, and what that would cost.
    chills: Vec<(Square, i32)>,
}

impl<'a> Perils<'a> {
    pub fn new(battle: &'a Battle, rules: &Rules) -> Self {
        let (who, actor) = (battle.active(), battle.actor());
        let whirls = |it: &Fighter| it.creature.has(rules, Intrinsics::POLAR_VORTEX);
        let chill = |source: &Fighter, victim: &Fighter| {
            Aura::PolarVortex.mean_harm(rules, &source.creature, &victim.creature)
        };
        let is_source = whirls(actor);
        let others = battle.roster.iter().filter(|&(id, it)| id != who && it.is_standing());
        let chills = others.map(|(_, other)| {
            let suffered = if whirls(other) { chill(other, actor) } else { 0 };
            let dealt = if is_source && other.side == actor.side { chill(actor, other) } else { 0 };
            (other.at, suffered + dealt)
        });
        let can_burn = !battle.field.clouds.is_empty()
            && !actor.creature.has(rules, Intrinsics::RING_OF_FLAMES);
        Self {
            field: &battle.field,
            burn: if can_burn { aura::mean_burn(rules, &actor.creature) } else { 0 },
            chills: chills.filter(|&(_, harm)| harm > 0).collect(),
        }
    }

    pub fn of_flames(&self, square: Square) -> i32 {
        if self.field.is_burning(square) { self.burn } else { 0 }
    }

    pub fn of_all(&self, square: Square) -> i32 {
        let near =
            self.chills.iter().filter(|(at, _)| at.range_to(square) <= Aura::PolarVortex.radius());
        self.of_flames(square) + near.map(|(_, harm)| harm).sum::<i32>()
    }
}
