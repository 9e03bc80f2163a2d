//! The frame of a save: tagged, counted sections of records, under one seal.

use std::collections::BTreeMap;

use super::field::{Field, records, take};
use super::seal::{CHECKSUM_SIZE, Mark, StampRecord, check_length, seal, unseal};
use crate::save::flaw::{Checked, Flaw, each, ensure, exactly};

/// The Ctrl-Z stops DOS's `type` before the binary part.
pub(in crate::save) const MARK: Mark = *b"FREEDOM\x1a";

pub(super) type Tag = [u8; 4];

records! {
    SectionRecord {
        /// Four letters.
        tag: Tag,
        /// Of one record, in bytes.
        size: u16,
        /// The number of records that follow.
        count: u32,
    }
}

/// What a section can be read into: one record, a fixed number or any number.
pub(super) trait Section: Sized {
    type Record: Field;

    fn records(&self) -> &[Self::Record];

    fn from_bytes(records: Vec<&[u8]>) -> Checked<Self>;

    fn is_vacant(&self) -> bool {
        self.records().is_empty()
    }
}

impl<T: Field> Section for Vec<T> {
    type Record = T;

    fn records(&self) -> &[T] {
        self
    }

    fn from_bytes(records: Vec<&[u8]>) -> Checked<Self> {
        each(records, |mut record| T::read(&mut record))
    }
}

impl<T: Field, const N: usize> Section for [T; N] {
    type Record = T;

    fn records(&self) -> &[T] {
        self
    }

    fn from_bytes(records: Vec<&[u8]>) -> Checked<Self> {
        Vec::from_bytes(records).and_then(exactly)
    }
}

impl<T: Field> Section for Option<T> {
    type Record = T;

    fn records(&self) -> &[T] {
        self.as_slice()
    }

    fn from_bytes(records: Vec<&[u8]>) -> Checked<Self> {
        let count = records.len();
        ensure(count <= 1, format_args!("expected 1 of these at most, found {count}"))?;
        Ok(Vec::from_bytes(records)?.pop())
    }
}

/// Sections that go together.
pub(super) trait Group: Sized {
    fn read(found: &mut Found<'_>) -> Checked<Self>;

    fn write(&self, out: &mut Vec<u8>);
}

/// A record that has a section to itself.
pub(super) trait Single: Field {}

impl<T: Single> Section for T {
    type Record = T;

    fn records(&self) -> &[T] {
        std::slice::from_ref(self)
    }

    fn from_bytes(records: Vec<&[u8]>) -> Checked<Self> {
        exactly(records).and_then(|[mut record]| T::read(&mut record))
    }
}

pub(super) fn seal_sections(contents: &[u8]) -> Vec<u8> {
    seal(MARK, StampRecord::SIZE + contents.len() + CHECKSUM_SIZE, contents)
}

pub(super) fn write_section<T: Field>(tag: Tag, records: &[T], out: &mut Vec<u8>) {
    SectionRecord { tag, size: T::SIZE as u16, count: records.len() as u32 }.write(out);
    records.iter().for_each(|record| record.write(out));
}

/// So that a new kind of section changes no save that has no use for it.
pub(super) fn write_unless_empty<T: Field>(tag: Tag, records: &[T], out: &mut Vec<u8>) {
    if !records.is_empty() {
        write_section(tag, records, out);
    }
}

/// A nest is a section of bytes that are sections themselves.
pub(super) fn write_nest(tag: Tag, nest: Option<&impl Group>, out: &mut Vec<u8>) {
    if let Some(group) = nest {
        let mut bytes = Vec::new();
        group.write(&mut bytes);
        write_section(tag, &bytes, out);
    }
}

/// The sections of a file that are not yet read: the size of each one's records, and their bytes.
pub(super) struct Found<'a>(BTreeMap<Tag, (usize, &'a [u8])>);

impl<'a> Found<'a> {
    pub fn split(file: &'a [u8]) -> Checked<Self> {
        check_length(file, StampRecord::peek(file, MARK, "save")?.extent as usize)?;
        Self::within(unseal(file)?)
    }

    fn within(mut bytes: &'a [u8]) -> Checked<Self> {
        let mut found = BTreeMap::new();
        while !bytes.is_empty() {
            let SectionRecord { tag, size, count } = SectionRecord::read(&mut bytes)?;
            let (size, name) = (usize::from(size), tag.escape_ascii());
            let records = take(&mut bytes, size.saturating_mul(count as usize))
                .map_err(|_| Flaw::new(format_args!("section {name} runs past the end")))?;
            let is_first = found.insert(tag, (size, records)).is_none();
            ensure(is_first, format_args!("section {name} is there twice"))?;
        }
        Ok(Self(found))
    }

    pub fn take<S: Section>(&mut self, tag: Tag) -> Checked<S> {
        let expected = S::Record::SIZE;
        let (size, bytes) = self.0.remove(&tag).unwrap_or((expected, &[]));
        ensure(size == expected, format_args!("records of {size} bytes, not {expected}"))?;
        S::from_bytes(bytes.chunks(size).collect())
    }

    pub fn take_if_there<S: Section>(&mut self, tag: Tag) -> Checked<Option<S>> {
        self.0.contains_key(&tag).then(|| self.take(tag)).transpose()
    }

    pub fn take_nest<G: Group>(&mut self, tag: Tag) -> Checked<Option<Box<G>>> {
        let Some((size, bytes)) = self.0.remove(&tag) else { return Ok(None) };
        ensure(size == 1, format_args!("records of {size} bytes, not 1"))?;
        Ok(Some(Box::new(Self::within(bytes)?.into_group()?)))
    }

    /// Reads all that is left. To skip a section would be to lose it at the next save.
    pub fn into_group<G: Group>(mut self) -> Checked<G> {
        let group = G::read(&mut self)?;
        match self.0.keys().next().map(|tag| tag.escape_ascii()) {
            Some(tag) => Err(Flaw::new(format_args!("section {tag} needs a newer Freedom"))),
            None => Ok(group),
        }
    }
}
