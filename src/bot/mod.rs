//! A bot that plays the campaign. It reads the game freely, but changes it only by pressing keys.
//!
//! It has no route. The [`planner`] searches the [`atlas`] for the nearest event whose
//! [`forecast`] promises something new, and the bot runs such [`errands`] one after another,
//! answering [`prompts`] on the way and seeing to its [`health`] and [`gear`] between steps.
//! `docs/balance.md` has what it measures.

mod atlas;
mod controls;
mod deals;
mod delving;
mod errands;
mod fighting;
mod forecast;
mod gear;
mod health;
mod planner;
mod prompts;
mod report;
mod shopping;

use thiserror::Error;

use controls::Controls;
use planner::{Planner, Tries};
pub(crate) use report::Report;

use crate::game::{Ending, Game, Phase, World};
use crate::hardware::keyboard::Key;
use crate::machine::Machine;
use crate::rules::Ruleset;
use crate::script::Recorder;

const RELOAD_LIMIT: u32 = 100;
/// Several times what a whole game takes.
const KEY_LIMIT: u32 = 400_000;
/// Errands in a row that may leave the story where it was. Shopping takes some dozens.
const IDLE_LIMIT: u32 = 200;

/// A reason to go back to the last save.
#[derive(Clone, Copy, Debug, Error)]
enum Setback {
    #[error("the party has fallen")]
    Defeat,
    #[error("the party cannot afford to raise its dead")]
    Ruin,
    #[error("the party has lost someone whom it cannot bring back")]
    Loss,
    #[error("the party can neither go on nor get away")]
    Deadlock,
}

/// A reason to stop without having won.
#[derive(Clone, Copy, Debug, Error)]
enum Failure {
    #[error("it reached its limit of {RELOAD_LIMIT} reloads")]
    Reloads,
    #[error("it reached its limit of {KEY_LIMIT} keys")]
    Keys,
    #[error("nothing that it can reach leads any further")]
    DeadEnd,
    #[error("{0} errands in a row came to nothing")]
    Circles(u32),
    #[error("the thousand days ran out")]
    Time,
}

struct Bot<'a> {
    controls: Controls<'a>,
    planner: Planner<'a>,
    /// The planner's memory as it was at the last save, to be taken back with it.
    saved_tries: Tries,
    reloads_since_save: u32,
    /// The phase in which the party was last seen to. Until that ends, little can change.
    tended_in: u64,
    report: Report,
    listener: &'a mut dyn FnMut(&str),
}

/// Plays a game from the title screen to its end. `listener` is told of each battle and reload.
pub(crate) fn play(
    machine: &mut Machine,
    recorder: &mut Recorder,
    world: &World,
    listener: &mut dyn FnMut(&str),
) -> Report {
    let mut bot = Bot {
        controls: Controls::new(machine, recorder),
        planner: Planner::new(world),
        saved_tries: Tries::new(),
        reloads_since_save: 0,
        tended_in: 0,
        report: Report::default(),
        listener,
    };
    bot.start(world.ruleset);
    let result = if world.has_floors() { bot.descent() } else { bot.campaign() };
    bot.report.close(bot.controls.game());
    Report {
        outcome: if result.is_ok() { "won" } else { "lost" },
        reason: result.err().map(|failure| failure.to_string()),
        keys: bot.controls.keys_pressed(),
        hash: format!("{:08x}", bot.controls.machine().hash().unwrap_or_default()),
        ..bot.report
    }
}

/// The level that at least half the party has reached.
fn party_level(game: &Game) -> u8 {
    let mut levels = game.state().party.each_ref().map(|member| member.level);
    levels.sort_unstable();
    levels[levels.len() / 2]
}

/// A count that grows as the story goes on.
fn progress(game: &Game) -> usize {
    let state = game.state();
    let events: usize = state.atlas.values().map(|chart| chart.done.len()).sum();
    events + state.flags.len() + state.clues.len()
}

impl Bot<'_> {
    fn start(&mut self, ruleset: Ruleset) {
        self.controls.press(Key::Enter);
        if ruleset == Ruleset::Depths {
            self.controls.choose("The Depths");
        }
        self.controls.choose("Quick Start");
        self.controls.press(Key::Esc);
        self.save();
    }

    fn campaign(&mut self) -> Result<(), Failure> {
        let (mut standing, mut idle_errands) = ((0, 0), 0);
        while self.controls.keys_pressed() < KEY_LIMIT {
            let game = self.controls.game();
            match game.phase() {
                Phase::Ended(Ending::Victory) => return Ok(()),
                Phase::Ended(_) => return Err(Failure::Time),
                _ => {}
            }
            let before = std::mem::replace(&mut standing, (progress(game), self.report.reloads));
            idle_errands = if standing == before { idle_errands + 1 } else { 0 };
            if idle_errands == IDLE_LIMIT {
                return Err(Failure::Circles(IDLE_LIMIT));
            }
            let errand = self.planner.next_errand(game).ok_or(Failure::DeadEnd)?;
            let result = self.run(&errand);
            self.weather(result, |bot| bot.tend(health::FRESH))?;
        }
        Err(Failure::Keys)
    }

    /// After a setback, reloads and does `then`, for as long as that ends in another.
    fn weather(
        &mut self,
        mut result: Result<(), Setback>,
        then: fn(&mut Self) -> Result<(), Setback>,
    ) -> Result<(), Failure> {
        while let Err(setback) = result {
            if self.report.reloads == RELOAD_LIMIT {
                return Err(Failure::Reloads);
            }
            result = self.reload(setback).and_then(|()| then(self));
        }
        Ok(())
    }

    fn save(&mut self) {
        self.controls.quick_save();
        self.saved_tries.clone_from(&self.planner.tries);
        self.reloads_since_save = 0;
    }

    /// A save holds the dice, so the same keys would lose again. The bot therefore idles for a
    /// little longer each time that it comes back to one.
    fn reload(&mut self, setback: Setback) -> Result<(), Setback> {
        self.remark(&format!("reloading, as {setback}"));
        self.report.reloads += 1;
        self.report.here(self.controls.game()).reloads += 1;
        self.reloads_since_save += 1;
        self.controls.quick_load();
        self.planner.tries.clone_from(&self.saved_tries);
        for _ in 0..self.reloads_since_save {
            if !health::cast_idle_cure(&mut self.controls) {
                self.controls.search();
            }
            self.see_through(&[], None)?;
        }
        // To save again at once would be to forget how often this save has been tried.
        self.tended_in = self.controls.game().phase_count();
        Ok(())
    }

    fn remark(&mut self, news: &str) {
        let game = self.controls.game();
        let (day, level, place) = (game.state().time.day(), party_level(game), game.state().place);
        let map = game.world().maps.names.key(place.map);
        (self.listener)(&format!("day {day}, level {level}, {map} {}: {news}", place.at));
    }
}
