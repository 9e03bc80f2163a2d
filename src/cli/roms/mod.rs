//! `freedom roms`: tools for people who write content.

mod check;
mod sheet;
mod showroom;

use clap::Subcommand;

use super::{Common, Outcome};

#[derive(Subcommand)]
pub(super) enum Roms {
    /// Validate the content, and count it
    Check(check::Check),
    /// Draw a contact sheet
    Sheet(sheet::Sheet),
}

impl Roms {
    pub fn run(self, common: &Common) -> Outcome {
        match self {
            Self::Check(check) => check.run(common),
            Self::Sheet(sheet) => sheet.run(common),
        }
    }
}
