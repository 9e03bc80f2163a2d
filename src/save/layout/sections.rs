//! A save: tagged, counted sections of records, under one seal.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::depths::{
    ArticleRecord, CarriedRecord, DelveRecord, FeatureRecord, FloorRecord, FormRecord, GiftRecord,
    GuiseRecord, HeapRecord, LearntRecord, LurkerRecord, LyingRecord, PlightRecord, PracticeRecord,
    SurveyRecord, TroopRecord, VocationRecord,
};
use super::field::{Field, records, take};
use super::records::{
    BorderRecord, CharacterRecord, ChartRecord, GameRecord, HeadRecord, ItemRecord, NoteRecord,
    SpellRecord, TrapRecord,
};
use super::seal::{CHECKSUM_SIZE, Mark, StampRecord, check_length, seal, unseal};
use crate::game::PARTY_SIZE;
use crate::save::flaw::{Blame, Checked, Flaw, each, ensure, exactly};

/// The Ctrl-Z stops DOS's `type` before the binary part.
const MARK: Mark = *b"FREEDOM\x1a";

type Tag = [u8; 4];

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
trait Section: Sized {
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

/// A record that has a section to itself.
trait Single: Field {}

impl Single for HeadRecord {}
impl Single for GameRecord {}

impl<T: Single> Section for T {
    type Record = T;

    fn records(&self) -> &[T] {
        std::slice::from_ref(self)
    }

