//! `freedom vga`: runs a register trace.

use std::path::PathBuf;

use clap::Args;

use super::diagnostics::read_text;
use super::{Outcome, create, print};
use crate::hardware::vga::{Vga, trace};

#[derive(Args)]
pub(super) struct Trace {
    /// One access a line: out, outw, in, wr, rd, fill or copy
    trace: PathBuf,
    /// Also write the picture that the trace leaves
    #[arg(long, value_name = "OUT")]
    png: Option<PathBuf>,
}

impl Trace {
    pub fn run(self) -> Outcome {
        let mut vga = Vga::new();
        print(&trace::run(&mut vga, &read_text(&self.trace)?)?)?;
        if let Some(path) = &self.png {
            create(path, |file| vga.frame().write_png(file))?;
        }
        Ok(())
    }
}
