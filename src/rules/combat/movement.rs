//! The active fighter's steps.

use super::battle::Footing;
use super::report::FieldChange;
use super::{Battle, FighterId, Referee, Report, STEP_COST, Side, Walker, conduct, outcomes};
use crate::rules::{Attitude, Conduct, Direction, Refusal, Rng, Rules, Square, Status, health};

/// A monster breaks a glyph on its level in this many.
const GLYPH_DIE: u16 = 550;

pub(crate) fn breaks_glyph(rng: &mut Rng, level: u8) -> bool {
    rng.die(GLYPH_DIE) <= level.into()
}

pub(super) fn step(
    battle: &mut Battle,
    referee: &mut Referee,
    way: Direction,
) -> Result<(), Refusal> {
    let (who, actor) = (battle.active(), battle.actor());
    let (from, facing, points) = (actor.at, actor.facing, actor.points);
    let (to, walker) = (from.step(way), Walker::active(battle, referee.rules));
    battle.field.ground(to).ok_or(Refusal::Edge)?;
    let steps = walker.steps_into(to).filter(|_| walker.can_pass(from, to));
    let cost = STEP_COST * steps.ok_or(Refusal::Blocked)?;
    actor.check_points(cost)?;
    if glyph_holds(battle, referee.rng, to) {
        return Err(Refusal::Blocked);
    }
    battle.footing.get_or_insert_with(|| Footing {
        places: battle.roster.fighters.iter().map(|fighter| fighter.at).collect(),
        facing,
        points,
    });
    let occupant = battle.roster.occupant(to).filter(|&it| it != who);
    let actor = &mut battle[who];
    (actor.at, actor.facing, actor.points) = (to, way, points - cost);
    battle.log.report(Report::Moved { who, to });
    if let Some(dragged) = occupant {
        drag(battle, referee.rules, dragged, from);
    }
    Ok(())
}

/// Takes back the steps since the turn began, or since they were last made final.
pub(super) fn retrace(battle: &mut Battle) {
    let Some(Footing { places, facing, points }) = battle.footing.take() else { return };
    battle.roster.fighters.iter_mut().zip(places).for_each(|(fighter, at)| fighter.at = at);
    let who = battle.active();
    (battle[who].facing, battle[who].points) = (facing, points);
}

/// Whether a glyph on a square stops the active fighter, which may break it in trying.
pub(super) fn glyph_holds(battle: &mut Battle, rng: &mut Rng, square: Square) -> bool {
    if battle.actor().side == Side::Party || !battle.field.glyphs.contains(&square) {
        return false;
    }
    let is_broken = breaks_glyph(rng, battle.actor().creature.level);
    if is_broken {
        battle.field.glyphs.remove(&square);
        battle.log.report(Report::Changed(FieldChange::GlyphBroken));
    }
    !is_broken
}

/// Puts a fighter on the square that the active one has left, which may be the death of a pet.
fn drag(battle: &mut Battle, rules: &Rules, whom: FighterId, to: Square) {
    battle[whom].at = to;
    battle.log.report(Report::Moved { who: whom, to });
    if battle[whom].attitude != Attitude::Tame {
        return;
    }
    let has = battle[whom].creature.intrinsics(rules);
    if battle.field.ground(to).is_some_and(|ground| ground.steps_for(has).is_none()) {
        let death = health::inflict(&mut battle[whom].creature, rules, Status::Dead);
        outcomes::record(battle, rules, whom, death);
    } else if battle.field.is_burning(to) {
        conduct::judge(battle, rules, Conduct::EndangeringPet);
    } else {
        return;
    }
    // The harm is done, so the step cannot be taken back.
    battle.footing = None;
}
