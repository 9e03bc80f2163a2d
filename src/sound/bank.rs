//! Everything in `sounds/`, parsed and checked.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Arc;

use super::effect::Recipe;
use super::score::{self, Instruments};
use super::{Effect, Log, Sound, period};
use crate::content::{ContentFile, Files};
use crate::text::{FileError, Parsed};

const TEXT: &str = "txt";

/// The songs and effects, by name.
#[derive(Debug, Default)]
pub(crate) struct Bank {
    songs: BTreeMap<String, Arc<Log>>,
    effects: BTreeMap<String, Effect>,
}

impl Bank {
    pub fn load(files: &Files) -> Parsed<Self> {
        let texts = |folder| files.under(folder).filter(|file| file.extension() == TEXT);
        let mut bank = Self::default();

        let instruments = Instruments::parse(&files.text("sounds/instruments.txt")?)?;
        for file in texts("sounds/songs") {
            let log = score::compile(&file.text()?, &instruments)?;
            bank.songs.insert(file.stem().to_owned(), Arc::new(log));
        }
        for file in texts("sounds/effects") {
            for (name, position, recipe) in Recipe::parse_all(&file.text()?)? {
                match bank.effects.entry(name) {
                    Entry::Vacant(entry) => entry.insert(Effect::Recipe(Arc::new(recipe))),
                    Entry::Occupied(entry) => {
                        let name = entry.key();
                        return Err(position.error(format!("`{name}` is an effect already")));
                    }
                };
            }
        }

        // A player may well drop a file at the top of the folder, which `Files` counts as `roms/`.
        let strays = files.under("roms").filter(|file| period::is_extension(file.extension()));
        let mut replaced = BTreeMap::new();
        for file in files.under("sounds").filter(|file| file.extension() != TEXT).chain(strays) {
            if let Some(rival) = replaced.insert(file.stem(), file) {
                let cause = format!("has the same name as {}", rival.shown_path().display());
                return Err(FileError::new(file.shown_path(), cause));
            }
            bank.replace(file)?;
        }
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

    /// Puts a period file in place of the song or effect that it is named after.
    fn replace(&mut self, file: &ContentFile) -> Parsed<()> {
        let (name, path) = (file.stem(), file.shown_path());
        let refuse = |cause| Err(FileError::new(path, cause));
        match period::parse(path, &file.bytes()?, None)? {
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
