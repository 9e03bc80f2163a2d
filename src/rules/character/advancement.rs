//! Gaining levels, and the skills and stat points that come with them.

use crate::rules::{Attribute, Creature, Dice, Refusal, Rng, Rules, Skill};

/// The experience at which the next level can be trained for, if there is one.
pub(crate) fn next_level_at(creature: &Creature, rules: &Rules) -> Option<u32> {
    (creature.level < rules.tables.ranks.highest())
        .then(|| rules.tables.ranks.at(creature.level + 1).experience)
}

/// How far it is from the next level, if there is one.
pub(crate) fn experience_lacking(creature: &Creature, rules: &Rules) -> Option<u32> {
    next_level_at(creature, rules).map(|needed| needed.saturating_sub(creature.experience))
}

pub(crate) fn check_trainable(creature: &Creature, rules: &Rules) -> Result<(), Refusal> {
    creature.check_able()?;
    match experience_lacking(creature, rules) {
        None => Err(Refusal::FullyTrained(creature.name.clone())),
        Some(0) => Ok(()),
        Some(short) => Err(Refusal::Inexperienced(creature.name.clone(), short)),
    }
}

/// What its Endurance adds to each level's hit points.
pub(super) fn hit_point_bonus(creature: &Creature, rules: &Rules) -> i32 {
    rules.tables.hit_point_bonus.at(creature.attribute(rules, Attribute::Endurance))
}

/// The hit points that a level brings on average.
pub(super) fn usual_hit_points(creature: &Creature, rules: &Rules) -> i32 {
    let dice = creature.class_rules(rules).map(|class| class.advances.at(creature.level).hit_dice);
    (dice.unwrap_or_default().double_mean() / 2 + hit_point_bonus(creature, rules)).max(1)
}

/// What the best rolls would have brought one with a calling by the next level.
pub(crate) fn hit_point_ceiling(creature: &Creature, rules: &Rules) -> Option<i32> {
    let class = creature.class_rules(rules).filter(|_| creature.career.is_some())?;
    let best =
        |level| class.advances.at(level).hit_dice.most() + hit_point_bonus(creature, rules).max(0);
    Some((1..=creature.level).map(best).sum::<i32>() + best(1))
}

/// Gains a level, and tells the hit points and magic points that came with it.
pub(crate) fn gain_level(creature: &mut Creature, rules: &Rules, rng: &mut Rng) -> (i32, i32) {
    let Some(class) = creature.class_rules(rules) else { return (0, 0) };
    creature.level += 1;
    // A level that is regained brings back what it took, so that nothing comes of rolling again.
    let is_regained = creature.losses.regain_level();
    let health = if is_regained {
        usual_hit_points(creature, rules)
    } else {
        (class.advances.at(creature.level).hit_dice.roll(rng) + hit_point_bonus(creature, rules))
            .max(1)
    };
    // The mana of one with a calling is worked out afresh, and not added up.
    let magic =
        class.casts_by.filter(|_| creature.calling(rules).is_none()).map_or(0, |attribute| {
            Dice::new(1, 3).roll(rng) + i32::from(creature.attribute(rules, attribute)) / 3
        });
    creature.true_health().resize(health);
    creature.magic.resize(magic);
    if !is_regained {
        class.skill_gains.iter().for_each(|(skill, &gain)| practise(creature, skill, gain));
        creature.stat_points = creature.stat_points.saturating_add(rules.tables.stat_points);
    }
    (health, magic)
}

pub(crate) fn practise(creature: &mut Creature, skill: Skill, gain: u8) {
    creature.skills[skill] = creature.skills[skill].saturating_add(gain).min(skill.limit());
}

pub(crate) fn improve(
    creature: &mut Creature,
    rules: &Rules,
    attribute: Attribute,
) -> Result<(), Refusal> {
    if creature.attributes[attribute] >= rules.tables.maximums[attribute] {
        return Err(Refusal::AtMaximum(attribute));
    }
    creature.attributes[attribute] += 1;
    Ok(())
}

pub(crate) fn spend_stat_point(
    creature: &mut Creature,
    rules: &Rules,
    attribute: Attribute,
) -> Result<(), Refusal> {
    let left = creature.stat_points.checked_sub(1).ok_or(Refusal::NoStatPoints)?;
    improve(creature, rules, attribute)?;
    creature.stat_points = left;
    Ok(())
}
