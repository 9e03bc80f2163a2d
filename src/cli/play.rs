//! `freedom` with no command, which plays in a window.

use std::num::NonZeroU8;
use std::path::PathBuf;

use clap::Args;

use super::common::Common;
use super::console::{Outcome, warn};
use crate::host::{self, Output, PlayOptions};
use crate::script::Origin;
use crate::text::Warning;

/// What the window and a script have in common.
#[derive(Args)]
pub(super) struct Shared {
    /// Start from a saved game: a slot (1 to 9, quick, auto, deep, or as Load lists it) or a file
    #[arg(long, value_name = "SLOT|FILE")]
    pub load: Option<Origin>,
    /// Print the screen's text and a description of the view as they change, for screen readers
    #[arg(long)]
    pub narrate: bool,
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
    /// Write the keys to a script that `freedom run` replays, or with - to standard output
    #[arg(long, value_name = "SCRIPT")]
    record: Option<PathBuf>,
}

impl Play {
    pub fn run(self, mut common: Common) -> Outcome {
        host::shed_input_method()?;
        let data_dir = common.data_dir.take().or_else(host::data_folder);
        let no_home = "there is no home folder to keep saves in: name one with --data-dir";
        common.data_dir = Some(data_dir.ok_or(no_home)?);
        let warnings = common.warnings()?;
        warn(&warnings);
        let Self { shared: Shared { load, narrate }, scale, mute, record } = self;
        host::play(PlayOptions {
            setup: common.setup(host::fresh_seed()),
            // Whoever starts the game from an icon sees no stderr.
            notice: warnings.first().map(Warning::brief),
            load,
            scale: scale.and_then(NonZeroU8::new),
            mute,
            narrate,
            record: record.map(|path| Output::for_text(path, &common.guard()?)).transpose()?,
        })
    }
}
