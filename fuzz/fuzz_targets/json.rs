//! Any text is refused in one line, or is a file whose JSON reads back the same.

#![no_main]

use freedom::SaveFile;

libfuzzer_sys::fuzz_target!(|json: &str| {
    match SaveFile::from_json("fuzz", json) {
        Ok(file) => assert_eq!(SaveFile::from_json("fuzz", &file.to_json()), Ok(file)),
        Err(error) => assert_eq!(error.to_string().lines().count(), 1),
    }
});
