//! Foreign records, read through a layout.

use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{content, world};
use crate::rules::{Attribute, Class, Creature, Pool, Race, Status};
use crate::save::import::{Contents, Footing, Layout, receive};
use crate::save::layout::Roster;
use crate::text::{Parsed, TextFile};

const LAYOUT: &str = "header 2\nrecord 12\nname 0 chars 6\nrace 6 byte\nclass 7 shortint\n\
    map race 0=dwarf 1=elf\nmap class -1=mage $10=fighter\nlevel 8 byte\nhit-points 0x9 integer\n\
    item 11 byte\nmap item 7=dagger\n";
const FILE: &[u8] = b"..Zo\x89   \x01\xff\x04\xfd\xff\x07\0vacant\x63\x63\x63\x63\x63\
    Borin\0\0\x10\x01\xc8\0\x08";

pub(super) fn import(layout: &str, bytes: &[u8]) -> Parsed<Vec<Creature>> {
    let layout = Layout::parse("own", &TextFile::decode("layout", layout.as_bytes())?, content())?;
    let found = layout.read(Path::new("file"), Contents { main: bytes, ..Contents::default() })?;
    let (guests, errors) = receive(found, Footing::Seasoned, world());
    errors
        .into_iter()
        .next()
        .map_or_else(|| Ok(guests.into_iter().map(|it| it.arrival.character).collect()), Err)
}

#[test]
fn the_rules_supply_what_a_layout_leaves_out() {
    let [mage, fighter] = import(LAYOUT, FILE).unwrap().try_into().unwrap();
    assert_eq!(
        (&*mage.name, mage.race(), mage.class()),
        ("Zoë", Some(Race::Elf), Some(Class::Mage))
    );
    assert_eq!((mage.level, mage.experience, mage.lore.known), (4, 1800, 2));
    assert_eq!((mage.health.now, mage.status()), (-3, Status::Unconscious));
    assert_eq!(mage.pack.items()[0].name(&world().rules), "Dagger");
    assert_eq!((fighter.health, fighter.attributes[Attribute::Luck]), (Pool::full(200), 12));
    assert_eq!((fighter.lore.known, fighter.pack.items()), (0, &[][..]));
}

#[test]
fn a_count_lets_other_data_follow() {
    assert_eq!(import(&format!("{LAYOUT}count 1"), &FILE[..20]).unwrap().len(), 1);
}

#[test]
fn a_value_may_be_a_sum_of_constants_bits_and_named_fields() {
    let lines = "list pair 9 byte low high\nfield half pair.low over 2\n\
        luck half bits 0-2 plus constant 3 plus 7 shortint is 16 times 10\nstat-points pair";
    let [mage, fighter] = import(&format!("{LAYOUT}{lines}"), FILE).unwrap().try_into().unwrap();
    assert_eq!(
        [mage, fighter].map(|it| (it.attributes[Attribute::Luck], it.stat_points)),
        [(9, 255), (17, 200)]
    );
}

#[test]
fn fields_that_double_one_another_are_refused_before_they_run_away() {
    let lines: String = (0..20).map(|it| format!("field f{} f{it} plus f{it}\n", it + 1)).collect();
    let error = import(&format!("{LAYOUT}field f0 0 byte\n{lines}"), FILE).unwrap_err();
    assert!(error.cause().starts_with("more than 1000 terms"), "{error}");
}

#[test]
fn each_mistake_in_a_layout_is_explained() {
    let cases = [
        ("record 12", "", "layout: there is no `record` line"),
        ("record 12", "record 0", "layout:2: expected a number from 1 to 65535, found `0`"),
        ("record 12", "record 11", "layout:10: 1 bytes at 11 run past the record's 11"),
        ("record 12", "record 13", "file: 10 bytes are left over after records of 13"),
        ("header 2", "header 99", "file: 38 bytes are too few for a header of 99"),
        ("header 2", "count 4", "file: 38 bytes are too few for a header of 0 and 4 records of 12"),
        ("header 2", "heading 2", "layout:1: expected one of header, record, count, name"),
        ("header 2", "level 1 word", "layout:8: `level` is given twice"),
        ("level 8 byte", "level 8 float", "layout:8: expected one of byte, shortint, word"),
        ("level 8 byte", "level 8 word", "file: record 1 at byte 2: level: 64772 is out of range"),
        ("level 8 byte", "luck 7 byte", "file: record 1 at byte 2: attributes.luck: 255 is not"),
        ("chars 6", "string 5", "file: record 1 at byte 2: name: a length of 90 in a string of 5"),
        ("map race 0=dwarf 1=elf", "", "layout: there is no `map race` line"),
        ("0=dwarf", "", "file: record 3 at byte 26: race: 0 is not on a `map race` line"),
        ("0=dwarf", "1=dwarf", "layout:6: 1 is given twice"),
        ("0=dwarf", "0=orc", "layout:6: expected one of human, elf, dwarf, teddy, found `orc`"),
        ("0=dwarf", "dwarf", "layout:6: expected NUMBER=WORD, found `dwarf`"),
        ("map item", "map level", "layout:11: expected one of race, class, status, item"),
    ];
    for (right, wrong, expected) in cases {
        let error = import(&LAYOUT.replace(right, wrong), FILE).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{wrong}: {error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn whatever_is_imported_can_be_saved(
        line in "(status|luck|icon|experience|spell-level|pick-lock|max-hit-points|magic-points) \
            1?[0-9] (byte|shortint|word|integer|longint|real)",
        at in 0..FILE.len(),
        value: u8,
    ) {
        let mut bytes = FILE.to_vec();
        bytes[at] = value;
        match import(&format!("{LAYOUT}{line}"), &bytes) {
            Ok(characters) => {
                let roster = Roster::from_bytes(&Roster::of(&characters).to_bytes()).unwrap();
                prop_assert_eq!(roster.restore(&world().rules), Ok(characters));
            }
            Err(error) => prop_assert_eq!(error.to_string().lines().count(), 1),
        }
    }
}

#[test]
fn a_record_size_that_is_far_too_small_is_refused_at_once() {
    let error = import(LAYOUT, &[b'A'; 2 + 12 * 10_001]).unwrap_err();
    assert_eq!(error.cause(), "more than 10000 records of 12: check `record`");
}

#[test]
fn an_include_within_an_include_is_refused() {
    let error = import("include pool-of-radiance", FILE).unwrap_err();
    assert!(error.cause().contains("cannot include another"), "{error}");
}
