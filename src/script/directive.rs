//! One line of a script, read and written.

use std::convert::Infallible;
use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use strum::{Display, VariantArray};

use crate::gfx::{Point, Rect};
use crate::hardware::keyboard::Key;
use crate::rules::Ruleset;
use crate::save::SlotName;
use crate::text::{Line, Parsed};

/// An hour.
const WAIT_LIMIT: u32 = 216_000;

/// Where a saved game comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Slot(SlotName),
    File(PathBuf),
}

impl FromStr for Origin {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(text.parse().map_or_else(|_| Self::File(text.into()), Self::Slot))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Directive {
    Seed(u64),
    Start(Ruleset),
    Key(Vec<Key>),
    Type(String),
    Click(Point),
    Wait(u32),
    After(u32, Key),
    Expect(String),
    Hash(u32),
    Text,
    State,
    Shot(PathBuf),
    Save(PathBuf),
    Load(Origin),
    File(String, Vec<u8>),
}

#[derive(Clone, Copy, Display, VariantArray)]
enum Verb {
    Seed,
    Start,
    Key,
    Type,
    Click,
    Wait,
    After,
    Expect,
    Hash,
    Text,
    State,
    Shot,
    Save,
    Load,
    File,
}

impl Directive {
    pub fn read(line: &mut Line) -> Parsed<Self> {
        let phrase = |line: &mut Line| line.text(4096);
        Ok(match line.keyword()? {
            Verb::Seed => Self::Seed(line.number(0..=u64::MAX)?),
            Verb::Start => Self::Start(line.keyword()?),
            Verb::Key => Self::Key(keys(line)?),
            Verb::Type => Self::Type(line.verbatim().replace('\t', " ")),
            Verb::Click => Self::Click(Point::new(
                line.number(0..=Rect::SCREEN.width - 1)?,
                line.number(0..=Rect::SCREEN.height - 1)?,
            )),
            Verb::Wait => Self::Wait(line.number(0..=WAIT_LIMIT)?),
            Verb::After => Self::After(line.number(0..=u32::MAX)?, line.parse(Key::EXPECTED)?),
            Verb::Expect => Self::Expect(phrase(line)?),
            Verb::Hash => Self::Hash(line.hex("a hash of 8 hex digits")?),
            Verb::Text => Self::Text,
            Verb::State => Self::State,
            Verb::Shot => Self::Shot(phrase(line)?.into()),
            Verb::Save => Self::Save(phrase(line)?.into()),
            Verb::Load => {
                let Ok(origin) = phrase(line)?.parse();
                Self::Load(origin)
            }
            Verb::File => Self::File(
                line.name("a file's name")?,
                line.convert("the file's bytes in base 64", |word| {
                    data_encoding::BASE64.decode(word.as_bytes()).ok()
                })?,
            ),
        })
    }
}

/// A `#` starts a comment, unless it is the only key on the line.
fn keys(line: &mut Line) -> Parsed<Vec<Key>> {
    if { *line }.verbatim() == "#" {
        return Ok(vec![Key::Char('#')]);
    }
    line.one_or_more(|line| line.parse(Key::EXPECTED))
}

impl fmt::Display for Directive {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Seed(seed) => write!(f, "seed {seed}"),
            Self::Start(ruleset) => write!(f, "start {ruleset}"),
            Self::Key(keys) => {
                write!(f, "key {}", keys.iter().map(Key::to_string).collect::<Vec<_>>().join(" "))
            }
            Self::Type(text) => write!(f, "type {text}"),
            Self::Click(at) => write!(f, "click {} {}", at.x, at.y),
            Self::Wait(ticks) => write!(f, "wait {ticks}"),
            Self::After(steps, key) => write!(f, "after {steps} {key}"),
            Self::Expect(text) => write!(f, "expect {text}"),
            Self::Hash(hash) => write!(f, "hash {hash:08x}"),
            Self::Text => f.write_str("text"),
            Self::State => f.write_str("state"),
            Self::Shot(path) => write!(f, "shot {}", path.display()),
            Self::Save(path) => write!(f, "save {}", path.display()),
            Self::Load(Origin::Slot(slot)) => write!(f, "load {slot}"),
            Self::Load(Origin::File(path)) => write!(f, "load {}", path.display()),
            Self::File(name, bytes) => {
                write!(f, "file {name} {}", data_encoding::BASE64.encode(bytes))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::save::Series;
    use crate::text::TextFile;

    fn directive() -> impl Strategy<Value = Directive> {
        let key = prop_oneof![
            (1..=12u8).prop_map(Key::F),
            proptest::char::range('$', '~').prop_map(Key::Char),
            Just(Key::SPACE),
            Just(Key::PageUp)
        ];
        prop_oneof![
            proptest::collection::vec(key.clone(), 1..5).prop_map(Directive::Key),
            Just(Directive::Key(vec![Key::Char('#')])),
            (any::<u32>(), key).prop_map(|(steps, key)| Directive::After(steps, key)),
            (0..640, 0..480).prop_map(|(x, y)| Directive::Click(Point::new(x, y))),
            any::<u32>().prop_map(Directive::Hash),
            proptest::collection::vec(any::<u8>(), 1..40)
                .prop_map(|bytes| Directive::File("save1.sav".into(), bytes)),
            Just(Directive::Type("a #1 é".into())),
            Just(Directive::Load(Origin::Slot(SlotName::Latest(Series::Auto)))),
        ]
    }

    proptest! {
        #[test]
        fn directives_read_back_as_written(directive in directive()) {
            let text = TextFile::decode("test", directive.to_string().as_bytes()).unwrap();
            prop_assert_eq!(text.lines().next().unwrap().whole(Directive::read), Ok(directive));
        }
    }
}
