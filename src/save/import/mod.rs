//! Reads characters from another program's file of fixed records, given its layout in words.

mod cell;
mod layout;
mod recruit;

use std::path::Path;

pub(crate) use layout::Layout;

use super::flaw::{Checked, Flaw, ensure};
use crate::game::World;
use crate::rules::Creature;
use crate::text::{FileError, Parsed};

impl Layout {
    /// The characters in a file. A record with no name is taken to be vacant.
    pub fn import(&self, name: &Path, bytes: &[u8], world: &World) -> Parsed<Vec<Creature>> {
        let records = self.records(bytes).map_err(|flaw| FileError::new(name, flaw))?;
        let mut characters = Vec::new();
        for (index, record) in records.chunks(self.record).enumerate() {
            characters.extend(recruit::read(self, record, world).map_err(|flaw| {
                let (number, start) = (index + 1, self.header + index * self.record);
                FileError::new(name, format_args!("record {number} at byte {start}: {flaw}"))
            })?);
        }
        if characters.is_empty() {
            return Err(FileError::new(name, "no record has a name in it"));
        }
        Ok(characters)
    }

    /// A wrong size is the likeliest mistake in a layout, so it is reported and not passed over.
    fn records<'a>(&self, bytes: &'a [u8]) -> Checked<&'a [u8]> {
        let (Self { header, record, .. }, length) = (self, bytes.len());
        let too_short = |what| Flaw::new(format_args!("{length} bytes are too few for {what}"));
        let body =
            bytes.get(*header..).ok_or_else(|| too_short(format!("a header of {header}")))?;
        if let Some(count) = self.count {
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
