//! The weather of the wilderness, which is only to be looked at.

use strum::{Display, VariantArray};

use crate::content::art::noise;
use crate::game::{Game, Setting};
use crate::text::Keyword;

/// Each kind of weather is as likely as one of these.
const FINE_DAYS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
pub(super) enum Weather {
    Rain,
    Mist,
    Wind,
}

impl Weather {
    /// It changes each day. The first is always fine.
    pub fn of(game: &Game) -> Option<Self> {
        let day = game.state().clock.now.day();
        let roll = noise(day as i32, 0, 0) * (Self::VARIANTS.len() + FINE_DAYS) as f32;
        let is_shown = day > 1 && game.map().setting == Setting::Outdoors;
        Self::VARIANTS.get(roll as usize).copied().filter(|_| is_shown)
    }

    /// The name of both its tile and its icon.
    pub fn drawing(self) -> String {
        format!("weather-{}", self.spelling())
    }
}
