//! Everything in `sounds/`, parsed and checked.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::effect::{Effect, Recipe};
use super::log::Log;
use super::score::{self, Instruments};
use super::{Sound, period};
use crate::content::{ContentFile, Files};
use crate::text::{FileError, Parsed, TextFile};

const INSTRUMENTS: &str = "sounds/instruments.txt";
const SONGS: &str = Files::SONGS;
const EFFECTS: &str = "sounds/effects";
const TEXT: &str = "txt";
/// For all the sounds together, since a small file can unpack or repeat to a great size. The largest
/// single file fits.
const MEMORY_LIMIT: usize = 96 << 20;

/// The songs and effects, by name.
#[derive(Debug, Default)]
pub(crate) struct Bank {
    songs: BTreeMap<String, Arc<Log>>,
    effects: BTreeMap<String, Effect>,
    /// The bytes of every sound that has been read.
    memory: usize,
}

impl Bank {
    pub fn load(files: &Files) -> Parsed<Self> {
        let texts = |folder| files.under(folder).filter(|file| file.extension() == TEXT);
        let instruments = Instruments::parse(&files.text(INSTRUMENTS)?)?;
        let mut bank = Self::default();
        for file in files.songs() {
            let log = score::compile(&file.text()?, &instruments)?;
            bank.count_memory(log.memory(), file)?;
            bank.songs.insert(file.stem().to_owned(), Arc::new(log));
        }
        for file in texts(EFFECTS) {
            bank.add_recipes(&file.text()?)?;
        }
        let is_read = |file: &ContentFile| {
            file.stem() == "instruments" || file.is_under(SONGS) || file.is_under(EFFECTS)
        };
        if let Some(misplaced) = texts("sounds").find(|file| !is_read(file)) {
            let cause = format!("scores belong in {SONGS}/ and recipes in {EFFECTS}/");
            return Err(FileError::new(misplaced.shown_path(), cause));
        }
        bank.add_period_files(files)?;
        Ok(bank)
    }

    pub fn has_song(&self, name: &str) -> bool {
        self.songs.contains_key(name)
    }

    pub fn has_effect(&self, name: &str) -> bool {
        self.effects.contains_key(name)
    }

    pub fn song_names(&self) -> impl Iterator<Item = &str> {
        self.songs.keys().map(String::as_str)
    }

    pub fn effect_names(&self) -> impl Iterator<Item = &str> {
        self.effects.keys().map(String::as_str)
    }

    /// The song of that name, or else the effect.
    pub fn find(&self, name: &str) -> Option<Sound> {
        self.song(name).map(Sound::Song).or_else(|| self.effect(name).map(Sound::Effect))
    }

    pub(super) fn song(&self, name: &str) -> Option<Arc<Log>> {
        self.songs.get(name).cloned()
    }

    pub(super) fn effect(&self, name: &str) -> Option<Effect> {
        self.effects.get(name).cloned()
    }

    fn count_memory(&mut self, bytes: usize, file: &ContentFile) -> Parsed<()> {
        self.memory += bytes;
        if self.memory > MEMORY_LIMIT {
            let limit = MEMORY_LIMIT >> 20;
            let cause =
                format!("with this file, the sounds pass the limit of {limit} MiB in memory");
            return Err(FileError::new(file.shown_path(), cause));
        }
        Ok(())
    }

    fn add_recipes(&mut self, file: &TextFile) -> Parsed<()> {
        for (name, position, recipe) in Recipe::parse_all(file)? {
            if self.has_effect(&name) {
                return Err(position.error(format!("`{name}` is an effect already")));
            }
            self.effects.insert(name, Effect::Recipe(Arc::new(recipe)));
        }
        Ok(())
    }

    fn add_period_files(&mut self, files: &Files) -> Parsed<()> {
        // A player may well drop a file at the top of the folder, which `Files` counts as `roms/`.
        let strays = files.under("roms").filter(|file| period::is_extension(file.extension()));
        let mut replaced = BTreeMap::new();
        for file in files.under("sounds").filter(|file| file.extension() != TEXT).chain(strays) {
            if let Some(rival) = replaced.insert(file.stem(), file) {
                let cause = format!("has the same name as {}", rival.shown_path().display());
                return Err(FileError::new(file.shown_path(), cause));
            }
            self.replace(file)?;
        }
        Ok(())
    }

    /// Puts a period file in place of the song or effect that it is named after.
    fn replace(&mut self, file: &ContentFile) -> Parsed<()> {
        let (name, path) = (file.stem(), file.shown_path());
        let refuse = |cause| Err(FileError::new(path, cause));
        let sound = period::parse(path, &file.bytes()?, None)?;
        self.count_memory(sound.memory(), file)?;
        match sound {
            Sound::Song(log) if self.has_song(name) => {
                self.songs.insert(name.to_owned(), log);
                Ok(())
            }
            Sound::Effect(effect) if self.has_effect(name) => {
                self.effects.insert(name.to_owned(), effect);
                Ok(())
            }
            Sound::Song(_) => refuse("music must be named after a song in `freedom audio list`"),
            Sound::Effect(_) => {
                refuse("a VOC must be named after an effect in `freedom audio list`")
            }
        }
    }
}
