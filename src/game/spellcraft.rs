//! Spells and items outside combat, and the effects that act on the world.

use std::sync::Arc;

use strum::VariantArray;

use super::story::Trigger;
use super::{
    Event, Game, LAST_DAY, MINUTES_PER_DAY, Member, Mood, Noise, Place, Realm, Refusal, Reply,
    Setting, Time,
};
use crate::rules::magic::{
    Area, Blessing, BookSpell, Caster, Discipline, Effect, Outcome, Power, Source, When, Wonder,
};
use crate::rules::{self, Attribute, Id, Item, Status};

/// The most turns that a spell can have left, however often it is cast.
pub(crate) const BLESSING_LIMIT: u16 = 4000;
const WARP_DAYS: u32 = 12;
const STOP_TIME_SLIP_CHANCE: i32 = 25;

/// How the party has stopped, which some spells care about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    Standing,
    Encamped,
}

/// What a power is used on. It counts only if the power is for one creature, or for an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Member(Member),
    /// A slot in a member's pack.
    Item(Member, usize),
}

impl From<Member> for Target {
    fn from(who: Member) -> Self {
        Self::Member(who)
    }
}

impl Game {
    /// The power behind `source`, provided that it can be used here and now.
    pub fn check_power(&self, who: Member, source: Source, halt: Halt) -> Reply<&Arc<Power>> {
        let (rules, user) = (self.rules(), self.member(who));
        let power = user.power(rules, source)?;
        self.check_roaming()?;
        match power.when {
            When::Combat => return Err(rules::Refusal::OnlyInCombat.into()),
            When::Dungeon if halt != Halt::Encamped && self.map().setting != Setting::Dungeon => {
                return Err(Refusal::OnlyInDungeon);
            }
            When::Dungeon | When::Town | When::Any => {}
        }
        user.check_reading(rules, source, &self.surroundings())?;
        if user.is_spoken(rules, source) {
            self.check_voice()?;
        }
        power.effects.iter().try_for_each(|effect| self.check_effect(effect))?;
        Ok(power)
    }

    /// The spells of the books that a member has at hand, learnt or not, and the powers of its birth
    /// and its shape.
    pub fn powers_at_hand(&self, who: Member) -> Vec<Source> {
        let (rules, member) = (self.rules(), self.member(who));
        let is_at_hand =
            |book| member.pack.items().iter().chain(self.underfoot()).any(|item| item.kind == book);
        let prays =
            member.discipline(rules).filter(|_| member.status.is_living()).map(Discipline::prays);
        let is_own_kind = |spell: &BookSpell| {
            spell.terms.iter().any(|(it, terms)| terms.is_some() && Some(it.prays()) == prays)
        };
        let spells = rules
            .book_spells
            .iter()
            .filter(|(_, spell)| is_own_kind(spell) && is_at_hand(spell.book));
        let innates = member.birthrights(rules).into_iter().map(|(id, _)| Source::Innate(id));
        let talents = (0..member.talents(rules).len()).map(Source::Talent);
        spells.map(|(id, _)| Source::Book(id)).chain(innates).chain(talents).collect()
    }

    /// The items that a power for an item would work on, each as its holder and slot.
    pub fn craft_targets(&self, who: Member, source: Source) -> Vec<(Member, usize)> {
        let Ok(power) = self.member(who).power(self.rules(), source) else { return Vec::new() };
        let suits = |&(holder, slot, item): &(Member, usize, Item)| {
            (holder, Source::Item(slot)) != (who, source) && self.check_craft(power, item).is_ok()
        };
        self.holdings().filter(suits).map(|(holder, slot, _)| (holder, slot)).collect()
    }

    fn check_craft(&self, power: &Power, item: Item) -> Reply {
        let mut crafts = power
            .effects
            .iter()
            .filter_map(|it| if let Effect::Craft(craft) = it.core() { Some(craft) } else { None });
        let suits = crafts.any(|craft| craft.check(self.rules(), item).is_ok());
        if suits { Ok(()) } else { Err(rules::Refusal::WrongItem.into()) }
    }

