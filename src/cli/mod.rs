//! The command line.

mod audio;
mod autoplay;
mod diagnostics;
mod play;
mod roms;
mod rules;
mod save;
mod vga;

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};

use crate::machine::Setup;
use crate::text::FileError;

/// What a subcommand ends with: nothing, or one line for stderr.
type Outcome = Result<(), Box<dyn std::error::Error>>;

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

/// The options that every command takes.
#[derive(Args)]
struct Common {
    /// Seed the dice and the generated floors, so that the same keys give the same game
    #[arg(long, global = true, value_name = "N")]
    seed: Option<u64>,
    /// Keep saves, the roster and options in this folder
    #[arg(long, global = true, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// Lay the content files in this folder over the built-in ones
    #[arg(long, global = true, value_name = "DIR")]
    roms: Option<PathBuf>,
}

impl Common {
    /// `seed` is for when the command line gives none.
    fn setup(&self, seed: u64) -> Setup {
        Setup {
            seed: self.seed.unwrap_or(seed),
            data_dir: self.data_dir.clone(),
            roms: self.roms.clone(),
        }
    }
}

#[derive(Subcommand)]
enum Command {
    /// Play a script of keys, with no window or sound device
    Run(play::Run),
    /// Let the bot play a whole game, and print a report on it as JSON
    Autoplay(autoplay::Autoplay),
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
        diagnostics::warn(&diagnostics::warnings_on(&common.setup(0)));
        match self {
            Self::Run(run) => run.run(common),
            Self::Autoplay(autoplay) => autoplay.run(common),
            Self::Audio(audio) => audio.run(common),
            Self::Vga(trace) => trace.run(),
            Self::Roms(roms) => roms.run(common),
            Self::Save(save) => save.run(common),
            Self::Rules(rules) => rules.run(common),
        }
    }
}

/// Runs the `freedom` command. It is public only for the binary's sake.
pub fn command_line() -> ExitCode {
    let Cli { command, play, common } = Cli::parse();
    let outcome = match command {
        Some(command) => command.run(&common),
        None => play.run(&common),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            diagnostics::report(error);
            ExitCode::FAILURE
        }
    }
}

/// Prints to stdout. A reader that has gone away, as `head` does, is no error.
fn print(text: &str) -> Result<(), FileError> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(FileError::new("stdout", error))
        }
        _ => Ok(()),
    }
}

/// Creates `path` and lets `write` fill it.
fn create(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
) -> Result<(), FileError> {
    let written = File::create(path).map(BufWriter::new).and_then(|mut file| {
        write(&mut file)?;
        file.flush()
    });
    written.map_err(|error| FileError::new(path, error))
}
