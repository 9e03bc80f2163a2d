//! The hit points that it would cost the active fighter's side for its turn to end on a square.

use super::Tactics;
use crate::rules::combat::plot::{Squares, Task};
use crate::rules::combat::stage::is_exposed;
use crate::rules::combat::{Aura, Battle, Body, Field, Fighter, aura};
use crate::rules::{Intrinsics, Rules, Square};

/// A hazard is taken to cost this share of a fighter's hit points.
const HAZARD_SHARE: i32 = 8;

pub(super) struct Perils<'a> {
    field: &'a Field,
    body: Body,
    /// The squares of the hazards that would work on it, and what each is taken to cost.
    hazards: (Vec<&'a Squares>, i32),
    /// The squares that it has been warned off.
    marked: Vec<&'a Squares>,
    /// What standing in a burning cloud would cost.
    burn: i32,
    /// Where each fighter is that would chill it or be chilled by it, and what that would cost.
    chills: Vec<(Square, i32)>,
}

impl<'a> Perils<'a> {
    pub fn new(battle: &'a Battle, rules: &Rules, tactics: Tactics) -> Self {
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
        let stage = battle.stage.as_ref().filter(|_| tactics != Tactics::Rush);
        let hazards = stage.into_iter().flat_map(|stage| stage.hazards(battle));
        let hazards = hazards.filter(|it| is_exposed(actor, it.is_blind)).map(|it| &it.squares);
        let mut marked = Vec::new();
        if let Some(stage) = stage.filter(|_| tactics.heeds_warnings() && actor.is_member()) {
            let due = stage.impending(battle).filter(|(it, _)| it.due <= battle.round());
            marked.extend(due.map(|(it, _)| &it.squares));
            marked.extend(stage.goals(battle).filter_map(|goal| match &goal.task {
                Task::Shun(squares) => Some(squares),
                _ => None,
            }));
        }
        Self {
            body: actor.body(),
            hazards: (hazards.collect(), 1 + actor.creature.health.most / HAZARD_SHARE),
            marked,
            field: &battle.field,
            burn: if can_burn { aura::mean_burn(rules, &actor.creature) } else { 0 },
            chills: chills.filter(|&(_, harm)| harm > 0).collect(),
        }
    }

    pub fn is_marked(&self, square: Square) -> bool {
        self.marked.iter().any(|squares| squares.contains(&square))
    }

    /// Of flames and hazards.
    pub fn of_ground(&self, square: Square) -> i32 {
        let ((hazards, harm), body) = (&self.hazards, self.body.moved_to(square));
        let underfoot = hazards.iter().filter(|it| body.squares().any(|at| it.contains(&at)));
        underfoot.count() as i32 * harm + if self.field.is_burning(square) { self.burn } else { 0 }
    }

    pub fn of_all(&self, square: Square) -> i32 {
        let near =
            self.chills.iter().filter(|(at, _)| at.range_to(square) <= Aura::PolarVortex.radius());
        self.of_ground(square) + near.map(|(_, harm)| harm).sum::<i32>()
    }
}
