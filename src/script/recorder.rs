//! Drives a machine, and writes down what was done as a script that replays it.

use super::reader::{RECORDED_BY, THIS_VERSION};
use super::{Directive, Origin};
use crate::hardware::keyboard::Key;
use crate::machine::{Gesture, Machine, Reception};
use crate::save::{self, Options};
use crate::screens::Pace;
use crate::text::Parsed;

const GESTURES_PER_HASH: u32 = 100;
const KEYS_PER_LINE: usize = 16;
/// What a recording calls a save that was loaded by its path.
const CARRIED_SAVE: &str = "loaded.sav";

#[derive(Debug)]
pub(crate) struct Recorder {
    script: String,
    /// Keys that are being gathered into one line.
    keys: Vec<Key>,
    /// The last gesture. It is held back because an `after`, or a file that it reads, goes first.
    last: Option<Gesture>,
    since_hash: u32,
}

impl Recorder {
    /// Starts on a machine that has just been switched on with `seed`.
    pub fn new(machine: &Machine, seed: u64) -> Self {
        let script = format!("{RECORDED_BY}{THIS_VERSION}. Replay it with: freedom run FILE\n");
        let mut recorder = Self { script, keys: Vec::new(), last: None, since_hash: 0 };
        recorder.write(&Directive::Seed(seed));
        // Options can change what is under a click.
        let options = &machine.session().options;
        if *options != Options::default() {
            recorder.write(&Directive::File(
                Options::FILE_NAME.into(),
                options.to_string().into_bytes(),
            ));
        }
        recorder
    }

    pub fn load(&mut self, machine: &mut Machine, origin: &Origin) -> Parsed<()> {
        let origin = match origin {
            Origin::Slot(slot) => machine.load_slot(*slot).map(|()| origin.clone())?,
            Origin::File(path) => {
                let bytes = save::read_file(path)?;
                machine.load_bytes(path, &bytes)?;
                self.write(&Directive::File(CARRIED_SAVE.into(), bytes));
                Origin::File(CARRIED_SAVE.into())
            }
        };
        self.catch_up(machine);
        self.write(&Directive::Load(origin));
        Ok(())
    }

    /// Makes a gesture as a player would, at whatever moment the machine has reached.
    pub fn deliver(&mut self, machine: &mut Machine, gesture: Gesture) {
        match machine.make_ready() {
            Reception::Spent => {}
            Reception::Interrupts(steps) => {
                // Whatever the gesture, all that it does is interrupt.
                self.write(&Directive::After(steps, Key::SPACE));
                machine.deliver(Gesture::Key(Key::SPACE));
            }
            Reception::Taken => {
                self.catch_up(machine);
                self.since_hash += 1;
                if self.since_hash >= GESTURES_PER_HASH {
                    self.write_hash(machine);
                }
                self.last = Some(gesture);
                machine.deliver(gesture);
            }
        }
    }

    /// The lines that are final, and then the rest as they stand for now.
    pub fn so_far(&mut self, machine: &mut Machine) -> (&str, String) {
        self.carry_files(machine);
        let mut rest = Self { script: String::new(), keys: self.keys.clone(), ..*self };
        rest.commit_last();
        rest.end_line();
        (&self.script, rest.script)
    }

    /// Writes out everything, without touching the game: it may be in the middle of a crash.
    pub fn flush(&mut self, machine: &mut Machine) -> &str {
        self.catch_up(machine);
        self.end_line();
        &self.script
    }

    /// Ends the script on a hash, stopping first anything that is still going by itself.
    pub fn finish(&mut self, machine: &mut Machine) -> &str {
        while machine.pace() != Pace::Idle {
            self.deliver(machine, Gesture::Key(Key::SPACE));
        }
        self.catch_up(machine);
        self.write_hash(machine);
        self.flush(machine)
    }

    fn catch_up(&mut self, machine: &mut Machine) {
        self.carry_files(machine);
        self.commit_last();
    }

    fn carry_files(&mut self, machine: &mut Machine) {
        for (name, bytes) in machine.store().take_reads() {
            self.write(&Directive::File(name, bytes));
        }
    }

    fn commit_last(&mut self) {
        match self.last.take() {
            Some(Gesture::Key(key @ Key::Char('#'))) => self.write(&Directive::Key(vec![key])),
            Some(Gesture::Key(key)) => self.keys.push(key),
            Some(Gesture::Click(at)) => self.write(&Directive::Click(at)),
            None => {}
        }
        if self.keys.len() >= KEYS_PER_LINE {
            self.end_line();
        }
    }

    fn write_hash(&mut self, machine: &Machine) {
        self.since_hash = 0;
        if let Some(hash) = machine.hash() {
            self.write(&Directive::Hash(hash));
        }
    }

    fn write(&mut self, directive: &Directive) {
        self.end_line();
        self.script += &format!("{directive}\n");
    }

    fn end_line(&mut self) {
        if !self.keys.is_empty() {
            self.script += &format!("{}\n", Directive::Key(std::mem::take(&mut self.keys)));
        }
    }
}
