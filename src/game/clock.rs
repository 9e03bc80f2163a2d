//! The thousand days, and the spells that run out as they pass.

use std::fmt;

use super::{Ending, Game, Mood, Phase};
use crate::rules::magic::Blessing;

pub(crate) const LAST_DAY: u32 = 1000;
pub(crate) const MINUTES_PER_DAY: u32 = 24 * 60;
const SUNRISE: u32 = 6 * 60;
const SUNSET: u32 = 20 * 60;

/// Minutes since the midnight that began the first day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Time(pub u32);

impl Time {
    pub(super) const START: Self = Self(8 * 60);
    pub const TURNING: Self = Self(LAST_DAY * MINUTES_PER_DAY);

    pub fn day(self) -> u32 {
        (self.0 / MINUTES_PER_DAY + 1).min(LAST_DAY)
    }

    pub fn is_night(self) -> bool {
        !(SUNRISE..SUNSET).contains(&(self.0 % MINUTES_PER_DAY))
    }

    /// How many times a clock strikes the hour from now until `later`.
    pub(super) fn hours_until(self, later: Self) -> u32 {
        (later.0 / 60).saturating_sub(self.0 / 60)
    }

    fn sunrises(self) -> u32 {
        (self.0 + MINUTES_PER_DAY - SUNRISE) / MINUTES_PER_DAY
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:02}:{:02}", self.0 % MINUTES_PER_DAY / 60, self.0 % 60)
    }
}

impl Game {
    pub fn is_blessed(&self, blessing: Blessing) -> bool {
        self.state.blessings[blessing] > 0
    }

    /// How many squares the party's best light reaches.
    pub fn light(&self) -> u8 {
        let reaches = [
            (Blessing::MagicLantern, 3),
            (Blessing::Lantern, 3),
            (Blessing::Torch, 2),
            (Blessing::Light, 1),
        ];
        reaches.into_iter().find(|&(light, _)| self.is_blessed(light)).map_or(0, |(_, reach)| reach)
    }

    /// Spends the time that one step or search takes, and one turn of each spell.
    pub(super) fn take_turn(&mut self, minutes: u32) {
        let sunrises = self.state.time.sunrises();
        self.pass(minutes, 1);
        if self.state.time.sunrises() > sunrises {
            self.tell(Mood::Plain, self.world.campaign.dawn.clone());
        }
    }

    /// While time is stopped, only Stop Time itself runs down.
    pub(super) fn pass(&mut self, minutes: u32, turns: u32) {
        let stopped = self.is_blessed(Blessing::StopTime);
        let mut ended = Vec::new();
        for (blessing, left) in &mut self.state.blessings {
            if *left > 0 && (!stopped || blessing == Blessing::StopTime) {
                *left = left.saturating_sub(turns.try_into().unwrap_or(u16::MAX));
                ended.extend((*left == 0).then_some(blessing));
            }
        }
        ended
            .into_iter()
            .for_each(|blessing| self.tell(Mood::Plain, format!("{blessing} has run out.")));
        if !stopped {
            self.set_clock(Time(self.state.time.0 + minutes));
        }
    }

    pub(super) fn set_clock(&mut self, time: Time) {
        self.state.time = time.min(Time::TURNING);
        self.state.latest = self.state.latest.max(self.state.time);
        if self.state.time == Time::TURNING {
            self.enter(Phase::Ended(Ending::OutOfTime));
        }
    }
}
