//! A bot that plays either game. It reads the game freely, but changes it only by pressing keys.
//!
//! [`campaign`] chooses its moves in The Search, and [`delving`] in The Depths. Both answer
//! [`prompts`] on the way, look after the party's [`health`], and reload after a setback.
//! `docs/contributors/balance.md` has what it measures.

mod campaign;
mod controls;
mod deals;
mod delving;
mod fees;
mod fighting;
mod gear;
mod health;
mod orders;
mod prompts;
mod report;
mod rut;
mod shopping;
pub(crate) mod trial;

use campaign::Planner;
use controls::Controls;
pub(crate) use report::Report;
use thiserror::Error;

use crate::game::{Death, Game, Requirement, Victory, World};
use crate::hardware::keyboard::Key;
use crate::machine::Machine;
use crate::rules::Ruleset;
use crate::script::Recorder;

const RELOAD_LIMIT: u32 = 100;
/// Several times what a whole game takes.
const KEY_LIMIT: u32 = 400_000;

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
    #[error("{0}, and there is no reloading")]
    Mortal(Setback),
}

/// How much trouble the bot takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "desktop", derive(clap::ValueEnum))]
pub(crate) enum Tactics {
    /// Play to win, and reload after a setback
    #[default]
    Planned,
    /// In The Depths: only explore, descend, rest and fight with Quick, and never reload
    Idle,
}

/// Whoever is watching the bot play.
pub(crate) trait Observer {
    /// Of each battle and reload.
    fn hear(&mut self, _news: &str) {}

    /// As each battle begins.
    fn see_battle(&mut self, _game: &Game) {}

    /// Whether the bot may as well stop.
    fn has_seen_enough(&self) -> bool {
        false
    }
}

impl<F: FnMut(&str)> Observer for F {
    fn hear(&mut self, news: &str) {
        self(news);
    }
}

struct Bot<'a> {
    controls: Controls<'a>,
    planner: Planner<'a>,
    tactics: Tactics,
    reloads_since_save: u32,
    /// The phase in which the party was last tended. Until that ends, little can change.
    tended_in: u64,
    report: Report,
    observer: &'a mut dyn Observer,
}

/// Plays to its end the game under way, or else a new one. With no `ending` given, it makes for
/// the one that the game is heading for already.
pub(crate) fn play(
    machine: &mut Machine,
    recorder: &mut Recorder,
    world: &World,
    ending: Option<&Victory>,
    tactics: Tactics,
    observer: &mut dyn Observer,
) -> Report {
    let session = machine.session();
    let holds = |it: &Requirement| {
        if session.playing {
            session.game.facts().holds(it)
        } else {
            it.0.iter().all(|test| !test.1)
        }
    };
    let ending = ending.or(world.epilogue.victory(holds));
    let mut bot = Bot {
        controls: Controls::new(machine, recorder),
        planner: Planner::new(world, ending),
        tactics,
        reloads_since_save: 0,
        tended_in: 0,
        report: Report::default(),
        observer,
    };
    if !bot.controls.machine().session().playing {
        bot.start(world.ruleset);
    }
    bot.save();
    let result = if world.has_floors() { bot.descent() } else { bot.campaign() };
    bot.report.close(bot.controls.game());
    Report {
        outcome: if result.is_ok() { "won" } else { "lost" },
        ending: result.ok().and(bot.controls.game().facts().victory()).map(|it| it.key.clone()),
        reason: result.err().map(|failure| failure.to_string()),
        keys: bot.controls.keys_pressed(),
        hash: format!("{:08x}", bot.controls.machine().hash().unwrap_or_default()),
        ..bot.report
    }
}

/// The level that at least half the party has reached.
fn party_level(game: &Game) -> u8 {
    let mut levels = game.party().members.each_ref().map(|member| member.level);
    levels.sort_unstable();
    levels[levels.len() / 2]
}

impl Bot<'_> {
    fn start(&mut self, ruleset: Ruleset) {
        self.controls.press(Key::Enter);
        if ruleset == Ruleset::Depths {
            self.controls.choose("The Depths");
        }
        self.controls.choose("Quick Start");
        self.controls.press(Key::Esc);
    }

    /// After a setback, reloads and does `then`, for as long as that ends in another.
    fn recover(
        &mut self,
        mut result: Result<(), Setback>,
        then: fn(&mut Self) -> Result<(), Setback>,
    ) -> Result<(), Failure> {
        while let Err(setback) = result {
            if self.tactics == Tactics::Idle
                || self.controls.game().state().delve.death == Death::Permanent
            {
                return Err(Failure::Mortal(setback));
            }
            if self.report.reloads == RELOAD_LIMIT {
                return Err(Failure::Reloads);
            }
            result = self.reload(setback).and_then(|()| then(self));
        }
        Ok(())
    }

    fn goes_on(&self) -> bool {
        self.controls.keys_pressed() < KEY_LIMIT && !self.observer.has_seen_enough()
    }

    fn save(&mut self) {
        self.controls.quick_save();
        self.planner.save();
        self.reloads_since_save = 0;
    }

    /// A save holds the dice, so the same keys would lose again. The bot therefore idles for a
    /// little longer each time that it comes back to one, unless the tide comes in on it.
    fn reload(&mut self, setback: Setback) -> Result<(), Setback> {
        self.remark(&format!("reloading, as {setback}"));
        self.report.reloads += 1;
        self.report.here(self.controls.game()).reloads += 1;
        self.reloads_since_save += 1;
        self.controls.quick_load();
        self.planner.reload();
        for _ in 0..self.reloads_since_save {
            let game = self.controls.game();
            if game.senses().is_perilous(game.state().place.at) {
                break;
            }
            if !health::cast_idle_cure(&mut self.controls) {
                self.controls.search();
            }
            self.answer_prompts(&[], None)?;
        }
        // To save again at once would be to forget how often this save has been tried.
        self.tended_in = self.controls.game().phase_count();
        Ok(())
    }

    fn remark(&mut self, news: &str) {
        let game = self.controls.game();
        let (day, level, place) =
            (game.state().clock.now.day(), party_level(game), game.state().place);
        let map = game.world().maps.names.key(place.map);
        self.observer.hear(&format!("day {day}, level {level}, {map} {}: {news}", place.at));
    }
}
