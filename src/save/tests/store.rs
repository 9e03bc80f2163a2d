//! The store loses nothing, whatever fails.

use std::fs;
use std::io::{self, ErrorKind, Read};
use std::path::Path;
use std::sync::{Arc, Mutex};

use tempfile::TempDir;

use super::{content, new_game, world};
use crate::save::medium::{Disk, Medium};
use crate::save::{ROSTER_LIMIT, SavedGame, Series, Slot, Store, encode, write_file};
use crate::text::Parsed;

const ONE: Slot = Slot::Numbered(1);
const AUTO: Slot = Slot::Autosave(Series::Auto, 1);

fn save(store: &mut Store, slot: Slot, seconds: u32) {
    store.save(slot, &new_game(seconds), content()).unwrap();
}

/// The seconds of the game in slot 1, and of its backup.
fn held(store: &mut Store) -> [Option<u32>; 2] {
    let seconds = |game: Parsed<Option<SavedGame>>| game.unwrap().map(|game| game.seconds_played);
    [store.load(ONE, content()), store.load_backup(ONE, content())].map(seconds)
}

/// A folder whose slot 1 has been saved with 1 and then 2 seconds.
fn used_folder() -> (TempDir, Store) {
    let folder = TempDir::new().unwrap();
    let mut store = Store::disk(folder.path().to_owned());
    save(&mut store, ONE, 1);
    save(&mut store, ONE, 2);
    (folder, store)
}

fn listing(folder: &TempDir) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name());
    let mut names: Vec<_> = entries.map(|name| name.into_string().unwrap()).collect();
    names.sort();
    names
}

/// A disk that fills up at one step of writing, and keeps a log of the steps.
#[derive(Debug)]
struct Failing {
    at_step: usize,
    log: Arc<Mutex<Vec<&'static str>>>,
}

impl Failing {
    fn step(&self, name: &'static str) -> io::Result<()> {
        let mut log = self.log.lock().unwrap();
        log.push(name);
        if log.len() == self.at_step { Err(ErrorKind::StorageFull.into()) } else { Ok(()) }
    }
}

impl Medium for Failing {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        Disk.open(path)
    }

    fn create(&mut self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        Disk.create(path, &bytes[..bytes.len() / 2])?;
        self.step("create").and_then(|()| Disk.create(path, bytes))
    }

    fn sync(&mut self, path: &Path) -> io::Result<()> {
        self.step("sync").and_then(|()| Disk.sync(path))
    }

    fn rename(&mut self, from: &Path, to: &Path) -> io::Result<()> {
        self.step("rename").and_then(|()| Disk.rename(from, to))
    }

    fn remove(&mut self, path: &Path) -> io::Result<()> {
        Disk.remove(path)
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        Disk.list(folder)
    }
}

#[test]
fn a_failure_at_any_step_is_reported_and_leaves_the_game() {
    let steps = ["create", "sync", "create", "sync", "rename", "rename"];
    for at_step in 1..=steps.len() {
        let ((folder, mut healthy), log) = (used_folder(), Arc::default());
        let failing = Failing { at_step, log: Arc::clone(&log) };
        let saved = Store::on(failing, folder.path().to_owned()).save(ONE, &new_game(3), content());
        assert!(saved.unwrap_err().to_string().ends_with("slot1.sav: no storage space"));
        assert_eq!(*log.lock().unwrap(), steps[..at_step]);
        let backup = if at_step == steps.len() { 2 } else { 1 };
        assert_eq!(held(&mut healthy), [Some(2), Some(backup)]);
        assert_eq!(listing(&folder), ["freedom.lck", "slot1.bak", "slot1.sav"]);
    }
}

#[test]
fn a_missing_folder_is_made_whatever_its_name() {
    let root = TempDir::new().unwrap();
    let mut store = Store::disk(root.path().join("my games/Ελευθερία/自由"));
    assert_eq!((held(&mut store), store.latest(content())), ([None, None], None));
    assert_eq!(listing(&root), [""; 0]);
    save(&mut store, ONE, 7);
    assert_eq!(held(&mut store), [Some(7), None]);
}

/// A file stands in the folder's way, because permissions do not stop an administrator.
#[test]
fn a_folder_that_cannot_be_written_is_named() {
    let (folder, _) = used_folder();
    let mut store = Store::disk(folder.path().join("slot1.sav/inside"));
    let errors = [store.save(ONE, &new_game(1), content()), store.write("options.txt", b"")];
    assert!(errors.iter().all(|it| it.as_ref().unwrap_err().to_string().contains("inside: ")));
}

