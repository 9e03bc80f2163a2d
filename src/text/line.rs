//! A cursor over the words of one line.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::Arc;

use super::{FileError, Keyword, Parsed, Position};

/// What is left of a line. A word that starts with `#` begins a comment.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line<'a> {
    file: &'a Arc<str>,
    number: usize,
    rest: &'a str,
}

impl<'a> Line<'a> {
    pub(super) fn new(file: &'a Arc<str>, number: usize, text: &'a str) -> Self {
        Self { file, number, rest: text.trim() }
    }

    pub fn position(&self) -> Position {
        Position { file: self.file.clone(), line: Some(self.number) }
    }

    pub fn error(&self, cause: impl Display) -> FileError {
        self.position().error(cause)
    }

    /// Says that `found` stands where `what` should.
    pub fn unexpected(&self, what: impl Display, found: &str) -> FileError {
        let found: String = found.chars().take(40).flat_map(char::escape_debug).collect();
        self.error(format!("expected {what}, found `{found}`"))
    }

    pub fn is_done(&self) -> bool {
        self.rest.is_empty() || self.rest.starts_with('#')
    }

    pub fn peek(&self) -> Option<&'a str> {
        self.rest.split_whitespace().next().filter(|_| !self.is_done())
    }

    pub fn next_word(&mut self) -> Option<&'a str> {
        let word = self.peek()?;
        self.rest = self.rest[word.len()..].trim_start();
        Some(word)
    }

    /// The next word, which must be there. `what` names it, as in "a colour".
    pub fn word(&mut self, what: impl Display) -> Parsed<&'a str> {
        self.next_word()
            .ok_or_else(|| self.error(format!("expected {what} before the end of the line")))
    }

    /// The next word in lower case, the form in which names are compared.
    pub fn name(&mut self, what: &str) -> Parsed<String> {
        self.word(what).map(str::to_lowercase)
    }

    /// Skips the next word if it is `word`.
    pub fn eat(&mut self, word: &str) -> bool {
        self.take(|next| next.eq_ignore_ascii_case(word).then_some(())).is_some()
    }

    pub fn expect(&mut self, word: &str) -> Parsed<()> {
        self.convert(format_args!("`{word}`"), |next| next.eq_ignore_ascii_case(word).then_some(()))
    }

    /// Takes the next word only if `convert` accepts it.
    pub fn take<T>(&mut self, convert: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let value = convert(self.peek()?)?;
        self.next_word();
        Some(value)
    }

    /// Takes the next word, which `convert` must accept.
    pub fn convert<T>(
        &mut self,
        what: impl Display,
        convert: impl FnOnce(&'a str) -> Option<T>,
    ) -> Parsed<T> {
        let word = self.word(&what)?;
        convert(word).ok_or_else(|| self.unexpected(what, word))
    }

    pub fn parse<T: FromStr>(&mut self, what: &str) -> Parsed<T> {
        self.convert(what, |word| word.parse().ok())
    }

    pub fn number<T: FromStr + PartialOrd + Display>(
        &mut self,
        range: RangeInclusive<T>,
    ) -> Parsed<T> {
        self.convert(format_args!("a number from {} to {}", range.start(), range.end()), |word| {
            word.parse().ok().filter(|number| range.contains(number))
        })
    }

    /// A hexadecimal number without a prefix that fits `T`.
    pub fn hex<T: TryFrom<u32>>(&mut self, what: &str) -> Parsed<T> {
        self.convert(what, |word| u32::from_str_radix(word, 16).ok()?.try_into().ok())
    }

    pub fn keyword<T: Keyword>(&mut self) -> Parsed<T> {
        if let Some(keyword) = self.take(T::from_word) {
            return Ok(keyword);
        }
        self.convert(format!("one of {}", T::spellings()), |_| None)
    }

    /// Reads values with `read` until the line ends.
    pub fn each<T>(&mut self, mut read: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut values = Vec::new();
        while !self.is_done() {
            values.push(read(self)?);
        }
        Ok(values)
    }

    pub fn one_or_more<T>(
        &mut self,
        mut read: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let mut values = vec![read(self)?];
        values.append(&mut self.each(read)?);
        Ok(values)
    }

    /// Reads with `read`, which must leave nothing over.
    pub fn whole<T>(mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let value = read(&mut self)?;
        self.finish().map(|()| value)
    }

    /// The rest of the line exactly as written, any `#` included.
    pub fn verbatim(&mut self) -> &'a str {
        std::mem::take(&mut self.rest)
    }

    /// The remaining words, joined by single spaces.
    pub fn prose(&mut self) -> String {
        let words = self.verbatim().split_whitespace().take_while(|word| !word.starts_with('#'));
        words.collect::<Vec<_>>().join(" ")
    }

    /// The remaining words, which must be there and fit in `limit` characters.
    pub fn text(&mut self, limit: usize) -> Parsed<String> {
        let text = self.prose();
        match text.chars().count() {
            0 => Err(self.error("expected some text before the end of the line")),
            length if length > limit => {
                Err(self.error(format!("{length} characters are too many: {limit} fit here")))
            }
            _ => Ok(text),
        }
    }

    pub fn finish(&self) -> Parsed<()> {
        self.peek().map_or(Ok(()), |word| Err(self.unexpected("the end of the line", word)))
    }
}

#[cfg(test)]
mod tests {
    use crate::text::TextFile;

    #[derive(Clone, Copy, Debug, PartialEq, strum::Display, strum::VariantArray)]
    #[strum(serialize_all = "title_case")]
    enum Trap {
        GasCloud,
        Dud,
    }

    #[test]
    fn keywords_ignore_case_and_errors_list_them() {
        let file = TextFile::decode("traps.txt", b"\nGAS-cloud gas # note").unwrap();
        let mut line = file.lines().next().unwrap();
        assert_eq!(line.keyword(), Ok(Trap::GasCloud));
        let error = line.keyword::<Trap>().unwrap_err();
        assert_eq!(error.to_string(), "traps.txt:2: expected one of gas-cloud, dud, found `gas`");
        assert_eq!(line.finish(), Ok(()));
    }

    #[test]
    fn a_number_out_of_range_names_the_range() {
        let file = TextFile::decode("n", b"21").unwrap();
        let error = file.lines().next().unwrap().number(3..=20).unwrap_err();
        assert_eq!(error.cause(), "expected a number from 3 to 20, found `21`");
    }
}
