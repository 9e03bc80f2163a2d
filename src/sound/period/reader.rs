//! A cursor over little-endian bytes that knows where it is in its file.

use std::fmt::Display;

use super::error::FormatError;

#[derive(Clone, Copy, Debug)]
pub(super) struct Reader<'a> {
    rest: &'a [u8],
    offset: usize,
    /// What is being read, as in "the header".
    what: &'static str,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8], what: &'static str) -> Self {
        Self { rest: bytes, offset: 0, what }
    }

    pub fn offset(&self) -> usize {
        self.offset
    }

    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    pub fn is_done(&self) -> bool {
        self.rest.is_empty()
    }

    /// Blames the last byte read.
    pub fn invalid(&self, cause: impl Display) -> FormatError {
        FormatError::Invalid { at: self.offset.saturating_sub(1), cause: cause.to_string() }
    }

    /// The same place, as the start of something else.
    pub fn naming(self, what: &'static str) -> Self {
        Self { what, ..self }
    }

    /// Splits off the next `length` bytes, which hold `what`.
    pub fn part(&mut self, length: usize, what: &'static str) -> Result<Self, FormatError> {
        let cut_off = FormatError::CutOff { at: self.offset + self.rest.len(), what };
        let (inside, rest) = self.rest.split_at_checked(length).ok_or(cut_off)?;
        let part = Self { rest: inside, offset: self.offset, what };
        self.rest = rest;
        self.offset += length;
        Ok(part)
    }

    pub fn bytes(&mut self, length: usize) -> Result<&'a [u8], FormatError> {
        Ok(self.part(length, self.what)?.rest)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], FormatError> {
        let bytes = self.bytes(N)?;
        Ok(std::array::from_fn(|index| bytes[index]))
    }

    pub fn u8(&mut self) -> Result<u8, FormatError> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn u16(&mut self) -> Result<u16, FormatError> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn u32(&mut self) -> Result<u32, FormatError> {
        self.array().map(u32::from_le_bytes)
    }
}
