//! The harm that auras and burning clouds do as each turn ends.

use super::aura::EMBER_LEVEL;
use super::{
    Aura, Battle, Coverage, FIELD_SIZE, FighterId, Ground, Referee, Report, outcomes, relocation,
};
use crate::rules::magic::Element;
use crate::rules::{Intrinsics, Rules, Square, health};

/// Of a member's most hit points. Lava takes twice as much.
const FOUNDERING_SHARE: i32 = 8;

/// Lights the squares round a fighter that has a ring of flames.
pub(super) fn ignite(battle: &mut Battle, rules: &Rules, who: FighterId) {
    let source = &battle.roster[who];
    if source.is_standing() && source.creature.has(rules, Intrinsics::RING_OF_FLAMES) {
        battle.field.ignite_ring(source.body(), Aura::RingOfFlames.radius());
    }
}

/// A fighter's own auras do their work, and then any cloud that it stands in.
pub(super) fn end_turn(battle: &mut Battle, referee: &mut Referee, who: FighterId) {
    let (rules, has) = (referee.rules, battle[who].creature.intrinsics(referee.rules));
    ignite(battle, rules, who);
    if battle[who].is_standing() && has.contains(Intrinsics::POLAR_VORTEX) {
        whirl(battle, referee, who);
    }
    founder(battle, rules, who);
    let at = battle[who].at;
    if battle[who].is_standing()
        && battle.field.is_burning(at)
        && !has.contains(Intrinsics::RING_OF_FLAMES)
    {
        let sources = Coverage::of(battle, rules).sources(Aura::RingOfFlames, at);
        let level = sources.map(|source| source.creature.caster_level()).max();
        harm(battle, referee, Aura::RingOfFlames, level.unwrap_or(EMBER_LEVEL), who);
    }
}

/// A member who has lost the means to be in a pool or a wall is hurt, and scrambles out.
fn founder(battle: &mut Battle, rules: &Rules, who: FighterId) {
    let (fighter, at) = (&battle[who], battle[who].at);
    let is_stranded =
        |ground: &Ground| ground.steps_for(fighter.creature.intrinsics(rules)).is_none();
    let Some(ground) = battle
        .field
        .ground(at)
        .filter(|it| fighter.is_member() && fighter.is_standing() && is_stranded(it))
    else {
        return;
    };
    let (harm, shores) = (
        fighter.creature.health.most / FOUNDERING_SHARE,
        Square::board(FIELD_SIZE).filter(|&it| battle.is_vacant(it)),
    );
    let harm = if ground == Ground::Lava {
        health::after_resistance(&fighter.creature, rules, Element::Fire, 2 * harm)
    } else {
        harm
    };
    if let Some(shore) = shores.min_by_key(|it| it.steps_to(at)) {
        relocation::displace(battle, who, shore);
    }
    outcomes::wound(battle, rules, who, harm);
}

fn harm(battle: &mut Battle, referee: &mut Referee, aura: Aura, level: u8, whom: FighterId) {
    let (rules, victim) = (referee.rules, &battle[whom].creature);
    let damage = aura.roll_harm(rules, referee.rng, level, victim);
    if damage > 0 && !victim.has(rules, Intrinsics::INVULNERABILITY) {
        battle.log.report(Report::Swept(aura));
        outcomes::wound(battle, rules, whom, damage);
    }
}

/// A polar vortex chills those that it catches, and carries them and any clouds round its eye.
fn whirl(battle: &mut Battle, referee: &mut Referee, source: FighterId) {
    let (eye, level) = (battle[source].at, battle[source].creature.caster_level());
    let auras = Coverage::of(battle, referee.rules);
    let is_caught = |at: Square| at != eye && auras.reaches(&battle[source], Aura::PolarVortex, at);
    let caught = battle.roster.present().filter(|(_, it)| is_caught(it.at));
    let caught: Vec<_> = caught.map(|(id, _)| id).collect();
    let drift = |(&at, &rounds): (&Square, &u8)| {
        let next = counterclockwise(eye, at);
        (if is_caught(at) && battle.field.is_passable(next) { next } else { at }, rounds)
    };
    battle.field.clouds = battle.field.clouds.iter().map(drift).collect();
    for &whom in &caught {
        if battle[whom].is_standing() {
            harm(battle, referee, Aura::PolarVortex, level, whom);
        }
    }
    carry_round(battle, eye, caught);
}

/// Everyone moves at once, but for those with a wall, or someone who cannot move, in the way.
fn carry_round(battle: &mut Battle, eye: Square, mut moving: Vec<FighterId>) {
    moving.retain(|&id| battle[id].is_present() && battle[id].size == 1 && !battle[id].is_thing());
    let is_stuck = |moving: &[FighterId], id: FighterId| {
        let next = counterclockwise(eye, battle[id].at);
        !battle.field.is_passable(next)
            || battle.roster.occupant(next).is_some_and(|it| !moving.contains(&it))
    };
    while let Some(stuck) = moving.iter().position(|&id| is_stuck(&moving, id)) {
        moving.remove(stuck);
    }
    for who in moving {
        relocation::displace(battle, who, counterclockwise(eye, battle[who].at));
    }
}

/// The next square of the ring that `square` is on round `eye`. North is up.
fn counterclockwise(eye: Square, square: Square) -> Square {
    let (dx, dy, ring) = (square.x - eye.x, square.y - eye.y, eye.range_to(square));
    if dy == -ring && dx > -ring {
        square.moved(-1, 0)
    } else if dx == -ring && dy < ring {
        square.moved(0, 1)
    } else if dy == ring && dx < ring {
        square.moved(1, 0)
    } else {
        square.moved(0, -1)
    }
}
