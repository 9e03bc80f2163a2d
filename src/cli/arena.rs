//! `freedom arena`: lists the designed fights, or tries one many times.

use std::path::PathBuf;
use std::sync::Arc;

use clap::{Args, ValueEnum};
use serde::Serialize;
use strum::VariantArray;

use super::common::Common;
use super::console::{Outcome, print};
use crate::bot::trial::{self, Run, Tally};
use crate::content::Content;
use crate::game::{self, Game, State, World};
use crate::host::Output;
use crate::machine::{Machine, Setup};
use crate::rules::combat::ai;
use crate::rules::{Id, Ruleset};
use crate::save::{self, FileKind, SavedGame};
use crate::script::{Origin, Recorder};
use crate::text::Parsed;

/// The games that the bot plays, for parties to take turns with.
const PARTIES: u64 = 3;

#[derive(Clone, Copy, ValueEnum)]
enum Tactics {
    /// Walk up and swing
    Rush,
    /// The quick fight, which knows nothing of an arena's idea
    Quick,
    /// Heed the warnings, and follow the goals that the arena shows
    Planned,
}

#[derive(Args)]
pub(super) struct Arena {
    /// The arena to try, as --list names it
    #[arg(required_unless_present = "list")]
    name: Option<String>,
    /// List the arenas of both games
    #[arg(long, conflicts_with_all = ["name", "tactics", "runs", "load", "save"])]
    list: bool,
    /// Print the list as JSON
    #[arg(long)]
    json: bool,
    /// How the party fights
    #[arg(long, value_enum, default_value = "planned")]
    tactics: Tactics,
    /// How many times
    #[arg(long, value_name = "N", default_value = "60", value_parser = clap::value_parser!(u16).range(1..=9999))]
    runs: u16,
    /// Take the party from a saved game instead of from the bot. Several take turns
    #[arg(long, value_name = "SLOT|FILE")]
    load: Vec<Origin>,
    /// Also save the first run as it begins, to be played by hand. The bot then plays only one game
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

#[derive(Serialize)]
struct Listing<'a> {
    name: &'a str,
    game: &'a str,
    map: &'a str,
    master: bool,
    title: &'a str,
}

impl Arena {
    pub fn run(self, common: &Common) -> Outcome {
        let content = Content::load(common.roms.as_deref())?;
        let worlds = Ruleset::VARIANTS.iter().map(|&ruleset| content.world_of(ruleset));
        let worlds = worlds.collect::<Parsed<Vec<_>>>()?;
        let Some(name) = &self.name else { return list(&worlds, self.json) };
        let found = worlds.into_iter().find_map(|it| Some((it, it.arenas.names.by_key(name)?)));
        let (world, arena) = found
            .ok_or_else(|| format!("there is no arena `{name}`: `arena --list` names them"))?;
        let guard = common.guard()?;
        let output = self.save.clone().map(|it| Output::for_binary(it, FileKind::Save, &guard));
        let (output, seed) = (output.transpose()?, common.seed.unwrap_or(1));
        let parties = self.parties(common, seed, world, arena)?;
        let trials = parties.iter().cycle().zip(0..self.runs).map(|(state, run)| {
            Game::trial(world.clone(), state, arena, seed.wrapping_add(run.into()))
        });
        if let Some((output, game)) = output.zip(trials.clone().next()) {
            let before = Some(parties[0].at_liberty());
            let saved = SavedGame { before, ..SavedGame::of(game.state().clone(), 0) };
            output.write(&save::encode(&saved, world))?;
        }
        let tactics = match self.tactics {
            Tactics::Rush => ai::Tactics::Rush,
            Tactics::Quick => ai::Tactics::default(),
            Tactics::Planned => ai::Tactics::Planned,
        };
        let runs: Vec<_> = trials.map(|game| Run::of(game, tactics)).collect();
        Ok(print(&format!("{}\n", serde_json::to_string(&Tally::of(&runs))?))?)
    }

    /// At least one.
    fn parties(
        &self,
        common: &Common,
        seed: u64,
        world: &Arc<World>,
        arena: Id<game::Arena>,
    ) -> Result<Vec<State>, Box<dyn std::error::Error>> {
        let loaded = self.load.iter().map(|origin| {
            let mut machine = Machine::new(&common.setup(seed))?;
            machine.store().leave_disk_alone();
            Recorder::new(&machine, seed).load(&mut machine, origin)?;
            let state = machine.session().game.state();
            if state.ruleset != world.ruleset {
                return Err(format!("--load: the arena is not in {}", state.ruleset).into());
            }
            Ok(state.clone())
        });
        if !self.load.is_empty() {
            return loaded.collect();
        }
        let games = if self.save.is_some() { 1 } else { PARTIES.min(self.runs.into()) };
        let scouted = (0..games).map(|game| seed.wrapping_add(game)).map(|seed| {
            let mut machine = Machine::new(&Setup { seed, data_dir: None, ..common.setup(seed) })?;
            let state = trial::scout(&mut machine, seed, world, arena);
            Ok(state.ok_or("the bot does not get so far: give a party with --load")?)
        });
        scouted.collect()
    }
}

fn list(worlds: &[&Arc<World>], as_json: bool) -> Outcome {
    let listings = worlds.iter().flat_map(|world| {
        world.arenas.iter().map(|(id, arena)| Listing {
            name: world.arenas.names.key(id),
            game: world.ruleset.into(),
            map: &world.maps[arena.map].name,
            master: arena.is_master,
            title: &arena.name,
        })
    });
    if as_json {
        return Ok(print(&format!("{}\n", serde_json::to_string(&Vec::from_iter(listings))?))?);
    }
    let row = |Listing { name, game, map, master, title }| {
        format!("{name:<22}{game:<8}{:<8}{title:<32}{map}\n", if master { "master" } else { "" })
    };
    Ok(print(&listings.map(row).collect::<String>())?)
}
