//! Plays a script on a machine.

use std::collections::BTreeMap;
use std::error::Error;
use std::io::Write;
use std::path::PathBuf;

use super::{Directive, Narrator, Origin, Reader};
use crate::hardware::keyboard::Key;
use crate::machine::{Gesture, Machine};
use crate::save::{FileKind, OutputGuard};
use crate::screens::Pace;
use crate::sound::WavFile;
use crate::text::{FileError, Parsed, TextFile, terminal};

/// How long a captured key is given before the next, so that it sounds like a brisk player.
const TICKS_PER_KEY: u32 = 12;
/// Many times what any data folder holds.
const CARRIED_FILE_LIMIT: usize = 10_000;

pub(crate) struct Runner<'a> {
    machine: &'a mut Machine,
    out: &'a mut dyn Write,
    guard: OutputGuard,
    reader: Reader,
    /// The machine's seed overrides the script's.
    pub keeps_seed: bool,
    pub wav: Option<WavFile>,
    pub narrator: Option<Narrator>,
    captured_ticks: u64,
    interruption: Option<(u32, Key)>,
    carried: BTreeMap<PathBuf, Vec<u8>>,
}

impl<'a> Runner<'a> {
    pub fn new(machine: &'a mut Machine, out: &'a mut dyn Write, guard: OutputGuard) -> Self {
        Self {
            machine,
            out,
            guard,
            reader: Reader::default(),
            keeps_seed: false,
            wav: None,
            narrator: None,
            captured_ticks: 0,
            interruption: None,
            carried: BTreeMap::new(),
        }
    }

    /// Plays a script, or the next part of one. A game that quits ends it, which is no error.
    pub fn run(&mut self, part: &TextFile) -> Parsed<()> {
        self.narrate()?;
        if self.has_quit() {
            return Ok(());
        }
        let mut reader = std::mem::take(&mut self.reader);
        let played = reader.read(part, |line, directive| {
            self.execute(&directive).map_err(|cause| line.error(cause))?;
            Ok(!self.has_quit())
        });
        self.reader = reader;
        played
    }

    pub fn has_quit(&self) -> bool {
        self.machine.has_quit()
    }

    pub fn load(&mut self, origin: &Origin) -> Parsed<()> {
        match origin {
            Origin::Slot(slot) => self.machine.load_slot(*slot),
            Origin::File(path) => match self.carried.get(path) {
                Some(bytes) => self.machine.load_bytes(path, bytes),
                None => self.machine.load(path),
            },
        }
    }

    fn execute(&mut self, directive: &Directive) -> Result<(), Box<dyn Error>> {
        match directive {
            Directive::Seed(_) if self.keeps_seed => {}
            Directive::Seed(seed) => self.machine.reseed(*seed),
            Directive::Start(ruleset) => self.machine.start(*ruleset)?,
            Directive::Key(keys) => {
                keys.iter().try_for_each(|&key| self.perform(Gesture::Key(key)))?
            }
            Directive::Type(text) => text
                .chars()
                .try_for_each(|character| self.perform(Gesture::Key(Key::Char(character))))?,
            Directive::Click(at) => self.perform(Gesture::Click(*at))?,
            Directive::Wait(ticks) => {
                (0..*ticks).for_each(|_| self.machine.tick());
                self.capture_sound(*ticks)?;
            }
            Directive::After(steps, key) => self.interruption = Some((*steps, *key)),
            Directive::Expect(text) => self.expect(text)?,
            Directive::Hash(hash) => {
                let found =
                    self.machine.hash().ok_or("there is no hash, because no game has begun")?;
                if found != *hash {
                    return Err(
                        format!("expected the hash {hash:08x}, but it is {found:08x}").into()
                    );
                }
            }
            Directive::Text => self.print(&self.machine.text())?,
            Directive::State => self.print(&(self.machine.state_json() + "\n"))?,
            Directive::Shot(path) => {
                self.guard.check(path, FileKind::Other)?;
                self.machine.frame().save_png(path)?;
            }
            Directive::Save(path) => {
                self.guard.check(path, FileKind::Save)?;
                self.machine.save(path)?;
            }
            Directive::Load(origin) => self.load(origin)?,
            Directive::File(name, bytes) => {
                self.carried.insert(name.into(), bytes.clone());
                if self.carried.len() > CARRIED_FILE_LIMIT {
                    return Err(format!("more than the limit of {CARRIED_FILE_LIMIT} files").into());
                }
                self.machine.plant(name, bytes.clone());
            }
        }
        Ok(self.narrate()?)
    }

    /// Spacing and letter case do not count, and a paragraph may run from one line to the next.
    fn expect(&self, wanted: &str) -> Result<(), String> {
        let screen = self.machine.text().split_whitespace().collect::<Vec<_>>().join(" ");
        let found = |text: &str| text.to_lowercase().contains(&wanted.to_lowercase());
        if found(&screen) || found(&self.machine.phrases().join(" ")) {
            return Ok(());
        }
        Err(format!(
            "expected `{wanted}`, but the {} screen does not say that",
            self.machine.screen()
        ))
    }

    fn perform(&mut self, gesture: Gesture) -> Parsed<()> {
        self.machine.deliver(gesture);
        self.capture_sound(TICKS_PER_KEY)?;
        let mut stepped = false;
        loop {
            let steps = self.machine.steps();
            match self.machine.pace() {
                Pace::Idle => break,
                Pace::Showing(ticks) => self.capture_sound(ticks)?,
                Pace::Stepping(ticks) => {
                    stepped = true;
                    if let Some((_, key)) = self.interruption.take_if(|(due, _)| *due == steps) {
                        self.machine.deliver(Gesture::Key(key));
                        continue;
                    }
                    self.capture_sound(ticks)?;
                }
            }
            self.machine.advance();
            self.narrate()?;
        }
        self.interruption.take_if(|_| stepped);
        self.machine.settle();
        self.narrate()
    }

    /// Captures so many ticks of sound, if sound is being captured.
    fn capture_sound(&mut self, ticks: u32) -> Parsed<()> {
        let Some(wav) = &mut self.wav else { return Ok(()) };
        let samples_in =
            |ticks: u64| ticks * u64::from(Machine::SAMPLE_RATE) / u64::from(Machine::TICK_RATE);
        for _ in 0..ticks {
            let mut samples = vec![
                0;
                (samples_in(self.captured_ticks + 1) - samples_in(self.captured_ticks))
                    as usize
            ];
            self.captured_ticks += 1;
            self.machine.render_audio(&mut samples);
            wav.write(&samples)?;
        }
        Ok(())
    }

    /// Prints what has changed, if there is a narrator.
    pub fn narrate(&mut self) -> Parsed<()> {
        let changes = self.narrator.as_mut().map(|narrator| narrator.changes(self.machine));
        changes.map_or(Ok(()), |changes| self.print(&changes))
    }

    fn print(&mut self, text: &str) -> Parsed<()> {
        terminal::print(self.out, text).map_err(|error| FileError::new("output", error))
    }
}
