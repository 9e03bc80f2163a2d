//! `freedom` with no command, which plays in a window, and `freedom run`, which plays a script.

use std::io;
use std::path::{Path, PathBuf};

use clap::Args;

use super::diagnostics::{warn, warnings_on};
use super::{Common, Outcome};
use crate::host::{self, PlayOptions};
use crate::machine::{Machine, Setup};
use crate::script::{Narrator, Origin, Runner, Script};
use crate::sound::WavFile;
use crate::text::{TextFile, Warning};

/// What the window and a script have in common.
#[derive(Args)]
struct Shared {
    /// Start from a saved game: a slot (1 to 9, quick, auto, deep, life1 to life9) or a file
    #[arg(long, value_name = "SLOT|FILE")]
    load: Option<Origin>,
    /// Print the screen's text and a description of the view as they change, for screen readers
    #[arg(long)]
    narrate: bool,
}

#[derive(Args)]
pub(super) struct Play {
    #[command(flatten)]
    shared: Shared,
    /// Open the window at this many times 640x480
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=8))]
    scale: Option<u8>,
    /// Play without sound
    #[arg(long)]
    mute: bool,
    /// Write the keys to a script that `freedom run` replays
    #[arg(long, value_name = "SCRIPT")]
    record: Option<PathBuf>,
}

impl Play {
    pub fn run(self, common: &Common) -> Outcome {
        let data_dir = common
            .data_dir
            .clone()
            .or_else(host::data_folder)
            .ok_or("there is no home folder to keep saves in: name one with --data-dir")?;
        let setup = Setup { data_dir: Some(data_dir), ..common.setup(host::fresh_seed()) };
        let warnings = warnings_on(&setup);
        warn(&warnings);
        // Whoever starts the game from an icon sees no stderr.
        let notice = warnings.first().map(Warning::brief);
        let Self { shared: Shared { load, narrate }, scale, mute, record } = self;
        host::play(PlayOptions { setup, notice, load, scale, mute, narrate, record })
    }
}

#[derive(Args)]
pub(super) struct Run {
    /// The script, or - for standard input
    script: PathBuf,
    #[command(flatten)]
    shared: Shared,
    /// Capture the sound
    #[arg(long, value_name = "OUT")]
    wav: Option<PathBuf>,
}

impl Run {
    pub fn run(self, common: &Common) -> Outcome {
        let file = if self.script == Path::new("-") {
            TextFile::from_reader(Path::new("stdin"), io::stdin())?
        } else {
            TextFile::read(&self.script)?
        };
        warn(&file.warnings());
        let script = Script::from_file(&file)?;
        let mut machine = Machine::new(&common.setup(script.seed().unwrap_or_default()))?;
        let mut wav =
            self.wav.map(|path| WavFile::create(&path, Machine::SAMPLE_RATE)).transpose()?;
        let mut out = io::stdout().lock();
        let mut runner = Runner::new(&mut machine, &mut out);
        runner.wav = wav.as_mut();
        runner.narrator = self.shared.narrate.then(Narrator::default);
        if let Some(origin) = &self.shared.load {
            runner.load(origin)?;
        }
        let played = runner.run(&script);
        Ok(played.and(wav.map_or(Ok(()), WavFile::finish))?)
    }
}
