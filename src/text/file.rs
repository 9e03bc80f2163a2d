//! Turns bytes into lines.

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};
use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::warning::{Warning, WarningCause, WarningLimit};
use super::{FileError, Line, Parsed, Position, cp437};

/// DOS editors close a file with Ctrl-Z.
const END_OF_FILE: char = '\x1a';
const NOT_TEXT: &str = "holds zero bytes, so it is not text, or is UTF-16 with no byte-order mark: \
    save it as UTF-8";

/// Reads all of `reader`, giving up as soon as it has yielded more than `limit` bytes.
pub(crate) fn read_limited(name: &Path, reader: impl Read, limit: u64) -> Parsed<Vec<u8>> {
    let mut bytes = Vec::new();
    let size = reader.take(limit + 1).read_to_end(&mut bytes);
    if size.map_err(|error| FileError::new(name, error))? as u64 > limit {
        let cause = format!("larger than the limit of {} KiB", limit / 1024);
        return Err(FileError::new(name, cause));
    }
    Ok(bytes)
}

/// A decoded text file.
#[derive(Clone, Debug)]
pub(crate) struct TextFile {
    name: Arc<str>,
    /// The number of its first line, which is 1 unless it is part of a stream.
    first_line: usize,
    text: String,
    /// The encoding that it was read in, if some bytes did not decode.
    malformed_in: Option<&'static Encoding>,
}

impl TextFile {
    /// Room for a recording of a whole campaign, many times over.
    pub const SIZE_LIMIT: u64 = 32 << 20;

    pub fn read(path: &Path) -> Parsed<Self> {
        let file = File::open(path).map_err(|error| FileError::new(path, error))?;
        Self::decode(&path.to_string_lossy(), &read_limited(path, file, Self::SIZE_LIMIT)?)
    }

    /// Reads UTF-8, or UTF-16 with a byte-order mark. Bytes that do not decode become U+FFFD.
    pub fn decode(name: &str, bytes: &[u8]) -> Parsed<Self> {
        let (text, encoding, is_malformed) = UTF_8.decode(bytes);
        Self::new(name.into(), 1, &text, is_malformed.then_some(encoding))
    }

    pub(super) fn new(
        name: Arc<str>,
        first_line: usize,
        text: &str,
        malformed_in: Option<&'static Encoding>,
    ) -> Parsed<Self> {
        let text = text.trim_end_matches(|c: char| c == END_OF_FILE || c.is_whitespace());
        if text.contains('\0') {
            return Err(FileError::new(&*name, NOT_TEXT));
        }
        let text = text.replace("\r\n", "\n");
        let text = if text.contains('\r') { text.replace('\r', "\n") } else { text };
        // The font has accented letters, but no accents by themselves.
        let text = if is_nfc(&text) { text } else { text.nfc().collect() };
        Ok(Self { name, first_line, text, malformed_in })
    }

    /// One for each line that did not decode, or that the font cannot show.
    pub fn warnings(&self) -> Vec<Warning> {
        let numbered = (self.first_line..).zip(self.text.lines());
        let all = numbered.filter_map(|(number, line)| {
            let cause = self.warning_on(line)?;
            let position = Position { file: self.name.clone(), line: Some(number) };
            Some(Warning { position, cause })
        });
        let mut limit = WarningLimit::default();
        let mut warnings: Vec<_> = all.filter_map(|warning| limit.admit(warning)).collect();
        warnings.extend(limit.rest());
        warnings
    }

    fn warning_on(&self, line: &str) -> Option<WarningCause> {
        if let Some(encoding) = self.malformed_in
            && line.contains(char::REPLACEMENT_CHARACTER)
        {
            return Some(WarningCause::Undecodable(encoding));
        }
        // Comments and spacing are never drawn.
        let mut drawn = without_comment(line).chars().filter(|it| !it.is_whitespace());
        drawn.find(|&it| cp437::encode(it).is_none()).map(WarningCause::NotInFont)
    }

    /// Joins each line that starts with `> ` to the last that says something, in place of any
    /// comment there. The lines keep their numbers.
    pub fn unfolded(self) -> Self {
        let mut text = String::with_capacity(self.text.len());
        let (mut breaks, mut joint) = (0, 0);
        for line in self.text.lines().map(str::trim_start) {
            let words = without_comment(line);
            if let Some(more) =
                words.strip_prefix('>').filter(|it| it.starts_with(char::is_whitespace))
            {
                text.replace_range(joint.., more);
                joint = text.len();
            } else if !words.is_empty() {
                text.extend(std::iter::repeat_n('\n', std::mem::take(&mut breaks)));
                joint = text.len() + words.len();
                // In a grid, `#` may be a mark.
                text.push_str(line);
            }
            breaks += 1;
        }
        Self { text, ..self }
    }

