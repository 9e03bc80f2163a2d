//! Chooses healing spells for a party that wants to be well.

use crate::game::journey::{Halt, powers};
use crate::game::party::Member;
use crate::game::view::Facts;
use crate::rules::magic::{Area, Caster, CreatureEffect, Effect, Power, Source, casting};
use crate::rules::{Creature, Hunger, Status};

/// What lifting a status is worth, in hit points.
const CURE_WORTH: i32 = 500;

/// The caster, spell and patient that do most good for the cost. The dead are left to the player,
/// since raising them costs Endurance.
pub(crate) fn best(facts: Facts) -> Option<(Member, Source, Member)> {
    let (rules, party) = (&facts.site.world.rules, facts.party);
    let casts = party.able().flat_map(|who| {
        casting::spell_sources(&party[who], rules).map(move |source| (who, source))
    });
    let options = casts.filter_map(|(who, source)| {
        let (caster, cost) =
            (Caster::of(rules, &party[who]), casting::cost(&party[who], rules, source));
        let power = powers::check(facts, who, source, Halt::Encamped).ok();
        let power = power.filter(|_| cost <= party[who].magic.now)?;
        let good = move |patient| good(power, caster, &party[patient]);
        Some(Member::all().map(move |target| {
            let total = match power.area {
                Area::Party => Member::all().map(good).sum(),
                area if area.picks_member() || (area == Area::User && target == who) => {
                    good(target)
                }
                _ => 0,
            };
            (100 * total / cost.max(1), (who, source, target))
        }))
    });
    let best = options.flatten().filter(|&(worth, _)| worth > 0).max_by_key(|&(worth, _)| worth);
    best.map(|(_, cure)| cure)
}

fn good(power: &Power, caster: Caster, patient: &Creature) -> i32 {
    let wounds = if patient.is_living() { patient.health.missing() } else { 0 };
    let is_hungry = patient.is_living() && patient.hunger() >= Some(Hunger::Hungry);
    let worth = |effect: &Effect| {
        let Effect::Creature(effect) = effect else { return 0 };
        match *effect {
            CreatureEffect::Cure(Status::Dead) if patient.status() == Status::Dead => {
                -CURE_WORTH * 10
            }
            CreatureEffect::Cure(status) if patient.status() == status => CURE_WORTH,
            CreatureEffect::Heal(ref amount) => {
                amount.mean(caster.bases(Some(patient))).min(wounds)
            }
            CreatureEffect::Restore => wounds,
            CreatureEffect::Relieve(ill, _) if ill.is_harmful() && patient.is(ill) => CURE_WORTH,
            CreatureEffect::Sate if is_hungry => CURE_WORTH,
            _ => 0,
        }
    };
    power.certain_effects().map(worth).sum()
}
