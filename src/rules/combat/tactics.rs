//! Chooses orders for monsters, and for the party in a quick fight.

use std::cell::LazyCell;

use super::field::Walks;
use super::{ACTION_COST, Aim, Battle, Fighter, FighterId, Order, Referee, STEP_COST, Side};
use crate::rules::magic::{Area, Source};
use crate::rules::{Direction, Intrinsics, Rules, Square, Stance};

/// What a step towards a target takes off its worth, so that near foes come first.
const STEP_WORTH: i32 = 3;
/// What each hit point that auras would cost takes off a plan's worth.
const PERIL_WORTH: i32 = 10;
/// Monsters are not so cool-headed as to pick the weakest: no blow is worth more to them than
/// this, and they keep to their quarry.
const MONSTER_BLOW_WORTH: i32 = 30;
const QUARRY_WORTH: i32 = 20;
/// A monster that thinks of a useful talent prefers it to any blow.
const TALENT_WORTH: i32 = MONSTER_BLOW_WORTH + QUARRY_WORTH;

/// An order to give from a square that can be reached this turn.
struct Plan {
    worth: i32,
    from: Square,
    order: Order,
}

impl Battle {
    /// The best orders for the active fighter. Obeying them all ends its turn.
    pub fn choose_orders(&self, referee: &mut Referee) -> Vec<Order> {
        let rules = referee.rules;
        let me = &self[self.active()];
        let walks = self.walks(rules);
        if self.should_pray(rules) {
            return vec![Order::Act(Aim::Pray, me.at)];
        }
        if let Some(flight) =
            self.is_routed(rules, self.active()).then(|| self.plan_flight(&walks)).flatten()
        {
            return flight;
        }
        let stride = (me.points - ACTION_COST).div_euclid(STEP_COST);
        let mut within: Vec<_> = walks
            .reached
            .iter()
            .copied()
            .take_while(|&square| {
                walks.steps(square).is_some_and(|steps| i32::from(steps) <= stride)
            })
            .collect();
        let peril = self.perils(rules);
        within.sort_by_cached_key(|&square| peril(square));
        let is_bold = self.check_nerve().is_ok();
        let quarry = LazyCell::new(|| self.quarry_of(rules, self.active()));
        let blows = (self.standing(me.side.other()).filter(|_| is_bold))
            .filter_map(|(whom, _)| self.plan_blow(rules, &within, whom, || *quarry == Some(whom)));
        let actions = self
            .repertoire(referee)
            .into_iter()
            .filter_map(|aim| self.plan_action(rules, &within, aim));
        let net = |plan: &Plan| {
            plan.worth
                - STEP_WORTH * walks.steps(plan.from).map_or(0, i32::from)
                - PERIL_WORTH * peril(plan.from)
        };
        match blows.chain(actions).filter(|plan| plan.worth > 0).max_by_key(net) {
            Some(Plan { from, order, .. }) => vec![Order::Walk(walks.path(from)), order],
            None => {
                let path = if is_bold { self.approach(rules, &walks) } else { Vec::new() };
                vec![Order::Walk(self.shun_flames(rules, &walks, path)), Order::EndTurn]
            }
        }
    }

    /// Where the active fighter would do most good with an action, whatever the range.
    pub fn best_target(&self, rules: &Rules, aim: Aim) -> Option<FighterId> {
        let from = self[self.active()].at;
        let reach = self.reach(rules, aim).unwrap_or(i32::MAX);
        let targets: Vec<_> = self.present().map(|(whom, _)| whom).collect();
        let appeal = |(&whom, worth): (&FighterId, i32)| {
            let range = i32::from(from.range_to(self[whom].at));
            let clear = range <= reach && self.field.obstruction(from, self[whom].at).is_none();
            ((clear, worth, -range), whom)
        };
        (targets.iter().zip(self.action_worths(rules, aim, &targets)))
            .map(appeal)
            .filter(|((_, worth, _), _)| *worth > 0)
            .max()
            .map(|(_, whom)| whom)
    }

    /// Whom a fighter means to attack: its last target, or else its nearest foe.
    pub fn quarry_of(&self, rules: &Rules, id: FighterId) -> Option<FighterId> {
        let hunter = &self[id];
        let foes = self.standing(hunter.side.other());
        let appeal = |&(foe, fighter): &(FighterId, &Fighter)| {
            (
                hunter.quarry != Some(foe),
                fighter.creature.has(rules, Intrinsics::INVULNERABILITY),
                !self.perceives(rules, id, foe),
                fighter.at.steps_to(hunter.at),
            )
        };
        foes.min_by_key(appeal).map(|(foe, _)| foe)
    }

