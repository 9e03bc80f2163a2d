//! The thousand days, and the spells that run out as they pass.

use std::fmt;

use super::{Ending, Game, Mood, Phase};
use crate::rules::magic::PartyEffect;
use crate::rules::{Exertion, Intrinsics, ItemTraits, MINUTES_PER_HOUR};

pub(crate) const LAST_DAY: u32 = 1000;
pub(crate) const MINUTES_PER_DAY: u32 = 24 * MINUTES_PER_HOUR;
/// Where the clock stops in a world with no last day.
const END_OF_TIME: u32 = i32::MAX.unsigned_abs();
/// The squares that a lamp lights, and a halo.
const LAMP_REACH: u8 = 3;
const HALO_REACH: u8 = 2;
const SUNRISE: u32 = 6 * MINUTES_PER_HOUR;
const SUNSET: u32 = 20 * MINUTES_PER_HOUR;

/// Minutes since the midnight that began the first day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Time(pub u32);

impl Time {
    pub(super) const START: Self = Self(8 * MINUTES_PER_HOUR);
    pub const TURNING: Self = Self(LAST_DAY * MINUTES_PER_DAY);

    pub fn day(self) -> u32 {
        if self == Self::TURNING { LAST_DAY } else { self.0 / MINUTES_PER_DAY + 1 }
    }

    pub fn is_night(self) -> bool {
        !(SUNRISE..SUNSET).contains(&(self.0 % MINUTES_PER_DAY))
    }

    /// How many times a clock strikes the hour from now until `later`.
    pub(super) fn hours_until(self, later: Self) -> u32 {
        (later.0 / MINUTES_PER_HOUR).saturating_sub(self.0 / MINUTES_PER_HOUR)
    }

    fn sunrises(self) -> u32 {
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

impl Game {
    pub fn is_blessed(&self, party_effect: PartyEffect) -> bool {
        self.state.party_effects[party_effect] > 0
    }

    /// How many squares the party's best light reaches.
    pub fn light(&self) -> u8 {
        let reaches = [
            (PartyEffect::MagicLantern, 3),
            (PartyEffect::Lantern, 3),
            (PartyEffect::Torch, 2),
            (PartyEffect::Light, 1),
        ];
        let conjured = reaches.into_iter().find(|&(light, _)| self.is_blessed(light));
        let carried = self.state.party.iter().flat_map(|member| member.pack.readied());
        let lamps =
            carried.filter(|item| item.is(self.rules(), ItemTraits::SHINING)).map(|_| LAMP_REACH);
        let halo = self.party_has(Intrinsics::HALO).then_some(HALO_REACH);
        lamps.chain(halo).chain(conjured.map(|(_, reach)| reach)).max().unwrap_or(0)
    }

    /// Spends the time that one step or search takes, and one turn of each spell. A turn that takes
    /// longer than a plain step is as good as a rest.
    pub(super) fn take_turn(&mut self, minutes: u32) {
        let sunrises = self.state.time.sunrises();
        self.pass(minutes, 1);
        if let Some(dawn) =
            self.world.campaign.dawn.as_ref().filter(|_| self.state.time.sunrises() > sunrises)
        {
            self.tell(Mood::Plain, dawn.clone());
        }
        self.live(|_| if minutes > 1 { Exertion::Resting } else { Exertion::Active });
    }

    /// While time is stopped, only Stop Time itself runs down.
    pub(super) fn pass(&mut self, minutes: u32, turns: u32) {
        let stopped = self.is_blessed(PartyEffect::StopTime);
        let mut ended = Vec::new();
        for (party_effect, left) in &mut self.state.party_effects {
            if *left > 0 && (!stopped || party_effect == PartyEffect::StopTime) {
                *left = left.saturating_sub(turns.try_into().unwrap_or(u16::MAX));
                ended.extend((*left == 0).then_some(party_effect));
            }
        }
        ended.into_iter().for_each(|party_effect| {
            self.tell(Mood::Plain, format!("{party_effect} has run out."))
        });
        if !stopped {
            self.set_clock(Time(self.state.time.0 + minutes));
        }
    }

    pub(super) fn set_clock(&mut self, time: Time) {
        let has_deadline = self.world.has_deadline();
        self.state.time = time.min(if has_deadline { Time::TURNING } else { Time(END_OF_TIME) });
        self.state.latest = self.state.latest.max(self.state.time);
        if has_deadline && self.state.time == Time::TURNING {
            self.enter(Phase::Ended(Ending::OutOfTime));
        }
    }
}
