//! What an action is worth to the active fighter, aimed at each of its possible targets.

use std::collections::BTreeMap;

use super::forecast::Forecast;
use super::intent::Intent;
use super::worth::{self, FRIENDSHIP};
use crate::rules::combat::action::turning_chance;
use crate::rules::combat::{Aim, AimedAction, Battle, Blast, Fighter, FighterId};
use crate::rules::magic::{
    Area, Caster, Effect, Power, Resisted, Shaping, Source, WorldEffect, failure, resistance,
};
use crate::rules::{Intrinsics, Rules, Stance};

/// Where the active fighter would do most good with an action, whatever the range.
pub(crate) fn best_target(battle: &Battle, rules: &Rules, aim: Aim) -> Option<FighterId> {
    let (actor, reach) =
        (battle.actor().body(), AimedAction::new(battle, rules, aim).reach().unwrap_or(i32::MAX));
    let targets: Vec<_> = battle.roster.present().map(|(whom, _)| whom).collect();
    let appeal = |&(&whom, worth): &(&FighterId, i32)| {
        let (from, to) = actor.facing_squares(battle[whom].body());
        (battle.field.is_in_shot(from, to, reach), worth, -from.range_to(to))
    };
    let options = targets.iter().zip(worths(battle, rules, &Intent::default(), aim, &targets));
    options.filter(|&(_, worth)| worth > 0).max_by_key(appeal).map(|(&whom, _)| whom)
}

/// One worth for each target.
pub(super) fn worths(
    battle: &Battle,
    rules: &Rules,
    intent: &Intent,
    aim: Aim,
    targets: &[FighterId],
) -> Vec<i32> {
    let (actor, user) = (battle.actor(), &battle.actor().creature);
    if let Some(power) = AimedAction::new(battle, rules, aim).power() {
        let forecast = Forecast { battle, rules, intent, power, caster: Caster::of(rules, user) };
        let mut worths = power_worths(forecast, targets);
        if let Aim::Invoke(Source::Book(spell)) = aim
            && worths.iter().any(|&worth| worth > 0)
        {
            let success = 100 - failure::chance(user, rules, spell).unwrap_or(0);
            worths.iter_mut().for_each(|worth| *worth = *worth * success / 100);
        }
        return worths;
    }
    let worth = |whom: FighterId, target: &Fighter| match aim {
        _ if target.side == actor.side || !target.is_standing() => 0,
        _ if target.is_thing() && !intent.marks.contains(&whom) => 0,
        Aim::Fire => worth::of_attack(battle, rules, target, Stance::Ranged),
        Aim::TurnUndead => {
            worth::of_felling(&target.creature) * turning_chance(rules, user, &target.creature)
                / 100
        }
        Aim::Jump | Aim::Pray | Aim::Invoke(_) => 0,
    };
    targets.iter().map(|&whom| intent.weigh(whom, worth(whom, &battle[whom]))).collect()
}

/// A lottery is judged by its middling prize.
fn power_worths(forecast: Forecast, targets: &[FighterId]) -> Vec<i32> {
    let Forecast { power, caster, .. } = forecast;
    let worths_of = |power| power_worths(Forecast { power, ..forecast }, targets);
    let prize = power.lottery.as_ref().and_then(|it| it.prize(it.roll.mean(caster.bases(None))));
    let mut worths = match prize {
        Some(prize) => worths_of(prize).into_iter().map(|worth| worth / 2).collect(),
        None => shot_worths(forecast, targets),
    };
    for sequel in &power.sequels {
        worths.iter_mut().zip(worths_of(sequel)).for_each(|(worth, more)| *worth += more);
    }
    worths
}

fn shot_worths(forecast: Forecast, targets: &[FighterId]) -> Vec<i32> {
    let (Forecast { battle, rules, power, caster, .. }, actor) =
        (forecast, forecast.battle.actor());
    let shots = power.shots.as_ref().map_or(1, |shots| shots.mean(caster.bases(None)));
    let ground: i32 = power.certain_effects().map(|effect| ground_worth(battle, effect)).sum();
    let spares_friends = actor.is_member() && power.area.bursts();
    // Most victims are caught by several aims, and are appraised once for each range.
    let mut gains = BTreeMap::new();
    let flies_on = actor.is_member() && matches!(power.area, Area::Bolt | Area::Beam);
    let worth = |&target: &FighterId| {
        // Friends duck unless they are aimed at, and a bolt may go through the foe in between.
        if flies_on && battle[target].side == actor.side && gain(forecast, target) <= 0 {
            return 0;
        }
        let blast =
            Blast::new(battle, power.area, actor.body().facing_squares(battle[target].body()).1);
        let (impact, mut total) = (blast.impact(), 0);
        for whom in blast.victims(rules) {
            let range = power.area.fall_off(impact, battle[whom].body().nearest(impact));
            let gain = *gains.entry((whom, range)).or_insert_with(|| {
                gain(Forecast { caster: caster.at_range(range), ..forecast }, whom)
            });
            if spares_friends && gain < 0 && battle[whom].side == actor.side {
                return 0;
            }
            let path = actor.at.line_to(impact).chain([battle[whom].at]);
            if !battle.field.quenches(power.element, path) {
                total += gain;
            }
        }
        ground + shots.min(Power::SHOT_LIMIT) * total
    };
    targets.iter().map(worth).collect()
}

/// What the active fighter gains by a power that reaches one victim.
fn gain(forecast: Forecast, whom: FighterId) -> i32 {
    let Forecast { battle, rules, intent, power, caster } = forecast;
    if battle[whom].is_thing()
        && battle[whom].side != battle.actor().side
        && !intent.marks.contains(&whom)
    {
        return 0;
    }
    let (actor, victim) = (battle.actor(), &battle[whom].creature);
    let full: i32 = power.effects.iter().map(|clause| forecast.harm(clause, whom)).sum();
    let resisted = match &power.resisted {
        Resisted::Nothing => 0,
        Resisted::HalfDamage => full / 2,
        Resisted::Instead(clause) => forecast.harm(clause, whom),
    };
    if (full, resisted) == (0, 0) || !resistance::can_affect(power, rules, victim) {
        return 0;
    }
    let on_friend = |harm: i32| if harm > 0 { -harm * FRIENDSHIP } else { -harm };
    let is_wary = actor.is_member() && whom != battle.active();
    if is_wary && power.is_ray() && victim.has(rules, Intrinsics::REFLECTION) {
        return on_friend(full);
    }
    let chance = resistance::chance(power, rules, caster, victim);
    let harm = (full * (100 - chance) + resisted * chance) / 100;
    if battle[whom].side == actor.side { on_friend(harm) } else { intent.weigh(whom, harm) }
}

/// Of the effects on the world, the tactician has a use for only light and glyphs.
fn ground_worth(battle: &Battle, effect: &Effect) -> i32 {
    let Effect::World(WorldEffect::Shape(shaping)) = *effect else { return 0 };
    let actor = battle.actor();
    let wants_glyph = || worth::is_beset(battle) && !battle.field.glyphs.contains(&actor.at);
    if shaping == Shaping::Light && battle.surroundings.is_dark {
        worth::menace(&actor.creature)
    } else if matches!(shaping, Shaping::Glyph | Shaping::Rune) && wants_glyph() {
        2 * worth::menace(&actor.creature)
    } else {
        0
    }
}
