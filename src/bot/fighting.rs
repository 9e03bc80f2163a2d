//! Battles: the quick fight, the plan for an arena, and running away from one that it cannot finish.

use super::controls::Controls;
use super::{Tactics, delving, orders};
use crate::game::{Encounter, Game, Setting, Temper};
use crate::rules::combat::{Battle, FIELD_SIZE, Field, Order, STEP_COST, Walker, ai};
use crate::rules::{Direction, Rng, Rules, Square, Traits};
use crate::screens::ScreenName;

/// How often the quick fight may hand control back before the party runs.
const STALEMATES: u32 = 4;
const FIGHT_KEYS: u32 = 900;
/// The rounds for which it goes on with a plan.
const ROUND_LIMIT: u32 = 40;
/// The ways in which a fight is begun, by having more or fewer members let the others go first.
const OPENINGS: u32 = 7;

/// The option to take on meeting wandering monsters.
pub(super) fn reaction(
    game: &Game,
    encounter: &Encounter,
    is_fit: bool,
    tactics: Tactics,
) -> &'static str {
    if let Some((square, band)) = game.met_band() {
        let is_wary = tactics == Tactics::Planned && game.senses().is_deadly(square);
        return match band.temper {
            _ if band.is_settled(game.rules()) => "Walk Past",
            Temper::Awake if is_wary && can_escape(game, square) => "Flee",
            // Any other would only follow.
            _ => "Attack",
        };
    }

    let peaceful = game.map().setting != Setting::Dungeon
        && encounter.monsters.iter().all(|it| it.traits(game.rules()).contains(Traits::PEACEFUL));
    match (peaceful, is_fit) {
        (true, _) => "Wait",
        _ if game.can_wave_off() => "Shoo",
        (false, true) => "Attack",
        (false, false) => "Flee",
    }
}

/// Whether the stairs can be reached without passing the band on a square, from which the party has not
/// only just run.
fn can_escape(game: &Game, band: Square) -> bool {
    let state = game.state();
    let is_clear =
        |route: Vec<Direction>| route.first().is_none_or(|&way| state.place.at.step(way) != band);
    state.march.calm == 0 && delving::escape(game).is_some_and(is_clear)
}

/// Plays a battle. It is still on afterwards only if it can be neither won nor escaped.
///
/// The same keys would lose it again, so one that has been lost `losses` times starts differently.
pub(super) fn fight(controls: &mut Controls, tactics: Tactics, losses: u32) {
    let phase = controls.game().phase_count();
    for _ in 1..losses % OPENINGS {
        if controls.game().phase_count() == phase {
            controls.choose("Delay");
        }
    }
    let mut stalemates = 0;
    for _ in 0..FIGHT_KEYS {
        if controls.game().phase_count() != phase {
            return;
        }
        match plan(controls.game()).filter(|_| tactics == Tactics::Planned) {
            _ if stalemates >= STALEMATES => run_away(controls),
            Some(plan) => {
                orders::give(controls, plan);
                continue;
            }
            None => controls.choose("Quick"),
        }
        // Control also comes back when someone falls, and then the bot simply goes on.
        stalemates += u32::from(controls.game().battle().is_some_and(|it| it.quiet_rounds() > 1));
    }
}

/// In an arena, which Quick knows nothing of, the orders for the member whose turn it is.
fn plan(game: &Game) -> Option<Vec<Order>> {
    let battle = game.battle().filter(|it| it.stage.is_some() && it.round() <= ROUND_LIMIT)?;
    // Only a borrowed shape leaves anything to chance, and the game's own dice are not to be rolled.
    let mut rng = Rng::new(battle.round().into());
    Some(ai::choose_orders(battle, game.rules(), &mut rng, ai::Tactics::Planned))
}

/// Takes the active fighter one step towards the edge of the field, or over it.
fn run_away(controls: &mut Controls) {
    let game = controls.game();
    // A ghost has a turn, but cannot flee.
    let running = game.battle().filter(|battle| battle.actor().creature.can_act());
    match running.and_then(|battle| way_out(game.rules(), battle)) {
        Some(way) => controls.steer(way),
        None => controls.choose("End Turn"),
    }
    if controls.screen() == ScreenName::Confirm {
        controls.choose("Yes");
    }
}

fn way_out(rules: &Rules, battle: &Battle) -> Option<Direction> {
    let runner = battle.actor();
    let leaves = |&way: &Direction| battle.field.ground(runner.at.step(way)).is_none();
    Direction::ALL.into_iter().find(leaves).or_else(|| {
        let mut exits: Vec<_> = Square::board(FIELD_SIZE)
            .filter(|&square| Field::is_edge(square) && battle.roster.occupant(square).is_none())
            .collect();
        exits.sort_by_key(|exit| exit.steps_to(runner.at));
        let step = exits
            .into_iter()
            .find_map(|it| Walker::active(battle, rules).route_to(it).first().copied());
        step.filter(|_| runner.points >= STEP_COST)
    })
}
