//! The player's slots, roster and other files.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use super::flaw::Checked;
use super::folder::{BACKUP, Backup, Folder, renamed};
use super::layout::records::HeadRecord;
use super::layout::{Roster, Sections};
use super::lock::Lock;
use super::medium::{Disk, Medium, Memory, Shadow};
use super::writer::Writer;
use super::{MissingMod, ROSTER_FILE, SavedGame, Slot, SlotName};
use crate::content::Content;
use crate::game::World;
use crate::rules::Creature;
use crate::text::{FileError, Parsed};

#[derive(Debug)]
pub(crate) struct Store {
    folder: Folder,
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
        Self { folder: Folder::on(medium, folder), writer: None }
    }

    /// Leaves the writing of saves to a thread, for a store on disk. What that writes is like the
    /// work of another copy: a recording carries it when it is read, since a replay keeps no time.
    pub fn write_in_background(&mut self, content: Arc<Content>) -> io::Result<()> {
        let mut other = Self::disk(self.folder.path().to_owned());
        self.writer = Some(Writer::spawn(move |(slot, game, backup)| {
            other.take_reads();
            other.write_slot(slot, &game, backup, &content)
        })?);
        Ok(())
    }

    /// Goes on reading the disk, but keeps every change in memory.
    pub fn leave_disk_alone(&mut self) {
        self.folder = Folder::on(Shadow::default(), self.folder.path().to_owned());
    }

    pub fn path_of(&self, name: &str) -> PathBuf {
        self.folder.path_of(name)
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
        self.folder().parse(&slot.file_name(), |bytes| SavedGame::from_bytes(bytes, content))
    }

    /// A sound game that the slot held before its present one.
    pub fn load_backup(&mut self, slot: Slot, content: &Content) -> Parsed<Option<SavedGame>> {
        let name = renamed(&slot.file_name(), BACKUP);
        self.folder().parse(&name, |bytes| SavedGame::from_bytes(bytes, content))
    }

    /// The mod for want of which a slot does not load, if that is why.
    pub fn missing_mod(&mut self, slot: Slot, content: &Content) -> Option<MissingMod> {
        SavedGame::missing_mod(&self.read(&slot.file_name()).ok()??, content)
    }

    /// Those that have a file or a backup, sound or not.
    pub fn slots(&mut self) -> BTreeSet<Slot> {
        let slot_of = |name: String| {
            let slot = Slot::of_file(&renamed(&name, "sav"))?;
            let own = [renamed(&slot.file_name(), BACKUP), slot.file_name()];
            own.iter().any(|own| own.eq_ignore_ascii_case(&name)).then_some(slot)
        };
        self.folder().names().filter_map(slot_of).collect()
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

    pub(super) fn erase(&mut self, slot: Slot) -> Parsed<()> {
        let _claim = self.folder().claim()?;
        self.folder.remove_with_backup(&slot.file_name())
    }

    /// Gives `None` if another copy has the slot.
    pub(super) fn lock(&mut self, slot: Slot) -> Option<Lock> {
        self.folder.lock(&slot.file_name())
    }

    /// Gives `None` if no roster has been saved, which is not the same as an empty one.
    pub fn load_roster(&mut self, world: &World) -> Parsed<Option<Vec<Creature>>> {
        self.folder().parse(ROSTER_FILE, |bytes| Roster::from_bytes(bytes)?.restore(&world.rules))
    }

    pub fn save_roster(&mut self, characters: &[Creature], world: &World) -> Parsed<()> {
        let _claim = self.folder().claim()?;
        let parse = |bytes: &[u8]| Roster::from_bytes(bytes)?.restore(&world.rules);
        let bytes = Roster::of(characters).to_bytes();
        self.check(ROSTER_FILE, parse(&bytes))?;
        self.folder.supersede(ROSTER_FILE, bytes, Backup::Renew, |old| parse(old).is_ok())
    }

    /// Gives `None` if there is no such file.
    pub fn read(&mut self, name: &str) -> Parsed<Option<Vec<u8>>> {
        self.folder().read(name)
    }

    pub fn read_all(&mut self) -> Parsed<BTreeMap<String, Vec<u8>>> {
        let mut files = BTreeMap::new();
        for name in Vec::from_iter(self.folder().names()) {
            files.extend(self.read(&name)?.map(|bytes| (name, bytes)));
        }
        Ok(files)
    }

    /// Replaces a file that needs no backup.
    pub fn write(&mut self, name: &str, bytes: &[u8]) -> Parsed<()> {
        let _claim = self.folder().claim()?;
        self.folder.write(name, bytes)
    }

    /// The saves and rosters that have come from outside since this was last called. A recording
    /// must carry them to be played back.
    pub fn take_reads(&mut self) -> Vec<(String, Vec<u8>)> {
        self.folder.carried.take_news()
    }

    /// Makes a file seem to be there until it is next written. It never reaches the disk.
    pub fn plant(&mut self, name: &str, bytes: Vec<u8>) {
        self.folder.carried.planted.insert(name.to_owned(), bytes);
    }

    /// The folder, once all that was begun in it is written.
    pub(super) fn folder(&mut self) -> &mut Folder {
        self.finish_writing();
        &mut self.folder
    }

    pub(super) fn head(&mut self, slot: Slot) -> Option<HeadRecord> {
        self.folder().parse(&slot.file_name(), Sections::head_of).ok()?
    }

    pub(super) fn next_serial(&mut self) -> u32 {
        let heads = self.slots().into_iter().filter_map(|slot| self.head(slot));
        heads.map(|head| head.serial).max().unwrap_or(0).saturating_add(1)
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
        let (_claim, name) = (self.folder().claim()?, slot.file_name());
        let world = content.world_of(game.state.ruleset)?;
        let bytes = game.to_sections(self.next_serial(), world).to_bytes();
        let reread = Sections::from_bytes(&bytes);
        self.check(&name, reread.and_then(|it| SavedGame::restore_exactly(&it, content)))?;
        self.folder.supersede(&name, bytes, backup, |old| {
            SavedGame::from_bytes(old, content).is_ok()
                || SavedGame::missing_mod(old, content).is_some()
        })
    }
}