    fn plan_blow(
        &self,
        rules: &Rules,
        within: &[Square],
        whom: FighterId,
        is_hunted: impl Fn() -> bool,
    ) -> Option<Plan> {
        let (me, foe) = (&self[self.active()], &self[whom]);
        let behind = foe.at.step(foe.facing.reversed());
        let backstab = foe.engaged && me.side == Side::Party && within.contains(&behind);
        let from = if backstab {
            behind
        } else {
            *within.iter().find(|square| square.steps_to(foe.at) == 1)?
        };
        let worth =
            self.attack_worth(rules, whom, Stance::Melee) * if backstab { 3 } else { 2 } / 2;
        let worth = match me.side {
            Side::Party => worth,
            Side::Monsters if foe.creature.has(rules, Intrinsics::INVULNERABILITY) => 0,
            Side::Monsters => {
                worth.min(MONSTER_BLOW_WORTH) + if is_hunted() { QUARRY_WORTH } else { 1 }
            }
        };
        Some(Plan { worth, from, order: Order::Step(from.bearing(foe.at)) })
    }

    fn plan_action(&self, rules: &Rules, within: &[Square], aim: Aim) -> Option<Plan> {
        let (who, area) = (self.active(), self.area(rules, aim));
        let present = self.present().map(|(whom, _)| whom);
        let targets: Vec<_> = present.filter(|&whom| area.needs_aim() || whom == who).collect();
        let mut options: Vec<_> =
            self.action_worths(rules, aim, &targets).into_iter().zip(targets).collect();
        options.retain(|&(worth, _)| worth > 0);
        let price = (!options.is_empty()).then(|| self.price(rules, aim))?;
        options.retain(|&(worth, _)| worth > price);
        options.sort_by_key(|&(worth, _)| -worth);
        let keenness = if matches!(aim, Aim::Invoke(Source::Talent(_))) { TALENT_WORTH } else { 0 };
        options.into_iter().find_map(|(worth, whom)| {
            let from = self.vantage(rules, within, aim, whom)?;
            let to = if whom == who { from } else { self[whom].at };
            Some(Plan { worth: worth - price + keenness, from, order: Order::Act(aim, to) })
        })
    }

    /// The first of these squares from which an action would reach a fighter as intended.
    fn vantage(
        &self,
        rules: &Rules,
        within: &[Square],
        aim: Aim,
        whom: FighterId,
    ) -> Option<Square> {
        let (me, to) = (&self[self.active()], self[whom].at);
        let (area, reach) = (self.area(rules, aim), self.reach(rules, aim).unwrap_or(i32::MAX));

        let reaches = |from: Square| match whom == self.active() {
            true => from == to || matches!(area, Area::User | Area::Party | Area::Targets(1)),
            false => {
                i32::from(from.range_to(to)) <= reach && self.field.obstruction(from, to).is_none()
            }
        };
        let is_spoilt = |from: Square| {
            self.is_hushed(rules, aim, from)
                || (area.bursts() && self.footprint(rules, area, to).contains(&from))
        };
        within.iter().copied().find(|&from| reaches(from) && (from == me.at || !is_spoilt(from)))
    }

    /// Cuts a walk short so that it does not end in flames, or else finds a way out of them.
    fn shun_flames(
        &self,
        rules: &Rules,
        walks: &Walks,
        mut path: Vec<Direction>,
    ) -> Vec<Direction> {
        let me = &self[self.active()];
        let is_cool = |square: Square| self.scorching(rules, square) == 0;
        while !is_cool(path.iter().fold(me.at, |at, &way| at.step(way))) {
            if path.pop().is_none() {
                let refuge = walks.reached.iter().find(|&&square| is_cool(square));
                path = refuge.map_or_else(Vec::new, |&square| walks.path(square));
                path.truncate((me.points / STEP_COST) as usize);
                break;
            }
        }
        path
    }

    /// Walks towards the nearest foe that it can harm, queueing up if others are in the way.
    fn approach(&self, rules: &Rules, walks: &Walks) -> Vec<Direction> {
        let me = &self[self.active()];
        let foes = self.standing(me.side.other());
        let harmable = |&(whom, _): &(FighterId, _)| {
            me.side == Side::Monsters || self.attack_worth(rules, whom, Stance::Melee) > 0
        };
        let mut goals: Vec<_> = foes.clone().filter(harmable).map(|(_, foe)| foe.at).collect();
        if goals.is_empty() {
            goals = foes.map(|(_, foe)| foe.at).collect();
        }
        let nearest = |walks: &Walks| {
            walks
                .reached
                .iter()
                .find(|square| goals.iter().any(|goal| goal.steps_to(**square) == 1))
                .map(|&square| walks.path(square))
        };
        let mut path =
            nearest(walks).or_else(|| nearest(&self.walks_round(rules, []))).unwrap_or_default();
        let mut at = me.at;
        let free = path.iter().take((me.points / STEP_COST) as usize).take_while(|&&way| {
            let from = at;
            at = at.step(way);
            self.makes_way(from, at)
        });
        path.truncate(free.count());
        path
    }
}
