//! The player's slots, roster and other files.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::flaw::Checked;
use super::layout::records::HeadRecord;
use super::layout::{Roster, Sections};
use super::medium::{Disk, Medium, Memory, replace};
use super::{ROSTER_FILE, SIZE_LIMIT, SavedGame, Slot};
use crate::content::Content;
use crate::game::{State, World};
use crate::rules::Creature;
use crate::text::{FileError, Parsed, read_limited};

/// The extension under which the file before the present one is kept.
const BACKUP: &str = "bak";
/// The same for one that did not load. It may be mendable, or from a newer release.
const REJECT: &str = "bad";

#[derive(Debug)]
pub(crate) struct Store {
    medium: Box<dyn Medium>,
    folder: PathBuf,
    /// Files from a recording, which hide the medium's.
    planted: BTreeMap<String, Vec<u8>>,
    /// Each save and roster as it was last read or written.
    seen: BTreeMap<String, Vec<u8>>,
    /// Each as it was last written, which is known to load.
    written: BTreeMap<String, Vec<u8>>,
    reads: Vec<(String, Vec<u8>)>,
}

impl Store {
    pub fn memory() -> Self {
        Self::on(Memory::default(), PathBuf::new())
    }

    /// The folder is made when something is first written.
    pub fn disk(folder: PathBuf) -> Self {
        Self::on(Disk, folder)
    }

    pub(super) fn on(medium: impl Medium + 'static, folder: PathBuf) -> Self {
        let (planted, seen, written, reads) = Default::default();
        Self { medium: Box::new(medium), folder, planted, seen, written, reads }
    }

    pub fn path_of(&self, name: &str) -> PathBuf {
        self.medium.find(&self.folder, name)
    }

    pub fn save(&mut self, slot: Slot, game: &SavedGame, content: &Content) -> Parsed<()> {
        let _claim = self.claim()?;
        let heads = Slot::all().filter_map(|slot| self.head(slot));
        let serial = heads.map(|head| head.serial).max().unwrap_or(0).saturating_add(1);
        let bytes = game.to_sections(serial, content.world_of(game.state.ruleset)?).to_bytes();
        self.supersede(&slot.file_name(), bytes, |bytes| {
            SavedGame::restore_exactly(&Sections::from_bytes(bytes)?, content)
        })
    }

    /// Gives `None` if the slot is empty.
    pub fn load(&mut self, slot: Slot, content: &Content) -> Parsed<Option<SavedGame>> {
        self.parse(&slot.file_name(), |bytes| SavedGame::from_bytes(bytes, content))
    }

    /// The last sound game that the slot held before its present one.
    pub fn load_backup(&mut self, slot: Slot, content: &Content) -> Parsed<Option<SavedGame>> {
        self.parse(&renamed(&slot.file_name(), BACKUP), |bytes| {
            SavedGame::from_bytes(bytes, content)
        })
    }

    /// Of the slots that load, the one written last.
    pub fn latest(&mut self, content: &Content) -> Option<Slot> {
        let mut saves: Vec<_> =
            Slot::all().filter_map(|slot| Some((self.head(slot)?.serial, slot))).collect();
        saves.sort_by_key(|&(serial, _)| serial);
        saves.into_iter().map(|(_, slot)| slot).rfind(|&slot| self.load(slot, content).is_ok())
    }

    /// The slot that a game of permanent death came from. If it came from elsewhere, such as a
    /// crash, its seed tells which is its own.
    pub fn life_of(&mut self, state: &State, content: &Content) -> Option<Slot> {
        let mut held = |slot| {
            let game = self.load(slot, content).ok().flatten();
            game.or_else(|| self.load_backup(slot, content).ok()?)
        };
        let games = Slot::lives().filter_map(|slot| Some((slot, held(slot)?.state)));
        let alike = games.filter(|(_, other)| other.delve.seed == state.delve.seed);
        alike.min_by_key(|(_, other)| other != state).map(|(slot, _)| slot)
    }

    /// A slot for a new game of permanent death, which holds no other, even a damaged one.
    pub fn vacant_life(&mut self) -> Parsed<Slot> {
        Slot::lives().find(|slot| matches!(self.fetch(&slot.file_name()), Ok(None))).ok_or_else(
            || {
                let cause =
                    "every slot for permanent death is taken: delete a life*.sav to free one";
                FileError::new(&self.folder, cause)
            },
        )
    }

