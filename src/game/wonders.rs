//! The effects that act on the world, and not on a creature or an item.

use super::{
    Event, Game, LAST_DAY, MINUTES_PER_DAY, Member, Mood, Noise, Place, Realm, Refusal, Reply,
    Setting, Time,
};
use crate::rules::magic::{Caster, PartyEffect, Power, Wonder, WorldEffect};
use crate::rules::{self};

/// The most turns that a spell can have left, however often it is cast.
pub(crate) const PARTY_EFFECT_LIMIT: u16 = 4000;
const WARP_DAYS: u32 = 12;
const FORWARD_WARP_CHANCE: i32 = 50;
const STOP_TIME_SLIP_CHANCE: i32 = 25;

impl Game {
    pub(super) fn check_effect(&self, effect: WorldEffect) -> Reply {
        let day = self.state.time.day();
        match effect {
            _ if effect.is_ruinous() && self.depth() == 0 => {
                Err(rules::Refusal::FixedGround.into())
            }
            WorldEffect::Bless(PartyEffect::StopTime) if day >= LAST_DAY - 1 => {
                Err(Refusal::TooLate)
            }
            WorldEffect::Wonder(Wonder::TimeWarp) if day + WARP_DAYS > LAST_DAY => {
                Err(Refusal::TooLate)
            }
            WorldEffect::Wonder(Wonder::Locate | Wonder::Vision)
                if self.map().setting == Setting::Outdoors =>
            {
                Err(Refusal::NotOutdoors)
            }
            WorldEffect::Wonder(Wonder::Open)
                if !self.edge(self.state.place.border()).is_locked() =>
            {
                Err(Refusal::NoLock)
            }
            WorldEffect::Wonder(Wonder::Safety) if self.nearest_haven().is_none() => {
                Err(Refusal::NoHaven)
            }
            _ => Ok(()),
        }
    }

    pub(super) fn work_on_world(&mut self, power: &Power, caster: Caster, who: Member) {
        for effect in power.world_effects(&self.world.rules, &mut self.state.rng, caster) {
            self.work_effect(effect, power.span(caster), who);
        }
    }

    pub(super) fn work_effect(&mut self, effect: WorldEffect, span: Option<i32>, who: Member) {
        match effect {
            WorldEffect::Bless(party_effect) => self.bless(party_effect, span.unwrap_or(0)),
            WorldEffect::Wonder(wonder) => self.work_wonder(wonder),
            _ if !self.world.has_floors() => {}
            WorldEffect::Detect(quarry) => self.detect(quarry),
            WorldEffect::Shape(shaping) => self.shape(shaping, who),
            WorldEffect::Quake(radius) => self.quake(radius),
            WorldEffect::Travel(passage) => self.travel(passage),
        }
    }

    /// Lights add up. Other spells start afresh.
    fn bless(&mut self, party_effect: PartyEffect, turns: i32) {
        let adds_up = matches!(
            party_effect,
            PartyEffect::Torch | PartyEffect::Lantern | PartyEffect::MagicLantern
        );
        let left = &mut self.state.party_effects[party_effect];
        let total = if adds_up { i32::from(*left) + turns } else { turns.max((*left).into()) };
        *left = total.clamp(0, PARTY_EFFECT_LIMIT.into()) as u16;
        if party_effect == PartyEffect::StopTime && self.state.rng.percent(STOP_TIME_SLIP_CHANCE) {
            self.tell(Mood::Bad, "Time slips before it stops, and a day is lost.");
            self.set_clock(Time(self.state.time.0 + MINUTES_PER_DAY));
        }
        self.sense_ahead();
    }

    fn work_wonder(&mut self, wonder: Wonder) {
        match wonder {
            Wonder::Open if self.edge(self.state.place.border()).is_locked() => {
                self.unlock_door();
                self.tell(Mood::Good, "The lock falls open.");
            }
            Wonder::Open => {}
            Wonder::Safety => {
                if let Some(haven) = self.nearest_haven() {
                    self.put_party(haven);
                    self.state.lodged = false;
                    self.sound(Noise::Teleport);
                    self.tell(
                        Mood::Good,
                        format!("You stand before the inn in {}.", self.map().name),
                    );
                }
            }
            Wonder::TrapZap => {
                let zapped =
                    self.squares_ahead().filter_map(|square| self.clear_trap(square)).count();
                self.tell(Mood::Good, format!("Traps disarmed: {zapped}."));
            }
            Wonder::Locate => {
                let Place { at, facing, .. } = self.state.place;
                self.tell(
                    Mood::Clue,
                    format!("You are at ({at}), facing {}.", facing.to_string().to_lowercase()),
                );
            }
            Wonder::Vision => self.events.push(Event::Vision),
            Wonder::TimeWarp => self.warp_time(),
        }
    }

    /// The inn of the nearest town that the party has been to. There is none in Aegea.
    fn nearest_haven(&self) -> Option<Place> {
        let here = self.map();
        let site = if here.setting == Setting::Outdoors { self.state.place.at } else { here.site };
        let known = self.state.atlas.keys().map(|&id| (id, &self.world.maps[id]));
        let towns =
            known.filter(|(_, town)| (here.realm, town.realm) == (Realm::Earth, Realm::Earth));
        let inns = towns.filter_map(|(map, town)| {
            town.haven.map(|(at, facing)| (town.site.steps_to(site), Place { map, at, facing }))
        });
        inns.min().map(|(_, inn)| inn)
    }

    /// Warping never takes the party more than twelve days behind the latest that it has seen,
    /// so it can put the deadline off but not escape it.
    fn warp_time(&mut self) {
        let days = self.state.rng.die(WARP_DAYS as u16).unsigned_abs();
        let now = self.state.time.0;
        let then = if self.state.rng.percent(FORWARD_WARP_CHANCE) {
            now + days * MINUTES_PER_DAY
        } else {
            let earliest = self.state.latest.0.saturating_sub(WARP_DAYS * MINUTES_PER_DAY);
            now - days.min(now.saturating_sub(earliest) / MINUTES_PER_DAY) * MINUTES_PER_DAY
        };
        self.set_clock(Time(then));
        self.tell(Mood::Clue, format!("The sun flickers. It is day {}.", self.state.time.day()));
    }
}
