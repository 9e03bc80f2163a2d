//! Camp: the marching order, the formation, and rest.

use super::{Game, MINUTES_PER_DAY, Member, Mood, Noise, Refusal, Reply, Setting};
use crate::game::dungeon::Watch;
use crate::rules::combat::{FORMATION_SIZE, Side};
use crate::rules::magic::{Outcome, PartyEffect};
use crate::rules::{Creature, Exertion, MINUTES_PER_HOUR, Skill, Status, health};

/// 249 days, 23 hours and 55 minutes.
pub(crate) const REST_LIMIT: u32 = 250 * MINUTES_PER_DAY - 5;
const STEP_MINUTES: u32 = MINUTES_PER_HOUR;
/// An hour in camp is this many times safer than a step.
const CAMP_SAFETY: u16 = 4;
/// Added to the watch's Spot Trap.
const WATCH_BONUS: i32 = 45;

/// A rest under way. It is not saved: the party simply rests again.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rest {
    pub minutes_left: u32,
    pub watch: Option<Member>,
    rested: u32,
}

impl Game {
    /// Exchanges two members' places in the marching order.
    pub fn swap_members(&mut self, one: Member, other: Member) -> Reply {
        self.check_roaming()?;
        self.state.party.swap(one.index(), other.index());
        self.state.formation.swap(one.index(), other.index());
        Ok(())
    }

    /// Puts a member in a place of the formation. Anyone already there takes the place left.
    pub fn post(&mut self, who: Member, place: u8) -> Reply {
        self.check_roaming()?;
        let formation = &mut self.state.formation;
        match formation.iter().position(|&taken| taken == place) {
            Some(other) => formation.swap(who.index(), other),
            None if place < FORMATION_SIZE => formation[who.index()] = place,
            None => return Err(Refusal::NotNow),
        }
        Ok(())
    }

    /// Leaves camp, and with it any room at an inn.
    pub fn break_camp(&mut self) {
        self.state.lodged = false;
    }

    pub fn check_rest(&self) -> Reply {
        self.check_roaming()?;
        if self.map().setting == Setting::Town && !self.state.lodged {
            Err(Refusal::NoRestInTown)
        } else {
            Ok(())
        }
    }

    pub fn begin_rest(&mut self, minutes: u32, watch: Option<Member>) -> Reply<Rest> {
        self.check_rest()?;
        watch.map_or(Ok(()), |who| self.member(who).check_able())?;
        self.state.party_effects[PartyEffect::StopTime] = 0;
        Ok(Rest { minutes_left: minutes.min(REST_LIMIT), watch, rested: 0 })
    }

    /// The minutes of rest that would leave everyone but the watch as well as rest can make them.
    pub fn rest_needed(&self, watch: Option<Member>) -> u32 {
        if self.failing_member().is_some() {
            return 0;
        }
        let needs = |member: &Creature| {
            if member.career.is_some() {
                return self.turns_to_recover(member);
            }
            let hours =
                |missing: i32, rate: i32| missing.unsigned_abs().div_ceil(rate.unsigned_abs());
            let (health_rate, magic_rate) = recovery(member);
            let health = if member.status() == Status::Poisoned {
                0
            } else {
                hours(member.health.missing(), health_rate)
            };
            let paralysis = if member.status() == Status::Paralyzed { MINUTES_PER_DAY } else { 0 };
            let study = member.lore.study_left().unwrap_or(0);
            (MINUTES_PER_HOUR * health.max(hours(member.magic.missing(), magic_rate)))
                .max(paralysis)
                .max(study)
        };
        self.sleepers(watch).map(|who| needs(self.member(who))).max().unwrap_or(0)
    }

    fn sleepers(&self, watch: Option<Member>) -> impl Iterator<Item = Member> {
        Member::all().filter(move |&who| Some(who) != watch && self.member(who).is_living())
    }

    /// Rests for up to an hour. The rest is over when it has no minutes left.
    pub fn rest_step(&mut self, rest: &mut Rest) {
        if self.is_roaming() && self.world.has_floors() {
            self.lie_low(rest);
        } else if self.is_roaming() {
            self.doze(rest);
        }
        if !self.is_roaming() {
            rest.minutes_left = 0;
        }
    }

