//! Arithmetic with dice, as the spell books give it: `(3+(lvl-1)/5)d4`.

use std::fmt;
use std::iter::Peekable;
use std::str::{Chars, FromStr};

use super::Basis;
use crate::rules::Rng;
use crate::text::Keyword;

/// In characters. It bounds the depth of nesting too.
const LENGTH_LIMIT: usize = 60;
const DICE_LIMIT: i64 = 999;
/// Keeps a product of two values far inside an `i64`.
const VALUE_LIMIT: i64 = 1_000_000;
/// From the loosest to the tightest.
const OPERATORS: [&[(char, Operator)]; 3] = [
    &[('+', Operator::Add), ('-', Operator::Subtract)],
    &[('*', Operator::Multiply), ('/', Operator::Divide)],
    &[('d', Operator::Throw)],
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Rounds towards nought.
    Divide,
    Throw,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Node {
    Number(i64),
    Basis(Basis),
    Operation(Operator, Box<[Node; 2]>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Expression {
    text: String,
    root: Node,
}

impl Expression {
    pub fn roll(&self, rng: &mut Rng, basis: &dyn Fn(Basis) -> i32) -> i64 {
        self.root.value(basis, &mut |count, sides| {
            (0..count).map(|_| i64::from(rng.die(sides as u16))).sum()
        })
    }

    pub fn mean(&self, basis: &dyn Fn(Basis) -> i32) -> i64 {
        self.root.value(basis, &mut |count, sides| count * (sides + 1) / 2)
    }
}

impl Node {
    /// A die of no sides shows 1.
    fn value(&self, basis: &dyn Fn(Basis) -> i32, throw: &mut dyn FnMut(i64, i64) -> i64) -> i64 {
        let (operator, [left, right]) = match self {
            Self::Number(number) => return *number,
            Self::Basis(name) => return basis(*name).into(),
            Self::Operation(operator, operands) => (operator, &**operands),
        };
        let (left, right) = (left.value(basis, throw), right.value(basis, throw));
        let value = match operator {
            Operator::Add => left + right,
            Operator::Subtract => left - right,
            Operator::Multiply => left * right,
            Operator::Divide => left.checked_div(right).unwrap_or(0),
            Operator::Throw => throw(left.clamp(0, DICE_LIMIT), right.clamp(1, u16::MAX.into())),
        };
        value.clamp(-VALUE_LIMIT, VALUE_LIMIT)
    }

    fn read(text: &mut Peekable<Chars>, precedence: usize) -> Option<Self> {
        let Some(operators) = OPERATORS.get(precedence) else { return Self::read_operand(text) };
        let mut node = Self::read(text, precedence + 1)?;
        while let Some(&(_, operator)) = operators.iter().find(|it| text.peek() == Some(&it.0)) {
            text.next();
            node = Self::Operation(operator, Box::new([node, Self::read(text, precedence + 1)?]));
        }
        Some(node)
    }

    fn read_operand(text: &mut Peekable<Chars>) -> Option<Self> {
        if text.next_if_eq(&'(').is_some() {
            return Self::read(text, 0).filter(|_| text.next() == Some(')'));
        }
        let is_number = text.peek()?.is_ascii_digit();
        let belongs = |it: &char| if is_number { it.is_ascii_digit() } else { it.is_alphabetic() };
        let word: String = std::iter::from_fn(|| text.next_if(belongs)).collect();
        if is_number {
            word.parse().ok().filter(|number| *number <= VALUE_LIMIT).map(Self::Number)
        } else {
            Basis::from_word(&word).map(Self::Basis)
        }
    }
}

impl FromStr for Expression {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let text = Some(text).filter(|text| text.len() <= LENGTH_LIMIT).ok_or(())?.to_lowercase();
        let mut letters = text.chars().peekable();
        let root = Node::read(&mut letters, 0).filter(|_| letters.next().is_none()).ok_or(())?;
        Ok(Self { text, root })
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
