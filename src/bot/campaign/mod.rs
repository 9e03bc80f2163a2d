//! Plays a world that is all maps and story, as The Search is.
//!
//! It has no route. The [`planner`] searches the [`graph`] for the nearest event whose
//! [`forecast`] promises something new, and the bot runs such [`errands`] one after another.

mod errands;
mod forecast;
mod graph;
mod planner;
mod wishes;

pub(super) use planner::Planner;

use super::rut::Rut;
use super::{Bot, Failure, health};
use crate::game::{Ending, Game, Phase};

/// Errands in a row that may leave the story where it was. Shopping takes some dozens.
const IDLE_LIMIT: u32 = 200;

impl Bot<'_> {
    pub(super) fn campaign(&mut self) -> Result<(), Failure> {
        let mut rut = Rut::new(IDLE_LIMIT);
        while self.goes_on() {
            let game = self.controls.game();
            match game.phase() {
                Phase::Ended(Ending::Victory) => return Ok(()),
                Phase::Ended(_) => return Err(Failure::Time),
                _ => {}
            }
            rut.check((progress(game), self.report.reloads))?;
            let errand = self.planner.next_errand(game).ok_or(Failure::DeadEnd)?;
            let result = self.run(&errand);
            self.recover(result, |bot| bot.tend(health::FRESH))?;
        }
        Err(Failure::Keys)
    }
}

/// A count that grows as the story goes on.
fn progress(game: &Game) -> usize {
    let state = game.state();
    let events: usize = state.atlas.iter().map(|(_, chart)| chart.done.len()).sum();
    events + state.journal.flags.len() + state.journal.clues.len()
}
