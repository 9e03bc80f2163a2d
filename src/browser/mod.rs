//! The machine as the page in `web/` sees it. The page keeps the time and the files.

use std::collections::BTreeMap;

use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use crate::gfx::Point;
use crate::hardware::keyboard::Key;
use crate::hardware::vga::Frame;
use crate::machine::{Controls, Gesture, Machine, Setup};
use crate::save::{self, FileKind, Options, ROSTER_FILE, Scores, Slot, Store};
use crate::screens::ScreenName;
use crate::script::{Narrator, Script};
use crate::text::{FileError, TextFile};

/// Files by name, on their way to or from the page.
#[wasm_bindgen]
#[derive(Default)]
pub struct Bundle(BTreeMap<String, Vec<u8>>);

#[wasm_bindgen]
impl Bundle {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn put(&mut self, name: String, bytes: Vec<u8>) {
        self.0.insert(name, bytes);
    }

    pub fn names(&self) -> Vec<String> {
        self.0.keys().cloned().collect()
    }

    /// Empty for a file that has been removed.
    pub fn bytes(&self, name: &str) -> Vec<u8> {
        self.0.get(name).cloned().unwrap_or_default()
    }
}

#[wasm_bindgen]
pub struct Player {
    machine: Machine,
    controls: Controls,
    narrator: Narrator,
    /// The files as the page has them.
    kept: BTreeMap<String, Vec<u8>>,
    pixels: Vec<u32>,
}

#[wasm_bindgen]
impl Player {
    #[wasm_bindgen(constructor)]
    pub fn new(seed: u64, files: Bundle) -> Result<Self, JsError> {
        let mut store = Store::memory();
        files.0.iter().try_for_each(|(name, bytes)| store.write(name, bytes))?;
        let mut machine = Machine::with_store(&Setup { seed, ..Setup::default() }, store)?;
        machine.leave_picking_to_host();
        machine.fade_in();
        let (controls, pixels) = (Controls::new(&machine), vec![0; Frame::WIDTH * Frame::HEIGHT]);
        Ok(Self { machine, controls, narrator: Narrator::default(), kept: files.0, pixels })
    }

    pub fn sample_rate() -> u32 {
        Machine::SAMPLE_RATE
    }

    /// Keys go by their names in a script. Tells whether the game has such a key.
    pub fn press(&mut self, typed: &str, command: &str, is_repeat: bool) -> bool {
        let (Ok(typed), Ok(command)) = (typed.parse(), command.parse()) else { return false };
        if self.controls.admits(&self.machine, is_repeat) {
            self.machine.tap(Controls::meaning(&self.machine, typed, command));
        }
        true
    }

    pub fn click(&mut self, x: u16, y: u16) {
        self.machine.gesture(Gesture::Click(Point::new(x.into(), y.into())));
    }

    pub fn wheel(&mut self, is_up: bool) {
        if Controls::admits_wheel(&self.machine) {
            self.machine.tap(if is_up { Key::Up } else { Key::Down });
        }
    }

    pub fn tick(&mut self, is_watched: bool) {
        self.machine.set_watched(is_watched);
        self.machine.tick();
    }

    /// Red, green, blue and opacity, if the picture has changed.
    pub fn picture(&mut self) -> Option<Vec<u8>> {
        self.machine.redraw().then(|| {
            self.machine.frame().write_pixels(&mut self.pixels);
            let rgba: Vec<_> =
                self.pixels.iter().map(|pixel| (pixel << 8 | 0xFF).to_be_bytes()).collect();
            rgba.into_flattened()
        })
    }

    pub fn narration(&mut self) -> String {
        self.narrator.changes(&self.machine)
    }

    pub fn sound(&mut self, length: usize) -> Vec<f32> {
        let mut samples = vec![0; length];
        self.machine.render_audio(&mut samples);
        samples.into_iter().map(|it| f32::from(it) / -f32::from(i16::MIN)).collect()
    }

    pub fn notify(&mut self, text: String) {
        self.machine.post_notice(text);
    }

    pub fn is_crt(&self) -> bool {
        self.machine.session().options.crt
    }

    pub fn is_typing(&self) -> bool {
        self.machine.screen() == ScreenName::Entry
    }

    pub fn has_quit(&self) -> bool {
        self.machine.has_quit()
    }

    pub fn take_request_for_files(&mut self) -> bool {
        self.machine.take_request_for_files()
    }

    pub fn offer(&mut self, files: Bundle) {
        self.machine.import(&files.0);
    }

    /// Brings the autosave up to date, and gives the files that have changed since last time.
    pub fn changes(&mut self) -> Result<Bundle, JsError> {
        if let Err(error) = self.machine.keep_resume_point() {
            self.notify(format!("The autosave failed: {}", error.cause()));
        }
        let now = self.machine.stored_files()?;
        let removed =
            self.kept.keys().filter(|it| !now.contains_key(*it)).map(|it| (it.clone(), Vec::new()));
        let written = now.iter().filter(|&(name, bytes)| self.kept.get(name) != Some(bytes));
        let changes =
            removed.chain(written.map(|(name, bytes)| (name.clone(), bytes.clone()))).collect();
        self.kept = now;
        Ok(Bundle(changes))
    }

    /// The name under which an uploaded file is to be kept. A save that has no slot's name goes to
    /// the quick slot.
    pub fn place_for(&self, name: &str, bytes: &[u8]) -> Result<String, JsError> {
        let name = name.to_lowercase();
        if bytes.is_empty() {
            return Err(FileError::new(name, "the file is empty").into());
        } else if name == Scores::FILE_NAME {
            Scores::parse(&TextFile::decode(&name, bytes)?)?;
            return Ok(name);
        } else if name == Options::FILE_NAME {
            return Ok(name);
        }
        save::SaveFile::decode(name.as_ref(), bytes, &self.machine.session().content)?;
        Ok(match FileKind::of(bytes) {
            FileKind::Roster => ROSTER_FILE.into(),
            _ => Slot::of_file(&name).unwrap_or(Slot::Quick).file_name(),
        })
    }
}

/// Plays a script on a new machine, and gives what it prints.
#[wasm_bindgen]
pub fn replay(script: &str) -> Result<String, JsError> {
    let mut printed = Vec::new();
    Script::parse("script", script)?.run(&mut Machine::new(&Setup::default())?, &mut printed)?;
    Ok(String::from_utf8(printed)?)
}
