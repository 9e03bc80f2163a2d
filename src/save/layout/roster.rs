//! A roster: a plain `file of` characters, each under a seal of its own.

use serde::{Deserialize, Serialize};

use super::Field;
use super::records::CharacterRecord;
use super::seal::{CHECKSUM_SIZE, Mark, StampRecord, check_length, is_marked, seal, unseal};
use crate::save::ROSTER_LIMIT;
use crate::save::flaw::{Blame, Checked, each, ensure};

pub(in crate::save) const MARK: Mark = *b"FREECHR\x1a";
const ENTRY_SIZE: usize = StampRecord::SIZE + CharacterRecord::SIZE + CHECKSUM_SIZE;

/// Every entry says how many characters there are, and an empty roster has one vacant entry.
/// Otherwise a file that was cut between two entries would pass for a shorter roster.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::save) struct Roster(pub Vec<CharacterRecord>);

impl Roster {
    pub fn is_marked(bytes: &[u8]) -> bool {
        is_marked(bytes, MARK)
    }

    pub fn from_bytes(bytes: &[u8]) -> Checked<Self> {
        let stamp = StampRecord::peek(bytes, MARK, "roster")?;
        let count = stamp.extent as usize;
        ensure(
            count <= ROSTER_LIMIT,
            format_args!("{count} characters are too many: a roster holds {ROSTER_LIMIT}"),
        )?;
        check_length(bytes, count.max(1) * ENTRY_SIZE)?;
        let contents = each(bytes.chunks(ENTRY_SIZE), |entry| {
            let is_alike = StampRecord::peek(entry, MARK, "character")? == stamp;
            ensure(is_alike, "damaged: its stamp differs from the first")?;
            unseal(entry)
        });
        let read = |mut entry| CharacterRecord::read(&mut entry);
        contents.and_then(|all| each(all.into_iter().take(count), read)).field("roster").map(Self)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut contents = Vec::new();
        self.0.iter().for_each(|character| character.write(&mut contents));
        contents.resize(self.0.len().max(1) * CharacterRecord::SIZE, 0);
        let entries = contents.chunks(CharacterRecord::SIZE);
        entries.flat_map(|entry| seal(MARK, self.0.len(), entry)).collect()
    }
}
