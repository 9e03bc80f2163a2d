//! Rest, and what may break in on it.

use super::meetings;
use super::meetings::Watch;
use crate::game::clock::MINUTES_PER_DAY;
use crate::game::fight::{Foes, setup};
use crate::game::journey::{Journey, March, turn};
use crate::game::log::{Mood, Noise};
use crate::game::party::{Member, Party, Pet, recovery};
use crate::game::phase::Phase;
use crate::game::refusal::{Refusal, Reply};
use crate::game::world::{Map, Setting};
use crate::rules::combat::Side;
use crate::rules::magic::PartyEffect;
use crate::rules::settings::Recovery;
use crate::rules::{Exertion, MINUTES_PER_HOUR, Rules, Skill, Status, health};

/// 249 days, 23 hours and 55 minutes.
pub(crate) const REST_LIMIT: u32 = 250 * MINUTES_PER_DAY - 5;
const STEP_MINUTES: u32 = MINUTES_PER_HOUR;
/// An hour in camp is this many times safer than a step.
const HOUR_SAFETY: u16 = 4;
/// And so is a minute, where each is a turn.
const MINUTE_SAFETY: u16 = 12;
/// Added to the watch's Spot Trap.
const WATCH_BONUS: i32 = 45;

/// A rest under way. It is not saved: the party simply rests again.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rest {
    pub minutes_left: u32,
    pub watch: Option<Member>,
    rested: u32,
}

impl Rest {
    pub fn check(map: &Map, march: March) -> Reply {
        if map.setting == Setting::Town && !march.lodged {
            Err(Refusal::NoRestInTown)
        } else {
            Ok(())
        }
    }

    pub fn begin(party: &mut Party, minutes: u32, watch: Option<Member>) -> Reply<Self> {
        watch.map_or(Ok(()), |who| party[who].check_able())?;
        party.effects.end(PartyEffect::StopTime);
        Ok(Self { minutes_left: minutes.min(REST_LIMIT), watch, rested: 0 })
    }

    /// The minutes that would leave everyone but the watch as well as rest can make them.
    pub fn needed(party: &Party, rules: &Rules, watch: Option<Member>) -> u32 {
        if party.failing().next().is_some() {
            return 0;
        }
        let needs = |who| match rules.settings.recovery {
            Recovery::Hourly => recovery::minutes_asleep(&party[who]),
            Recovery::EachTurn => recovery::turns_at_rest(&party[who], rules),
        };
        let pets = party.pets.present().map(Pet::turns_to_mend);
        let members = sleepers(party, watch).into_iter().map(needs);
        members.chain(pets).fold(party.allies.rest_needed(), u32::max)
    }

    /// Rests for up to an hour.
    pub fn step(&mut self, journey: &mut Journey) -> Phase {
        journey.party.allies.rest(self.minutes_left.min(STEP_MINUTES));
        match journey.cx.settings().recovery {
            Recovery::Hourly => self.rest_by_hours(journey),
            Recovery::EachTurn => self.rest_by_turns(journey),
        }
    }

    /// Each minute is a turn. It stops if anyone begins to fail.
    fn rest_by_turns(&mut self, journey: &mut Journey) -> Phase {
        let (place, watch) = (*journey.place, self.watch);
        let exertion = |who| if Some(who) == watch { Exertion::Active } else { Exertion::Resting };
        let vigil = if watch.is_some() { Watch::Kept } else { Watch::Neglected };
        journey.delve.detected.clear();
        for _ in 0..self.minutes_left.min(STEP_MINUTES) {
            self.minutes_left -= 1;
            turn::pass_time(journey, 1, 1);
            turn::live(journey, exertion);
            let phase = turn::free(journey);
            journey.march.calm = journey.march.calm.saturating_sub(1);
            let is_upset = *journey.place != place || journey.facts().check_leisure().is_err();
            let end = match journey.march.calm {
                _ if is_upset || !phase.is_roaming() => Some(phase),
                0 if journey.map().depth == 0 => {
                    Some(self.risk_ambush(journey, MINUTE_SAFETY)).filter(|it| !it.is_roaming())
                }
                0 => meetings::stir_bands(journey, vigil),
                _ => None,
            };
            if let Some(phase) = end {
                self.minutes_left = 0;
                return phase;
            }
        }
        Phase::Roaming
    }

    fn rest_by_hours(&mut self, journey: &mut Journey) -> Phase {
        let (minutes, before) = (self.minutes_left.min(STEP_MINUTES), journey.clock.now);
        turn::pass_time(journey, minutes, minutes);
        turn::wear_off(&mut journey.cx, journey.party, minutes);
        self.minutes_left -= minutes;
        self.rested += minutes;
        let hours = before.hours_until(journey.clock.now);
        for who in sleepers(journey.party, self.watch) {
            let member = &mut journey.party[who];
            recovery::sleep(&mut journey.cx, member, hours, self.rested);
            recovery::study(&mut journey.cx, member, minutes);
        }
        if journey.facts().check_leisure().is_err() {
            self.minutes_left = 0;
        }
        turn::free(journey).or_else(|| {
            if hours > 0 { self.risk_ambush(journey, HOUR_SAFETY) } else { Phase::Roaming }
        })
    }

    fn risk_ambush(self, journey: &mut Journey, safety: u16) -> Phase {
        if journey.march.lodged {
            return Phase::Roaming;
        }
        let odds = journey.senses().danger().saturating_mul(safety);
        let comers = meetings::roll_wanderers(journey, odds);
        let Some(monsters) = comers.filter(|it| !meetings::are_peaceful(journey, it)) else {
            return Phase::Roaming;
        };
        let (cx, party) = (&mut journey.cx, &mut *journey.party);
        let is_awake = |&who: &Member| {
            cx.rng.percent(party[who].skill(cx.rules(), Skill::SpotTrap) + WATCH_BONUS)
        };
        let watcher = self.watch.filter(is_awake);
        cx.sound(Noise::Encounter);
        if let Some(who) = watcher {
            cx.tell(Mood::Bad, format!("{} wakes the camp: you are attacked!", party[who].name));
        } else {
            cx.tell(Mood::Bad, "You are attacked in your sleep!");
            for who in sleepers(party, self.watch) {
                health::inflict(&mut party[who], cx.rules(), Status::Asleep);
            }
        }
        setup::begin(journey, Foes::hostile(monsters, watcher.is_none().then_some(Side::Party)))
    }
}

fn sleepers(party: &Party, watch: Option<Member>) -> Vec<Member> {
    Member::all().filter(|&who| Some(who) != watch && party[who].is_living()).collect()
}
