//! `freedom run`: plays a script.

use std::io;
use std::path::PathBuf;

use clap::Args;

use super::common::Common;
use super::console::{Outcome, read_text, report};
use super::play::Shared;
use crate::host::Output;
use crate::machine::Machine;
use crate::save::FileKind;
use crate::script::{Narrator, Runner, Script};
use crate::sound::WavFile;
use crate::text::{Parsed, TextStream, WarningLimit};

#[derive(Args)]
pub(super) struct Run {
    /// The script, or - to answer each line of standard input as it comes
    script: PathBuf,
    #[command(flatten)]
    shared: Shared,
    /// Capture the sound, in a file or with - on standard output
    #[arg(long, value_name = "OUT")]
    wav: Option<PathBuf>,
}

impl Run {
    pub fn run(self, common: &Common) -> Outcome {
        let mut guard = common.guard()?;
        let script = if self.script.as_os_str() == "-" {
            guard.protect_stdin();
            None
        } else {
            guard.protect(&self.script);
            Some(Script::from_file(read_text(&self.script)?)?)
        };
        let wav = self.wav.map(|it| Output::for_binary(it, FileKind::Other, &guard)).transpose()?;
        if let Some(Output::File(path)) = &wav {
            guard.protect(path);
        }

        let mut machine = Machine::new(&common.setup(0))?;
        let mut console = Output::console(wav.as_ref());
        let mut runner = Runner::new(&mut machine, &mut console, guard);
        runner.keeps_seed = common.seed.is_some();
        runner.narrator = self.shared.narrate.then(Narrator::default);
        if let Some(origin) = &self.shared.load {
            runner.load(origin)?;
        }
        let play = |runner: &mut Runner| match &script {
            Some(script) => runner.run(script.text()),
            None => follow_stdin(runner),
        };
        let Some(output) = wav else { return Ok(play(&mut runner)?) };
        Ok(output.write_seeking(|file| {
            runner.wav = Some(WavFile::new(output.name(), file, Machine::SAMPLE_RATE)?);
            play(&mut runner).and(runner.wav.take().map_or(Ok(()), WavFile::finish))
        })?)
    }
}

/// Plays each line before it reads the next, so that a program can play through a pipe.
fn follow_stdin(runner: &mut Runner) -> Parsed<()> {
    let mut stdin = TextStream::new("stdin", io::stdin().lock());
    let mut limit = WarningLimit::default();
    let mut follow = || {
        runner.narrate()?;
        while !runner.has_quit()
            && let Some(line) = stdin.next_line()?
        {
            line.warnings().into_iter().filter_map(|it| limit.admit(it)).for_each(report);
            runner.run(&line)?;
        }
        Ok(())
    };
    let followed = follow();
    limit.rest().into_iter().for_each(report);
    followed
}
