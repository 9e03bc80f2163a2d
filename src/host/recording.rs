//! The file that a recording grows in.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};

use super::Output;
use crate::machine::Machine;
use crate::screens::Pace;
use crate::script::Recorder;
use crate::text::{Parsed, terminal};

enum Sink {
    /// With the unfinished lines at its end, which are written over as they grow.
    File(File, String),
    /// A pipe or a device, in which there is no going back.
    Stream(Box<dyn Write>),
}

pub(crate) struct RecordingFile {
    output: Output,
    sink: Sink,
    /// How much of the script is written for good.
    settled: usize,
}

impl RecordingFile {
    pub fn create(output: Output) -> Parsed<Self> {
        let sink = match output.create_plain_file()? {
            Some(file) => Sink::File(file, String::new()),
            None => Sink::Stream(output.open()?),
        };
        Ok(Self { output, sink, settled: 0 })
    }

    pub fn output(&self) -> &Output {
        &self.output
    }

    /// Writes every key so far, so that none is lost if the program is killed. A stream must wait
    /// for the last one until it can no longer be interrupted.
    pub fn keep_up(&mut self, recorder: &mut Recorder, machine: &mut Machine) -> Parsed<()> {
        if matches!(self.sink, Sink::Stream(_)) && machine.pace() == Pace::Idle {
            recorder.flush(machine);
        }
        let (script, unfinished) = recorder.so_far(machine);
        self.write(script, unfinished)
    }

    pub fn finish(&mut self, recorder: &mut Recorder, machine: &mut Machine) -> Parsed<()> {
        self.write(recorder.finish(machine), String::new())
    }

    fn write(&mut self, script: &str, unfinished: String) -> Parsed<()> {
        let start = std::mem::replace(&mut self.settled, script.len());
        let written = self.sink.write_at(start, &script[start..], unfinished);
        terminal::ignoring_closed_pipe(written).map_err(|error| self.output.error(error))
    }
}

impl Sink {
    fn write_at(&mut self, start: usize, settled: &str, unfinished: String) -> io::Result<()> {
        match self {
            Self::Stream(stream) => stream.write_all(settled.as_bytes()),
            Self::File(_, written) if settled.is_empty() && *written == unfinished => Ok(()),
            Self::File(file, written) => {
                *written = unfinished;
                file.seek(SeekFrom::Start(start as u64))?;
                // A script only ever grows, so one write covers all that it replaces.
                file.write_all([settled, written].concat().as_bytes())
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::Gesture;
    use crate::{Key, Script, Setup};

    #[test]
    fn the_file_replays_to_the_present_after_every_key() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut recording = RecordingFile::create(Output::File(file.path().into())).unwrap();
        let mut machine = Machine::new(&Setup::default()).unwrap();
        let mut recorder = Recorder::new(&machine, 0);
        let opening = [Key::Enter, Key::Char('q'), Key::Esc, Key::Char('m'), Key::Char('#')];
        for key in opening.into_iter().chain([Key::Right; 18]) {
            recorder.deliver(&mut machine, Gesture::Key(key));
            recording.keep_up(&mut recorder, &mut machine).unwrap();
            let mut replayed = Machine::new(&Setup::default()).unwrap();
            Script::read(file.path()).unwrap().run(&mut replayed, io::sink()).unwrap();
            assert_eq!(replayed.state_json(), machine.state_json());
        }
        recording.finish(&mut recorder, &mut machine).unwrap();
        assert_eq!(std::fs::read_to_string(file.path()).unwrap(), recorder.flush(&mut machine));
    }
}
