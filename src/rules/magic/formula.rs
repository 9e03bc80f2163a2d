//! Amounts that grow with the caster, such as the manual's `4D4+1/lvl`, or any sum in square brackets.

use std::fmt;
use std::str::FromStr;

use strum::{Display, VariantArray};

use super::expression::Expression;
use crate::rules::{Dice, Rng};
use crate::text::Keyword;

/// What a term is multiplied by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
pub(crate) enum Basis {
    #[strum(to_string = "lvl")]
    Level,
    #[strum(to_string = "spl")]
    SpellLevel,
    #[strum(to_string = "hp")]
    Health,
    #[strum(to_string = "maxhp")]
    MostHealth,
    #[strum(to_string = "targethp")]
    TargetHealth,
    #[strum(to_string = "targetdex")]
    TargetDexterity,
    /// The level for a mage or priest, and half of it for anyone else.
    #[strum(to_string = "focus")]
    Focus,
    /// The level, falling off from the centre of a ball as its damage does.
    #[strum(to_string = "power")]
    Power,
    /// 1 for a blessed item, and -1 for a cursed one.
    #[strum(to_string = "grace")]
    CurseState,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Quantity {
    Dice(Dice),
    Half,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Term {
    quantity: Quantity,
    per: Option<Basis>,
}

/// The sum of its terms and any expression.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Formula {
    terms: Vec<Term>,
    expression: Option<Expression>,
}

impl Formula {
    /// Beyond any creature's hit points, and small enough to add up safely.
    const LIMIT: i64 = 1_000_000;

    /// Dice are rolled afresh for each level, so that more levels give steadier totals.
    pub fn roll(&self, rng: &mut Rng, basis: impl Fn(Basis) -> i32) -> i32 {
        let rest = self.expression.as_ref().map_or(0, |expression| expression.roll(rng, &basis));
        self.total(rest, basis, |dice, times| match dice.count {
            0 => i64::from(dice.plus) * times,
            _ => (0..times).map(|_| i64::from(dice.roll(rng))).sum(),
        })
    }

    pub fn mean(&self, basis: impl Fn(Basis) -> i32) -> i32 {
        let rest = self.expression.as_ref().map_or(0, |expression| expression.mean(&basis));
        self.total(rest, basis, |dice, times| i64::from(dice.double_mean()) * times / 2)
    }

    fn total(
        &self,
        rest: i64,
        basis: impl Fn(Basis) -> i32,
        mut throw: impl FnMut(Dice, i64) -> i64,
    ) -> i32 {
        let terms = self.terms.iter().map(|term| {
            let times = term.per.map_or(1, &basis).into();
            match term.quantity {
                Quantity::Dice(dice) => throw(dice, times),
                Quantity::Half => (times + 1) / 2,
            }
        });
        (rest + terms.sum::<i64>()).clamp(0, Self::LIMIT) as i32
    }
}

impl FromStr for Formula {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        if let Some(sum) = text.strip_prefix('[').and_then(|text| text.strip_suffix(']')) {
            return Ok(Self { terms: Vec::new(), expression: Some(sum.parse()?) });
        }
        let term = |text: &str| {
            let (quantity, per) = match (text.split_once('/'), Basis::from_word(text)) {
                (Some((quantity, per)), _) => (quantity, Some(Basis::from_word(per).ok_or(())?)),
                (None, Some(basis)) if !text.starts_with('-') => ("1", Some(basis)),
                (None, _) => (text, None),
            };
            let quantity =
                if quantity == ".5" { Quantity::Half } else { Quantity::Dice(quantity.parse()?) };
            Ok(Term { quantity, per })
        };
        let terms = text.replace('-', "+-").split('+').map(term).collect::<Result<_, _>>()?;
        Ok(Self { terms, expression: None })
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(expression) = &self.expression {
            return write!(f, "[{expression}]");
        }
        let terms = self.terms.iter().enumerate().map(|(index, term)| {
            let quantity = match term.quantity {
                Quantity::Dice(dice) => dice.to_string(),
                Quantity::Half => ".5".into(),
            };
            match term.per {
                Some(per) if quantity == "1" && index == 0 && self.terms.len() > 1 => {
                    per.to_string()
                }
                Some(per) => format!("{quantity}/{per}"),
                None => quantity,
            }
        });
        f.write_str(&terms.collect::<Vec<_>>().join("+").replace("+-", "-"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_print_as_written_and_grow_with_level() {
        for (text, at_level_five) in
            [("4D4+1/lvl", 15), ("lvl-2", 3), (".5/lvl", 3), ("2D4/lvl", 25), ("6", 6)]
        {
            let formula: Formula = text.parse().unwrap();
            assert_eq!((formula.to_string().as_str(), formula.mean(|_| 5)), (text, at_level_five));
        }
        assert_eq!("2/moon".parse::<Formula>(), Err(()));
    }
}
