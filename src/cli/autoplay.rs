//! `freedom autoplay`: the bot plays a whole game, and reports on it.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::{Common, Outcome, create, print};
use crate::bot;
use crate::machine::Machine;
use crate::rules::Ruleset;
use crate::script::{Origin, Recorder};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum GameName {
    /// The Search, the campaign
    Search,
    /// The Depths, the generated dungeon
    Depths,
}

#[derive(Args)]
pub(super) struct Autoplay {
    /// Which game to play
    #[arg(long, value_enum, default_value = "search")]
    game: GameName,
    /// Play on from a saved game, of whichever game that is: a slot or a file
    #[arg(long, value_name = "SLOT|FILE", conflicts_with = "game")]
    load: Option<Origin>,
    /// Write the keys to a script that `freedom run` replays
    #[arg(long, value_name = "SCRIPT")]
    record: Option<PathBuf>,
    /// Tell of each battle and reload on stderr, even if that is not a terminal
    #[arg(long)]
    verbose: bool,
}

impl Autoplay {
    pub fn run(self, common: &Common) -> Outcome {
        let ruleset = match self.game {
            GameName::Search => Ruleset::Search,
            GameName::Depths => Ruleset::Depths,
        };
        let setup = common.setup(0);
        let mut machine = Machine::new(&setup)?;
        let mut recorder = Recorder::new(&machine, setup.seed);
        if let Some(origin) = &self.load {
            recorder.load(&mut machine, origin)?;
        }
        let write_script = |script: &str| match &self.record {
            Some(path) => create(path, |file| file.write_all(script.as_bytes())),
            None => Ok(()),
        };
        // A bad path should be found before the game is played, not after.
        write_script(recorder.so_far())?;
        let shows_progress = self.verbose || io::stderr().is_terminal();
        let world = match self.load {
            Some(_) => machine.session().game.world().clone(),
            None => machine.session().content.world_of(ruleset)?.clone(),
        };
        let report = bot::play(&mut machine, &mut recorder, &world, &mut |news| {
            if shows_progress {
                // Progress that cannot be shown is no reason to stop.
                let _ = writeln!(io::stderr(), "{news}");
            }
        });
        write_script(recorder.finish(&mut machine))?;
        Ok(print(&format!("{}\n", serde_json::to_string(&report)?))?)
    }
}
