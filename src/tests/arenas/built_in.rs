//! The arenas of both games, fought by the parties that the bot brings to them.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::*;
use crate::bot::trial::{Run, Tally};
use crate::bot::{self, Observer};
use crate::game::{Arena, Difficulty, State, World};
use crate::machine::{Machine, Setup};
use crate::rules::{Id, Ruleset};
use crate::script::Recorder;

const RUNS: u64 = 10;

#[derive(Default)]
struct Arrivals(BTreeMap<Id<Arena>, State>);

impl Observer for Arrivals {
    fn see_battle(&mut self, game: &Game) {
        if let Some(arena) = game.arena() {
            self.0.entry(arena).or_insert_with(|| game.state().clone());
        }
    }
}

fn wins(world: &Arc<World>, state: &State, arena: Id<Arena>, tactics: Tactics) -> usize {
    let run = |seed| Run::of(Game::trial(world.clone(), state, arena, seed), tactics);
    Tally::of(&Vec::from_iter((0..RUNS).map(run))).wins
}

/// One party and a few runs say little of one arena, so the masters are judged together.
fn assert_worth_fighting_by_hand(ruleset: Ruleset, masters: usize) {
    let mut machine = Machine::new(&Setup { seed: 1, ..Setup::default() }).unwrap();
    let world = machine.session().content.world_of(ruleset).unwrap().clone();
    assert_eq!(world.arenas.iter().filter(|(_, it)| it.is_master).count(), masters);
    let (mut recorder, mut arrivals) = (Recorder::new(&machine, 1), Arrivals::default());
    bot::play(&mut machine, &mut recorder, &world, None, bot::Tactics::Planned, &mut arrivals);

    let met = || arrivals.0.iter().filter(|(id, _)| world.arenas[**id].is_master);
    let [rush, quick, planned] =
        [Tactics::Rush, Tactics::default(), Tactics::Planned].map(|tactics| {
            let won: usize = met().map(|(&id, state)| wins(&world, state, id, tactics)).sum();
            100 * won / (met().count() * RUNS as usize)
        });
    assert!(rush <= 25 && (35..=75).contains(&quick) && planned >= 90, "{rush} {quick} {planned}");
    for (id, mut state) in arrivals.0 {
        state.party.difficulty = Difficulty::Gentle;
        let won = wins(&world, &state, id, Tactics::default());
        assert_eq!(won, RUNS as usize, "Quick loses {} when it is gentle", world.arenas[id].name);
    }
}

#[test]
fn the_masters_of_the_search_reward_a_plan() {
    assert_worth_fighting_by_hand(Ruleset::Search, 10);
}

#[test]
fn the_masters_of_the_depths_reward_a_plan() {
    assert_worth_fighting_by_hand(Ruleset::Depths, 9);
}
