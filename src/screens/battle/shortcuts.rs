//! The two keys that choose for the player: attack the nearest foe, and do the same again.

use crate::game::{Member, Mood, Refusal};
use crate::rules::combat::{
    Aim, AimedAction, Battle, FighterId, Order, Side, Walker, ai, odds, sight,
};
use crate::rules::{self, Direction, Rules, Square};
use crate::screens::aim::Aiming;
use crate::screens::battlefield::bearings::Bearings;
use crate::screens::{Flow, Response, Session};

/// The nearest foe that the active member can walk up to, and the steps that end in a blow at it.
pub(super) struct Charge {
    pub foe: FighterId,
    pub from: Square,
    steps: Vec<Direction>,
    /// The steps that getting there takes, with rough ground counted.
    distance: usize,
}

impl Charge {
    /// Of foes who are as near, one who can act comes first, and then the weakest.
    pub fn nearest(battle: &Battle, rules: &Rules) -> Option<Self> {
        let route_to = Walker::active(battle, rules).routes();
        let routes =
            sight::known_foes(battle, rules).map(|id| (id, &battle[id], route_to(battle[id].at)));
        let (foe, _, steps) =
            routes.filter(|(.., steps)| !steps.is_empty()).min_by_key(|(_, foe, steps)| {
                (steps.len(), !foe.creature.can_act(), foe.creature.health.now)
            })?;
        let walk = Walker::active(battle, rules).along(&steps[..steps.len() - 1]).last();
        let (from, distance) = walk.unwrap_or((battle.actor().at, 0));
        Some(Self { foe, from, steps, distance })
    }

    pub fn lands_this_turn(&self, battle: &Battle) -> bool {
        battle.actor().can_walk_and_act(self.distance)
    }
}

/// What the key that attacks would do.
enum Attack {
    Strike(Charge),
    /// For one who would do better with a missile.
    Shoot(FighterId),
    /// For one who can do neither.
    Approach(Vec<Direction>),
}

impl Attack {
    fn choose(battle: &Battle, rules: &Rules) -> Option<Self> {
        let shot = ai::best_target(battle, rules, Aim::Fire).filter(|&foe| {
            sight::is_known(battle, rules, foe) && is_clear(battle, rules, Aim::Fire, foe)
        });
        let is_better = |it: &Charge| {
            let shots = shot.map_or(0, |foe| odds::of_shots(battle, rules, foe).weight());
            it.lands_this_turn(battle)
                && odds::of_blows(battle, rules, it.foe, it.from).weight() >= shots
        };
        Some(match (Charge::nearest(battle, rules), shot) {
            (Some(charge), _) if is_better(&charge) => Self::Strike(charge),
            (_, Some(foe)) => Self::Shoot(foe),
            (charge, None) => {
                let mut steps = charge?.steps;
                steps.pop();
                Self::Approach(Walker::active(battle, rules).curtail(steps))
            }
        })
    }

    /// The square on which it leaves a member who starts on `from`.
    fn end(&self, from: Square) -> Square {
        match self {
            Self::Strike(charge) => charge.from,
            Self::Shoot(_) => from,
            Self::Approach(steps) => steps.iter().copied().fold(from, Square::step),
        }
    }
}

pub(super) fn attack(session: &mut Session) -> Response<()> {
    let (rules, battle) = (session.rules(), session.game.battle().ok_or(Refusal::NotNow)?);
    battle.actor().check_nerve()?;
    let attack = Attack::choose(battle, rules).ok_or(rules::Refusal::NoFoeInReach)?;
    let (bearings, me) = (Bearings { battle, rules }, battle.actor().at);
    if let (None, Some(peril)) = (bearings.peril_on(me), bearings.peril_on(attack.end(me))) {
        return Err(format!("That would end in {peril}. Use Move, if you mean it.").into());
    }
    let orders = match attack {
        Attack::Strike(charge) => charge.steps.into_iter().map(Order::Step).collect(),
        Attack::Shoot(foe) => vec![Order::Act(Aim::Fire, battle[foe].at)],
        Attack::Approach(steps) => {
            let news =
                format!("{} closes in, but cannot strike yet.", battle.actor().creature.name);
            session.tell(Mood::Plain, &news);
            vec![Order::Walk(steps), Order::EndTurn]
        }
    };
    Ok(orders.into_iter().try_for_each(|order| session.game.command(order))?)
}

/// What that key would do, and what it would leave the member standing in, for a screen reader.
pub(super) fn forecast(bearings: Bearings) -> Option<String> {
    let (Bearings { battle, rules }, me) = (bearings, bearings.battle.actor().at);
    let attack = Attack::choose(battle, rules)?;
    let deed = match &attack {
        Attack::Strike(it) => format!("strike {}", bearings.fighter(&battle[it.foe])),
        Attack::Shoot(foe) => format!("shoot {}", bearings.fighter(&battle[*foe])),
        Attack::Approach(_) => "only close in".into(),
    };
    let peril = bearings.peril_on(attack.end(me)).map(|name| format!(", and end in {name}"));
    Some(format!("A would {deed}{}.", peril.unwrap_or_default()))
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
    let (from, to) = battle.actor().body().facing_squares(battle[whom].body());
    AimedAction::new(battle, rules, aim).check_at(to).is_ok()
        && battle.field.obstruction(from, to).is_none()
}
