//! `freedom autoplay`: the bot plays a whole game, and reports on it.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::common::Common;
use super::console::{Outcome, print_beside};
use crate::bot;
use crate::game::{Victory, World};
use crate::host::{Output, RecordingFile};
use crate::machine::Machine;
use crate::rules::Ruleset;
use crate::save::Scores;
use crate::script::{Origin, Recorder};
use crate::text::terminal;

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
    /// Which ending to play for
    #[arg(long, value_name = "KEY")]
    ending: Option<String>,
    /// How the bot plays
    #[arg(long, value_enum, default_value = "planned")]
    tactics: bot::Tactics,
    /// Write the keys to a script that `freedom run` replays, or with - to standard output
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
        // The bot saves and scores as a player does, so it would write over the player's own.
        let store = machine.store();
        if !store.slots().is_empty() || store.read(Scores::FILE_NAME) != Ok(None) {
            store.leave_disk_alone();
        }
        let mut recorder = Recorder::new(&machine, setup.seed);
        if let Some(origin) = &self.load {
            recorder.load(&mut machine, origin)?;
        }
        // A bad path should be found before the game is played, not after.
        let create = |path| RecordingFile::create(Output::for_text(path, &common.guard()?)?);
        let mut recording = self.record.map(create).transpose()?;
        let shows_progress = self.verbose || io::stderr().is_terminal();
        let world = match self.load {
            Some(_) => machine.session().game.world().clone(),
            None => machine.session().content.world_of(ruleset)?.clone(),
        };
        if self.tactics == bot::Tactics::Idle && !world.has_floors() {
            return Err("--tactics idle: it is only for The Depths; add --game depths"
                .to_owned()
                .into());
        }
        let ending = self.ending.map(|key| find_ending(&world, &key)).transpose()?;
        let report = bot::play(
            &mut machine,
            &mut recorder,
            &world,
            ending,
            self.tactics,
            &mut |news: &str| {
                if shows_progress {
                    // Progress that cannot be shown is no reason to stop.
                    let _ = terminal::print(&mut io::stderr(), &format!("{news}\n"));
                }
            },
        );
        if let Some(recording) = &mut recording {
            recording.finish(&mut recorder, &mut machine)?;
        }
        let output = recording.as_ref().map(RecordingFile::output);
        Ok(print_beside(output, &format!("{}\n", serde_json::to_string(&report)?))?)
    }
}

fn find_ending<'a>(world: &'a World, key: &str) -> Result<&'a Victory, String> {
    let endings = &world.epilogue.victories;
    endings.iter().find(|ending| ending.key.eq_ignore_ascii_case(key)).ok_or_else(|| {
        let keys = Vec::from_iter(endings.iter().map(|ending| ending.key.as_str()));
        format!("--ending: there is no ending `{key}`, only these: {}", keys.join(", "))
    })
}
