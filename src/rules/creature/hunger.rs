//! The stomach, and how hungry it leaves its owner.

use strum::Display;

use crate::rules::magic::Outcome;

/// A meal that brings the stomach to this chokes the eater.
const CHOKING: i32 = 2000;
/// What is left in the stomach of one who chokes and lives.
const AFTER_VOMITING: i32 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display)]
pub(crate) enum Hunger {
    Satiated,
    #[strum(to_string = "Well fed")]
    Fed,
    Hungry,
    Weak,
    Fainting,
    Starving,
}

impl Hunger {
    pub const WELL_FED: i32 = 999;
    /// The least and the most that a stomach can hold.
    pub const RANGE: std::ops::RangeInclusive<i32> = -999..=CHOKING;

    pub fn of(nutrition: i32) -> Self {
        match nutrition {
            1000.. => Self::Satiated,
            150.. => Self::Fed,
            50.. => Self::Hungry,
            1.. => Self::Weak,
            -200.. => Self::Fainting,
            _ => Self::Starving,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stomach {
    /// Within [`Hunger::RANGE`].
    pub nutrition: i32,
}

impl Default for Stomach {
    fn default() -> Self {
        Self { nutrition: Hunger::WELL_FED }
    }
}

impl Stomach {
    pub fn hunger(self) -> Hunger {
        Hunger::of(self.nutrition)
    }

    /// Fills or empties it, and tells of any new state that this leaves it in.
    pub fn feed(&mut self, nutrition: i32) -> Option<Outcome> {
        let before = self.hunger();
        self.nutrition =
            (self.nutrition + nutrition).clamp(*Hunger::RANGE.start(), *Hunger::RANGE.end());
        let now = self.hunger();
        let is_news = now != before && (nutrition > 0 || now > Hunger::Fed);
        is_news.then_some(Outcome::Hungered(now))
    }

    /// Leaves it well fed but not satiated, however full it was.
    pub fn sate(&mut self) -> Outcome {
        *self = Self::default();
        Outcome::Hungered(Hunger::Fed)
    }

    /// Sates it if its owner is weak with hunger, or worse.
    pub fn relieve_weakness(&mut self) -> Option<Outcome> {
        (self.hunger() >= Hunger::Weak).then(|| self.sate())
    }

    /// Brings up a meal that has overfilled it, and tells whether there was one.
    pub fn vomit_excess(&mut self) -> bool {
        let is_overfull = self.nutrition >= CHOKING;
        if is_overfull {
            self.nutrition = AFTER_VOMITING;
        }
        is_overfull
    }
}
