//! The time of day, and the thousand days.

use std::fmt;

use super::world::World;
use crate::rules::MINUTES_PER_HOUR;

pub(crate) const LAST_DAY: u32 = 1000;
pub(crate) const MINUTES_PER_DAY: u32 = 24 * MINUTES_PER_HOUR;
/// Where the clock stops in a world with no last day.
const END_OF_TIME: u32 = i32::MAX.unsigned_abs();
const SUNRISE: u32 = 6 * MINUTES_PER_HOUR;
const SUNSET: u32 = 20 * MINUTES_PER_HOUR;

/// Minutes since the midnight that began the first day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Time(pub u32);

impl Time {
    const START: Self = Self(8 * MINUTES_PER_HOUR);
    pub const TURNING: Self = Self(LAST_DAY * MINUTES_PER_DAY);

    pub fn day(self) -> u32 {
        if self == Self::TURNING { LAST_DAY } else { self.0 / MINUTES_PER_DAY + 1 }
    }

    pub fn is_night(self) -> bool {
        !(SUNRISE..SUNSET).contains(&(self.0 % MINUTES_PER_DAY))
    }

    /// How many times a clock strikes the hour from now until `later`.
    pub fn hours_until(self, later: Self) -> u32 {
        (later.0 / MINUTES_PER_HOUR).saturating_sub(self.0 / MINUTES_PER_HOUR)
    }

    pub fn sunrises(self) -> u32 {
        (self.0 + MINUTES_PER_DAY - SUNRISE) / MINUTES_PER_DAY
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{:02}:{:02}",
            self.0 % MINUTES_PER_DAY / MINUTES_PER_HOUR,
            self.0 % MINUTES_PER_HOUR
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Clock {
    pub now: Time,
    /// The furthest that the party has been into the thousand days, which bounds Time Warp.
    pub latest: Time,
}

impl Clock {
    pub const START: Self = Self { now: Time::START, latest: Time::START };

    pub fn set(&mut self, world: &World, time: Time) {
        self.now = time.min(if world.has_deadline() { Time::TURNING } else { Time(END_OF_TIME) });
        self.latest = self.latest.max(self.now);
    }

    pub fn advance(&mut self, world: &World, minutes: u32) {
        self.set(world, Time(self.now.0.saturating_add(minutes)));
    }

    pub fn has_run_out(self, world: &World) -> bool {
        world.has_deadline() && self.latest == Time::TURNING
    }
}
