//! Dice, and the one generator that the rules draw from.

use std::fmt;
use std::str::FromStr;

use rand::Rng as _;
use rand_pcg::Pcg32;

/// Only `next_u32` is used, and reduced here: `rand`'s ranges may change between versions, which
/// would break recordings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rng(Pcg32);

impl Rng {
    /// Any constant would do. This is the stream of the generator's published test vector.
    const STREAM: u64 = 54;

    pub fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, Self::STREAM))
    }

    pub fn state(&self) -> u64 {
        self.0.state()
    }

    pub fn resume(state: u64) -> Self {
        Self(Pcg32::from_state(state, Self::STREAM))
    }

    /// From 0 to `count - 1`.
    pub fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.0.next_u32()) * count as u64) >> 32) as usize
    }

    /// From 1 to `sides`.
    pub fn die(&mut self, sides: u16) -> i32 {
        self.below(sides.into()) as i32 + 1
    }

    pub fn percent(&mut self, chance: i32) -> bool {
        self.die(100) <= chance
    }

    /// Never true of 0.
    pub fn one_in(&mut self, count: u16) -> bool {
        count > 0 && self.die(count) == 1
    }

    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> Option<&'a T> {
        choices.get(self.below(choices.len()))
    }

    /// One of the choices, each as likely as its weight.
    pub fn weighted<T>(&mut self, choices: impl Iterator<Item = (T, u16)>) -> Option<T> {
        let choices: Vec<_> = choices.collect();
        let mut roll = self.below(choices.iter().map(|&(_, weight)| usize::from(weight)).sum());
        choices.into_iter().find_map(|(choice, weight)| {
            let is_hit = roll < weight.into();
            roll = roll.saturating_sub(weight.into());
            is_hit.then_some(choice)
        })
    }

    pub fn shuffle<T>(&mut self, things: &mut [T]) {
        for last in (1..things.len()).rev() {
            things.swap(last, self.below(last + 1));
        }
    }
}

/// So many dice of so many sides, plus a constant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Dice {
    pub count: u16,
    pub sides: u16,
    pub plus: i32,
}

impl Dice {
    /// Keeps every total far inside an `i32`, even when rolled once for each level.
    const LIMIT: u16 = 9999;

    pub const fn new(count: u16, sides: u16) -> Self {
        Self { count, sides, plus: 0 }
    }

    pub const fn plus(self, more: i32) -> Self {
        Self { plus: self.plus + more, ..self }
    }

    pub fn roll(self, rng: &mut Rng) -> i32 {
        (0..self.count).map(|_| rng.die(self.sides)).sum::<i32>() + self.plus
    }

    pub fn least(self) -> i32 {
        i32::from(self.count) + self.plus
    }

    pub fn most(self) -> i32 {
        i32::from(self.count) * i32::from(self.sides) + self.plus
    }

    /// Twice the mean, which is always whole.
    pub fn double_mean(self) -> i32 {
        i32::from(self.count) * (i32::from(self.sides) + 1) + 2 * self.plus
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self { count: 0, plus, .. } => write!(f, "{plus}"),
            Self { count, sides, plus: 0 } => write!(f, "{count}D{sides}"),
            Self { count, sides, plus } => write!(f, "{count}D{sides}{plus:+}"),
        }
    }
}

impl FromStr for Dice {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let constant = |text: &str| {
            text.parse::<i16>()
                .ok()
                .filter(|n| n.unsigned_abs() <= Self::LIMIT)
                .map(i32::from)
                .ok_or(())
        };
        let Some((count, rest)) = text.split_once(['d', 'D']) else {
            return constant(text).map(|plus| Self::default().plus(plus));
        };
        let (sides, plus) = rest.find(['+', '-']).map_or((rest, "0"), |sign| rest.split_at(sign));
        let within =
            |text: &str, most| text.parse().ok().filter(|n| (1..=most).contains(n)).ok_or(());
        Ok(Self {
            count: within(count, 99)?,
            sides: within(sides, Self::LIMIT)?,
            plus: constant(plus)?,
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prop_assert, prop_assert_eq, proptest};

    use super::*;

    #[test]
    fn rolls_are_pinned_and_resume_exactly() {
        // The published outputs a15c02b7 and 7b47f409, as fractions of 2^32.
        let mut rng = Rng::new(42);
        assert_eq!(rng.below(1000), 630);
        assert_eq!(Rng::resume(rng.state()).below(1000), 481);
    }

    proptest! {
        #[test]
        fn dice_print_parse_and_stay_in_range(
            count in 1..99u16, sides in 1..999u16, plus in -99..99, seed: u64,
        ) {
            let dice = Dice { count, sides, plus };
            prop_assert_eq!(dice.to_string().to_lowercase().parse(), Ok(dice));
            let total = dice.roll(&mut Rng::new(seed)) - plus;
            prop_assert!((count.into()..=i32::from(count) * i32::from(sides)).contains(&total));
        }
    }
}
