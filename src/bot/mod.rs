//! A bot that plays the campaign. It reads the game freely, but changes it only by pressing keys.
//!
//! It has no route. The [`planner`] searches the [`atlas`] for the nearest event whose
//! [`forecast`] promises something new, and the bot walks there, answering [`prompts`] on the way
//! and seeing to its [`health`] and [`gear`] between steps. `docs/balance.md` has what it measures.

mod atlas;
mod controls;
mod deals;
mod fighting;
mod forecast;
mod gear;
mod health;
mod planner;
mod prompts;
mod report;
mod shopping;

use thiserror::Error;

use atlas::{Act, Leg, Spot};
use controls::Controls;
use health::Fitness;
use planner::{Errand, Planner, Tries};
pub(crate) use report::Report;

use crate::game::{Ending, Game, Phase};
use crate::hardware::keyboard::Key;
use crate::machine::Machine;
use crate::rules::magic::Blessing;
use crate::script::Recorder;

const RELOAD_LIMIT: u32 = 100;
/// Several times what a whole game takes.
const KEY_LIMIT: u32 = 250_000;
/// Cures, rests and changes of gear at one halt. Monsters may keep breaking in on them.
const CHORE_LIMIT: u32 = 12;

/// A reason to go back to the last save.
#[derive(Clone, Copy, Debug, Error)]
enum Setback {
    #[error("the party has fallen")]
    Defeat,
    #[error("the party cannot afford to raise its dead")]
    Ruin,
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
    listener: &mut dyn FnMut(&str),
) -> Report {
    let world = machine.desk().content.world.clone();
    let mut bot = Bot {
        controls: Controls::new(machine, recorder),
        planner: Planner::new(&world),
        saved_tries: Tries::new(),
        reloads_since_save: 0,
        tended_in: 0,
        report: Report::default(),
        listener,
    };
    let result = bot.campaign();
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

impl Bot<'_> {
    fn campaign(&mut self) -> Result<(), Failure> {
        self.controls.press(Key::Enter);
        self.controls.choose("Quick Start");
        self.controls.press(Key::Esc);
        self.save();
        // Every errand presses a key, so the limit on keys bounds this loop.
        while self.controls.keys_pressed() < KEY_LIMIT {
            let game = self.controls.game();
            match game.phase() {
                Phase::Ended(Ending::Victory) => return Ok(()),
                Phase::Ended(_) => return Err(Failure::Time),
                _ => {}
            }
            let errand = self.planner.next_errand(game).ok_or(Failure::DeadEnd)?;
            let mut result = self.run(&errand);
            while let Err(setback) = result {
                if self.report.reloads == RELOAD_LIMIT {
                    return Err(Failure::Reloads);
                }
                result = self.reload(setback);
            }
        }
        Err(Failure::Keys)
    }

    /// Follows an errand until it is done, or something calls for a new plan.
    fn run(&mut self, errand: &Errand) -> Result<(), Setback> {
        for (index, leg) in errand.legs.iter().enumerate() {
            let is_last = index + 1 == errand.legs.len();
            if !leg.course.foes.is_empty() {
                self.prepare_for(leg)?;
            }
            if !self.is_at(leg.from) {
                break;
            }
            self.act(leg);
            let seen = self.see_through(&leg.course.cues, errand.deal.filter(|_| is_last));
            if let Some(event) = leg.event {
                *self.planner.defeats.entry(event).or_default() += u32::from(seen.is_err());
                *self.planner.tries.entry(event).or_default() +=
                    u32::from(is_last && errand.deal.is_none());
            }
            seen?;
            self.report.here(self.controls.game());
            if is_last || self.controls.game().phase_count() != self.tended_in {
                self.tend(health::FIT)?;
                if !health::is_sound(self.controls.game()) {
                    break;
                }
            }
            health::kindle(&mut self.controls);
        }
        Ok(())
    }

    fn is_at(&self, spot: Spot) -> bool {
        let game = self.controls.game();
        game.is_roaming() && spot == game.state().place.into()
    }

    fn act(&mut self, leg: &Leg) {
        let controls = &mut self.controls;
        leg.facing.into_iter().for_each(|way| controls.face(way));
        match leg.act {
            Act::Walk(way) => controls.walk(way),
            Act::Search => controls.search(),
            Act::Utter(ref words) => {
                controls.activate(controls.game().leader());
                controls.choose("Utter");
                controls.type_line(words);
            }
            Act::Use(kind) => {
                let held = gear::holdings(controls.game()).find(|held| held.item.kind == kind);
                let (who, slot) = held.map(|held| (held.who, held.slot)).unwrap_or_default();
                controls.open_pack(who, slot);
                controls.choose("Use");
                controls.back_out();
            }
        }
    }

    fn prepare_for(&mut self, fight: &Leg) -> Result<(), Setback> {
        let is_master = fight.meets_master(self.controls.game().world());
        self.tend(if is_master { health::FRESH } else { health::READY })?;
        if is_master {
            health::bless(&mut self.controls, Blessing::Sanctuary);
        }
        Ok(())
    }

    /// Cures, rests and rearms the party, and saves if it is then sound.
    fn tend(&mut self, fitness: Fitness) -> Result<(), Setback> {
        for _ in 0..CHORE_LIMIT {
            let controls = &mut self.controls;
            let busy = controls.game().is_roaming()
                && (health::treat(controls)
                    || gear::tidy(controls)
                    || health::rest(controls, fitness));
            if !busy {
                break;
            }
            self.see_through(&[], None)?;
        }
        let game = self.controls.game();
        self.tended_in = game.phase_count();
        if game.is_roaming() && health::is_sound(game) {
            self.save();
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
        self.tend(health::FRESH)
    }

    fn remark(&mut self, news: &str) {
        let game = self.controls.game();
        let (day, level, place) = (game.state().time.day(), party_level(game), game.state().place);
        let map = game.world().maps.names.key(place.map);
        (self.listener)(&format!("day {day}, level {level}, {map} {}: {news}", place.at));
    }
}
