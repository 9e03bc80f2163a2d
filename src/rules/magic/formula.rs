//! Amounts that grow with the caster, such as `4D4+1/lvl`.

use std::fmt;
use std::str::FromStr;

use strum::{Display, VariantArray};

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

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Formula(Vec<Term>);

impl Formula {
    /// Beyond any creature's hit points, and small enough to add up safely.
    const LIMIT: i64 = 1_000_000;

    /// Dice are rolled afresh for each level, so that more levels give steadier totals.
    pub fn roll(&self, rng: &mut Rng, basis: impl Fn(Basis) -> i32) -> i32 {
        self.total(basis, |dice, times| match dice.count {
            0 => i64::from(dice.plus) * times,
            _ => (0..times).map(|_| i64::from(dice.roll(rng))).sum(),
        })
    }

    pub fn mean(&self, basis: impl Fn(Basis) -> i32) -> i32 {
        self.total(basis, |dice, times| i64::from(dice.double_mean()) * times / 2)
    }

    fn total(&self, basis: impl Fn(Basis) -> i32, mut throw: impl FnMut(Dice, i64) -> i64) -> i32 {
        let terms = self.0.iter().map(|term| {
            let times = term.per.map_or(1, &basis).into();
            match term.quantity {
                Quantity::Dice(dice) => throw(dice, times),
                Quantity::Half => (times + 1) / 2,
            }
        });
        terms.sum::<i64>().clamp(0, Self::LIMIT) as i32
    }
}

impl FromStr for Formula {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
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
        text.replace('-', "+-").split('+').map(term).collect::<Result<_, _>>().map(Self)
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let terms = self.0.iter().enumerate().map(|(index, term)| {
            let quantity = match term.quantity {
                Quantity::Dice(dice) => dice.to_string(),
                Quantity::Half => ".5".into(),
            };
            match term.per {
                Some(per) if quantity == "1" && index == 0 && self.0.len() > 1 => per.to_string(),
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
