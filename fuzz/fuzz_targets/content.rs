//! Any bytes in place of a content file are refused in one line, or give a game that starts.
//! The first byte chooses the file.

#![no_main]

use std::fs;

use freedom::{Machine, Script, Setup};

const FILES: [&str; 14] = [
    "roms/depths/books/mage-2.txt",
    "roms/depths/callings/callings.txt",
    "roms/depths/fixtures/built.txt",
    "roms/depths/powers/dungeon.txt",
    "roms/depths/rules/tables.txt",
    "roms/depths/set-pieces/quest.txt",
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
        Ok(mut machine) => {
            let script = Script::parse("fuzz", "start search\nstart depths\nkey m Up Up >");
            script.unwrap().run(&mut machine, std::io::sink()).unwrap();
        }
        Err(error) => assert_eq!(error.to_string().lines().count(), 1),
    }
});