    /// Empties a slot. The backup goes first, so that a failure leaves no older game to go back to.
    pub fn erase(&mut self, slot: Slot) -> Parsed<()> {
        let _claim = self.claim()?;
        for name in [renamed(&slot.file_name(), BACKUP), slot.file_name()] {
            let path = self.path_of(&name);
            self.planted.remove(&name);
            self.seen.remove(&name);
            match self.medium.remove(&path) {
                Err(error) if error.kind() != ErrorKind::NotFound => {
                    return Err(FileError::new(path, error));
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Gives `None` if no roster has been saved, which is not the same as an empty one.
    pub fn load_roster(&mut self, world: &World) -> Parsed<Option<Vec<Creature>>> {
        self.parse(ROSTER_FILE, |bytes| Roster::from_bytes(bytes)?.restore(&world.rules))
    }

    pub fn save_roster(&mut self, characters: &[Creature], world: &World) -> Parsed<()> {
        let _claim = self.claim()?;
        let bytes = Roster::of(characters).to_bytes();
        self.supersede(ROSTER_FILE, bytes, |bytes| Roster::from_bytes(bytes)?.restore(&world.rules))
    }

    /// Gives `None` if there is no such file.
    pub fn read(&mut self, name: &str) -> Parsed<Option<Vec<u8>>> {
        match self.planted.get(name) {
            Some(bytes) => Ok(Some(bytes.clone())),
            None => self.read_medium(name),
        }
    }

    /// Replaces a file that needs no backup.
    pub fn write(&mut self, name: &str, bytes: &[u8]) -> Parsed<()> {
        let _claim = self.claim()?;
        self.write_claimed(name, bytes)
    }

    /// The same as `write`, for a caller that holds the claim.
    pub(super) fn write_claimed(&mut self, name: &str, bytes: &[u8]) -> Parsed<()> {
        let path = self.path_of(name);
        replace(&mut *self.medium, &[(path.clone(), bytes)])
            .map_err(|it| FileError::new(path, it))?;
        self.planted.remove(name);
        Ok(())
    }

    /// The saves and rosters that have come from outside since this was last called. A recording
    /// must carry them to be played back.
    pub fn take_reads(&mut self) -> Vec<(String, Vec<u8>)> {
        std::mem::take(&mut self.reads)
    }

    /// Makes a file seem to be there until it is next written. It never reaches the disk.
    pub fn plant(&mut self, name: &str, bytes: Vec<u8>) {
        self.planted.insert(name.to_owned(), bytes);
    }

    pub(super) fn claim(&mut self) -> Parsed<Option<File>> {
        self.medium.claim(&self.folder).map_err(|error| FileError::new(&self.folder, error))
    }

    fn read_medium(&self, name: &str) -> Parsed<Option<Vec<u8>>> {
        let path = self.path_of(name);
        match self.medium.open(&path) {
            Ok(file) => read_limited(&path, file, SIZE_LIMIT).map(Some),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(FileError::new(path, error)),
        }
    }

    /// Reads a save or a roster, and notes it for a recording if it is news.
    fn fetch(&mut self, name: &str) -> Parsed<Option<Vec<u8>>> {
        let Some(bytes) = self.read(name)? else { return Ok(None) };
        if !self.planted.contains_key(name) && self.seen.get(name) != Some(&bytes) {
            self.seen.insert(name.to_owned(), bytes.clone());
            self.reads.push((name.to_owned(), bytes.clone()));
        }
        Ok(Some(bytes))
    }

    fn parse<T>(&mut self, name: &str, parse: impl Fn(&[u8]) -> Checked<T>) -> Parsed<Option<T>> {
        let parsed = self.fetch(name)?.map(|bytes| parse(&bytes));
        parsed.transpose().map_err(|flaw| FileError::new(self.path_of(name), flaw))
    }

    pub(super) fn head(&mut self, slot: Slot) -> Option<HeadRecord> {
        self.parse(&slot.file_name(), Sections::head_of).ok()?
    }

    /// Replaces a file with `bytes`, provided that `parse` accepts them, and keeps the old one.
    fn supersede<T>(
        &mut self,
        name: &str,
        bytes: Vec<u8>,
        parse: impl Fn(&[u8]) -> Checked<T>,
    ) -> Parsed<()> {
        let path = self.path_of(name);
        parse(&bytes).map_err(|flaw| FileError::new(&path, format!("would not load: {flaw}")))?;
        let proven = self.written.insert(name.to_owned(), bytes.clone());
        let loads = |old: &Vec<u8>| proven.as_ref() == Some(old) || parse(old).is_ok();
        let set_aside = |old| (renamed(name, if loads(&old) { BACKUP } else { REJECT }), old);
        let failure = |error| FileError::new(&path, error);
        let old = self.read_medium(name).or_else(|_| {
            // What cannot be read cannot be copied, and must not block its slot for ever.
            let aside = self.path_of(&renamed(name, REJECT));
            self.medium.rename(&path, &aside).map(|()| None).map_err(failure)
        })?;
        let files: Vec<_> =
            old.map(set_aside).into_iter().chain([(name.to_owned(), bytes)]).collect();
        let placed: Vec<_> =
            files.iter().map(|(name, bytes)| (self.path_of(name), &bytes[..])).collect();
        replace(&mut *self.medium, &placed).map_err(failure)?;
        self.seen.extend(files);

        // A planted file gives way as a real one does, but in memory.
        match self.planted.remove(name).map(set_aside) {
            Some((name, old)) => self.plant(&name, old),
            None => _ = self.planted.remove(&renamed(name, BACKUP)),
        }
        Ok(())
    }
}

fn renamed(name: &str, extension: &str) -> String {
    Path::new(name).with_extension(extension).to_string_lossy().into_owned()
}
