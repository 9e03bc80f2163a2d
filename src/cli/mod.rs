//! The command line.

mod arena;
mod arguments;
mod audio;
mod autoplay;
mod common;
mod console;
mod import;
mod play;
mod roms;
mod rules;
mod run;
mod save;
mod vga;

use std::fmt::Display;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use common::Common;
use console::Outcome;

use crate::host;

const EXAMPLES: &str = "\
Examples:
  freedom                              play
  freedom --load auto --scale 2        go on from the autosave, in a 1280x960 window
  freedom --record game.txt            play, and keep the keys
  freedom run game.txt --wav game.wav  replay them with no window, and capture the sound
  freedom autoplay --seed 7            let the bot play The Search, and print its report
  freedom autoplay --game depths       the same for The Depths
  freedom roms export mine             write the content out, to change it
  freedom --roms mine roms check       check the changes";

/// An unofficial remake of the DOS party RPG The Search for Freedom, with a second game: The
/// Depths, a generated dungeon.
///
/// With no command, it plays in a window.
#[derive(Parser)]
#[command(name = "freedom", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Play,
    #[command(flatten)]
    common: Common,
}

#[derive(Subcommand)]
enum Command {
    /// Play a script of keys, with no window or sound device
    Run(run::Run),
    /// Let the bot play a whole game, and print a report on it as JSON
    Autoplay(autoplay::Autoplay),
    /// List the designed fights, or try one many times and print how it went as JSON
    Arena(arena::Arena),
    /// List, render or play music and sound effects
    #[command(subcommand)]
    Audio(audio::Audio),
    /// Run a trace of VGA port and memory accesses
    Vga(vga::Trace),
    /// Check and look at the game's content
    #[command(subcommand)]
    Roms(roms::Roms),
    /// Show, build or import saves and characters
    #[command(subcommand)]
    Save(save::Save),
    /// Look up the rules
    #[command(subcommand)]
    Rules(rules::Rules),
}

impl Command {
    fn run(self, common: &Common) -> Outcome {
        console::warn(&common.warnings()?);
        match self {
            Self::Run(run) => run.run(common),
            Self::Autoplay(autoplay) => autoplay.run(common),
            Self::Arena(arena) => arena.run(common),
            Self::Audio(audio) => audio.run(common),
            Self::Vga(trace) => trace.run(common),
            Self::Roms(roms) => roms.run(common),
            Self::Save(save) => save.run(common),
            Self::Rules(rules) => rules.run(common),
        }
    }
}

/// Runs the `freedom` command. It is public only for the binary's sake.
pub fn command_line() -> ExitCode {
    let has_terminal = host::console::attach();
    let alert = |error: &dyn Display| {
        if !has_terminal {
            host::console::alert(&error.to_string());
        }
    };
    let Cli { command, play, common } = arguments::parse(std::env::args_os().collect())
        .inspect_err(|error| alert(error))
        .unwrap_or_else(|error| error.exit());
    let outcome = match command {
        Some(command) => command.run(&common),
        None => play.run(common).inspect_err(|error| alert(error)),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            console::report(error);
            ExitCode::FAILURE
        }
    }
}
