//! Writes the Pascal declarations and the manual's tables from the records, and checks that the
//! copies in `docs/` say the same.

use std::any::type_name;
use std::fmt::Display;
use std::ops::RangeInclusive;

use bitflags::Flags;

use super::container::SectionRecord;
use super::seal::StampRecord;
use super::{Field, Scene, Sections};
use crate::text::{Keyword, flag_spellings};

/// A field's type, as Pascal and the manual give it.
#[derive(Clone, Default)]
pub(in crate::save) struct Shape {
    pascal: String,
    values: String,
    /// The named types that this one needs, each after those that it needs in turn.
    declarations: Vec<Declaration>,
}

#[derive(Clone, PartialEq)]
struct Declaration {
    pascal: String,
    /// Empty unless it is a record.
    table: String,
}

/// A section's tag, key in JSON, record and meaning.
pub(in crate::save) type Row = ([u8; 4], &'static str, Shape, &'static str);

pub(super) struct Member {
    pub name: &'static str,
    pub size: usize,
    pub shape: Shape,
    pub meaning: &'static str,
}

/// `max_hit_points` as `MaxHitPoints`.
fn capitalised(name: &str) -> String {
    name.split(['_', '-']).map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}

/// Pascal's names are promised for good. These are the types that Rust calls something else.
const PASCAL_NAMES: [(&str, &str); 6] = [
    ("AppearanceRecord", "GuiseRecord"),
    ("BandRecord", "LurkerRecord"),
    ("ConditionRecord", "PlightRecord"),
    ("CurseState", "Grace"),
    ("PartyEffect", "Blessing"),
    ("WeaponSkill", "Arm"),
];

fn pascal_name(rust: &str) -> &str {
    PASCAL_NAMES.iter().find(|(name, _)| *name == rust).map_or(rust, |(_, pascal)| pascal)
}

fn short_name<T>() -> &'static str {
    pascal_name(type_name::<T>().rsplit(':').next().unwrap())
}

impl Shape {
    pub(super) fn plain(pascal: impl Into<String>) -> Self {
        Self { pascal: pascal.into(), ..Self::default() }
    }

    pub(super) fn within(self, range: RangeInclusive<impl Display>) -> Self {
        Self { values: format!("{} to {}.", range.start(), range.end()), ..self }
    }

    pub(super) fn array(self, length: usize) -> Self {
        Self { pascal: format!("array[0..{}] of {}", length - 1, self.pascal), ..self }
    }

    pub(super) fn list(self, most: usize) -> Self {
        let name = format!("{}List", &self.pascal[1..]);
        let member = |name, size, shape, meaning| Member { name, size, shape, meaning };
        let count = member("count", 1, Self::plain("Byte").within(0..=most), "");
        let slots = member("slots", 0, self.array(most), "Those after `count` are ignored.");
        Self::record(&name, vec![count, slots])
    }

    /// More flags than a word holds are a set of an enumeration.
    pub(super) fn flags<F: Flags<Bits: Field + Into<u64>>>() -> Self {
        let words = flag_spellings(F::all());
        let values = F::FLAGS.iter().map(|flag| flag.value().bits().into());
        if F::Bits::SIZE > u16::SIZE {
            assert!(values.zip(0..).all(|(value, place): (u64, u32)| value == 1 << place));
            let member = Self::words(short_name::<F>().trim_end_matches('s'), words);
            return Self { pascal: format!("set of {}", member.pascal), ..member };
        }
        let flags: Vec<_> =
            values.zip(words).map(|(value, word)| format!("{value} {word}")).collect();
        Self { values: format!("The sum of: {}.", flags.join(", ")), ..Self::plain("Word") }
    }

    pub(super) fn enumeration<E: Keyword>() -> Self {
        Self::words(short_name::<E>(), E::VARIANTS.iter().map(|it| it.spelling()).collect())
    }

    fn words(name: &str, words: Vec<String>) -> Self {
        // Pascal's enumerations share one namespace, so each takes a prefix.
        let prefix = name[..2].to_lowercase();
        let names: Vec<_> = words.iter().map(|word| prefix.clone() + &capitalised(word)).collect();
        let lines: Vec<_> = names.chunks(5).map(|line| line.join(", ")).collect();
        let pascal = format!("  T{name} = ({});\n", lines.join(",\n    "));
        let values: Vec<_> = words.iter().zip(0..).map(|(word, n)| format!("{n} {word}")).collect();
        Self {
            pascal: format!("T{name}"),
            values: values.join(", ") + ".",
            declarations: vec![Declaration { pascal, table: String::new() }],
        }
    }

    pub(super) fn record(name: &str, members: Vec<Member>) -> Self {
        let name = format!("T{}", pascal_name(name).trim_end_matches("Record"));
        let mut pascal = format!("  {name} = packed record\n");
        let mut table =
            format!("### {name}\n\n| Offset | Field | Type | Values |\n|---|---|---|---|\n");
        let (mut offset, mut declarations) = (0, Vec::new());
        for Member { name, size, shape, meaning } in members {
            let values = format!("{} {}", shape.values, meaning.trim());
            pascal += &format!("    {}: {};\n", capitalised(name), shape.pascal);
            table += &format!("| {offset} | `{name}` | `{}` | {} |\n", shape.pascal, values.trim());
            offset += size;
            declarations.extend(shape.declarations);
        }
        declarations.push(Declaration { pascal: pascal + "  end;\n", table });
        Self { declarations, ..Self::plain(name) }
    }
}

fn declarations() -> Vec<Declaration> {
    let sections =
        Sections::shapes().into_iter().chain(Scene::shapes()).map(|(_, _, shape, _)| shape);
    let shapes = [StampRecord::shape(), SectionRecord::shape()].into_iter().chain(sections);
    shapes.flat_map(|shape| shape.declarations).collect()
}

/// Fails with the text that `path` lacks, ready to be pasted in.
fn assert_holds(path: &str, passages: impl Iterator<Item = String>) {
    let text = std::fs::read_to_string(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let mut missing = Vec::new();
    for passage in passages {
        if !text.contains(&passage) && !missing.contains(&passage) {
            missing.push(passage);
        }
    }
    assert!(missing.is_empty(), "{path} should say:\n\n{}", missing.join("\n"));
}

#[test]
fn the_pascal_unit_declares_every_record() {
    assert_holds("docs/modders/pascal/freedom.pas", declarations().into_iter().map(|it| it.pascal));
}

#[test]
fn the_manual_lists_every_section_and_field() {
    let row = |(tag, key, shape, meaning): Row| {
        format!("| `{}` | `{key}` | `{}` |{meaning} |\n", tag.escape_ascii(), shape.pascal)
    };
    let sections =
        [Sections::shapes(), Scene::shapes()].map(|it| it.into_iter().map(row).collect());
    let tables = declarations().into_iter().map(|it| it.table);
    assert_holds("docs/modders/formats.md", sections.into_iter().chain(tables));
}
