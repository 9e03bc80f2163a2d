//! Chooses healing spells for a party that wants to be well.

use crate::game::journey::{Halt, powers};
use crate::game::party::{Member, Pet};
use crate::game::view::Facts;
use crate::rules::magic::{Area, Caster, CreatureEffect, Effect, Power, Source, casting};
use crate::rules::{Abilities, Creature, Hunger, Status};

/// What lifting a status is worth, in hit points.
const CURE_WORTH: i32 = 500;

/// A spell that a member could cast now.
#[derive(Clone, Copy)]
struct Cast<'a> {
    who: Member,
    source: Source,
    power: &'a Power,
    caster: Caster,
    cost: i32,
}

fn casts(facts: Facts<'_>) -> impl Iterator<Item = Cast<'_>> {
    let (rules, party) = (&facts.site.world.rules, facts.party);
    let known = party.able().flat_map(move |who| {
        casting::spell_sources(&party[who], rules).map(move |source| (who, source))
    });
    known.filter_map(move |(who, source)| {
        let (caster, cost) =
            (Caster::of(rules, &party[who]), casting::cost(&party[who], rules, source));
        let power = powers::check(facts, who, source, Halt::Encamped).ok()?;
        (cost <= party[who].magic.now).then_some(Cast { who, source, power, caster, cost })
    })
}

/// The caster, spell and patient that do most good for the cost. The dead are left to the player,
/// since raising them costs Endurance.
pub(crate) fn best(facts: Facts) -> Option<(Member, Source, Member)> {
    let options = casts(facts).flat_map(|Cast { who, source, power, caster, cost }| {
        let good = move |patient| good(power, caster, &facts.party[patient]);
        Member::all().map(move |target| {
            let total = match power.area {
                Area::Party => Member::all().map(good).sum(),
                area if area.picks_member() || (area == Area::User && target == who) => {
                    good(target)
                }
                _ => 0,
            };
            (100 * total / cost.max(1), (who, source, target))
        })
    });
    let best = options.filter(|&(worth, _)| worth > 0).max_by_key(|&(worth, _)| worth);
    best.map(|(_, cure)| cure)
}

/// The same for a pet. One who gains favour by it comes first.
pub(crate) fn best_for_pet(facts: Facts, pet: &Pet) -> Option<(Member, Source)> {
    let rules = &facts.site.world.rules;
    let patient = pet.creature(rules);
    let worth = |it: &Cast| 100 * good(it.power, it.caster, &patient) / it.cost.max(1);
    let is_merciful = |it: &Cast| facts.party[it.who].has_ability(rules, Abilities::MERCY);
    let helpful = casts(facts).filter(|it| it.power.area.picks_member() && worth(it) > 0);
    helpful.max_by_key(|it| (is_merciful(it), worth(it))).map(|it| (it.who, it.source))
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
