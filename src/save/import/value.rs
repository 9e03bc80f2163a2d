//! A number that a layout works out from a record: a sum of cells, constants and named fields.

use std::collections::BTreeMap;

use strum::{Display, VariantArray};

use super::cell::{NumberCell, integer};
use crate::text::{Keyword, Line, Parsed};

/// Counting those of the fields that it names, so that doubling them cannot run away.
const TERM_LIMIT: usize = 1000;

/// One thing for each of the places in which a character's values may lie.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Places<T> {
    pub own: T,
    /// Its entry in a table after the records.
    pub table: T,
    /// Its record in a second file.
    pub beside: T,
}

pub(super) type Record<'a> = Places<&'a [u8]>;

/// What a value may refer to.
#[derive(Clone, Default)]
pub(super) struct Scope {
    pub sizes: Places<usize>,
    pub names: BTreeMap<String, Value>,
}

#[derive(Clone, Debug)]
pub(super) struct Value {
    terms: Vec<(Base, Vec<Step>)>,
    weight: usize,
}

#[derive(Clone, Debug)]
enum Base {
    Constant(i64),
    Own(NumberCell),
    Table(NumberCell),
    Beside(NumberCell),
    Named(Value),
    Greatest(Vec<Value>),
}

#[derive(Clone, Copy, Debug)]
enum Step {
    Bits { lowest: u32, count: u32 },
    Times(i64),
    Over(i64),
    Is(i64),
}

#[derive(Clone, Copy, Display, VariantArray)]
enum StepWord {
    Bits,
    Times,
    Over,
    Is,
}

impl Value {
    pub fn parse(line: &mut Line, scope: &Scope) -> Parsed<Self> {
        let mut value = Self { terms: Vec::new(), weight: 0 };
        while value.terms.is_empty() || line.eat("plus") {
            let (base, mut steps) = (Base::parse(line, scope)?, Vec::new());
            while let Some(word) = line.take(StepWord::from_word) {
                steps.push(Step::parse(word, line)?);
            }
            value.weight += base.weight() + steps.len();
            if value.weight > TERM_LIMIT {
                return Err(line.error(format!(
                    "more than {TERM_LIMIT} terms, counting those of the fields named"
                )));
            }
            value.terms.push((base, steps));
        }
        Ok(value)
    }

    pub fn of_cell(cell: NumberCell) -> Self {
        Self::of(Base::Own(cell))
    }

    pub fn greatest(values: Vec<Self>) -> Self {
        Self::of(Base::Greatest(values))
    }

    fn of(base: Base) -> Self {
        Self { weight: base.weight(), terms: vec![(base, Vec::new())] }
    }

    pub fn read(&self, record: Record) -> i64 {
        let term = |(base, steps): &(Base, Vec<Step>)| {
            steps.iter().fold(base.read(record), |so_far, it| it.apply(so_far))
        };
        self.terms.iter().map(term).fold(0, i64::saturating_add)
    }
}

impl Base {
    fn parse(line: &mut Line, scope: &Scope) -> Parsed<Self> {
        Ok(if line.eat("constant") {
            Self::Constant(line.convert("a number", integer)?)
        } else if line.eat("table") {
            Self::Table(NumberCell::parse(line, scope.sizes.table)?)
        } else if line.eat("beside") {
            Self::Beside(NumberCell::parse(line, scope.sizes.beside)?)
        } else if line.peek().is_some_and(|word| word.starts_with(char::is_alphabetic)) {
            let find = |word: &str| scope.names.get(&word.to_lowercase()).cloned();
            Self::Named(
                line.convert("an offset, `constant`, or the name of a `field` or `list`", find)?,
            )
        } else {
            Self::Own(NumberCell::parse(line, scope.sizes.own)?)
        })
    }

    fn weight(&self) -> usize {
        1 + match self {
            Self::Named(value) => value.weight,
            Self::Greatest(values) => values.iter().map(|it| it.weight).sum(),
            _ => 0,
        }
    }

    fn read(&self, record: Record) -> i64 {
        match self {
            Self::Constant(number) => *number,
            Self::Own(cell) => cell.read(record.own),
            Self::Table(cell) => cell.read(record.table),
            Self::Beside(cell) => cell.read(record.beside),
            Self::Named(value) => value.read(record),
            Self::Greatest(values) => values.iter().map(|it| it.read(record)).max().unwrap_or(0),
        }
    }
}

impl Step {
    fn parse(word: StepWord, line: &mut Line) -> Parsed<Self> {
        Ok(match word {
            StepWord::Bits => {
                line.convert("a bit from 0 to 31, or a range such as 4-7", |range| {
                    let (first, last) = range.split_once('-').unwrap_or((range, range));
                    let (lowest, highest): (u32, u32) =
                        (first.parse().ok()?, last.parse().ok().filter(|&it| it < 32)?);
                    Some(Self::Bits { lowest, count: highest.checked_sub(lowest)? + 1 })
                })?
            }
            StepWord::Times => Self::Times(line.convert("a number", integer)?),
            StepWord::Over => {
                Self::Over(line.convert("a number above 0", |it| integer(it).filter(|&it| it > 0))?)
            }
            StepWord::Is => Self::Is(line.convert("a number", integer)?),
        })
    }

    fn apply(self, number: i64) -> i64 {
        match self {
            Self::Bits { lowest, count } => number >> lowest & ((1 << count) - 1),
            Self::Times(factor) => number.saturating_mul(factor),
            Self::Over(divisor) => number / divisor,
            Self::Is(wanted) => (number == wanted).into(),
        }
    }
}
