//! Chooses healing spells for a party that wants to be well.

use super::{Game, Halt, Member};
use crate::rules::magic::{Area, Caster, CreatureEffect, Effect, Power, Source, casting};
use crate::rules::{Creature, Hunger, Status};

/// What lifting a status is worth, in hit points.
const CURE_WORTH: i32 = 500;

impl Game {
    /// Casts the spell that does most good for its cost, and tells whether there was one. The dead
    /// are left to the player, since raising them costs Endurance.
    pub fn cast_cure(&mut self) -> bool {
        let Some((who, source, target)) = self.best_cure() else { return false };
        let before = self.state.party.clone();
        // A free spell that turns out to do nothing would otherwise be cast for ever.
        self.invoke(who, source, target, Halt::Encamped).is_ok() && self.state.party != before
    }

    fn best_cure(&self) -> Option<(Member, Source, Member)> {
        let rules = self.rules();
        let casts = self.able().flat_map(|who| {
            casting::spell_sources(self.member(who), rules).map(move |source| (who, source))
        });
        let options = casts.flat_map(|(who, source)| {
            let (caster, cost) = (self.member(who), casting::cost(self.member(who), rules, source));
            let power = self
                .check_power(who, source, Halt::Encamped)
                .ok()
                .filter(|_| cost <= caster.magic.now);
            let good = move |patient| {
                power.map_or(0, |it| good(it, Caster::of(rules, caster), self.member(patient)))
            };
            Member::all().map(move |target| {
                let total = match power.map(|it| it.area) {
                    Some(Area::Party) => Member::all().map(good).sum(),
                    Some(area) if area.picks_member() || (area == Area::User && target == who) => {
                        good(target)
                    }
                    _ => 0,
                };
                (100 * total / cost.max(1), who, source, target)
            })
        });
        let best = options.filter(|&(worth, ..)| worth > 0).max_by_key(|&(worth, ..)| worth);
        best.map(|(_, who, source, target)| (who, source, target))
    }
}

fn good(power: &Power, caster: Caster, patient: &Creature) -> i32 {
    let wounds = if patient.is_living() { patient.health.missing() } else { 0 };
    let worth = |effect: &Effect| match effect {
        Effect::Creature(CreatureEffect::Cure(Status::Dead))
            if patient.status() == Status::Dead =>
        {
            -CURE_WORTH * 10
        }
        Effect::Creature(CreatureEffect::Cure(status)) if patient.status() == *status => CURE_WORTH,
        Effect::Creature(CreatureEffect::Heal(amount)) => {
            amount.mean(caster.bases(Some(patient))).min(wounds)
        }
        Effect::Creature(CreatureEffect::Restore) => wounds,
        Effect::Creature(CreatureEffect::Relieve(ill, _))
            if ill.is_harmful() && patient.is(*ill) =>
        {
            CURE_WORTH
        }
        Effect::Creature(CreatureEffect::Sate)
            if patient.is_living() && patient.hunger() >= Some(Hunger::Hungry) =>
        {
            CURE_WORTH
        }
        _ => 0,
    };
    power.certain_effects().map(worth).sum()
}