    /// Where turns are counted, each minute of rest is one. It stops if anyone begins to fail.
    fn lie_low(&mut self, rest: &mut Rest) {
        let (place, failing, watch) =
            (self.state.place, self.failing_members().count(), rest.watch);
        self.state.delve.detected.clear();
        for _ in 0..rest.minutes_left.min(STEP_MINUTES) {
            rest.minutes_left -= 1;
            self.pass(1, 1);
            self.live(|who| if Some(who) == watch { Exertion::Active } else { Exertion::Resting });
            self.roam();
            self.state.calm = self.state.calm.saturating_sub(1);
            let vigil = if watch.is_some() { Watch::Kept } else { Watch::Neglected };
            let is_over = !self.is_roaming()
                || self.state.place != place
                || self.failing_members().count() > failing
                || (self.state.calm == 0 && self.stir_bands(vigil));
            if is_over {
                rest.minutes_left = 0;
                return;
            }
        }
        if self.depth() == 0 && !self.state.lodged {
            self.risk_ambush(watch);
        }
    }

    fn doze(&mut self, rest: &mut Rest) {
        let minutes = rest.minutes_left.min(STEP_MINUTES);
        let before = self.state.time;
        self.pass(minutes, minutes);
        (rest.minutes_left, rest.rested) = (rest.minutes_left - minutes, rest.rested + minutes);
        let hours = before.hours_until(self.state.time);
        for who in self.sleepers(rest.watch).collect::<Vec<_>>() {
            self.recuperate(who, hours as i32, rest.rested);
            self.study(who, minutes);
        }
        self.roam();
        if self.is_roaming() && hours > 0 && !self.state.lodged {
            self.risk_ambush(rest.watch);
        }
    }

    fn recuperate(&mut self, who: Member, hours: i32, rested: u32) {
        let member = &mut self.state.party[who.index()];
        let (health_rate, magic_rate) = recovery(member);
        member.magic.restore(hours * magic_rate);
        let mut outcomes = if member.status() == Status::Poisoned {
            health::wound(member, &self.world.rules, hours)
        } else {
            health::heal(member, hours * health_rate)
        };
        if rested >= MINUTES_PER_DAY {
            outcomes.extend(health::cure(member, Status::Paralyzed));
        }
        outcomes.retain(|outcome| matches!(outcome, Outcome::Became(_) | Outcome::Recovered(_)));
        self.recount(who, &outcomes);
    }

    fn study(&mut self, who: Member, minutes: u32) {
        let member = self.member_mut(who);
        if let Some(level) = member.can_act().then(|| member.lore.study(minutes)).flatten() {
            self.sound(Noise::LevelUp);
            self.tell(
                Mood::Good,
                format!("{} has learnt the spells of level {level}.", self.member(who).name),
            );
        }
    }

    fn risk_ambush(&mut self, watch: Option<Member>) {
        let odds = self.danger().saturating_mul(CAMP_SAFETY);
        let Some(monsters) = self.roll_wanderers(odds) else {
            return;
        };
        if self.are_peaceful(&monsters) {
            return;
        }
        self.sound(Noise::Encounter);
        match watch.filter(|&who| {
            self.state
                .rng
                .percent(self.member(who).skill(&self.world.rules, Skill::SpotTrap) + WATCH_BONUS)
        }) {
            Some(who) => {
                self.tell(
                    Mood::Bad,
                    format!("{} wakes the camp: you are attacked!", self.member(who).name),
                );
                self.join_battle(monsters, None);
            }
            None => {
                self.tell(Mood::Bad, "You are attacked in your sleep!");
                for who in self.sleepers(watch).collect::<Vec<_>>() {
                    health::inflict(
                        &mut self.state.party[who.index()],
                        &self.world.rules,
                        Status::Asleep,
                    );
                }
                self.join_battle(monsters, Some(Side::Party));
            }
        }
    }
}

/// The hit points and magic points that an hour's rest restores.
fn recovery(member: &Creature) -> (i32, i32) {
    (1 + member.health.most / 30, 1 + member.magic.most / 20)
}
