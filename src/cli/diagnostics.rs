//! Errors and warnings, on stderr.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use crate::content::Files;
use crate::machine::Setup;
use crate::save::{Options, Scores, Store};
use crate::text::{Parsed, TextFile, Warning};

/// Prints one line, in which a file's name or text cannot act on the terminal.
pub(super) fn report(message: impl Display) {
    let mut line = String::new();
    for character in message.to_string().chars() {
        if character.is_control() || reorders_text(character) {
            line.extend(character.escape_default());
        } else {
            line.push(character);
        }
    }
    // With stderr gone, the exit status is all that can be said.
    let _ = writeln!(io::stderr(), "freedom: {line}");
}

/// Unicode's bidirectional embeddings, overrides and isolates.
fn reorders_text(character: char) -> bool {
    matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

pub(super) fn warn(warnings: &[Warning]) {
    warnings.iter().for_each(report);
}

/// Reads a file that the command line names. Its warnings come before any error that they explain.
pub(super) fn read_text(path: &Path) -> Parsed<TextFile> {
    TextFile::read(path).inspect(|file| warn(&file.warnings()))
}

/// The warnings on the player's content and on the text files in the data folder. A file that
/// cannot be read at all is passed over, for whatever needs it to refuse.
pub(super) fn warnings_on(setup: &Setup) -> Vec<Warning> {
    let content = setup.roms.as_deref().and_then(|folder| Files::open(Some(folder)).ok());
    let store = setup.data_dir.clone().map(Store::disk);
    let data = store.iter().flat_map(|store| {
        [Options::FILE_NAME, Scores::FILE_NAME].map(|name| TextFile::read(&store.path_of(name)))
    });
    let files = content.iter().flat_map(Files::overriding_texts).chain(data);
    files.flatten().flat_map(|file| file.warnings()).collect()
}