    /// The lines that say something: neither blank nor a `#` comment.
    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> + Clone {
        let numbered = (self.first_line..).zip(self.text.lines());
        numbered
            .map(|(number, text)| Line::new(&self.name, number, text))
            .filter(|line| !line.is_done())
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// That of the first line with anything on it, at or after a byte of the text.
    pub fn position_at(&self, byte: usize) -> Position {
        let rest = self.as_str().get(byte..).unwrap_or_default().trim_start_matches(['\r', '\n']);
        let before = &self.as_str()[..self.as_str().len() - rest.len()];
        Position { file: self.name.clone(), line: Some(before.matches('\n').count() + 1) }
    }

    pub fn error(&self, cause: impl Display) -> FileError {
        FileError::new(&*self.name, cause)
    }
}

fn without_comment(line: &str) -> &str {
    let opens_word = |&at: &usize| line[..at].chars().next_back().is_none_or(char::is_whitespace);
    let comment = line.match_indices('#').map(|(at, _)| at).find(opens_word);
    line[..comment.unwrap_or(line.len())].trim_end()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn read(bytes: &[u8]) -> Vec<String> {
        let file = TextFile::decode("test", bytes).unwrap();
        file.lines().map(|mut line| line.prose()).collect()
    }

    fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(order).collect()
    }

    #[test]
    fn every_way_of_saving_reads_the_same() {
        let clean = "say café\nend\n";
        let variants = [
            clean.replace('\n', "\r\n").into_bytes(),
            clean.replace('\n', "\r").into_bytes(),
            format!("\u{feff}{clean}\x1a").into_bytes(),
            "\n\tsay\tcafe\u{301}  \n\n# note\nend".into(),
            utf16(&format!("\u{feff}{clean}"), u16::to_le_bytes),
            utf16(&format!("\u{feff}{clean}"), u16::to_be_bytes),
        ];
        for bytes in variants {
            assert_eq!(read(&bytes), ["say café", "end"], "{bytes:?}");
        }
    }

    fn warnings(bytes: &[u8]) -> Vec<String> {
        TextFile::decode("t", bytes).unwrap().warnings().iter().map(Warning::to_string).collect()
    }

    #[test]
    fn the_font_is_not_asked_for_comments_or_spacing() {
        assert_eq!(
            warnings("say\tcafe\u{301}\u{2003}noir # Ж\nsay a\u{200b}b".as_bytes()),
            ["t:2: warning: the font (code page 437) has no `\\u{200b}` (U+200B)"]
        );
    }

    #[test]
    fn warnings_past_the_limit_are_counted() {
        let warnings = warnings(&b"caf\xe9\n".repeat(25));
        assert_eq!(warnings[9], "t:10: warning: some bytes are not UTF-8: save the file as UTF-8");
        assert_eq!(
            warnings[10..],
            ["t:11: warning: 15 more lines have warnings, from this one on"]
        );
    }

    #[test]
    fn a_line_continues_past_comments_and_blank_lines() {
        let file = TextFile::decode("t", b"say a#1 # x\n\n# y\n > b\nend").unwrap().unfolded();
        let lines: Vec<_> = file.lines().map(|mut it| (it.position().line, it.prose())).collect();
        assert_eq!(lines, [(Some(1), "say a#1 b".into()), (Some(5), "end".into())]);
    }

    #[test]
    fn an_endless_input_is_refused() {
        let error = read_limited(Path::new("big"), std::io::repeat(b'a'), 2048).unwrap_err();
        assert_eq!(error.to_string(), "big: larger than the limit of 2 KiB");
    }

    proptest! {
        #[test]
        fn any_bytes_give_words_or_a_named_error(bytes: Vec<u8>) {
            match TextFile::decode("any", &bytes) {
                Ok(file) => prop_assert!(file.lines().all(|mut line| line.next_word().is_some())),
                Err(error) => prop_assert_eq!(error.to_string(), format!("any: {NOT_TEXT}")),
            }
        }
    }
}
