//! Where the active fighter walks when it has no blow to strike: to the fight, or away from it.

use super::peril::Perils;
use super::worth;
use crate::rules::combat::walks::Walks;
use crate::rules::combat::{Battle, Field, Fighter, Order, Side, Walker};
use crate::rules::{Condition, Direction, Rules, Square, Stance};

/// Makes for the edge, or else away. `None` for one that is cornered, and so will fight.
pub(super) fn flight(battle: &Battle, walks: &Walks) -> Option<Vec<Order>> {
    let (actor, stride) = (battle.actor(), battle.actor().stride());
    let exit = walks.reached.iter().find(|&&square| Field::is_edge(square));
    let within = walks.reached.iter().rev().filter(|&&it| walks.steps(it) <= Some(stride as u16));
    let refuge = within.max_by_key(|&&square| battle.roster.distance_from_foes(actor.side, square));
    let mut path = walks.path(*exit.or(refuge)?);
    let last = if exit.is_some() && path.len() <= stride { Order::Flee } else { Order::EndTurn };
    path.truncate(stride);
    let is_cornered = path.is_empty() && exit.is_none() && !actor.creature.is(Condition::Terrified);
    (!is_cornered).then(|| vec![Order::Walk(path), last])
}

/// Walks towards the nearest foe that it can harm, queueing up if others are in the way.
pub(super) fn approach(battle: &Battle, rules: &Rules, walks: &Walks) -> Vec<Direction> {
    let (actor, walker) = (battle.actor(), Walker::active(battle, rules));
    let foes = battle.roster.standing(actor.side.other()).map(|(_, foe)| foe);
    let can_harm = |foe: &&Fighter| {
        actor.side == Side::Monsters || worth::of_attack(battle, rules, foe, Stance::Melee) > 0
    };
    let mut goals: Vec<_> = foes.clone().filter(can_harm).map(|foe| foe.at).collect();
    if goals.is_empty() {
        goals = foes.map(|foe| foe.at).collect();
    }
    let is_beside_goal = |square: &&Square| goals.iter().any(|goal| goal.steps_to(**square) == 1);
    let nearest =
        |walks: &Walks| walks.reached.iter().find(is_beside_goal).map(|&it| walks.path(it));
    let path = nearest(walks).or_else(|| nearest(&walker.walks_alone())).unwrap_or_default();
    let mut at = actor.at;
    let is_free = |&way: &Direction| {
        let from = at;
        at = at.step(way);
        walker.gets_by(from, at)
    };
    path.into_iter().take(actor.stride()).take_while(is_free).collect()
}

/// Cuts a walk short so that it does not end in flames, or else finds a way out of them.
pub(super) fn avoid_flames(
    actor: &Fighter,
    perils: &Perils,
    walks: &Walks,
    mut path: Vec<Direction>,
) -> Vec<Direction> {
    let is_cool = |square: Square| perils.of_flames(square) == 0;
    while !is_cool(path.iter().fold(actor.at, |at, &way| at.step(way))) {
        if path.pop().is_none() {
            let refuge = walks.reached.iter().find(|&&square| is_cool(square));
            path = refuge.map_or_else(Vec::new, |&square| walks.path(square));
            path.truncate(actor.stride());
            break;
        }
    }
    path
}
