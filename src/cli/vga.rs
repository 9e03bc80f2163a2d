//! `freedom vga`: runs a register trace.

use std::path::PathBuf;

use clap::Args;

use super::common::Common;
use super::console::{Outcome, print_beside, read_text};
use crate::hardware::vga::{Vga, trace};
use crate::host::Output;
use crate::save::FileKind;

#[derive(Args)]
pub(super) struct Trace {
    /// One access a line: out, outw, in, wr, rd, fill or copy
    trace: PathBuf,
    /// Also write the picture that the trace leaves, to a file or with - to standard output
    #[arg(long, value_name = "OUT")]
    png: Option<PathBuf>,
}

impl Trace {
    pub fn run(self, common: &Common) -> Outcome {
        let mut guard = common.guard()?;
        guard.protect(&self.trace);
        let png = self.png.map(|it| Output::for_binary(it, FileKind::Other, &guard)).transpose()?;
        let mut vga = Vga::new();
        print_beside(png.as_ref(), &trace::run(&mut vga, &read_text(&self.trace)?)?)?;
        if let Some(output) = png {
            let mut bytes = Vec::new();
            vga.frame().write_png(&mut bytes)?;
            output.write(&bytes)?;
        }
        Ok(())
    }
}
