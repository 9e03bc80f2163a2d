//! Chooses healing spells for a party that wants to be well.

use super::{Game, Member};
use crate::rules::magic::{Area, Caster, Effect, Power, Source};
use crate::rules::{Creature, Status};

/// What lifting a status is worth, in hit points.
const CURE_WORTH: i32 = 500;

impl Game {
    /// Casts the spell that does most good for its cost, and tells whether there was one. The dead
    /// are left to the player, since raising them costs Endurance.
    pub fn cast_cure(&mut self) -> bool {
        let Some((who, source, target)) = self.best_cure() else { return false };
        let before = self.state.party.clone();
        // A free spell that turns out to do nothing would otherwise be cast for ever.
        self.invoke(who, source, target, true).is_ok() && self.state.party != before
    }

    fn best_cure(&self) -> Option<(Member, Source, Member)> {
        let casters = self.able().flat_map(|who| {
            self.member(who).spells(self.rules()).map(move |(id, spell)| (who, id, spell))
        });
        let usable =
            casters.filter(|&(who, id, _)| self.check_power(who, Source::Spell(id), true).is_ok());
        let options = usable.flat_map(|(who, id, spell)| {
            let good = move |patient| {
                good(&spell.power, Caster::of(self.rules(), self.member(who)), self.member(patient))
            };
            Member::all().map(move |target| {
                let total = if spell.power.area == Area::Party {
                    Member::all().map(good).sum()
                } else {
                    good(target)
                };
                (100 * total / spell.cost.max(1), who, id, target)
            })
        });
        let best = options.filter(|&(worth, ..)| worth > 0).max_by_key(|&(worth, ..)| worth);
        best.map(|(_, who, id, target)| (who, Source::Spell(id), target))
    }
}

fn good(power: &Power, caster: Caster, patient: &Creature) -> i32 {
    let wounds = if patient.status.is_living() { patient.health.missing() } else { 0 };
    let worth = |effect: &Effect| match effect {
        Effect::Cure(Status::Dead) if patient.status == Status::Dead => -CURE_WORTH * 10,
        Effect::Cure(status) if patient.status == *status => CURE_WORTH,
        Effect::Heal(amount) => amount.mean(caster.bases(patient.health.now)).min(wounds),
        Effect::Restore => wounds,
        _ => 0,
    };
    power.effects.iter().map(worth).sum()
}
