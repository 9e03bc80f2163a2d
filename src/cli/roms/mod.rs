//! `freedom roms`: tools for people who write content.

mod sheet;
mod showroom;

use clap::Subcommand;

use super::{Common, Outcome};

#[derive(Subcommand)]
pub(super) enum Roms {
    /// Draw a contact sheet
    Sheet(sheet::Sheet),
}

impl Roms {
    pub fn run(self, common: &Common) -> Outcome {
        match self {
            Self::Sheet(sheet) => sheet.run(common),
        }
    }
}
