//! The two keys that choose for the player: attack the nearest foe, and do the same again.

use crate::game::{Member, Refusal};
use crate::rules::combat::{
    Aim, AimedAction, Battle, FighterId, Order, Side, Walker, ai, odds, sight,
};
use crate::rules::{self, Direction, Rules, Square};
use crate::screens::aim::Aiming;
use crate::screens::{Flow, Response, Session};

/// The nearest foe that the active member can walk up to, and the steps that end in a blow at it.
pub(super) struct Charge {
    pub foe: FighterId,
    pub from: Square,
    steps: Vec<Direction>,
}

impl Charge {
    /// Of foes who are as near, one who can act comes first, and then the weakest.
    pub fn nearest(battle: &Battle, rules: &Rules) -> Option<Self> {
        let route_to = Walker::active(battle, rules).routes();
        let routes =
            sight::known_foes(battle, rules).map(|id| (id, &battle[id], route_to(battle[id].at)));
        let (foe, fighter, steps) =
            routes.filter(|(.., steps)| !steps.is_empty()).min_by_key(|(_, foe, steps)| {
                (steps.len(), !foe.creature.can_act(), foe.creature.health.now)
            })?;
        Some(Self { foe, from: fighter.at.step(steps.last()?.reversed()), steps })
    }

    pub fn lands_this_turn(&self, battle: &Battle) -> bool {
        battle.actor().can_walk_and_act(self.steps.len() - 1)
    }
}

/// Strikes the nearest foe. One who would do better with a missile shoots instead, and one who can
/// do neither walks towards it.
pub(super) fn attack(session: &mut Session) -> Response<()> {
    let (rules, battle) = (session.rules(), session.game.battle().ok_or(Refusal::NotNow)?);
    battle.actor().check_nerve()?;
    let charge = Charge::nearest(battle, rules);
    let shot = ai::best_target(battle, rules, Aim::Fire).filter(|&foe| {
        sight::is_known(battle, rules, foe) && is_clear(battle, rules, Aim::Fire, foe)
    });
    let is_better = |it: &Charge| {
        let shots = shot.map_or(0, |foe| odds::of_shots(battle, rules, foe).weight());
        it.lands_this_turn(battle)
            && odds::of_blows(battle, rules, it.foe, it.from).weight() >= shots
    };
    let orders = match (charge, shot) {
        (Some(charge), _) if is_better(&charge) => {
            charge.steps.into_iter().map(Order::Step).collect()
        }
        (_, Some(foe)) => vec![Order::Act(Aim::Fire, battle[foe].at)],
        (Some(Charge { mut steps, .. }), None) => {
            steps.truncate((steps.len() - 1).min(battle.actor().stride()));
            vec![Order::Walk(steps), Order::EndTurn]
        }
        (None, None) => return Err(rules::Refusal::NoFoeInReach.into()),
    };
    Ok(orders.into_iter().try_for_each(|order| session.game.command(order))?)
}

/// Uses the member's last spell or shot again: at once on the same target, if that can be done.
pub(super) fn repeat(session: &mut Session, who: Member) -> Response {
    let aim = session.last_aims[who.index()].ok_or("There is no spell or shot to repeat yet.")?;
    let (rules, battle) = (session.rules(), session.game.battle().ok_or(Refusal::NotNow)?);
    let is_still_there = |&foe: &FighterId| {
        sight::known_foes(battle, rules).any(|id| id == foe) && is_clear(battle, rules, aim, foe)
    };
    // A burst may by now take in friends, so that is always aimed afresh.
    let is_single = !AimedAction::new(battle, rules, aim).area().is_spread();
    let is_hostile =
        ai::best_target(battle, rules, aim).is_some_and(|it| battle[it].side == Side::Monsters);
    match battle.actor().quarry.filter(|foe| is_single && is_hostile && is_still_there(foe)) {
        Some(foe) => session.game.command(Order::Act(aim, battle[foe].at))?,
        None => return Aiming::begin(session, aim),
    }
    Ok(Flow::Stay)
}

fn is_clear(battle: &Battle, rules: &Rules, aim: Aim, whom: FighterId) -> bool {
    AimedAction::new(battle, rules, aim).check_at(battle[whom].at).is_ok()
        && battle.field.obstruction(battle.actor().at, battle[whom].at).is_none()
}
