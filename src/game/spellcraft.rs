//! Spells and items outside combat.

use std::sync::Arc;

use strum::VariantArray;

use super::story::Trigger;
use super::{Game, Member, Mood, Realm, Refusal, Reply, Setting};
use crate::rules::magic::{
    Area, Caster, CreatureEffect, Effect, Outcome, Power, Source, When, casting,
};
use crate::rules::{self, Attribute, Item, Status, health};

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
        let power = casting::power(user, rules, source)?;
        self.check_roaming()?;
        match power.when {
            When::Combat => return Err(rules::Refusal::OnlyInCombat.into()),
            When::Dungeon if halt != Halt::Encamped && self.map().setting != Setting::Dungeon => {
                return Err(Refusal::OnlyInDungeon);
            }
            When::Dungeon | When::Town | When::Any => {}
        }
        casting::check_reading(user, rules, source, &self.surroundings())?;
        if casting::is_spoken(user, rules, source) {
            self.check_voice()?;
        }
        if !power.works_outside_battle() {
            return Err(rules::Refusal::OnlyInCombat.into());
        }
        for effect in power.certain_effects() {
            if let Effect::World(effect) = *effect {
                self.check_effect(effect)?;
            }
        }
        Ok(power)
    }

    /// The items that a power for an item would work on, each as its holder and slot.
    pub fn craft_targets(&self, who: Member, source: Source) -> Vec<(Member, usize)> {
        let Ok(power) = casting::power(self.member(who), self.rules(), source) else {
            return Vec::new();
        };
        let suits = |&(holder, slot, item): &(Member, usize, Item)| {
            (holder, Source::Item(slot)) != (who, source) && self.check_craft(power, item).is_ok()
        };
        self.holdings().filter(suits).map(|(holder, slot, _)| (holder, slot)).collect()
    }

    fn check_craft(&self, power: &Power, item: Item) -> Reply {
        let mut crafts = power
            .possible_effects()
            .filter_map(|it| if let Effect::Item(craft) = it { Some(craft) } else { None });
        let suits = crafts.any(|craft| craft.check(self.rules(), item).is_ok());
        if suits { Ok(()) } else { Err(rules::Refusal::WrongItem.into()) }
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
        let (user, rules, rng) = self.subject(who);
        let before = user.pack.clone();
        let outcomes = casting::pay_for(user, rules, rng, source);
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
            let raising = power.always_does(&Effect::Creature(CreatureEffect::Cure(Status::Dead)))
                && self.member(member).status() == Status::Dead;
            if !(raising && self.map().realm == Realm::Aegea && self.raise_in_aegea(member)) {
                self.affect(power, caster, member);
            }
        }
        if let Target::Item(holder, slot) = target {
            for craft in power.item_effects(&self.world.rules, &mut self.state.rng, caster) {
                self.practise_craft(craft, caster, holder, slot);
            }
        }
        self.work_on_world(power, caster, who);
    }

    /// In Aegea the soul is near, and so are a great many others. Tells whether the spell went
    /// astray, in place of its usual effect.
    fn raise_in_aegea(&mut self, who: Member) -> bool {
        let (member, rules, rng) = self.subject(who);
        let news = match rng.die(4) {
            1 => return false,
            2 => "The soul hears you, but is queueing for something and will not lose its place.",
            3 => {
                member.conditions.set_status(Status::Ok);
                member.health.now = member.health.most;
                "The soul was standing just behind you, and steps back in without a scratch."
            }
            _ => {
                health::cure(member, Status::Dead);
                let [one, other] =
                    [(); 2].map(|()| Attribute::VARIANTS[rng.below(Attribute::VARIANTS.len())]);
                member.attributes.swap(one, other);
                for (attribute, score) in &mut member.attributes {
                    *score = rules.tables.maximums[attribute].min(*score);
                }
                "A soul comes back. It is very nearly the right one."
            }
        };
        self.tell(Mood::Story, news);
        if self.member(who).status() == Status::Ok {
            self.recount(who, &[Outcome::Recovered(Status::Dead)]);
        }
        true
    }
}
