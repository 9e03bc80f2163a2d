//! Reads text a line at a time, for a writer that waits for an answer before it sends more.

use std::io::{BufRead, ErrorKind};
use std::sync::Arc;

use encoding_rs::{Decoder, UTF_8};

use super::{FileError, Parsed, Position, TextFile};

/// Decodes as [`TextFile::decode`] does, and holds little more than one line.
pub(crate) struct TextStream<R> {
    name: Arc<str>,
    /// `None` once it has ended.
    reader: Option<R>,
    decoder: Decoder,
    is_malformed: bool,
    /// Decoded, and not yet handed on.
    pending: String,
    lines_read: usize,
    /// The last line ended with CR, so an LF may be still to come.
    follows_return: bool,
}

impl<R: BufRead> TextStream<R> {
    pub fn new(name: &str, reader: R) -> Self {
        Self {
            name: name.into(),
            reader: Some(reader),
            decoder: UTF_8.new_decoder(),
            is_malformed: false,
            pending: String::new(),
            lines_read: 0,
            follows_return: false,
        }
    }

    /// The next line, as a file that starts at its number. It waits for nothing beyond that line.
    pub fn next_line(&mut self) -> Parsed<Option<TextFile>> {
        let Some(length) = self.await_line()? else { return Ok(None) };
        let line = &self.pending[..length];
        self.follows_return = line.ends_with('\r');
        self.lines_read += 1;
        let malformed_in = self.is_malformed.then(|| self.decoder.encoding());
        let file = TextFile::new(self.name.clone(), self.lines_read, line, malformed_in);
        self.pending.drain(..length);
        file.map(Some)
    }

    /// The length of the first pending line with its ending, once it is whole.
    fn await_line(&mut self) -> Parsed<Option<usize>> {
        let mut searched = 0;
        loop {
            if !self.pending.is_empty()
                && std::mem::take(&mut self.follows_return)
                && self.pending.starts_with('\n')
            {
                self.pending.remove(0);
            }
            if let Some(end) = self.pending[searched..].find(['\n', '\r']) {
                return Ok(Some(searched + end + 1));
            }
            searched = self.pending.len();
            if self.reader.is_none() {
                return Ok((searched > 0).then_some(searched));
            }
            if searched as u64 > TextFile::SIZE_LIMIT {
                let position =
                    Position { file: self.name.clone(), line: Some(self.lines_read + 1) };
                let limit = TextFile::SIZE_LIMIT >> 20;
                return Err(position.error(format!("longer than the limit of {limit} MiB")));
            }
            self.decode_more()?;
        }
    }

    fn decode_more(&mut self) -> Parsed<()> {
        let Some(reader) = &mut self.reader else { return Ok(()) };
        let bytes = match reader.fill_buf() {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(()),
            bytes => bytes.map_err(|error| FileError::new(&*self.name, error))?,
        };
        let is_last = bytes.is_empty();
        self.pending.reserve(self.decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default());
        let (_, used, is_malformed) =
            self.decoder.decode_to_string(bytes, &mut self.pending, is_last);
        self.is_malformed |= is_malformed;
        reader.consume(used);
        self.reader.take_if(|_| is_last);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::io::{self, BufReader};

    use proptest::prelude::*;

    use super::*;

    fn numbered(file: &TextFile) -> Vec<(Position, String)> {
        file.lines().map(|mut line| (line.position(), line.verbatim().into())).collect()
    }

    proptest! {
        #[test]
        fn a_stream_reads_as_a_file_does_however_it_arrives(
            text in "\u{feff}?(a|é|e\u{301}|😀| |#|\n|\r){0,30}\x1a?",
            is_utf_16: bool,
            piece in 1..9usize,
        ) {
            let bytes = if is_utf_16 {
                format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
            } else {
                text.into_bytes()
            };
            let mut stream = TextStream::new("t", BufReader::with_capacity(piece, &bytes[..]));
            let lines = std::iter::from_fn(|| stream.next_line().unwrap());
            let streamed: Vec<_> = lines.flat_map(|line| numbered(&line)).collect();
            prop_assert_eq!(streamed, numbered(&TextFile::decode("t", &bytes).unwrap()));
        }
    }

    #[test]
    fn an_endless_line_is_refused() {
        let error = TextStream::new("t", BufReader::new(io::repeat(b'a'))).next_line().unwrap_err();
        assert_eq!(error.to_string(), "t:1: longer than the limit of 32 MiB");
    }
}
