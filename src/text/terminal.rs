//! Prints text that may have come from anyone's file, so that it cannot act on a terminal.

use std::io::{self, ErrorKind, Write};

/// Control characters, and Unicode's bidirectional embeddings, overrides and isolates.
fn acts_on_terminal(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// Prints lines at once. What could act is shown as `?`, as the game draws it, which leaves JSON
/// and CSV well formed. A reader that has gone away, as `head` does, is no error.
pub(crate) fn print(out: &mut dyn Write, text: &str) -> io::Result<()> {
    let harmless = text.replace(|it| it != '\n' && acts_on_terminal(it), "?");
    ignoring_closed_pipe(out.write_all(harmless.as_bytes()).and_then(|()| out.flush()))
}

/// One line, with what could act spelled out so that its author can find it.
pub(crate) fn escaped(text: &str) -> String {
    let mut line = String::new();
    for character in text.chars() {
        if acts_on_terminal(character) {
            line.extend(character.escape_default());
        } else {
            line.push(character);
        }
    }
    line
}

pub(crate) fn ignoring_closed_pipe(written: io::Result<()>) -> io::Result<()> {
    written.or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_line_breaks_get_through() {
        let mut out = Vec::new();
        print(&mut out, "é\x1b[2J\x07\r\x7f\u{9b}\u{202e}☺\n").unwrap();
        assert_eq!(String::from_utf8(out).unwrap(), "é?[2J?????☺\n");
    }
}
