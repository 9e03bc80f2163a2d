//! Reads characters from other programs' files of fixed records, by layouts that are text.

mod cell;
mod folder;
mod layout;
mod learn;
mod lines;
mod luggage;
mod recruit;
mod sheets;
mod stranger;
mod value;

use std::path::{Path, PathBuf};

pub(crate) use folder::{Entry, browse, gather, gather_uploads};
pub(crate) use layout::Layout;
pub(crate) use learn::learn;
pub(crate) use recruit::{Arrival, Footing};
use stranger::Stranger;
use value::Record;

use super::flaw::{Checked, Flaw, ensure};
use crate::game::World;
use crate::text::{FileError, Parsed};

/// In one file. More means that the layout has the size of a record wrong.
const RECORD_COUNT_LIMIT: usize = 10_000;

/// A character who has been found in a file.
#[derive(Clone, Debug)]
pub(crate) struct Found {
    pub file: PathBuf,
    /// The layout's key.
    pub format: String,
    pub stranger: Stranger,
    /// As in "record 2 at byte 94".
    place: String,
}

/// The contents of a file of characters, and of those that go with it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Contents<'a> {
    pub main: &'a [u8],
    pub items: &'a [u8],
    pub beside: &'a [u8],
}

/// One who has been found, and what it would be here.
pub(crate) struct Guest {
    pub found: Found,
    pub arrival: Arrival,
}

/// Those who can come, and what is wrong with each of the rest.
pub(crate) fn receive(
    gathered: impl IntoIterator<Item = Parsed<Found>>,
    footing: Footing,
    world: &World,
) -> (Vec<Guest>, Vec<FileError>) {
    let naturalise = |found: Found| match recruit::naturalise(&found.stranger, footing, world) {
        Ok(arrival) => Ok(Guest { found, arrival }),
        Err(flaw) => Err(blame(&found.file, &found.place, flaw)),
    };
    let (mut guests, mut errors) = (Vec::new(), Vec::new());
    for found in gathered {
        match found.and_then(naturalise) {
            Ok(guest) => guests.push(guest),
            Err(error) => errors.push(error),
        }
    }
    (guests, errors)
}

fn blame(file: &Path, place: &str, flaw: Flaw) -> FileError {
    FileError::new(file, format_args!("{place}: {flaw}"))
}

impl Layout {
    /// What each record that is not vacant holds, or is wrong with it.
    pub fn read(&self, file: &Path, contents: Contents) -> Parsed<Vec<Parsed<Found>>> {
        let records = self.records(contents.main).map_err(|flaw| FileError::new(file, flaw))?;
        let tables = &contents.main[self.header + records.len()..];
        let found = records.chunks(self.record).enumerate().filter_map(|(index, own)| {
            let mut record = Record {
                own,
                table: tables.get(index * self.table..).unwrap_or_default(),
                beside: &[],
            };
            if let Some((other, number)) = &self.beside {
                let index = usize::try_from(number.read(record).saturating_sub(1)).ok();
                record.beside = index
                    .and_then(|it| contents.beside.chunks_exact(other.record).nth(it))
                    .unwrap_or_default();
            }
            let place =
                format!("record {} at byte {}", index + 1, self.header + index * self.record);
            Some(match Stranger::read(self, record, contents.items).transpose()? {
                Ok(stranger) => {
                    Ok(Found { file: file.into(), format: self.key.clone(), stranger, place })
                }
                Err(flaw) => Err(blame(file, &place, flaw)),
            })
        });
        let found: Vec<_> = found.collect();
        if found.is_empty() {
            Err(FileError::new(file, "no record has a name in it"))
        } else {
            Ok(found)
        }
    }

    /// Whether a file of so many bytes could be this game's.
    fn fits(&self, length: u64) -> bool {
        let (body, each) =
            (length.saturating_sub(self.header as u64), (self.record + self.table) as u64);
        body > 0
            && self.count.map_or(body.is_multiple_of(each), |count| body == count as u64 * each)
    }

    /// A wrong size is the likeliest mistake in a layout, so it is reported and not passed over.
    fn records<'a>(&self, bytes: &'a [u8]) -> Checked<&'a [u8]> {
        let (Self { header, record, .. }, length) = (self, bytes.len());
        let too_short = |what| Flaw::new(format_args!("{length} bytes are too few for {what}"));
        let body =
            bytes.get(*header..).ok_or_else(|| too_short(format!("a header of {header}")))?;
        if self.count.unwrap_or(body.len() / record) > RECORD_COUNT_LIMIT {
            let cause =
                format!("more than {RECORD_COUNT_LIMIT} records of {record}: check `record`");
            return Err(Flaw::new(cause));
        } else if let Some(count) = self.count {
            let what = format!("a header of {header} and {count} records of {record}");
            return body.get(..count * record).ok_or_else(|| too_short(what));
        }
        let over = body.len() % record;
        let cause = format!(
            "{over} bytes are left over after records of {record}: \
             check `header` and `record`, or give a `count`"
        );
        ensure(over == 0, cause).map(|()| body)
    }
}
