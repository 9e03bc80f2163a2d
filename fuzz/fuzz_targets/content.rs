//! Any bytes in place of a content file are refused in one line, or give a game that starts.
//! The first byte chooses the file.

#![no_main]

use std::fs;

use freedom::{Machine, Setup};

const FILES: [&str; 8] = [
    "roms/campaign.txt",
    "roms/items/common.txt",
    "roms/maps/smythetown.txt",
    "roms/quick-start.txt",
    "roms/rules/tables.txt",
    "roms/spells/mage.txt",
    "palettes/day.pal",
    "sounds/songs/title.txt",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [choice, text @ ..] = bytes else { return };
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(FILES[usize::from(*choice) % FILES.len()]);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
    let mut setup = Setup::default();
    setup.roms = Some(folder.path().to_owned());
    match Machine::new(&setup) {
        Ok(mut machine) => machine.quick_start(),
        Err(error) => assert_eq!(error.to_string().lines().count(), 1),
    }
});
