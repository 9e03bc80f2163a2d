//! Spells and items outside combat, and the effects that act on the world.

use strum::VariantArray;

use super::story::Trigger;
use super::{
    Event, Game, LAST_DAY, MINUTES_PER_DAY, Member, Mood, Noise, Place, Realm, Refusal, Reply,
    Setting, Time,
};
use crate::rules::magic::{Area, Blessing, Caster, Effect, Outcome, Power, Source, When, Wonder};
use crate::rules::{self, Attribute, Status};

/// The most turns that a spell can have left, however often it is cast.
pub(crate) const BLESSING_LIMIT: u16 = 4000;
const WARP_DAYS: u32 = 12;
const STOP_TIME_SLIP_CHANCE: i32 = 25;

impl Game {
    /// The power behind `source`, provided that it can be used here and now.
    pub fn check_power(&self, who: Member, source: Source, in_camp: bool) -> Reply<&Power> {
        let power = self.member(who).power(self.rules(), source)?;
        self.check_roaming()?;
        match power.when {
            When::Combat => return Err(rules::Refusal::OnlyInCombat.into()),
            When::Dungeon if !in_camp && self.map().setting != Setting::Dungeon => {
                return Err(Refusal::OnlyInDungeon);
            }
            When::Dungeon | When::Town | When::Any => {}
        }
        power.effects.iter().try_for_each(|effect| self.check_effect(effect))?;
        Ok(power)
    }

    fn check_effect(&self, effect: &Effect) -> Reply {
        let day = self.state.time.day();
        match effect {
            Effect::Bless(Blessing::StopTime) if day >= LAST_DAY - 1 => Err(Refusal::TooLate),
            Effect::Wonder(Wonder::TimeWarp) if day + WARP_DAYS > LAST_DAY => Err(Refusal::TooLate),
            Effect::Wonder(Wonder::Locate | Wonder::Vision)
                if self.map().setting == Setting::Outdoors =>
            {
                Err(Refusal::NotOutdoors)
            }
            Effect::Wonder(Wonder::Open) if !self.edge(self.state.place.border()).is_locked() => {
                Err(Refusal::NoLock)
            }
            Effect::Wonder(Wonder::Safety) if self.nearest_haven().is_none() => {
                Err(Refusal::NoHaven)
            }
            _ => Ok(()),
        }
    }

    /// Offers an item to the story, and tells whether anything here wanted it.
    pub fn present_item(&mut self, who: Member, slot: usize) -> Reply<bool> {
        self.member(who).check_able()?;
        let item = self.member(who).pack.get(slot)?;
        Ok(self.is_roaming() && self.trigger(&Trigger::Use(item.kind), who))
    }

    /// Casts a spell or uses an item. `target` counts only if the power is for one creature.
    pub fn invoke(&mut self, who: Member, source: Source, target: Member, in_camp: bool) -> Reply {
        let power = self.check_power(who, source, in_camp)?.clone();
        let caster = Caster::of(self.rules(), self.member(who));
        self.state.party[who.index()].pay_for(&self.world.rules, source);
        self.sound(power.element.into());
        self.tell(Mood::Plain, format!("{} {}", self.member(who).name, power.flourish));
        for member in Member::all().filter(|&member| {
            power.area == Area::Party || (power.area.needs_aim() && member == target)
        }) {
            let raising = power.effects.contains(&Effect::Cure(Status::Dead))
                && self.member(member).status == Status::Dead;
            if !(raising && self.map().realm == Realm::Aegea && self.raise_in_aegea(member)) {
                self.affect(&power, caster, member);
            }
        }
        self.work_on_world(&power, caster);
        self.unbundle();
        self.roam();
        Ok(())
    }

    pub(super) fn work_on_world(&mut self, power: &Power, caster: Caster) {
        for effect in &power.effects {
            match *effect {
                Effect::Bless(blessing) => self.bless(blessing, power.span(caster).unwrap_or(0)),
                Effect::Wonder(wonder) => self.work_wonder(wonder),
                _ => {}
            }
        }
    }

    /// Lights add up. Other spells start afresh.
    fn bless(&mut self, blessing: Blessing, turns: i32) {
        let adds_up =
            matches!(blessing, Blessing::Torch | Blessing::Lantern | Blessing::MagicLantern);
        let left = &mut self.state.blessings[blessing];
        let total = if adds_up { i32::from(*left) + turns } else { turns.max((*left).into()) };
        *left = total.clamp(0, BLESSING_LIMIT.into()) as u16;
        if blessing == Blessing::StopTime && self.state.rng.percent(STOP_TIME_SLIP_CHANCE) {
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
        let then = if self.state.rng.percent(50) {
            now + days * MINUTES_PER_DAY
        } else {
            let earliest = self.state.latest.0.saturating_sub(WARP_DAYS * MINUTES_PER_DAY);
            now - days.min(now.saturating_sub(earliest) / MINUTES_PER_DAY) * MINUTES_PER_DAY
        };
        self.set_clock(Time(then));
        self.tell(Mood::Clue, format!("The sun flickers. It is day {}.", self.state.time.day()));
    }

    /// In Aegea the soul is near, and so are a great many others. Tells whether the spell went
    /// astray, in place of its usual effect.
    fn raise_in_aegea(&mut self, who: Member) -> bool {
        let (rng, member) = (&mut self.state.rng, &mut self.state.party[who.index()]);
        let news = match rng.die(4) {
            1 => return false,
            2 => "The soul hears you, but is queueing for something and will not lose its place.",
            3 => {
                (member.status, member.health.now) = (Status::Ok, member.health.most);
                "The soul was standing just behind you, and steps back in without a scratch."
            }
            _ => {
                member.cure(Status::Dead);
                let [one, other] =
                    [(); 2].map(|()| Attribute::VARIANTS[rng.below(Attribute::VARIANTS.len())]);
                member.attributes.swap(one, other);
                for (attribute, score) in &mut member.attributes {
                    *score = self.world.rules.tables.maximums[attribute].min(*score);
                }
                "A soul comes back. It is very nearly the right one."
            }
        };
        self.tell(Mood::Story, news);
        if self.member(who).status == Status::Ok {
            self.recount(who, &[Outcome::Recovered(Status::Dead)]);
        }
        true
    }
}
