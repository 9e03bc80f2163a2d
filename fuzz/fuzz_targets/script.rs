//! Any text is a script, or is refused in one line. It is not run, since scripts write files.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Err(error) = freedom::Script::parse("fuzz", text) {
        assert_eq!(error.to_string().lines().count(), 1);
    }
});
