//! What each turn does to a creature: a step when exploring, and a round in combat.

use super::{Creature, form, regrowth};
use crate::rules::magic::{Outcome, study};
use crate::rules::{
    Attribute, Condition, Exertion, Hunger, Intrinsics, ItemTraits, Origin, Rng, Rules, Status,
    advancement,
};

/// A cut bleeds a further point a turn for each so many turns that it has to run.
const TURNS_PER_BLOOD: u16 = 50;
const FAINTING_ODDS: u16 = 20;
const FAINTING_DIE: u16 = 6;
const EXERCISE_INTERVAL: u32 = 5;
/// A monster that regenerates regains this share of its hit points each round.
const REGENERATION_SHARE: i32 = 20;

/// What a turn is like.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TurnContext {
    pub exertion: Exertion,
    pub is_night: bool,
}

pub(crate) fn pass(
    creature: &mut Creature,
    rules: &Rules,
    rng: &mut Rng,
    context: TurnContext,
) -> Vec<Outcome> {
    if !creature.status.is_living() {
        return Vec::new();
    }
    let has = creature.intrinsics(rules);
    if has.contains(Intrinsics::INVULNERABILITY) {
        // Nothing runs down but the prayer itself.
        creature.acquired.count_turn(Intrinsics::INVULNERABILITY);
        return Vec::from_iter(count_down(creature, rules, Condition::Praying));
    }
    let mut outcomes = waste_away(creature, rules);
    for condition in creature.present_conditions().collect::<Vec<_>>() {
        outcomes.extend(count_down(creature, rules, condition));
    }
    outcomes.extend(creature.acquired.count_turn(Intrinsics::all()));
    if creature.career.is_some() {
        if let Some(faith) = &mut creature.faith {
            faith.count_turn();
        }
        outcomes.append(&mut grow_older(creature, rules, rng, has));
        outcomes.extend(regrowth::regrow(creature, rules, context.exertion));
        outcomes.append(&mut form::shift_shape(creature, rules, rng, has, context));
    } else if has.contains(Intrinsics::REGENERATION) {
        outcomes.append(&mut creature.heal(1 + creature.health.most / REGENERATION_SHARE));
    }
    outcomes
}

/// Cuts and venom spare one who is already down, but starvation does not.
fn waste_away(creature: &mut Creature, rules: &Rules) -> Vec<Outcome> {
    let blood = creature.conditions[Condition::Bleeding].div_ceil(TURNS_PER_BLOOD);
    let wasting = i32::from(blood) + i32::from(creature.is(Condition::Envenomed));
    let damage = if creature.health.now > 0 { wasting } else { 0 }
        + i32::from(creature.hunger() == Some(Hunger::Starving));
    let mut outcomes = if damage > 0 { creature.wound(rules, damage) } else { Vec::new() };
    outcomes.retain(|outcome| !matches!(outcome, Outcome::Hurt(_)));
    outcomes
}

fn count_down(creature: &mut Creature, rules: &Rules, condition: Condition) -> Option<Outcome> {
    creature.conditions[condition] = creature.conditions[condition].checked_sub(1)?;
    match condition {
        _ if creature.is(condition) => None,
        Condition::Petrifying => creature.inflict(rules, Status::Stoned),
        Condition::Sick => creature.inflict(rules, Status::Dead),
        _ => Some(Outcome::Ended(condition)),
    }
}

fn grow_older(
    creature: &mut Creature,
    rules: &Rules,
    rng: &mut Rng,
    has: Intrinsics,
) -> Vec<Outcome> {
    let Some(career) = &mut creature.career else { return Vec::new() };
    career.age = career.age.wrapping_add(1);
    let age = career.age;
    let appetite = if age.is_multiple_of(2) { 1 } else { extra_appetite(creature, rules, has) };
    let mut outcomes = Vec::from_iter(creature.stomach.as_mut().and_then(|it| it.feed(-appetite)));
    if creature.hunger() >= Some(Hunger::Fainting)
        && creature.can_act()
        && rng.one_in(FAINTING_ODDS)
    {
        outcomes.extend(creature.add_condition(rules, Condition::Fainting, rng.die(FAINTING_DIE)));
    }
    if age.is_multiple_of(EXERCISE_INTERVAL) {
        if has.contains(Intrinsics::CLAIRVOYANCE) {
            let could_study = study::is_due(creature, rules);
            outcomes.extend(exercise(creature, rules, Attribute::Wisdom, 1));
            outcomes.extend(study::news(creature, rules, could_study));
        }
        if has.intersects(Intrinsics::FUMBLING | Intrinsics::WOUNDED_LEGS) {
            outcomes.extend(exercise(creature, rules, Attribute::Dexterity, -1));
        }
    }
    outcomes
}

/// The extra food that it burns in two turns. An artifact's regeneration takes none.
fn extra_appetite(creature: &Creature, rules: &Rules, has: Intrinsics) -> i32 {
    let is_free = |origin| matches!(origin, Origin::Gear(id) if rules.items[id].traits.contains(ItemTraits::ARTIFACT));
    let regrows = has.contains(Intrinsics::REGENERATION)
        && !creature.origins_of(rules, Intrinsics::REGENERATION).all(is_free);
    i32::from(has.contains(Intrinsics::HUNGER)) + i32::from(regrows)
}

/// Exercise raises nothing beyond what a character could have been born with.
fn exercise(creature: &mut Creature, rules: &Rules, what: Attribute, by: i8) -> Option<Outcome> {
    if !creature.career.as_mut()?.exert(what, by) {
        None
    } else if by < 0 {
        creature.sap(what, 1)
    } else if creature.attributes[what] < Attribute::MOST_AT_BIRTH {
        advancement::improve(creature, rules, what).ok().map(|()| Outcome::Raised(what))
    } else {
        None
    }
}
