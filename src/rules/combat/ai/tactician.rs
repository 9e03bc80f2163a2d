//! Weighs every blow and action that the active fighter could walk to, and picks the best.

use std::cell::LazyCell;

use super::StandingOrders;
use super::peril::Perils;
use super::{appraisal, manoeuvre, repertoire, worth};
use crate::rules::combat::walks::Walks;
use crate::rules::combat::{
    ACTION_COST, Aim, AimedAction, Battle, Blast, Fighter, FighterId, Order, STEP_COST, Side,
    Walker, sight,
};
use crate::rules::magic::{Area, Source};
use crate::rules::{Intrinsics, Rng, Rules, Square, Stance};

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

/// The best orders for the active fighter. Obeying them all ends its turn.
///
/// The generator decides only which of its talents a monster thinks of.
pub(crate) fn choose_orders(
    battle: &Battle,
    rules: &Rules,
    rng: &mut Rng,
    orders: StandingOrders,
) -> Vec<Order> {
    let actor = battle.actor();
    if repertoire::should_pray(battle, rules) {
        return vec![Order::Act(Aim::Pray, actor.at)];
    }
    let walks = Walker::active(battle, rules).walks();
    if actor.is_routed(rules)
        && let Some(flight) = manoeuvre::flight(battle, &walks)
    {
        return flight;
    }
    let perils = Perils::new(battle, rules);
    let tactician = Tactician::new(battle, rules, &walks, &perils);
    let is_bold = actor.check_nerve().is_ok();
    let blows = is_bold.then(|| tactician.blows()).into_iter().flatten();
    let is_allowed = |aim: &Aim| !(orders.spares_magic && matches!(aim, Aim::Invoke(_)));
    let aims = repertoire::aims(battle, rules, rng).into_iter().filter(is_allowed);
    let actions = aims.filter_map(|aim| tactician.action(aim));
    let net_worth = |plan: &Plan| {
        plan.worth
            - STEP_WORTH * walks.steps(plan.from).map_or(0, i32::from)
            - PERIL_WORTH * perils.of_all(plan.from)
    };
    if let Some(plan) = blows.chain(actions).filter(|plan| plan.worth > 0).max_by_key(net_worth) {
        return vec![Order::Walk(walks.path(plan.from)), plan.order];
    }
    let path = if is_bold { manoeuvre::approach(battle, rules, &walks) } else { Vec::new() };
    vec![Order::Walk(manoeuvre::avoid_flames(actor, &perils, &walks, path)), Order::EndTurn]
}

/// An order to give from a square that can be reached this turn.
struct Plan {
    worth: i32,
    from: Square,
    order: Order,
}

struct Tactician<'a> {
    battle: &'a Battle,
    rules: &'a Rules,
    /// The squares that leave it enough movement points to act: the safest first, then the nearest.
    posts: Vec<Square>,
}

impl<'a> Tactician<'a> {
    fn new(battle: &'a Battle, rules: &'a Rules, walks: &Walks, perils: &Perils) -> Self {
        let stride = (battle.actor().points - ACTION_COST).div_euclid(STEP_COST);
        let is_near =
            |&at: &Square| walks.steps(at).is_some_and(|steps| i32::from(steps) <= stride);
        let mut posts: Vec<_> = walks.reached.iter().copied().take_while(is_near).collect();
        posts.sort_by_cached_key(|&square| perils.of_all(square));
        Self { battle, rules, posts }
    }

    /// A plan for each foe that it can get at.
    fn blows(&self) -> impl Iterator<Item = Plan> {
        let actor = self.battle.actor();
        let quarry = LazyCell::new(|| sight::quarry_of(self.battle, self.rules, actor));
        let foes = self.battle.roster.standing(actor.side.other());
        foes.filter_map(move |(id, foe)| self.blow(foe, || *quarry == Some(id)))
    }

    fn blow(&self, foe: &Fighter, is_quarry: impl Fn() -> bool) -> Option<Plan> {
        let (side, behind) = (self.battle.actor().side, foe.at.step(foe.facing.reversed()));
        let is_backstab = foe.engaged && side == Side::Party && self.posts.contains(&behind);
        let from = if is_backstab {
            behind
        } else {
            *self.posts.iter().find(|square| square.steps_to(foe.at) == 1)?
        };
        let worth = worth::of_attack(self.battle, self.rules, foe, Stance::Melee);
        let worth = match side {
            Side::Party if is_backstab => worth * 3 / 2,
            Side::Party => worth,
            Side::Monsters if foe.creature.has(self.rules, Intrinsics::INVULNERABILITY) => 0,
            Side::Monsters => {
                worth.min(MONSTER_BLOW_WORTH) + if is_quarry() { QUARRY_WORTH } else { 1 }
            }
        };
        Some(Plan { worth, from, order: Order::Step(from.bearing(foe.at)) })
    }

    /// The best use of an action that is worth its price.
    fn action(&self, aim: Aim) -> Option<Plan> {
        let Self { battle, rules, .. } = *self;
        let (who, action) = (battle.active(), AimedAction::new(battle, rules, aim));
        let (needs_aim, present) =
            (action.area().needs_aim(), battle.roster.present().map(|(whom, _)| whom));
        let targets: Vec<_> = present.filter(|&whom| needs_aim || whom == who).collect();
        let mut options: Vec<_> =
            appraisal::worths(battle, rules, aim, &targets).into_iter().zip(targets).collect();
        options.retain(|&(worth, _)| worth > 0);
        let price = (!options.is_empty()).then(|| repertoire::price(battle, rules, aim))?;
        options.retain(|&(worth, _)| worth > price);
        options.sort_by_key(|&(worth, _)| -worth);
        let keenness = if matches!(aim, Aim::Invoke(Source::Talent(_))) { TALENT_WORTH } else { 0 };
        options.into_iter().find_map(|(worth, whom)| {
            let from = self.post_for(action, whom)?;
            let to = if whom == who { from } else { battle[whom].at };
            Some(Plan { worth: worth - price + keenness, from, order: Order::Act(aim, to) })
        })
    }

    /// The first post from which an action would reach a fighter as intended.
    fn post_for(&self, action: AimedAction, whom: FighterId) -> Option<Square> {
        let (battle, to) = (self.battle, self.battle[whom].at);
        let (area, reach) = (action.area(), action.reach().unwrap_or(i32::MAX));
        let reaches = |from: Square| {
            if whom == battle.active() {
                from == to || matches!(area, Area::User | Area::Party | Area::Targets(1))
            } else {
                battle.field.is_in_shot(from, to, reach)
            }
        };
        let is_spoilt = |from: Square| {
            action.is_silenced_at(from)
                || (area.bursts()
                    && Blast::new(battle, area, to).footprint(self.rules).contains(&from))
        };
        let here = battle.actor().at;
        self.posts.iter().copied().find(|&from| reaches(from) && (from == here || !is_spoilt(from)))
    }
}
