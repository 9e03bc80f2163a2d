//! Carries out orders.

use super::attack::Attack;
use super::{
    ACTION_COST, AimedAction, Battle, Field, Fighter, FighterId, Order, Referee, Report, Side,
    invoke, movement, turn,
};
use crate::rules::{Direction, Refusal, Stance};

const FLIGHT_DIE: u16 = 10;
/// How far a runner's movement and die must exceed the pursuer's movement.
const FLIGHT_LEAD: i32 = 3;

/// Carries out an order for the active fighter.
pub(crate) fn obey(
    battle: &mut Battle,
    referee: &mut Referee,
    order: Order,
) -> Result<(), Refusal> {
    if battle.verdict.is_some() {
        return Err(Refusal::OnlyInCombat);
    }
    match order {
        Order::Step(way) => step_or_attack(battle, referee, way)?,
        Order::Walk(path) => {
            path.into_iter().try_for_each(|way| movement::step(battle, referee, way))?
        }
        Order::Strike(foe) => strike(battle, referee, foe)?,
        Order::Stand => battle.footing = None,
        Order::Retrace => movement::retrace(battle),
        Order::Act(aim, square) => {
            AimedAction::new(battle, referee.rules, aim).check_at(square)?;
            invoke::act(battle, referee, aim, square);
            turn::end(battle, referee);
        }
        Order::Delay => {
            battle.turns.delay(&battle.roster)?;
            battle.footing = None;
            turn::find_next(battle, referee);
        }
        Order::Flee => flee(battle, referee)?,
        Order::EndTurn => turn::end(battle, referee),
    }
    Ok(())
}

fn step_or_attack(
    battle: &mut Battle,
    referee: &mut Referee,
    way: Direction,
) -> Result<(), Refusal> {
    let actor = battle.actor();
    let neighbour = battle.roster.occupant(actor.at.step(way));
    let Some(foe) =
        neighbour.filter(|&it| battle[it].side != actor.side && battle[it].is_standing())
    else {
        return movement::step(battle, referee, way);
    };
    strike(battle, referee, foe)
}

fn strike(battle: &mut Battle, referee: &mut Referee, foe: FighterId) -> Result<(), Refusal> {
    let actor = battle.actor();
    if actor.body().steps_to(battle[foe].body()) != 1 {
        return Err(Refusal::NoTarget);
    }
    actor.check_nerve()?;
    actor.check_points(ACTION_COST)?;
    Attack::make(battle, referee, foe, Stance::Melee);
    turn::end(battle, referee);
    Ok(())
}

/// The runner's movement and a die, against that of the fastest foe who could give chase.
fn flee(battle: &mut Battle, referee: &mut Referee) -> Result<(), Refusal> {
    let (who, runner) = (battle.active(), battle.actor());
    runner.creature.check_able()?;
    if !Field::is_edge(runner.at) {
        return Err(Refusal::NotAtEdge);
    }
    let speed = |fighter: &Fighter| fighter.creature.profile(referee.rules).movement;
    // The party is content to see a monster go.
    let monsters = battle.roster.standing(Side::Monsters).map(|(_, monster)| monster);
    let chasers = monsters.filter(|it| it.side != runner.side && it.creature.can_act());
    let pursuit = chasers.map(speed).max().unwrap_or(0);
    let escapes = speed(runner) + referee.rng.die(FLIGHT_DIE) >= pursuit + FLIGHT_LEAD;
    battle[who].fled = escapes;
    battle.log.report(if escapes { Report::Fled(who) } else { Report::Caught(who) });
    turn::end(battle, referee);
    Ok(())
}
