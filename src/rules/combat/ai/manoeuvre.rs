//! Where the active fighter walks when it has no blow to strike: to the fight, or away from it.

use super::intent::{Intent, SAFE_STEPS};
use super::peril::Perils;
use super::worth;
use crate::rules::combat::plot::Squares;
use crate::rules::combat::walks::Walks;
use crate::rules::combat::{Battle, Field, Fighter, FighterId, Order, Side, Walker};
use crate::rules::{Condition, Direction, Rules, Square, Stance};

/// The squares that it can get to this turn, nearest first.
fn within_stride(actor: &Fighter, walks: &Walks) -> Vec<Square> {
    let is_near = |&at: &Square| walks.steps(at) <= Some(actor.stride() as u16);
    walks.reached.iter().copied().take_while(is_near).collect()
}

/// Makes for the edge, or else away. `None` for one that is cornered, and so will fight.
pub(super) fn flight(battle: &Battle, walker: Walker, walks: &Walks) -> Option<Vec<Order>> {
    let actor = battle.actor();
    let exit = walks.reached.iter().copied().find(|&square| Field::is_edge(square));
    let within = within_stride(actor, walks);
    let room = |&square: &Square| battle.roster.distance_from_foes(actor.side, square);
    let path = walker.curtail(walks.path(exit.or(within.iter().copied().rev().max_by_key(room))?));
    let last =
        if exit.is_some_and(|it| within.contains(&it)) { Order::Flee } else { Order::EndTurn };
    let is_cornered = path.is_empty() && exit.is_none() && !actor.creature.is(Condition::Terrified);
    (!is_cornered).then(|| vec![Order::Walk(path), last])
}

pub(super) fn make_for(walker: Walker, walks: &Walks, squares: &Squares) -> Vec<Direction> {
    let nearest = walks.reached.iter().find(|at| squares.contains(at));
    walker.curtail(nearest.map_or_else(Vec::new, |&at| walks.path(at)))
}

/// Goes where it has a foe in sight, and is as near as can be to a safe distance.
pub(super) fn hang_back(battle: &Battle, walks: &Walks) -> Vec<Direction> {
    let (actor, roster) = (battle.actor(), &battle.roster);
    let drawbacks = |&at: &Square| {
        let mut foes = roster.standing(actor.side.other());
        let is_blind = foes.all(|(_, foe)| battle.field.obstruction(at, foe.at).is_some());
        (is_blind, (roster.distance_from_foes(actor.side, at) - SAFE_STEPS).abs())
    };
    let best = within_stride(actor, walks).into_iter().min_by_key(drawbacks);
    best.map_or_else(Vec::new, |at| walks.path(at))
}

/// Walks towards a mark, or else the nearest foe that it can harm, queueing up if others are in the
/// way.
pub(super) fn approach(
    battle: &Battle,
    rules: &Rules,
    walks: &Walks,
    intent: &Intent,
) -> Vec<Direction> {
    let (actor, walker) = (battle.actor(), Walker::active(battle, rules));
    let foes = battle.roster.standing(actor.side.other()).map(|(id, _)| id);
    let foes: Vec<_> = foes.filter(|id| !intent.spared.contains(id)).collect();
    let can_harm = |&id: &FighterId| {
        actor.side == Side::Monsters
            || worth::of_attack(battle, rules, &battle[id], Stance::Melee) > 0
    };
    let harmable: Vec<_> = foes.iter().copied().filter(can_harm).collect();
    let goals = if harmable.is_empty() { &foes } else { &harmable };
    let nearest = |walks: &Walks, goals: &[FighterId]| {
        let is_beside = |&&at: &&Square| {
            goals.iter().any(|&id| actor.body().moved_to(at).steps_to(battle[id].body()) == 1)
        };
        walks.reached.iter().find(is_beside).map(|&it| walks.path(it))
    };
    // One that is too great for the gap ahead goes as near as it can.
    let closest = || {
        let gap = |&&at: &&Square| battle.roster.distance_from_foes(actor.side, at);
        walks.reached.iter().min_by_key(gap).filter(|_| actor.size > 1).map(|&it| walks.path(it))
    };
    let path = (nearest(walks, &intent.marks).or_else(|| nearest(walks, goals)))
        .or_else(|| nearest(&walker.walks_alone(), goals))
        .or_else(closest);
    let mut at = actor.at;
    let is_free = |&way: &Direction| {
        let from = at;
        at = at.step(way);
        walker.gets_by(from, at)
    };
    walker.curtail(path.unwrap_or_default()).into_iter().take_while(is_free).collect()
}

/// Cuts a walk short so that it does not end in harm's way, or else finds a way out of that.
pub(super) fn avoid_harm(
    battle: &Battle,
    walker: Walker,
    perils: &Perils,
    walks: &Walks,
    mut path: Vec<Direction>,
) -> Vec<Direction> {
    let start = battle.actor().at;
    let end = |path: &[Direction]| path.iter().fold(start, |at, &way| at.step(way));
    // When nothing is happening, a hazard is better crossed than stared at.
    let is_patient = !worth::is_stalled(battle);
    let is_safe = |at: Square| !perils.is_marked(at) && (perils.of_ground(at) == 0 || !is_patient);
    let goal = end(&path);
    if perils.is_marked(goal) {
        let safe = within_stride(battle.actor(), walks).into_iter().filter(|&at| is_safe(at));
        if let Some(refuge) = safe.min_by_key(|at| at.steps_to(goal)) {
            return walks.path(refuge);
        }
    }
    while !is_safe(end(&path)) {
        if path.pop().is_none() {
            let refuge = walks.reached.iter().find(|&&square| is_safe(square));
            return walker.curtail(refuge.map_or_else(Vec::new, |&square| walks.path(square)));
        }
    }
    path
}
