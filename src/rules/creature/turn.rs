//! What each turn does to a creature: a step when exploring, and a round in combat.

use super::condition::Relief;
use super::failing::Failing;
use super::{Creature, form, regrowth};
use crate::rules::magic::{Outcome, study};
use crate::rules::settings::Recovery;
use crate::rules::{
    Attribute, Burden, Condition, Exertion, Hunger, Intrinsics, ItemTraits, Origin, Rng, Rules,
    Status, advancement, health, intrinsic, load, riding,
};

/// A cut bleeds a further point a turn for each so many turns that it has to run.
const TURNS_PER_BLOOD: u16 = 50;
const FAINTING_ODDS: u16 = 20;
const FAINTING_DIE: u16 = 6;
const EXERCISE_INTERVAL: u32 = 5;
/// One who is strained loses a hit point in so many turns, but not the last.
const EXERTION_INTERVAL: u32 = 10;
/// Where hit points do not come back by the turn, one that regenerates regains this share of
/// them each round.
const REGENERATION_SHARE: i32 = 20;

/// What a turn is like.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TurnContext {
    pub exertion: Exertion,
    pub is_night: bool,
}

/// A whole turn: conditions, hunger, recovery and changes of shape.
pub(crate) fn pass(
    creature: &mut Creature,
    rules: &Rules,
    rng: &mut Rng,
    context: TurnContext,
) -> Vec<Outcome> {
    if !creature.is_living() {
        return Vec::new();
    }
    let has = creature.intrinsics(rules);
    let mut outcomes = run_down(creature, rules, has);
    if has.contains(Intrinsics::INVULNERABILITY) {
        return outcomes;
    }
    if let Some(faith) = &mut creature.faith {
        faith.count_turn();
    }
    outcomes.append(&mut hunger_and_exercise(creature, rules, rng, has));
    outcomes.append(&mut riding::keep_seat(creature, rules, rng, has));
    if creature.is_adventurer() && rules.settings.recovery == Recovery::EachTurn {
        outcomes.extend(regrowth::regrow(creature, rules, context.exertion));
    } else if has.contains(Intrinsics::REGENERATION) {
        outcomes.append(&mut health::heal(creature, 1 + creature.health.most / REGENERATION_SHARE));
    }
    if creature.is_adventurer() {
        outcomes.append(&mut form::shift_shape(creature, rules, rng, has, context.is_night));
    }
    outcomes
}

/// Only the part of a turn in which things wear off: conditions, timed intrinsics and a borrowed
/// shape. It takes the place of [`pass`] where turns are not counted.
pub(crate) fn pass_conditions(creature: &mut Creature, rules: &Rules) -> Vec<Outcome> {
    if !creature.is_living() {
        return Vec::new();
    }
    let has = creature.intrinsics(rules);
    let mut outcomes = run_down(creature, rules, has);
    outcomes.extend(form::count_turn(creature, has));
    outcomes
}

fn run_down(creature: &mut Creature, rules: &Rules, has: Intrinsics) -> Vec<Outcome> {
    if has.contains(Intrinsics::INVULNERABILITY) {
        // Nothing runs down but the prayer itself.
        creature.acquired.count_turn(Intrinsics::INVULNERABILITY);
        return Vec::from_iter(count_down(creature, rules, Condition::Praying));
    }
    let mut outcomes = shake_off(creature, rules, has);
    let failing = Failing::of(creature, true);
    outcomes.append(&mut waste_away(creature, rules));
    outcomes.extend(Condition::COUNTED.iter().filter_map(|&it| count_down(creature, rules, it)));
    outcomes.extend(creature.acquired.count_turn(Intrinsics::all()));
    health::blame(creature, &outcomes, failing.map_or("", Failing::cause));
    outcomes
}

/// What would have kept an ill off also ends it.
fn shake_off(creature: &mut Creature, rules: &Rules, has: Intrinsics) -> Vec<Outcome> {
    let ills = Vec::from_iter(
        creature.conditions.counted().filter(|&it| health::is_immune_to(creature, rules, it)),
    );
    let mut outcomes = Vec::from_iter(
        ills.into_iter().filter_map(|ill| creature.conditions.relieve(ill, Relief::WHOLE)),
    );
    let status = creature.status();
    if has.intersects(status.barred_by()) {
        outcomes.extend(health::cure(creature, status));
    }
    outcomes
}

/// What cuts and venom take from it in a turn.
pub(super) fn wastage(creature: &Creature) -> i32 {
    let blood = creature.conditions.turns(Condition::Bleeding).div_ceil(TURNS_PER_BLOOD);
    i32::from(blood) + i32::from(creature.is(Condition::Envenomed))
}

/// Cuts and venom spare one who is already down, but starvation does not.
fn waste_away(creature: &mut Creature, rules: &Rules) -> Vec<Outcome> {
    let damage = if creature.health.now > 0 { wastage(creature) } else { 0 }
        + i32::from(creature.hunger() == Some(Hunger::Starving));
    let mut outcomes = if damage > 0 { health::wound(creature, rules, damage) } else { Vec::new() };
    outcomes.retain(|outcome| !matches!(outcome, Outcome::Hurt(_)));
    outcomes
}

fn count_down(creature: &mut Creature, rules: &Rules, condition: Condition) -> Option<Outcome> {
    if !creature.conditions.count_turn(condition) {
        return None;
    }
    match condition {
        Condition::Petrifying => health::inflict(creature, rules, Status::Stoned),
        Condition::Sick => health::inflict(creature, rules, Status::Dead),
        _ => Some(Outcome::Ended(condition)),
    }
}

fn hunger_and_exercise(
    creature: &mut Creature,
    rules: &Rules,
    rng: &mut Rng,
    has: Intrinsics,
) -> Vec<Outcome> {
    let Some(career) = &mut creature.career else { return Vec::new() };
    career.age = career.age.wrapping_add(1);
    let age = career.age;
    let appetite = if age.is_multiple_of(2) { 1 } else { extra_appetite(creature, rules, has) };
    if age.is_multiple_of(EXERTION_INTERVAL)
        && creature.health.now > 1
        && load::burden(creature, rules) >= Some(Burden::Strained)
    {
        creature.health.now -= 1;
    }
    let mut outcomes = Vec::from_iter(creature.stomach.as_mut().and_then(|it| it.feed(-appetite)));
    if creature.hunger() >= Some(Hunger::Fainting)
        && creature.can_act()
        && rng.one_in(FAINTING_ODDS)
    {
        outcomes.extend(health::add_condition(
            creature,
            rules,
            Condition::Fainting,
            rng.die(FAINTING_DIE),
        ));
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
    let is_free = |origin| match origin {
        Origin::Gear(id) => rules.items[id].traits.contains(ItemTraits::ARTIFACT),
        _ => false,
    };
    let regrows = has.contains(Intrinsics::REGENERATION)
        && !intrinsic::origins_of(creature, rules, Intrinsics::REGENERATION).all(is_free);
    let toils = load::burden(creature, rules) >= Some(Burden::Stressed);
    i32::from(has.contains(Intrinsics::HUNGER)) + i32::from(regrows) + i32::from(toils)
}

/// Exercise raises nothing beyond what a character could have been born with.
fn exercise(creature: &mut Creature, rules: &Rules, what: Attribute, by: i8) -> Option<Outcome> {
    if !creature.career.as_mut()?.exert(what, by) {
        None
    } else if by < 0 {
        health::sap(creature, what, 1)
    } else if creature.attributes[what] < Attribute::MOST_AT_BIRTH {
        advancement::improve(creature, rules, what).ok().map(|()| Outcome::Raised(what))
    } else {
        None
    }
}
