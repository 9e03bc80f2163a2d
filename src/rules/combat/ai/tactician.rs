//! Weighs every blow and action that the active fighter could walk to, and picks the best.

use std::cell::LazyCell;
use std::cmp::Reverse;

use super::intent::{self, Intent, SAFE_STEPS};
use super::peril::Perils;
use super::{Tactics, appraisal, manoeuvre, repertoire, worth};
use crate::rules::combat::walks::Walks;
use crate::rules::combat::{
    Aim, AimedAction, Battle, Blast, Fighter, FighterId, Order, Side, Walker, attack, sight,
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
    tactics: Tactics,
) -> Vec<Order> {
    let actor = battle.actor();
    if tactics != Tactics::Rush && repertoire::should_pray(battle, rules) {
        return vec![Order::Act(Aim::Pray, actor.at)];
    }
    let walker = Walker::active(battle, rules);
    let walks = walker.walks();
    if actor.is_routed(rules)
        && let Some(flight) = manoeuvre::flight(battle, walker, &walks)
    {
        return flight;
    }
    let (intent, perils) =
        (Intent::of(battle, rules, tactics, &walks), Perils::new(battle, rules, tactics));
    let tactician = Tactician::new(battle, rules, &walks, &perils, &intent);
    let is_bold = actor.check_nerve().is_ok();
    let blows = is_bold.then(|| tactician.blows()).into_iter().flatten();
    let aims = repertoire::aims(battle, rules, rng).into_iter().filter(|&aim| tactics.allows(aim));
    let actions = aims.filter_map(|aim| tactician.action(aim));
    let net_worth = |plan: &Plan| {
        plan.worth
            - STEP_WORTH * walks.steps(plan.from).map_or(0, i32::from)
            - PERIL_WORTH * perils.of_all(plan.from)
    };
    if let Some(plan) = blows.chain(actions).filter(|plan| plan.worth > 0).max_by_key(net_worth) {
        return vec![Order::Walk(walks.path(plan.from)), plan.order];
    }
    let path = match intent.station {
        Some(squares) => manoeuvre::make_for(walker, &walks, squares),
        None if intent.keeps_back => manoeuvre::hang_back(battle, &walks),
        None if is_bold => manoeuvre::approach(battle, rules, &walks, &intent),
        None => Vec::new(),
    };
    vec![Order::Walk(manoeuvre::avoid_harm(battle, walker, &perils, &walks, path)), Order::EndTurn]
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
    walks: &'a Walks,
    intent: &'a Intent<'a>,
    /// The squares that it is willing to act from: the safest first, then the nearest.
    posts: Vec<Square>,
}

impl<'a> Tactician<'a> {
    fn new(
        battle: &'a Battle,
        rules: &'a Rules,
        walks: &'a Walks,
        perils: &Perils,
        intent: &'a Intent,
    ) -> Self {
        let actor = battle.actor();
        let steps = |at: Square| walks.steps(at).map_or(usize::MAX, usize::from);
        let stride = || walks.reached.iter().copied().take_while(|&at| steps(at) <= actor.stride());
        let mut posts: Vec<_> = stride().filter(|&at| actor.can_walk_and_act(steps(at))).collect();
        if let Some(station) = intent.station {
            posts.retain(|at| station.contains(at));
        }
        // It would sooner lose its blow than stay under a warning.
        if stride().any(|at| !perils.is_marked(at)) {
            posts.retain(|&at| !perils.is_marked(at));
        }
        if intent.keeps_back {
            let room = |at| battle.roster.distance_from_foes(actor.side, at).min(SAFE_STEPS);
            posts.sort_by_cached_key(|&at| Reverse(room(at)));
        }
        posts.sort_by_cached_key(|&square| perils.of_all(square));
        Self { battle, rules, walks, intent, posts }
    }

    /// A plan for each foe that it can get at. With a way to a mark, it stops for no one else.
    fn blows(&self) -> impl Iterator<Item = Plan> {
        let (battle, intent, actor) = (self.battle, self.intent, self.battle.actor());
        let quarry = LazyCell::new(move || sight::quarry_of(battle, self.rules, actor));
        let is_open = |&id: &FighterId| intent::steps_to(self.walks, actor, &battle[id]).is_some();
        let is_set = intent.station.is_none() && intent.marks.iter().any(is_open);
        let is_wanted = move |&(id, foe): &(FighterId, &Fighter)| {
            let is_upon_it = foe.body().steps_to(actor.body()) == 1;
            intent.marks.contains(&id)
                || !(is_set || foe.is_thing() || (intent.keeps_back && !is_upon_it))
        };
        let foes = battle.roster.targets(actor.side.other()).filter(is_wanted);
        foes.filter_map(move |(id, _)| self.blow(id, || *quarry == Some(id)))
    }

    fn blow(&self, whom: FighterId, is_quarry: impl Fn() -> bool) -> Option<Plan> {
        let (actor, foe) = (self.battle.actor(), &self.battle[whom]);
        let places = self.posts.iter().map(|&at| actor.body().moved_to(at));
        let mut beside = places.filter(|body| body.steps_to(foe.body()) == 1);
        let behind = beside.clone().find(|it| foe.is_open_to_backstab(it.bearing(foe.body())));
        let behind = behind.filter(|_| actor.side == Side::Party);
        let from = behind.or_else(|| beside.next())?.corner;
        let worth = worth::of_attack(self.battle, self.rules, foe, Stance::Melee);
        let worth = match actor.side {
            Side::Party if behind.is_some() => {
                worth * (1 + attack::backstab_force(&actor.creature, self.rules)) / 2
            }
            Side::Party => worth,
            Side::Monsters if foe.creature.has(self.rules, Intrinsics::INVULNERABILITY) => 0,
            Side::Monsters => {
                worth.min(MONSTER_BLOW_WORTH) + if is_quarry() { QUARRY_WORTH } else { 1 }
            }
        };
        Some(Plan { worth: self.intent.weigh(whom, worth), from, order: Order::Strike(whom) })
    }

    /// The best use of an action that is worth its price.
    fn action(&self, aim: Aim) -> Option<Plan> {
        let Self { battle, rules, .. } = *self;
        let (who, action) = (battle.active(), AimedAction::new(battle, rules, aim));
        let (needs_aim, present) =
            (action.area().needs_aim(), battle.roster.present().map(|(whom, _)| whom));
        let targets: Vec<_> = present.filter(|&whom| needs_aim || whom == who).collect();
        let mut options: Vec<_> = appraisal::worths(battle, rules, self.intent, aim, &targets)
            .into_iter()
            .zip(targets)
            .collect();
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
        let (battle, target) = (self.battle, self.battle[whom].body());
        let (area, reach) = (action.area(), action.reach().unwrap_or(i32::MAX));
        let reaches = |from: Square| {
            if whom == battle.active() {
                from == target.corner || matches!(area, Area::User | Area::Party | Area::Targets(1))
            } else {
                let (from, to) = battle.actor().body().moved_to(from).facing_squares(target);
                battle.field.is_in_shot(from, to, reach)
            }
        };
        let is_spoilt = |from: Square| {
            action.is_silenced_at(from)
                || (area.bursts()
                    && Blast::new(battle, area, target.nearest(from))
                        .footprint(self.rules)
                        .contains(&from))
        };
        let here = battle.actor().at;
        self.posts.iter().copied().find(|&from| reaches(from) && (from == here || !is_spoilt(from)))
    }
}
