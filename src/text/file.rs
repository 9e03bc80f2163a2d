//! Turns bytes, however an editor saved them, into lines.

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use super::{FileError, Line, Parsed, encoding};

/// DOS editors close a file with Ctrl-Z.
const END_OF_FILE: char = '\x1a';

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
    text: String,
}

impl TextFile {
    /// Room for a recording of a whole campaign, many times over.
    pub const SIZE_LIMIT: u64 = 32 << 20;

    pub fn read(path: &Path) -> Parsed<Self> {
        let file = File::open(path).map_err(|error| FileError::new(path, error))?;
        Self::from_reader(path, file)
    }

    pub fn from_reader(name: &Path, reader: impl Read) -> Parsed<Self> {
        let bytes = read_limited(name, reader, Self::SIZE_LIMIT)?;
        Self::decode(&name.to_string_lossy(), &bytes)
    }

    pub fn decode(name: &str, bytes: &[u8]) -> Parsed<Self> {
        let text = encoding::decode(bytes);
        let text = text.trim_end_matches(|c: char| c == END_OF_FILE || c.is_whitespace());
        if text.contains('\0') {
            return Err(FileError::new(name, "not a text file"));
        }
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        Ok(Self { name: name.into(), text })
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
        let numbered = (1..).zip(self.text.lines());
        numbered
            .map(|(number, text)| Line::new(&self.name, number, text))
            .filter(|line| !line.is_done())
    }

    pub fn as_str(&self) -> &str {
        &self.text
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
            b"\n\tsay\tcaf\xe9  \n\n# note\nend".to_vec(),
            utf16(&format!("\u{feff}{clean}"), u16::to_le_bytes),
            utf16(&format!("\u{feff}{clean}"), u16::to_be_bytes),
            utf16(clean, u16::to_le_bytes),
        ];
        for bytes in variants {
            assert_eq!(read(&bytes), ["say café", "end"], "{bytes:?}");
        }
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
                Err(error) => prop_assert_eq!(error.to_string(), "any: not a text file"),
            }
        }
    }
}