#[test]
fn a_damaged_slot_harms_neither_its_backup_nor_the_others() {
    for damage in [b"FREEDOM".to_vec(), vec![0; 5 << 20]] {
        let (folder, mut store) = used_folder();
        save(&mut store, AUTO, 9);
        save(&mut store, ONE, 3);
        fs::write(folder.path().join("slot1.sav"), &damage).unwrap();
        assert!(store.load(ONE, content()).unwrap_err().to_string().contains("slot1.sav: "));
        assert_eq!(store.latest(content()), Some(new_game(9)));
        save(&mut store, ONE, 4);
        assert_eq!(held(&mut store), [Some(4), Some(2)]);
        assert!(fs::read(folder.path().join("slot1.bad")).unwrap() == damage);
    }
}

#[test]
fn what_would_not_load_is_not_written() {
    let (_folder, mut store) = used_folder();
    let mut game = new_game(3);
    game.state.party.purse.gold = u32::MAX;
    let error = store.save(ONE, &game, content()).unwrap_err();
    assert!(error.cause().starts_with("would not load: game.gold"));
    assert_eq!(held(&mut store), [Some(2), Some(1)]);
}

#[test]
fn the_latest_slot_is_the_one_written_last() {
    let mut store = Store::memory();
    for (seconds, slot) in (0..).zip([AUTO, Slot::Numbered(9), ONE, Slot::Quick, ONE, AUTO]) {
        save(&mut store, slot, seconds);
        assert_eq!(store.latest(content()), Some(new_game(seconds)));
    }
}

#[test]
fn two_copies_take_turns_at_one_slot() {
    let (folder, mut store) = used_folder();
    std::thread::scope(|scope| {
        for copy in [100, 200] {
            let mut store = Store::disk(folder.path().to_owned());
            scope.spawn(move || {
                for count in 1..=10 {
                    save(&mut store, ONE, copy + count);
                    assert!(held(&mut store).iter().all(Option::is_some));
                }
            });
        }
    });
    let [last, backup] = held(&mut store);
    assert!(matches!(last, Some(110 | 210)) && backup != last, "{last:?} {backup:?}");
    assert_eq!(store.head(ONE).unwrap().serial, 22);
}

#[test]
fn names_in_capitals_are_found_and_kept() {
    let folder = TempDir::new().unwrap();
    write_file(&folder.path().join("SLOT1.SAV"), &encode(&new_game(1), world())).unwrap();
    let mut store = Store::disk(folder.path().to_owned());
    save(&mut store, ONE, 2);
    assert_eq!(held(&mut store), [Some(2), Some(1)]);
    assert_eq!(listing(&folder).len(), 3, "the slot, its backup and the lock");
}

#[test]
fn a_roster_may_be_absent_or_empty_but_not_too_long() {
    let mut store = Store::memory();
    assert_eq!(store.load_roster(world()), Ok(None));
    store.save_roster(&[], world()).unwrap();
    let crowd = vec![world().campaign.quick_start[0].clone(); ROSTER_LIMIT + 1];
    assert!(store.save_roster(&crowd, world()).unwrap_err().cause().contains("too many"));
    assert_eq!(store.load_roster(world()), Ok(Some(Vec::new())));
}

#[test]
fn a_recording_gets_each_outside_file_once_and_can_play_it_back() {
    let (folder, mut writer) = used_folder();
    assert_eq!((held(&mut writer), writer.take_reads()), ([Some(2), Some(1)], Vec::new()));

    let (mut recorder, mut player) = (Store::disk(folder.path().to_owned()), Store::memory());
    assert_eq!(held(&mut recorder), held(&mut recorder));
    let reads = recorder.take_reads();
    assert_eq!(reads.iter().map(|(name, _)| name).collect::<Vec<_>>(), ["slot1.sav", "slot1.bak"]);
    reads.into_iter().for_each(|(name, bytes)| player.plant(&name, bytes));
    assert_eq!(held(&mut player), [Some(2), Some(1)]);
    for seconds in [3, 4] {
        save(&mut player, ONE, seconds);
        assert_eq!(held(&mut player), [Some(seconds), Some(seconds - 1)]);
    }
    assert_eq!(player.take_reads(), []);

    save(&mut writer, ONE, 5);
    recorder.load(ONE, content()).unwrap();
    assert_eq!(recorder.take_reads().len(), 1);
}

#[test]
fn a_planted_file_never_reaches_the_disk() {
    let (folder, mut store) = used_folder();
    store.plant("slot1.sav", encode(&new_game(50), world()));
    save(&mut store, ONE, 3);
    assert_eq!(held(&mut store), [Some(3), Some(50)]);
    assert_eq!(held(&mut Store::disk(folder.path().to_owned())), [Some(3), Some(2)]);
}

#[cfg(unix)]
#[test]
fn a_named_file_is_written_through_its_link() {
    let folder = TempDir::new().unwrap();
    let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
    write_file(&file, b"old").unwrap();
    std::os::unix::fs::symlink(&file, &link).unwrap();
    write_file(&link, b"new").unwrap();
    assert_eq!(fs::read(file).unwrap(), b"new");
}
