//! Coming, going and moving by other means than walking: teleports, summons and banishment.

use super::walks::Walks;
use super::{
    Battle, Consequence, FIELD_SIZE, Fighter, FighterId, Referee, Report, Side, Verdict, conduct,
};
use crate::rules::magic::{Area, Outcome, Passage, WorldEffect};
use crate::rules::{Attitude, Conduct, Creature, Intrinsics, Rules, Square, monster};

/// A teleport of more than this takes a monster off the field.
const FAR: i32 = 2 * FIELD_SIZE as i32;
/// No more are summoned or copied once a battle has had this many in it.
pub(crate) const FIGHTER_LIMIT: usize = 50;

pub(super) fn displace(battle: &mut Battle, who: FighterId, to: Square) {
    battle[who].at = to;
    battle.log.report(Report::Displaced { who, to });
}

/// Takes a monster off the field, leaving neither spoils nor experience.
pub(super) fn remove(battle: &mut Battle, whom: FighterId) {
    battle[whom].fled = true;
    battle.log.report_outcomes(whom, [Outcome::Vanished]);
}

/// It lands where it could have walked to, so that no one is walled up. With control, it lands as
/// far from its foes as it can.
pub(super) fn teleport(battle: &mut Battle, referee: &mut Referee, whom: FighterId, range: i32) {
    let (rules, fighter) = (referee.rules, &battle[whom]);
    if range > FAR && !fighter.is_member() && !fighter.is_unique(rules) {
        return remove(battle, whom);
    }
    let mut open = Walks::over(&battle.field, fighter.at).reached;
    let has_room = |at| fighter.body().moved_to(at).squares().all(|it| battle.is_vacant(it));
    open.retain(|&at| has_room(at) && i32::from(fighter.at.range_to(at)) <= range);
    let to = if fighter.creature.has(rules, Intrinsics::TELEPORT_CONTROL) {
        open.iter().max_by_key(|&&at| battle.roster.distance_from_foes(fighter.side, at))
    } else {
        referee.rng.pick(&open)
    };
    if let Some(&to) = to {
        displace(battle, whom, to);
        battle.log.report_outcomes(whom, [Outcome::Teleported]);
    }
}

/// Whether the active fighter's own teleport of this range would take the party off the field.
pub(super) fn is_flight(battle: &Battle, range: i32) -> bool {
    let actor = battle.actor();
    actor.is_member()
        && !actor.creature.is_ghost()
        && battle.surroundings.depth > 0
        && range > FIELD_SIZE.into()
}

/// Ends the battle, and leaves the game to take the party where it is going.
pub(super) fn spirit_away(battle: &mut Battle, passage: Passage) {
    battle.log.report_outcomes(battle.active(), [Outcome::Teleported]);
    battle.log.leave_for_game(Consequence::Worked(WorldEffect::Travel(passage), None));
    battle.verdict = Some(Verdict::Escape);
}

/// Removes a monster, and tells whether it did. An area of kin reaches the rest of the floor too.
pub(super) fn banish(battle: &mut Battle, rules: &Rules, whom: FighterId, area: Area) -> bool {
    let creature = &battle[whom].creature;
    let Some((kind, monster)) = creature.body_kind().zip(creature.monster(rules)) else {
        return false;
    };
    if battle[whom].is_unique(rules) {
        battle.log.report_outcomes(whom, [Outcome::Unaffected]);
        return false;
    }
    remove(battle, whom);
    let is_kin = |id| rules.monsters[id].family == monster.family;
    let is_told = |it: &Consequence| matches!(*it, Consequence::Banished(id) if is_kin(id));
    if area == Area::Kin && !battle.log.consequences.iter().any(is_told) {
        battle.log.leave_for_game(Consequence::Banished(kind));
        conduct::judge(battle, rules, Conduct::Banishing(monster));
    }
    true
}

pub(super) fn duplicate(battle: &mut Battle, rules: &Rules, whom: FighterId) {
    if !battle[whom].is_member() && !battle[whom].is_unique(rules) {
        bring_in(battle, battle[whom].creature.clone(), whom);
    }
}

/// One who calls no kinds of its own gets any that are no higher in level.
pub(super) fn summon(battle: &mut Battle, referee: &mut Referee, user: FighterId, count: i32) {
    let (rules, summoner) = (referee.rules, &battle[user].creature);
    let mut kinds = match summoner.body(rules) {
        Some(body) if !body.calls.is_empty() => body.calls.clone(),
        _ => monster::ordinary(rules, |level| level <= summoner.caster_level()),
    };
    kinds.retain(|kind| !battle.surroundings.extinct.contains(kind));
    for _ in 0..count.min(FIGHTER_LIMIT as i32) {
        if let Some(&kind) = referee.rng.pick(&kinds) {
            bring_in(battle, Creature::spawn(rules, referee.rng, kind), user);
        }
    }
}

/// Puts a creature on the field beside a friend. It acts from the next round.
fn bring_in(battle: &mut Battle, creature: Creature, friend: FighterId) {
    let Fighter { side, at, facing, .. } = battle[friend];
    let mut near = Walks::over(&battle.field, at).reached.into_iter();
    let place = near.find(|at| battle.is_vacant(*at) && !battle.field.glyphs.contains(at));
    if let Some(at) = place.filter(|_| battle.roster.fighters.len() < FIGHTER_LIMIT) {
        let attitude = if side == Side::Party { Attitude::Tame } else { Attitude::Hostile };
        let id =
            battle.roster.add(Fighter { attitude, ..Fighter::new(creature, side, at, facing) });
        battle.log.report(Report::Arrived(id));
    }
}
