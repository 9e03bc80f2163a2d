//! How turns and rounds begin and end, and with them the battle.

use super::attack::Attack;
use super::roster::Roster;
use super::{Battle, FighterId, Referee, Report, Side, Verdict, cues, hazards, movement, outcomes};
use crate::rules::magic::Outcome;
use crate::rules::{
    Condition, Direction, Exertion, Intrinsics, Stance, Status, TurnContext, experience, health,
    turn,
};

const WAKING_CHANCE: i32 = 25;
const COWERING_CHANCE: i32 = 50;
const STAGGERING_CHANCE: i32 = 60;
/// One who fumbles trips on one turn in this many, the mean of a twenty-sided die.
pub(crate) const TRIPPING_ODDS: u16 = 10;
/// After this many rounds in which no one is hurt, both sides give it up.
const STALEMATE_ROUNDS: u32 = 30;

/// Ends the active fighter's turn, and moves on to the next.
pub(super) fn end(battle: &mut Battle, referee: &mut Referee) {
    battle.footing = None;
    if !decide(battle, referee) {
        retire(battle, referee);
        find_next(battle, referee);
    }
}

/// Moves on until the fighter at the head of the queue can act, or the battle is over.
pub(super) fn find_next(battle: &mut Battle, referee: &mut Referee) {
    while !decide(battle, referee) {
        match battle.turns.current() {
            None => begin_round(battle, referee),
            Some(who) if begin(battle, referee, who) => return,
            Some(_) => retire(battle, referee),
        }
    }
}

fn begin_round(battle: &mut Battle, referee: &mut Referee) {
    cues::end_round(battle, referee);
    battle.field.thin_clouds();
    for who in battle.roster.ids() {
        hazards::ignite(battle, referee.rules, who);
        (battle[who].engaged, battle[who].begun) = (false, false);
    }
    battle.turns.begin_round(&battle.roster, referee.rules, referee.rng);
    cues::begin_round(battle, referee);
}

/// Tells whether the fighter gets to act.
fn begin(battle: &mut Battle, referee: &mut Referee, who: FighterId) -> bool {
    let (rules, fighter) = (referee.rules, &mut battle.roster[who]);
    let is_able = fighter.is_able();
    if std::mem::replace(&mut fighter.begun, true) {
        return is_able;
    }
    fighter.points = fighter.creature.profile(rules).movement;
    let creature = &mut fighter.creature;
    if creature.status() == Status::Asleep && referee.rng.percent(WAKING_CHANCE) {
        battle.log.report_outcomes(who, health::cure(creature, Status::Asleep));
    } else if !is_able || creature.is_ghost() {
        // Nothing below troubles the helpless or the dead.
    } else if creature.is(Condition::Afraid) && referee.rng.percent(COWERING_CHANCE) {
        battle.log.report(Report::Cowered(who));
        return false;
    } else if creature.is(Condition::Confused) && referee.rng.percent(STAGGERING_CHANCE) {
        stagger(battle, referee);
        return false;
    } else if creature.has(rules, Intrinsics::FUMBLING) && referee.rng.one_in(TRIPPING_ODDS) {
        battle.log.report_outcomes(who, [Outcome::Tripped]);
        return false;
    }
    is_able
}

/// Lurches a step at random, and strikes whoever is there, friend or foe.
fn stagger(battle: &mut Battle, referee: &mut Referee) {
    let way = Direction::North.turned(referee.rng.below(4));
    battle.log.report(Report::Staggered(battle.active()));
    let ahead = battle.actor().body().moved_to(battle.actor().at.step(way));
    let neighbour = battle.roster.under(ahead).find(|&it| it != battle.active());
    match neighbour.filter(|&whom| battle[whom].is_standing()) {
        Some(whom) => Attack::make(battle, referee, whom, Stance::Melee),
        // Lurching into a wall loses the turn all the same.
        None => _ = movement::step(battle, referee, way),
    }
    battle.footing = None;
}

/// Lets a turn pass for the active fighter, and takes it off the queue.
fn retire(battle: &mut Battle, referee: &mut Referee) {
    let (rules, who) = (referee.rules, battle.active());
    let context =
        TurnContext { exertion: Exertion::Active, is_night: battle.surroundings.is_night };
    hazards::end_turn(battle, referee, who);
    cues::end_turn(battle, referee, who);
    let fighter = &mut battle[who];
    let mut news = fighter.creature.conditions.count_round();
    if !fighter.is_standing() {
        news.clear();
    }
    if !fighter.fled {
        news.append(&mut turn::pass(&mut fighter.creature, rules, referee.rng, context));
        news.append(&mut experience::reconcile(&mut fighter.creature, rules, referee.rng));
    }
    outcomes::record(battle, rules, who, news);
    battle.turns.advance();
}

/// Gives the battle its verdict if it is over, and tells whether it is.
fn decide(battle: &mut Battle, referee: &mut Referee) -> bool {
    let rules = referee.rules;
    cues::review(battle, referee);
    if battle.verdict.is_some() {
        return true;
    }
    // A beaten party is as good as dead, so any amulet of life saving does its work now.
    if !battle.roster.members().any(|(_, member)| member.is_fighting() || member.fled) {
        let members: Vec<_> = battle.roster.members().map(|(id, _)| id).collect();
        for who in members {
            let rescue = health::cheat_death(&mut battle[who].creature, rules);
            outcomes::record(battle, rules, who, rescue);
        }
    }
    battle.verdict = verdict(&battle.roster, battle.quiet_rounds());
    battle.verdict.is_some()
}

/// Allies, pets and ghosts cannot carry a fight on alone.
fn verdict(roster: &Roster, quiet_rounds: u32) -> Option<Verdict> {
    let party_fights = roster.members().any(|(_, member)| member.is_fighting());
    let foes_fight = roster.fighters.iter().any(|it| it.side == Side::Monsters && it.is_fighting());
    let someone_fled = roster.members().any(|(_, member)| member.fled);
    match (party_fights, foes_fight) {
        (false, false) if someone_fled => Some(Verdict::Victory),
        (false, _) if someone_fled => Some(Verdict::Escape),
        (false, _) => Some(Verdict::Defeat),
        (true, false) => Some(Verdict::Victory),
        (true, true) => (quiet_rounds > STALEMATE_ROUNDS).then_some(Verdict::Escape),
    }
}
