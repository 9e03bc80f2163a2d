//! Levels that follow experience up and down.

use super::{advancement, faith};
use crate::rules::magic::{Outcome, mana, study};
use crate::rules::{Advancement, Creature, Intrinsics, Rng, Rules, Status, health};

/// Brings the level, the spells known, the side and the mana into line with all that has changed.
pub(crate) fn reconcile(creature: &mut Creature, rules: &Rules, rng: &mut Rng) -> Vec<Outcome> {
    if !creature.is_adventurer() {
        return Vec::new();
    }
    let could_study = study::is_due(creature, rules);
    let mut outcomes = match rules.settings.advancement {
        Advancement::Automatic => follow_experience(creature, rules, rng),
        Advancement::Training => Vec::new(),
    };
    outcomes.append(&mut study::refit(creature, rules));
    outcomes.extend(study::news(creature, rules, could_study));
    outcomes.extend(faith::refit(creature, rules, rng));
    mana::refit(creature, rules);
    outcomes
}

fn follow_experience(creature: &mut Creature, rules: &Rules, rng: &mut Rng) -> Vec<Outcome> {
    creature.losses.note_experience(creature.experience);
    let (level, earned) = (creature.level, earned_intrinsics(creature, rules));
    while creature.is_living() && advancement::experience_lacking(creature, rules) == Some(0) {
        advancement::gain_level(creature, rules, rng);
    }
    while creature.level > 1
        && creature.experience < rules.tables.ranks.at(creature.level).experience
    {
        lose_level(creature, rules);
    }
    let mut outcomes = level_news(creature, rules, level, earned);
    if creature.status() == Status::Unconscious {
        // A new level's hit points may be enough to bring it round.
        outcomes.append(&mut health::heal(creature, 0));
    }
    outcomes
}

fn earned_intrinsics(creature: &Creature, rules: &Rules) -> Intrinsics {
    let all = creature.calling(rules).into_iter().flat_map(|calling| &calling.intrinsics);
    all.filter(|(level, _)| *level <= creature.level).map(|&(_, gained)| gained).collect()
}

/// What has changed since it had this level and these intrinsics of its calling.
fn level_news(creature: &Creature, rules: &Rules, level: u8, earned: Intrinsics) -> Vec<Outcome> {
    let now = earned_intrinsics(creature, rules);
    let news = [
        (creature.level > level, Outcome::Rose(creature.level)),
        (creature.level < level, Outcome::Fell(creature.level)),
        (!earned.contains(now), Outcome::Gained(now - earned)),
        (!now.contains(earned), Outcome::Lost(earned - now)),
    ];
    news.into_iter().filter_map(|(happened, outcome)| happened.then_some(outcome)).collect()
}

/// It takes the hit points that the level brings on average.
fn lose_level(creature: &mut Creature, rules: &Rules) {
    let usual = advancement::usual_hit_points(creature, rules);
    let health = creature.true_health();
    health.resize(-usual.min(health.most - 1));
    creature.level -= 1;
    creature.losses.levels += 1;
}

/// Grants the experience for the next level, which [`reconcile`] or training then confers.
pub(crate) fn grant_level(creature: &mut Creature, rules: &Rules) -> Option<Outcome> {
    let lacking =
        advancement::experience_lacking(creature, rules).filter(|_| creature.is_adventurer())?;
    creature.earn(lacking);
    Some(Outcome::Earned(lacking))
}

/// Leaves it a point of experience short of the level that it had. A level that was trained for
/// is kept all the same.
pub(crate) fn drain_level(creature: &mut Creature, rules: &Rules) -> Vec<Outcome> {
    if creature.has(rules, Intrinsics::LEVEL_DRAIN_RESISTANCE) {
        return vec![Outcome::Resisted];
    }
    let (level, earned) = (creature.level, earned_intrinsics(creature, rules));
    let just_short = rules.tables.ranks.at(level).experience.saturating_sub(1);
    match rules.settings.advancement {
        _ if level == 1 => {}
        _ if !creature.is_adventurer() => {
            creature.health.resize(-creature.health.most / i32::from(level));
            creature.level -= 1;
        }
        Advancement::Training => {
            let lost = creature.experience.saturating_sub(just_short);
            creature.experience -= lost;
            return Vec::from_iter((lost > 0).then_some(Outcome::Drained(lost)));
        }
        Advancement::Automatic => {
            creature.losses.note_experience(creature.experience);
            creature.experience = just_short;
            lose_level(creature, rules);
        }
    }
    level_news(creature, rules, level, earned)
}

pub(crate) fn restore(creature: &mut Creature) -> Option<Outcome> {
    let lost = creature.losses.best_experience.saturating_sub(creature.experience);
    creature.experience += lost;
    (lost > 0).then_some(Outcome::Earned(lost))
}
