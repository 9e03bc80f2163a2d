//! Plays an arena's plot as the battle goes on.

use std::sync::Arc;

use super::effects::Working;
use super::plot::{Cue, Deed, Squares, Timing, Whom};
use super::relocation::{self, FIGHTER_LIMIT};
use super::stage::{is_exposed, is_on};
use super::{
    Battle, Fighter, FighterId, Ground, Part, Referee, Report, Troop, Verdict, Warning, warning,
};
use crate::rules::magic::{Caster, Power};
use crate::rules::{Condition, Expiry, Id, Monster, Rules, Square};

/// Cues may set one another off, but only so many deep between two turns.
const CHAIN_LIMIT: usize = 8;

/// Plays each cue whose signs have come to hold.
pub(super) fn review(battle: &mut Battle, referee: &mut Referee) {
    let Some(plot) = battle.stage.as_ref().map(|stage| stage.plot.clone()) else { return };
    for _ in 0..CHAIN_LIMIT {
        let mut has_played = false;
        for (index, cue) in plot.cues.iter().enumerate() {
            if comes_up(battle, index, cue) {
                play(battle, referee, cue);
                has_played = true;
                // A cue may undo its own signs, and a later one restore them before it is next read.
                comes_up(battle, index, cue);
            }
        }
        if !has_played {
            return;
        }
    }
}

/// Notes whether a cue's signs hold, and tells whether that is its moment.
fn comes_up(battle: &mut Battle, index: usize, cue: &Cue) -> bool {
    let holds = battle.stage.as_ref().is_some_and(|stage| stage.holds(battle, &cue.signs));
    let Some(stage) = &mut battle.stage else { return false };
    match cue.timing {
        Timing::Once | Timing::Whenever if holds => stage.spent.insert(index),
        Timing::Whenever => {
            stage.spent.remove(&index);
            false
        }
        Timing::Once | Timing::Every { .. } => false,
    }
}

pub(super) fn begin_round(battle: &mut Battle, referee: &mut Referee) {
    review(battle, referee);
    let Some(plot) = battle.stage.as_ref().map(|stage| stage.plot.clone()) else { return };
    for cue in &plot.cues {
        if let Timing::Every { rounds, first } = cue.timing
            && battle.round().checked_sub(first).is_some_and(|since| since % rounds == 0)
            && battle.stage.as_ref().is_some_and(|stage| stage.holds(battle, &cue.signs))
        {
            play(battle, referee, cue);
        }
    }
}

/// The warnings that are due fall.
pub(super) fn end_round(battle: &mut Battle, referee: &mut Referee) {
    let (round, Some(stage)) = (battle.round(), &battle.stage) else { return };
    let due = stage.impending(battle).filter(|(warning, _)| warning.due <= round);
    let due: Vec<_> = due.map(|(it, threat)| (it.squares.clone(), threat.clone())).collect();
    battle.stage.iter_mut().for_each(|stage| stage.warnings.retain(|it| it.due > round));
    for (squares, threat) in due {
        let is_maker = |it: &Fighter| threat.by.is_some_and(|kind| it.stands_as(kind));
        let victims = those(battle, |it| {
            is_on(it, &squares) && is_exposed(it, threat.is_blind) && !is_maker(it)
        });
        erupt(battle, referee, &threat.power, Vec::from_iter(squares), victims);
    }
    review(battle, referee);
}

/// The hazards that a fighter stands in do their work.
pub(super) fn end_turn(battle: &mut Battle, referee: &mut Referee, who: FighterId) {
    let (fighter, Some(stage)) = (&battle[who], &battle.stage) else { return };
    let underfoot = stage
        .hazards(battle)
        .filter(|hazard| is_on(fighter, &hazard.squares) && is_exposed(fighter, hazard.is_blind));
    for power in Vec::from_iter(underfoot.map(|hazard| hazard.power.clone())) {
        erupt(battle, referee, &power, vec![battle[who].at], vec![who]);
    }
}

fn those(battle: &Battle, keep: impl Fn(&Fighter) -> bool) -> Vec<FighterId> {
    battle.roster.iter().filter(|(_, it)| it.is_standing() && keep(it)).map(|(id, _)| id).collect()
}

fn of_kind(battle: &Battle, kind: Id<Monster>) -> Vec<FighterId> {
    those(battle, |it| it.stands_as(kind))
}

/// An arena's powers are worked as if by its first foe, standing or not.
fn author(battle: &Battle, rules: &Rules) -> (FighterId, Caster) {
    let chief = battle.roster.iter().find(|(_, it)| it.is_principal_foe()).map(|(id, _)| id);
    let chief = chief.unwrap_or_default();
    (chief, Caster::of(rules, &battle[chief].creature).amid(&battle.surroundings))
}

