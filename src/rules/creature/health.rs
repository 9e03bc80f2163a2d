//! Wounds, healing, and what takes hold of a creature or is lifted from it.

use super::pool::Pool;
use super::{Creature, intrinsic};
use crate::rules::character::advancement;
use crate::rules::magic::{Element, Outcome};
use crate::rules::{
    Attribute, Career, Condition, IntrinsicSource, Intrinsics, Origin, Relief, Rules, Status,
    Traits,
};

/// A resistance lets one part in this many through.
const RESISTED_SHARE: i32 = 3;
const OVERKILL_SHARE: i32 = 3;
/// An adventurer whose hit points fall below this dies.
pub(super) const LAST_BREATH: i32 = -9;

/// What is left of damage of an element, after immunity and resistance.
pub(crate) fn after_resistance(
    creature: &Creature,
    rules: &Rules,
    element: Element,
    damage: i32,
) -> i32 {
    if creature.traits(rules).intersects(element.harmless_to()) {
        0
    } else if creature.has(rules, element.resisted_by()) {
        damage / RESISTED_SHARE
    } else {
        damage
    }
}

pub(crate) fn is_immune_to(creature: &Creature, rules: &Rules, condition: Condition) -> bool {
    let is_innate = match condition {
        _ if creature.traits(rules).contains(Traits::INERT) => true,
        Condition::Terrified => creature.is(Condition::Heroic) || creature.is(Condition::Berserk),
        Condition::Blind => creature.traits(rules).contains(Traits::EYELESS),
        Condition::Bleeding => creature.traits(rules).intersects(Traits::LIFELESS),
        _ => false,
    };
    is_innate || creature.has(rules, condition.barred_by())
}

/// Even a blow that does no harm wakes a sleeper.
pub(crate) fn wound(creature: &mut Creature, rules: &Rules, damage: i32) -> Vec<Outcome> {
    let (damage, status) = (damage.max(0), creature.status());
    let mut outcomes = vec![Outcome::Hurt(damage)];
    if !status.is_living() {
        return outcomes;
    }
    let is_up = creature.health.now > 0;
    creature.health.now -= damage;
    if is_up && creature.career.is_some() {
        creature.health.now = cushioned(creature.health);
    }
    let is_frail = status == Status::Poisoned || !creature.is_adventurer();
    let has_form = creature.form.is_some();
    outcomes.extend(match creature.health.now {
        1.. if status == Status::Asleep => change_status(creature, Status::Ok),
        1.. => None,
        // Only the borrowed shape is killed, unless there is no way out of it.
        _ if has_form && !creature.has(rules, Intrinsics::UNCHANGING) => creature.revert(),
        LAST_BREATH.. if !is_frail && !has_form => change_status(creature, Status::Unconscious),
        _ => die(creature, rules),
    });
    outcomes
}

/// The manual's margin between falling and dying is nothing to one who has hundreds of hit points, so
/// for a calling, a blow that fells kills only if it has a third of them to spare.
fn cushioned(Pool { now, most }: Pool) -> i32 {
    let margin = 1 - LAST_BREATH;
    if now < 0 { now.saturating_mul(margin) / margin.max(most / OVERKILL_SHARE) } else { now }
}

/// Healing also wakes a sleeper and brings round the unconscious.
pub(crate) fn heal(creature: &mut Creature, amount: i32) -> Vec<Outcome> {
    if !creature.is_living() {
        return Vec::new();
    }
    let healed = creature.health.restore(amount);
    let is_roused = creature.health.now > 0
        && matches!(creature.status(), Status::Asleep | Status::Unconscious);
    let revival = if is_roused { change_status(creature, Status::Ok) } else { None };
    (healed > 0).then_some(Outcome::Healed(healed)).into_iter().chain(revival).collect()
}

pub(crate) fn heal_fully(creature: &mut Creature) -> Vec<Outcome> {
    heal(creature, creature.health.missing())
}

/// Whether a status would take hold.
pub(crate) fn can_suffer(creature: &Creature, rules: &Rules, status: Status) -> bool {
    match status {
        _ if creature.has(rules, status.barred_by()) => false,
        _ if creature.traits(rules).contains(Traits::INERT) => false,
        Status::Asleep => creature.status() == Status::Ok,
        Status::Dead | Status::Stoned => creature.is_living(),
        Status::Paralyzed | Status::Poisoned => creature.is_living() && creature.health.now > 0,
        Status::Ok | Status::Unconscious => false,
    }
}

/// Inflicts a status, unless the present one rules it out.
pub(crate) fn inflict(creature: &mut Creature, rules: &Rules, status: Status) -> Option<Outcome> {
    let outcome = match status {
        _ if !can_suffer(creature, rules, status) => return None,
        Status::Dead | Status::Stoned if creature.has(rules, Intrinsics::LIFE_SAVING) => {
            return die(creature, rules);
        }
        _ => change_status(creature, status)?,
    };
    if status == Status::Poisoned {
        creature.health.now -= creature.health.now / 2;
    }
    Some(outcome)
}