    /// Learns a spell from a book that is at hand.
    pub fn study_spell(&mut self, who: Member, wish: Id<BookSpell>) -> Reply {
        self.check_roaming()?;
        self.member(who).check_able()?;
        self.member(who).check_reading(self.rules(), Source::Book(wish), &self.surroundings())?;
        let (rules, student) = (&self.world.rules, &mut self.state.party[who.index()]);
        let spell = student.study_book(rules, &mut self.state.rng, wish)?;
        let verb = if student.discipline(rules).is_some_and(Discipline::prays) {
            "is granted"
        } else {
            "learns"
        };
        let news = format!("{} {verb} {}.", student.name, rules.book_spells[spell].power.name);
        self.sound(Noise::Page);
        self.tell(Mood::Good, news);
        Ok(())
    }

    fn check_effect(&self, effect: &Effect) -> Reply {
        let day = self.state.time.day();
        match effect {
            _ if effect.is_ruinous() && self.depth() == 0 => {
                Err(rules::Refusal::FixedGround.into())
            }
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

    /// Casts a spell or uses an item.
    pub fn invoke(
        &mut self,
        who: Member,
        source: Source,
        target: impl Into<Target>,
        halt: Halt,
    ) -> Reply {
        let (power, mut target) = (self.check_power(who, source, halt)?.clone(), target.into());
        match target {
            _ if power.area != Area::Item => {}
            Target::Item(holder, slot) if (holder, Source::Item(slot)) != (who, source) => {
                self.check_craft(&power, self.member(holder).pack.get(slot)?)?;
            }
            _ => return Err(rules::Refusal::WrongItem.into()),
        }
        let caster =
            Caster::using(self.rules(), self.member(who), source).amid(&self.surroundings());
        if self.pay_for(who, source, &mut target) {
            self.sound(power.element.into());
            for power in power.unfold(&mut self.state.rng, caster) {
                self.work(&power, caster, who, target);
            }
        }
        self.unbundle();
        self.spend_turn();
        Ok(())
    }

    /// Tells whether the power works. A target in the pack moves up if the source is used up.
    fn pay_for(&mut self, who: Member, source: Source, target: &mut Target) -> bool {
        let (rules, user) = (&self.world.rules, &mut self.state.party[who.index()]);
        let before = user.pack.clone();
        let outcomes = user.pay_for(rules, &mut self.state.rng, source);
        if let Source::Item(used) = source {
            if let Target::Item(holder, slot) = target
                && *holder == who
                && *slot > used
            {
                *slot -= before.items().len() - user.pack.items().len();
            }
            self.learn_kind(before.items()[used].kind);
        }
        self.recount(who, &outcomes);
        !outcomes.contains(&Outcome::Fizzled)
    }

    fn work(&mut self, power: &Power, caster: Caster, who: Member, target: Target) {
        if !power.flourish.is_empty() {
            self.tell(Mood::Plain, format!("{} {}", self.member(who).name, power.flourish));
        }
        let is_reached = |&member: &Member| match power.area {
            Area::Party => true,
            Area::User => member == who,
            area => area.picks_member() && target == Target::Member(member),
        };
        for member in Member::all().filter(is_reached) {
            let raising = power.effects.contains(&Effect::Cure(Status::Dead))
                && self.member(member).status == Status::Dead;
            if !(raising && self.map().realm == Realm::Aegea && self.raise_in_aegea(member)) {
                self.affect(power, caster, member);
            }
        }
        for effect in power.world_effects(&self.world.rules, &mut self.state.rng, caster) {
            match (effect, target) {
                (Effect::Craft(craft), Target::Item(holder, slot)) => {
                    self.practise_craft(craft, caster, holder, slot)
                }
                _ => self.work_effect(effect, power.span(caster), who),
            }
        }
    }

    pub(super) fn work_on_world(&mut self, power: &Power, caster: Caster, who: Member) {
        for effect in power.world_effects(&self.world.rules, &mut self.state.rng, caster) {
            self.work_effect(effect, power.span(caster), who);
        }
    }

    fn work_effect(&mut self, effect: &Effect, span: Option<i32>, who: Member) {
        match *effect {
            Effect::Bless(blessing) => self.bless(blessing, span.unwrap_or(0)),
            Effect::Wonder(wonder) => self.work_wonder(wonder),
            _ => self.work_on_floor(effect, who),
        }
    }

    pub(super) fn work_on_floor(&mut self, effect: &Effect, who: Member) {
        match *effect {
            _ if !self.world.has_floors() => {}
            Effect::Detect(quarry) => self.detect(quarry),
            Effect::Shape(shaping) => self.shape(shaping, who),
            Effect::Quake(radius) => self.quake(radius),
            Effect::Travel(passage) => self.travel(passage),
            _ => {}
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
