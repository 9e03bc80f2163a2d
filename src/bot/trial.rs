//! Tries an arena many times, to measure it.

use std::sync::Arc;

use serde::Serialize;

use super::Observer;
use crate::game::{Arena, Game, Member, State, World};
use crate::machine::Machine;
use crate::rules::combat::ai::Tactics;
use crate::rules::combat::{Battle, Verdict};
use crate::rules::{Creature, Id, health};
use crate::script::Recorder;

/// A battle that is still going after this many rounds is not being won.
const ROUND_LIMIT: u32 = 100;

/// How one run went.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run {
    pub is_won: bool,
    /// Members killed or turned to stone.
    pub deaths: usize,
    pub rounds: u32,
    /// The percentage of the party's hit points that is left.
    pub health: i32,
}

impl Run {
    pub fn of(mut game: Game, tactics: Tactics) -> Self {
        let is_on = |game: &Game| {
            game.battle().is_some_and(|it| it.verdict().is_none() && it.round() < ROUND_LIMIT)
        };
        while is_on(&game) && game.play_turn_by(tactics).is_ok() {
            game.take_reports();
        }
        let (members, battle) = (|| Member::all().map(|who| game.member(who)), game.battle());
        let most: i32 = members().map(|it| it.health.most).sum();
        Self {
            is_won: battle.is_some_and(|it| it.verdict() == Some(Verdict::Victory)),
            deaths: Member::all()
                .filter(|&who| game.party()[who].is_living() && !game.member(who).is_living())
                .count(),
            rounds: battle.map_or(0, Battle::round),
            health: 100 * members().map(|it| it.shown_health()).sum::<i32>() / most.max(1),
        }
    }
}

#[derive(Debug, Serialize)]
pub(crate) struct Tally {
    pub runs: usize,
    pub wins: usize,
    /// In all the runs together.
    pub deaths: usize,
    /// The median.
    pub rounds: u32,
    /// The median, after a win.
    pub health: i32,
}

impl Tally {
    pub fn of(runs: &[Run]) -> Self {
        let wins = || runs.iter().filter(|run| run.is_won);
        Self {
            runs: runs.len(),
            wins: wins().count(),
            deaths: runs.iter().map(|run| run.deaths).sum(),
            rounds: median(runs.iter().map(|run| run.rounds).collect()),
            health: median(wins().map(|run| run.health).collect()),
        }
    }
}

fn median<T: Copy + Default + Ord>(mut values: Vec<T>) -> T {
    values.sort_unstable();
    values.get(values.len() / 2).copied().unwrap_or_default()
}

/// Looks out for the party as it comes to an arena, or else to its last fight near there.
struct Scout {
    arena: Id<Arena>,
    found: Option<State>,
    is_done: bool,
}

impl Observer for Scout {
    fn see_battle(&mut self, game: &Game) {
        let home = game.world().arenas[self.arena].map;
        let is_there = game.arena() == Some(self.arena);
        let is_near = game.state().place.map == home;
        let is_past = game.map().level > game.world().maps[home].level;
        if !self.is_done && (is_there || is_near || (is_past && self.found.is_none())) {
            let mut state = game.state().at_liberty();
            if !is_there {
                // No one walks into a set piece straight from another fight.
                state.party.members.iter_mut().for_each(refresh);
            }
            (self.found, self.is_done) = (Some(state), is_there);
        }
    }

    fn has_seen_enough(&self) -> bool {
        self.is_done
    }
}

fn refresh(member: &mut Creature) {
    health::heal_fully(member);
    member.magic.restore(member.magic.missing());
}

/// The game as the bot has it on coming to an arena, if it gets so far. `machine` is at its title.
pub(crate) fn scout(
    machine: &mut Machine,
    seed: u64,
    world: &Arc<World>,
    arena: Id<Arena>,
) -> Option<State> {
    let mut scout = Scout { arena, found: None, is_done: false };
    let mut recorder = Recorder::new(machine, seed);
    super::play(machine, &mut recorder, world, None, super::Tactics::Planned, &mut scout);
    scout.found
}