/// Lifts a status. The dead come back with one hit point and a point less Endurance.
pub(crate) fn cure(creature: &mut Creature, status: Status) -> Option<Outcome> {
    if creature.status() != status {
        let is_for_paralysis = status == Status::Paralyzed;
        return is_for_paralysis
            .then(|| creature.conditions.relieve(Condition::Paralyzed, Relief::WHOLE))?;
    }
    if status == Status::Dead {
        creature.health.now = 1;
        let endurance = &mut creature.attributes[Attribute::Endurance];
        *endurance = endurance.saturating_sub(1).max(1);
        relieve_hunger(creature);
    }
    change_status(creature, if creature.health.now > 0 { Status::Ok } else { Status::Unconscious })
}

/// Brings a condition on for some turns, or prolongs it.
pub(crate) fn add_condition(
    creature: &mut Creature,
    rules: &Rules,
    condition: Condition,
    turns: i32,
) -> Option<Outcome> {
    let turns = u16::try_from(turns.max(0)).unwrap_or(u16::MAX);
    if turns == 0 || !creature.is_living() || is_immune_to(creature, rules, condition) {
        return None;
    }
    creature.conditions.add_turns(condition, turns)
}

/// Saves one who has life saving, and is down with no one left to help.
pub(crate) fn cheat_death(creature: &mut Creature, rules: &Rules) -> Option<Outcome> {
    let is_saved = creature.is_living() && creature.has(rules, Intrinsics::LIFE_SAVING);
    is_saved.then(|| die(creature, rules))?
}

/// Wounds its legs for so many turns.
pub(crate) fn lame(creature: &mut Creature, turns: i32) -> Option<Outcome> {
    let (intrinsics, turns) = (Intrinsics::WOUNDED_LEGS, u16::try_from(turns).ok());
    creature.acquired.add(IntrinsicSource { intrinsics, origin: Origin::Dungeon, turns })
}

/// A death that no amulet undoes.
pub(crate) fn annihilate(creature: &mut Creature) -> Option<Outcome> {
    change_status(creature, Status::Dead)
}

/// Raises the most hit points that it can have. One with a calling gets no further than the best
/// rolls would have brought it, so that no source of them can be milked.
pub(crate) fn toughen(creature: &mut Creature, rules: &Rules, points: i32) -> Option<Outcome> {
    let room = advancement::hit_point_ceiling(creature, rules)
        .map(|most| most - creature.true_health().most);
    let points = points.min(room.unwrap_or(points));
    (points > 0).then(|| creature.true_health().resize(points)).map(|()| Outcome::Toughened(points))
}

/// Notes what has brought it down, if these outcomes say that it has just fallen.
pub(crate) fn blame(creature: &mut Creature, outcomes: &[Outcome], cause: &str) {
    if let Some(career) =
        creature.career.as_mut().filter(|_| outcomes.iter().any(|it| it.is_fall()))
    {
        career.undoing = cause.chars().take(Career::UNDOING_LIMIT).collect();
    }
}

/// Saves keep drained attributes with the calling, so only one who has a calling is drained.
pub(crate) fn sap(creature: &mut Creature, attribute: Attribute, points: u8) -> Option<Outcome> {
    creature.career.as_ref()?;
    creature.losses.drain(creature.attributes, attribute, points)
}

/// An amulet of life saving is spent in its wearer's place.
fn die(creature: &mut Creature, rules: &Rules) -> Option<Outcome> {
    let saves =
        |&item| intrinsic::conferred_by(creature, rules, item).contains(Intrinsics::LIFE_SAVING);
    let Some(amulet) = creature.pack.items().iter().position(saves) else {
        return change_status(creature, Status::Dead);
    };
    creature.pack.remove(amulet);
    creature.health.now = creature.health.most;
    creature.conditions.end_counted();
    change_status(creature, Status::Ok);
    relieve_hunger(creature);
    Some(Outcome::LifeSaved)
}

/// So that one who starved is not brought back only to starve again.
fn relieve_hunger(creature: &mut Creature) {
    if let Some(stomach) = &mut creature.stomach {
        stomach.relieve_weakness();
    }
}

fn change_status(creature: &mut Creature, status: Status) -> Option<Outcome> {
    let before = creature.status();
    if status == before {
        return None;
    }
    creature.conditions.set_status(status);
    creature.career.iter_mut().for_each(|career| career.undoing.clear());
    if !status.is_living() {
        creature.conditions.end_counted();
        creature.acquired.end_timed();
        creature.acquired.unhorse();
        creature.revert();
    }
    if status == Status::Dead {
        creature.health.now = 0;
    }
    Some(if status == Status::Ok { Outcome::Recovered(before) } else { Outcome::Became(status) })
}