fn erupt(
    battle: &mut Battle,
    referee: &mut Referee,
    power: &Arc<Power>,
    squares: Vec<Square>,
    victims: Vec<FighterId>,
) {
    let (user, caster) = author(battle, referee.rules);
    battle.log.report(Report::Erupted { power: power.clone(), squares });
    for power in power.unfold(referee.rng, caster) {
        let working = Working { power: &power, user, caster };
        for &whom in &victims {
            working.on_fighter(battle, referee, whom, std::convert::identity);
        }
    }
}

fn play(battle: &mut Battle, referee: &mut Referee, cue: &Cue) {
    for deed in &cue.deeds {
        if battle.verdict.is_none() {
            perform(battle, referee, deed);
        }
    }
}

fn perform(battle: &mut Battle, referee: &mut Referee, deed: &Deed) {
    let Some(stage) = &mut battle.stage else { return };
    match *deed {
        Deed::Say(ref words) => battle.log.report(Report::Told(words.clone())),
        Deed::Set(switch, true) => _ = stage.switches.insert(switch),
        Deed::Set(switch, false) => _ = stage.switches.remove(&switch),
        Deed::Ward(..) | Deed::Lose if stage.is_gentle => {}
        Deed::Ward(kind, percent) => ward(battle, kind, percent),
        Deed::Make(ground, ref squares) => make(battle, ground, squares),
        Deed::Enter(side, kind, ref squares) => {
            for &at in
                squares.iter().take(FIGHTER_LIMIT.saturating_sub(battle.roster.fighters.len()))
            {
                let arrival = Troop { side, kind, at }.join(battle, referee, Part::Extra);
                arrival.into_iter().for_each(|id| battle.log.report(Report::Arrived(id)));
            }
        }
        Deed::Leave(kind) => {
            of_kind(battle, kind).into_iter().for_each(|whom| relocation::remove(battle, whom));
        }
        Deed::Move(kind, to) => {
            of_kind(battle, kind).into_iter().for_each(|whom| put_near(battle, whom, to));
        }
        Deed::Pull(squares, towards) => pull(battle, squares, towards),
        Deed::Apply(ref power, ref whom) => {
            let victims = match whom {
                Whom::Side(side) => those(battle, |it| it.side == *side && !it.is_thing()),
                Whom::Kind(kind) => of_kind(battle, *kind),
                Whom::On(squares) => those(battle, |it| is_on(it, squares)),
            };
            let squares = match whom {
                Whom::On(squares) => squares.iter().copied().collect(),
                _ => victims.iter().flat_map(|&id| battle[id].body().squares()).collect(),
            };
            erupt(battle, referee, power, squares, victims);
        }
        Deed::Warn(threat) => warn(battle, referee, threat),
        Deed::Darken(is_dark) => battle.surroundings.is_dark = is_dark,
        Deed::Win => battle.verdict = Some(Verdict::Victory),
        Deed::Lose => battle.verdict = Some(Verdict::Defeat),
    }
}

fn ward(battle: &mut Battle, kind: Id<Monster>, percent: i32) {
    for whom in of_kind(battle, kind) {
        let conditions = &mut battle[whom].creature.conditions;
        match percent {
            0 => conditions.remove(Condition::Warded),
            _ => conditions.set(Condition::Warded, percent, Expiry::EndOfBattle),
        }
    }
}

/// Whoever is left with nothing to stand on scrambles clear.
fn make(battle: &mut Battle, ground: Ground, squares: &Squares) {
    squares.iter().for_each(|&square| battle.field.set(square, ground));
    let stranded =
        battle.roster.present().filter(|(_, it)| !ground.is_passable() && is_on(it, squares));
    for (whom, at) in Vec::from_iter(stranded.map(|(id, it)| (id, it.at))) {
        put_near(battle, whom, at);
    }
}

fn put_near(battle: &mut Battle, whom: FighterId, place: Square) {
    if let Some(to) = battle.room_for(battle[whom].body().moved_to(place), Some(whom)) {
        battle[whom].at = to;
        battle.log.report(Report::Shifted { who: whom, to });
    }
}

/// The nearest go first, so that they make room for the rest.
fn pull(battle: &mut Battle, squares: u8, towards: Square) {
    let mut members = those(battle, Fighter::is_member);
    members.sort_by_key(|&id| battle[id].at.steps_to(towards));
    for who in members {
        let way = battle[who].at.line_to(towards).take(squares.into());
        if let Some(to) = way.take_while(|&square| battle.is_vacant(square)).last() {
            battle[who].at = to;
            battle.log.report(Report::Shifted { who, to });
        }
    }
}

/// Everyone has a turn between the warning and the blow.
fn warn(battle: &mut Battle, referee: &mut Referee, threat: usize) {
    let Some(stage) = &battle.stage else { return };
    let Some(squares) = warning::squares(battle, referee.rng, &stage.plot.threats[threat]) else {
        return;
    };
    let is_under_way = battle.round() == 0 || battle.roster.fighters.iter().any(|it| it.begun);
    let due = battle.round() + u32::from(is_under_way);
    battle.log.report(Report::Warned(squares.iter().copied().collect()));
    if let Some(stage) = &mut battle.stage {
        stage.warnings.push(Warning { threat, squares, due });
    }
}