    fn from_bytes(records: Vec<&[u8]>) -> Checked<Self> {
        exactly(records).and_then(|[mut record]| T::read(&mut record))
    }
}

/// Those after `added:` came with The Depths. The JSON has them only if they hold something.
macro_rules! sections {
    (
        $(#[doc = $doc:literal] $tag:literal $name:ident: $type:ty,)+
        added:
        $(#[doc = $new_doc:literal] $new_tag:literal $new_name:ident: $new_type:ty,)+
    ) => {
        /// Everything in a save, with ids still as numbers.
        #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(in crate::save) struct Sections {
            $(#[doc = $doc] pub $name: $type,)+
            $(
                #[doc = $new_doc]
                #[serde(default, skip_serializing_if = "Section::is_vacant")]
                pub $new_name: $new_type,
            )+
        }

        sections!($($doc $tag $name $type,)+ $($new_doc $new_tag $new_name $new_type,)+);
    };
    ($($doc:literal $tag:literal $name:ident $type:ty,)+) => {
        impl Sections {
            fn read(found: &mut Found<'_>) -> Checked<Self> {
                Ok(Self { $($name: found.take(*$tag).field(stringify!($name))?,)+ })
            }

            fn write(&self, out: &mut Vec<u8>) {
                $(write_section(*$tag, self.$name.records(), out);)+
            }

            /// Each section's tag, key in JSON, record and meaning.
            #[cfg(test)]
            pub fn shapes() -> Vec<(Tag, &'static str, super::Shape, &'static str)> {
                vec![$((*$tag, stringify!($name), <$type as Section>::Record::shape(), $doc)),+]
            }
        }
    };
}

sections! {
    /// Exactly one.
    b"HEAD" head: HeadRecord,
    /// Exactly one.
    b"GAME" game: GameRecord,
    /// Exactly six, in marching order. At least one can act, or is only asleep or held.
    b"CHAR" party: [CharacterRecord; PARTY_SIZE],
    /// Items for which no pack had room. None is readied.
    b"ITEM" bundle: Vec<ItemRecord>,
    /// The lights and spells that are on the whole party.
    b"BLES" blessings: Vec<SpellRecord>,
    /// The ids of the story flags that are set.
    b"FLAG" flags: Vec<u16>,
    /// The ids of the notepad's clues, in the order found.
    b"CLUE" clues: Vec<u16>,
    /// The ids of the monsters in the bestiary.
    b"MONS" bestiary: Vec<u16>,
    /// One for each map that the party has seen or changed.
    b"MAPS" charts: Vec<ChartRecord>,
    /// Walls and doors that differ from their map's.
    b"EDGE" edges: Vec<BorderRecord>,
    /// Traps that have been spotted, disarmed or sprung.
    b"TRAP" traps: Vec<TrapRecord>,
    /// The player's notes on the maps.
    b"NOTE" notes: Vec<NoteRecord>,
    added:
    /// Exactly one in a game that has generated floors, and otherwise none.
    b"DELV" delve: Option<DelveRecord>,
    /// The kinds of item that are still unknown.
    b"GUIS" guises: Vec<GuiseRecord>,
    /// The ids of the artifacts that have been made.
    b"ARTI" artifacts: Vec<u16>,
    /// The ids of the unique monsters that have been placed.
    b"UNIQ" uniques: Vec<u16>,
    /// One for each member who follows a calling.
    b"CALL" vocations: Vec<VocationRecord>,
    /// The blows that those have landed with each kind of weapon.
    b"ARMS" practice: Vec<PracticeRecord>,
    /// The spells that they have learnt, in the order of learning.
    b"LERN" memory: Vec<LearntRecord>,
    /// The members' conditions.
    b"COND" conditions: Vec<PlightRecord>,
    /// The intrinsics that they have acquired. Those of race, level, form and gear are not stored.
    b"GIFT" gifts: Vec<GiftRecord>,
    /// One for each member who wears another shape.
    b"FORM" forms: Vec<FormRecord>,
    /// Items in packs, after any in `CHAR`. With a calling, the whole pack is here.
    b"PACK" packs: Vec<CarriedRecord>,
    /// Items in the bundle, after any in `ITEM`.
    b"BNDL" articles: Vec<ArticleRecord>,
    /// One for each generated floor in `MAPS`. Its doors are in `EDGE`, and all else is wall.
    b"FLOR" floors: Vec<FloorRecord>,
    /// One for each map on which anything is mapped, lit or owed.
    b"SURV" surveys: Vec<SurveyRecord>,
    /// Stairs, altars, traps and the like, by their ids in `roms/depths/fixtures/`.
    b"FIXT" fixtures: Vec<FeatureRecord>,
    /// The squares of set pieces, by their ids in `roms/depths/set-pieces/`.
    b"ROOM" rooms: Vec<FeatureRecord>,
    /// The squares on which something lies.
    b"HEAP" heaps: Vec<HeapRecord>,
    /// The items in those heaps, oldest first. Up to 40 in one, besides what is precious.
    b"LOOT" loot: Vec<LyingRecord>,
    /// The squares on which a band stands.
    b"LURK" lurkers: Vec<LurkerRecord>,
    /// The monsters of those bands, the chief kind first. Every band has some.
    b"BAND" troops: Vec<TroopRecord>,
}

impl Sections {
    /// Checks the seal, but reads no other section.
    pub fn head_of(bytes: &[u8]) -> Checked<HeadRecord> {
        Found::split(bytes)?.take(*b"HEAD")
    }

    pub fn from_bytes(bytes: &[u8]) -> Checked<Self> {
        let mut found = Found::split(bytes)?;
        let sections = Self::read(&mut found)?;
        // To skip a section would be to lose it at the next save.
        match found.0.keys().next().map(|tag| tag.escape_ascii()) {
            Some(tag) => Err(Flaw::new(format_args!("section {tag} needs a newer Freedom"))),
            None => Ok(sections),
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let contents = self.contents();
        seal(MARK, StampRecord::SIZE + contents.len() + CHECKSUM_SIZE, &contents)
    }

    /// The sections without their seal.
    pub fn contents(&self) -> Vec<u8> {
        let mut contents = Vec::new();
        self.write(&mut contents);
        contents
    }
}

/// An empty section is left out, so that a new kind changes no save that has no use for it.
fn write_section<T: Field>(tag: Tag, records: &[T], out: &mut Vec<u8>) {
    if !records.is_empty() {
        SectionRecord { tag, size: T::SIZE as u16, count: records.len() as u32 }.write(out);
        records.iter().for_each(|record| record.write(out));
    }
}

/// The sections of a file that are not yet read: the size of each one's records, and their bytes.
struct Found<'a>(BTreeMap<Tag, (usize, &'a [u8])>);

impl<'a> Found<'a> {
    fn split(file: &'a [u8]) -> Checked<Self> {
        check_length(file, StampRecord::peek(file, MARK, "save")?.extent as usize)?;
        let mut bytes = unseal(file)?;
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

    fn take<S: Section>(&mut self, tag: Tag) -> Checked<S> {
        let expected = S::Record::SIZE;
        let (size, bytes) = self.0.remove(&tag).unwrap_or((expected, &[]));
        ensure(size == expected, format_args!("records of {size} bytes, not {expected}"))?;
        S::from_bytes(bytes.chunks(size).collect())
    }
}
