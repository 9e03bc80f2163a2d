//! The player's slots, roster and other files.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::carried::Carried;
use super::flaw::Checked;
use super::layout::records::HeadRecord;
use super::layout::{Roster, Sections};
use super::lock::Lock;
use super::medium::{Disk, Medium, Memory, Shadow, replace};
use super::writer::Writer;
use super::{MissingMod, ROSTER_FILE, SIZE_LIMIT, SavedGame, Slot, SlotName};
use crate::content::Content;
use crate::game::World;
use crate::rules::Creature;
use crate::text::{FileError, Parsed, read_limited};

/// The extension under which the file before the present one is kept.
const BACKUP: &str = "bak";
/// The same for one that did not load. It may be mendable, or from a newer release.
const REJECT: &str = "bad";

/// What a save does about its slot's backup.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Backup {
    /// The file that is replaced becomes the backup.
    Renew,
    /// It does so only if there is none.
    Keep,
}

#[derive(Debug)]
pub(crate) struct Store {
    medium: Box<dyn Medium>,
    folder: PathBuf,
    carried: Carried,
    /// Each save and roster as it was last written, which is known to load.
    written: BTreeMap<String, Vec<u8>>,
    /// Whatever else uses the folder waits for it first.
    writer: Option<Writer<(Slot, SavedGame, Backup)>>,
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
        let (carried, written, writer) = Default::default();
        Self { medium: Box::new(medium), folder, carried, written, writer }
    }

    /// Leaves the writing of saves to a thread, for a store on disk. What that writes is like the
    /// work of another copy: a recording carries it when it is read, since a replay keeps no time.
    pub fn write_in_background(&mut self, content: Arc<Content>) -> io::Result<()> {
        let mut other = Self::disk(self.folder.clone());
        self.writer = Some(Writer::spawn(move |(slot, game, backup)| {
            other.take_reads();
            other.write_slot(slot, &game, backup, &content)
        })?);
        Ok(())
    }

    /// Goes on reading the disk, but keeps every change in memory.
    pub fn leave_disk_alone(&mut self) {
        self.medium = Box::new(Shadow::default());
    }

    pub fn path_of(&self, name: &str) -> PathBuf {
        self.medium.find(&self.folder, name)
    }

    pub fn save(&mut self, slot: Slot, game: &SavedGame, content: &Content) -> Parsed<()> {
        match &mut self.writer {
            Some(writer) => writer.run((slot, game.clone(), Backup::Renew)),
            None => self.write_slot(slot, game, Backup::Renew, content),
        }
    }

    /// Saves without waiting, if there is a thread to do it.
    pub(super) fn start_save(
        &mut self,
        slot: Slot,
        game: SavedGame,
        backup: Backup,
        content: &Content,
    ) -> Parsed<()> {
        let Some(writer) = &mut self.writer else {
            return self.write_slot(slot, &game, backup, content);
        };
        writer.start((slot, game, backup));
        Ok(())
    }

    pub fn is_writing(&mut self) -> bool {
        self.writer.as_mut().is_some_and(Writer::is_busy)
    }

    pub fn finish_writing(&mut self) {
        self.writer.iter_mut().for_each(Writer::wait);
    }

    pub(super) fn take_failure(&mut self) -> Option<FileError> {
        self.writer.as_mut()?.take_failure()
    }

    /// Gives `None` if the slot is empty.
    pub fn load(&mut self, slot: Slot, content: &Content) -> Parsed<Option<SavedGame>> {
        self.parse(&slot.file_name(), |bytes| SavedGame::from_bytes(bytes, content))
    }

    /// A sound game that the slot held before its present one.
    pub fn load_backup(&mut self, slot: Slot, content: &Content) -> Parsed<Option<SavedGame>> {
        self.parse(&renamed(&slot.file_name(), BACKUP), |bytes| {
            SavedGame::from_bytes(bytes, content)
        })
    }

    /// The mod for want of which a slot does not load, if that is why.
    pub fn missing_mod(&mut self, slot: Slot, content: &Content) -> Option<MissingMod> {
        SavedGame::missing_mod(&self.fetch(&slot.file_name()).ok()??, content)
    }

    /// Those that have a file or a backup, sound or not.
    pub fn slots(&mut self) -> BTreeSet<Slot> {
        self.finish_writing();
        let planted = self.carried.planted.keys().cloned();
        let names = self.medium.list(&self.folder).into_iter().chain(planted);
        names
            .filter_map(|name| Slot::of_file(&name.to_lowercase().replace(BACKUP, "sav")))
            .collect()
    }

    /// The same, from the one written last. Those that do not say when come at the end.
    pub fn slots_by_age(&mut self) -> Vec<Slot> {
        let mut slots = Vec::from_iter(self.slots());
        slots.sort_by_cached_key(|&slot| Reverse(self.head(slot).map(|head| (head.serial, slot))));
        slots
    }

    pub fn resolve(&mut self, name: SlotName) -> Slot {
        match name {
            SlotName::Exact(slot) => slot,
            SlotName::Latest(series) => {
                let latest = self.slots_by_age().into_iter().find(|it| it.series() == Some(series));
                latest.unwrap_or(series.first())
            }
        }
    }

    /// Of the games that load, the one written last.
    pub fn latest(&mut self, content: &Content) -> Option<SavedGame> {
        self.slots_by_age().into_iter().find_map(|slot| self.load(slot, content).ok()?)
    }

    /// Empties a slot at the player's wish, unless a running copy is playing in it.
    pub fn erase_unless_open(&mut self, slot: Slot) -> Parsed<()> {
        let (path, cause) = (self.path_of(&slot.file_name()), "this game is being played");
        let _lock = self.lock(slot).ok_or_else(|| FileError::new(path, cause))?;
        self.erase(slot)
    }

    /// The backup goes first, so that a failure leaves no older game to go back to.
    pub(super) fn erase(&mut self, slot: Slot) -> Parsed<()> {
        let _claim = self.claim()?;
        let is_ours = self.written.contains_key(&slot.file_name());
        for name in [renamed(&slot.file_name(), BACKUP), slot.file_name()] {
            self.carried.note_removed(&name);
            // A recording erases the file that it brought, and not the player's beneath.
            if self.carried.planted.remove(&name).is_none() || is_ours {
                let path = self.path_of(&name);
                unless_missing(self.medium.remove(&path)).map_err(|it| FileError::new(path, it))?;
            }
        }
        Ok(())
    }

    /// Gives `None` if another copy has the slot.
    pub(super) fn lock(&mut self, slot: Slot) -> Option<Lock> {
        self.medium.lock(&self.folder.join(renamed(&slot.file_name(), "lck")))
    }

    /// Gives `None` if no roster has been saved, which is not the same as an empty one.
    pub fn load_roster(&mut self, world: &World) -> Parsed<Option<Vec<Creature>>> {
        self.parse(ROSTER_FILE, |bytes| Roster::from_bytes(bytes)?.restore(&world.rules))
    }

    pub fn save_roster(&mut self, characters: &[Creature], world: &World) -> Parsed<()> {
        let _claim = self.claim()?;
        let parse = |bytes: &[u8]| Roster::from_bytes(bytes)?.restore(&world.rules);
        let bytes = Roster::of(characters).to_bytes();
        self.check(ROSTER_FILE, parse(&bytes))?;
        self.supersede(ROSTER_FILE, bytes, Backup::Renew, |old| parse(old).is_ok())
    }

    /// Gives `None` if there is no such file.
    pub fn read(&mut self, name: &str) -> Parsed<Option<Vec<u8>>> {
        self.finish_writing();
        match self.carried.planted.get(name) {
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
        self.carried.planted.remove(name);
        Ok(())
    }

    /// Moves a faulty file out of the way, for the player to mend.
    pub(super) fn reject(&mut self, name: &str) -> Parsed<()> {
        let (path, aside) = (self.path_of(name), self.path_of(&renamed(name, REJECT)));
        unless_missing(self.medium.rename(&path, &aside)).map_err(|it| FileError::new(path, it))
    }

    /// The saves and rosters that have come from outside since this was last called. A recording
    /// must carry them to be played back.
    pub fn take_reads(&mut self) -> Vec<(String, Vec<u8>)> {
        self.carried.take_news()
    }

    /// Makes a file seem to be there until it is next written. It never reaches the disk.
    pub fn plant(&mut self, name: &str, bytes: Vec<u8>) {
        self.carried.planted.insert(name.to_owned(), bytes);
    }

    pub(super) fn claim(&mut self) -> Parsed<Option<File>> {
        self.finish_writing();
        self.medium.claim(&self.folder).map_err(|error| FileError::new(&self.folder, error))
    }

    pub(super) fn head(&mut self, slot: Slot) -> Option<HeadRecord> {
        self.parse(&slot.file_name(), Sections::head_of).ok()?
    }

    pub(super) fn next_serial(&mut self) -> u32 {
        let heads = self.slots().into_iter().filter_map(|slot| self.head(slot));
        heads.map(|head| head.serial).max().unwrap_or(0).saturating_add(1)
    }

    fn read_medium(&self, name: &str) -> Parsed<Option<Vec<u8>>> {
        let path = self.path_of(name);
        match self.medium.open(&path) {
            Ok(file) => read_limited(&path, file, SIZE_LIMIT).map(Some),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(FileError::new(path, error)),
        }
    }

    /// Reads a save or a roster, and notes it for a recording.
    fn fetch(&mut self, name: &str) -> Parsed<Option<Vec<u8>>> {
        Ok(self.read(name)?.inspect(|bytes| self.carried.note_read(name, bytes)))
    }

    fn parse<T>(&mut self, name: &str, parse: impl Fn(&[u8]) -> Checked<T>) -> Parsed<Option<T>> {
        let parsed = self.fetch(name)?.map(|bytes| parse(&bytes));
        parsed.transpose().map_err(|flaw| FileError::new(self.path_of(name), flaw))
    }

    /// Refuses to write what could not be read back.
    fn check<T>(&self, name: &str, reread: Checked<T>) -> Parsed<()> {
        let refusal = |flaw| FileError::new(self.path_of(name), format!("would not load: {flaw}"));
        reread.map(drop).map_err(refusal)
    }

    fn write_slot(
        &mut self,
        slot: Slot,
        game: &SavedGame,
        backup: Backup,
        content: &Content,
    ) -> Parsed<()> {
        let (_claim, name) = (self.claim()?, slot.file_name());
        let world = content.world_of(game.state.ruleset)?;
        let bytes = game.to_sections(self.next_serial(), world).to_bytes();
        let reread = Sections::from_bytes(&bytes);
        self.check(&name, reread.and_then(|it| SavedGame::restore_exactly(&it, content)))?;
        self.supersede(&name, bytes, backup, |old| {
            SavedGame::from_bytes(old, content).is_ok()
                || SavedGame::missing_mod(old, content).is_some()
        })
    }

    /// Replaces a file with `bytes`, and keeps the old one as a backup or a reject.
    fn supersede(
        &mut self,
        name: &str,
        bytes: Vec<u8>,
        backup: Backup,
        is_sound: impl Fn(&[u8]) -> bool,
    ) -> Parsed<()> {
        let proven = self.written.insert(name.to_owned(), bytes.clone());
        let backup_name = renamed(name, BACKUP);
        let keeps_backup = backup == Backup::Keep && matches!(self.read(&backup_name), Ok(Some(_)));
        let set_aside = |old: Vec<u8>| match proven.as_ref() == Some(&old) || is_sound(&old) {
            true if keeps_backup => None,
            true => Some((backup_name.clone(), old)),
            false => Some((renamed(name, REJECT), old)),
        };
        // What cannot be read cannot be copied, and must not block its slot for ever.
        let old = self.read_medium(name).or_else(|_| self.reject(name).map(|()| None))?;
        let files: Vec<_> =
            old.and_then(set_aside).into_iter().chain([(name.to_owned(), bytes)]).collect();
        let placed: Vec<_> =
            files.iter().map(|(name, bytes)| (self.path_of(name), &bytes[..])).collect();
        replace(&mut *self.medium, &placed).map_err(|it| FileError::new(self.path_of(name), it))?;
        self.carried.note_written(files);

        // A planted file gives way as a real one does, but in memory.
        match self.carried.planted.remove(name).and_then(set_aside) {
            Some((name, old)) => self.plant(&name, old),
            None if keeps_backup => {}
            None => _ = self.carried.planted.remove(&backup_name),
        }
        Ok(())
    }
}

fn renamed(name: &str, extension: &str) -> String {
    Path::new(name).with_extension(extension).to_string_lossy().into_owned()
}

fn unless_missing(outcome: io::Result<()>) -> io::Result<()> {
    outcome.or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })
}
