//! What rest does for a member, and how much of it is needed.

use crate::game::clock::MINUTES_PER_DAY;
use crate::game::context::Context;
use crate::game::log::{Mood, Noise};
use crate::rules::magic::Outcome;
use crate::rules::{
    Condition, Creature, Exertion, MINUTES_PER_HOUR, POINT_PARTS, Pool, Rules, Status, health,
    regrowth,
};

/// The hit points and magic points that an hour's sleep restores.
fn hourly(member: &Creature) -> (i32, i32) {
    (1 + member.health.most / 30, 1 + member.magic.most / 20)
}

/// Where recovery is by the hour.
pub(crate) fn minutes_asleep(member: &Creature) -> u32 {
    let hours = |pool: Pool, rate: i32| pool.missing().unsigned_abs().div_ceil(rate.unsigned_abs());
    let (health_rate, magic_rate) = hourly(member);
    let health =
        if member.status() == Status::Poisoned { 0 } else { hours(member.health, health_rate) };
    let paralysis = if member.status() == Status::Paralyzed { MINUTES_PER_DAY } else { 0 };
    let study = member.lore.study_left().unwrap_or(0);
    let pools = MINUTES_PER_HOUR * health.max(hours(member.magic, magic_rate));
    pools.max(paralysis).max(study).max(turns_of_ills(member))
}

/// Where recovery is by the turn.
pub(crate) fn turns_at_rest(member: &Creature, rules: &Rules) -> u32 {
    let refill = |pool: Pool| {
        let rate = regrowth::parts_per_turn(member, rules, pool.most, Exertion::Resting);
        (pool.missing().unsigned_abs() * POINT_PARTS).div_ceil(rate)
    };
    refill(member.health).max(refill(member.magic)).max(turns_of_ills(member))
}

fn turns_of_ills(member: &Creature) -> u32 {
    let ills =
        member.conditions.counted().filter(|it| it.is_harmful() || *it == Condition::Praying);
    ills.map(|ill| u32::from(member.conditions.turns(ill))).max().unwrap_or(0)
}

/// So many more hours, in a rest that has now lasted `minutes`.
pub(crate) fn sleep(cx: &mut Context, member: &mut Creature, hours: u32, minutes: u32) {
    let (hours, (health_rate, magic_rate)) = (hours as i32, hourly(member));
    member.magic.restore(hours * magic_rate);
    let mut outcomes = if member.status() == Status::Poisoned {
        health::wound(member, cx.rules(), hours)
    } else {
        health::heal(member, hours * health_rate)
    };
    if minutes >= MINUTES_PER_DAY {
        outcomes.extend(health::cure(member, Status::Paralyzed));
    }
    outcomes.retain(|outcome| matches!(outcome, Outcome::Became(_) | Outcome::Recovered(_)));
    cx.report(member, &outcomes);
}

pub(crate) fn study(cx: &mut Context, member: &mut Creature, minutes: u32) {
    if member.can_act()
        && let Some(level) = member.lore.study(minutes)
    {
        cx.sound(Noise::LevelUp);
        cx.tell(Mood::Good, format!("{} has learnt the spells of level {level}.", member.name));
    }
}
