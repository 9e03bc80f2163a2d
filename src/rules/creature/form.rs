//! Polymorph and lycanthropy: wearing another creature's shape.

use super::Creature;
use crate::rules::magic::Outcome;
use crate::rules::{
    Attribute, Boon, Dice, Id, Intrinsics, Monster, Origin, Pool, Rng, Rules, Traits, health,
    intrinsic, monster,
};

/// A shape lasts this many turns, and less than as many again.
const FORM_TURNS: u16 = 500;
const WERE_ODDS: u16 = 80;
const WERE_ODDS_AT_NIGHT: u16 = 60;
const POLYMORPHITIS_ODDS: u16 = 300;
/// How far above the character's caster level a new shape's level may be.
const SHAPE_REACH: u8 = 10;
/// Without control, one change in so many is into a new self.
const RENEWAL_ODDS: u16 = 5;
/// How far that moves a level or an attribute.
const RENEWAL: Dice = Dice::new(1, 5).plus(-3);
/// Endurance must reach a roll of this die, or the change is only a shock.
const SHOCK_DIE: u16 = 18;
/// A monster keeps its shape on its level in this many.
const RESILIENCE_DIE: u16 = 90;
/// How many levels a polymorphed monster may be from what it was.
const KINSHIP: u8 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Form {
    pub monster: Id<Monster>,
    pub turns: u16,
    /// The hit points that wait in the true shape.
    pub own_health: Pool,
}

pub(crate) fn take_shape(
    creature: &mut Creature,
    rules: &Rules,
    rng: &mut Rng,
    monster: Id<Monster>,
) -> Option<Outcome> {
    if creature.has(rules, Intrinsics::UNCHANGING) || creature.health.now <= 0 {
        return None;
    }
    let own_health = *creature.true_health();
    let turns = FORM_TURNS + rng.below(FORM_TURNS.into()) as u16;
    creature.form = Some(Form { monster, turns, own_health });
    creature.health = Pool::full(rules.monsters[monster].health.roll(rng).max(1));
    Some(Outcome::Transformed)
}

/// The beast whose bite or flesh gave it lycanthropy.
pub(crate) fn were_form(creature: &Creature, rules: &Rules) -> Option<Id<Monster>> {
    intrinsic::origins_of(creature, rules, Intrinsics::LYCANTHROPY).find_map(
        |origin| match origin {
            Origin::Foe(beast) | Origin::Corpse(beast) => Some(beast),
            _ => None,
        },
    )
}

pub(crate) fn take_were_form(
    creature: &mut Creature,
    rules: &Rules,
    rng: &mut Rng,
) -> Option<Outcome> {
    take_shape(creature, rules, rng, were_form(creature, rules)?)
}

/// A monster becomes another for good. An adventurer takes a shape for a time.
pub(crate) fn polymorph(
    creature: &mut Creature,
    rules: &Rules,
    rng: &mut Rng,
    depth: u8,
) -> Vec<Outcome> {
    let has = creature.intrinsics(rules);
    let in_control = has.contains(Intrinsics::POLYMORPH_CONTROL);
    if has.contains(Intrinsics::UNCHANGING) {
        return Vec::new();
    }
    let endurance = i32::from(creature.attribute(rules, Attribute::Endurance));
    Vec::from_iter(match were_form(creature, rules).filter(|_| !in_control) {
        _ if !creature.is_adventurer() => transmute(creature, rules, rng, depth),
        Some(beast) => creature.revert().or_else(|| take_shape(creature, rules, rng, beast)),
        None if !in_control && rng.die(SHOCK_DIE) > endurance => {
            let shock = health::wound(creature, rules, creature.health.now / 2);
            return [vec![Outcome::Shocked], shock].concat();
        }
        None if in_control && let Some(career) = &mut creature.career => career.owe(Boon::Shape),
        None if creature.career.is_some() && rng.one_in(RENEWAL_ODDS) => {
            Some(renew(creature, rules, rng))
        }
        None => rng
            .pick(&shapes(creature, rules))
            .and_then(|&shape| take_shape(creature, rules, rng, shape)),
    })
}

/// Those that an adventurer could take.
pub(crate) fn shapes(creature: &Creature, rules: &Rules) -> Vec<Id<Monster>> {
    monster::ordinary(rules, |level| level <= creature.caster_level() + SHAPE_REACH)
}

/// Makes a new self of an adventurer, whose level then follows its experience.
pub(crate) fn renew(creature: &mut Creature, rules: &Rules, rng: &mut Rng) -> Outcome {
    creature.revert();
    let ranks = &rules.tables.ranks;
    let level =
        (i32::from(creature.level) + RENEWAL.roll(rng)).clamp(1, ranks.highest().into()) as u8;
    if level != creature.level {
        creature.experience = ranks.at(level).experience;
        creature.losses.best_experience = creature.experience;
    }
    for (attribute, score) in &mut creature.attributes {
        let most = rules.tables.maximums[attribute].max(*score);
        *score =
            score.saturating_add_signed(RENEWAL.roll(rng) as i8).min(most).max(Attribute::LEAST);
    }
    Outcome::Renewed
}

fn transmute(creature: &mut Creature, rules: &Rules, rng: &mut Rng, depth: u8) -> Option<Outcome> {
    if creature.traits(rules).contains(Traits::UNIQUE) {
        return None;
    }
    if rng.die(RESILIENCE_DIE) <= creature.level.into() {
        return Some(Outcome::Resisted);
    }
    let highest = creature.level.midpoint(depth) + 5;
    let shapes =
        monster::ordinary(rules, |it| it <= highest && it.abs_diff(creature.level) <= KINSHIP);
    let shape = *rng.pick(&shapes)?;
    *creature = Creature::spawn(rules, rng, shape);
    Some(Outcome::Transformed)
}

/// Lets a borrowed shape wear off.
pub(super) fn count_turn(creature: &mut Creature, has: Intrinsics) -> Option<Outcome> {
    let form = creature.form.as_mut().filter(|_| !has.contains(Intrinsics::UNCHANGING))?;
    form.turns = form.turns.saturating_sub(1);
    if form.turns == 0 { creature.revert() } else { None }
}

/// Lets a shape wear off, or brings on a change that no one asked for.
pub(super) fn shift_shape(
    creature: &mut Creature,
    rules: &Rules,
    rng: &mut Rng,
    has: Intrinsics,
    is_night: bool,
) -> Vec<Outcome> {
    let were_odds = if is_night { WERE_ODDS_AT_NIGHT } else { WERE_ODDS };
    if creature.form.is_some() || has.contains(Intrinsics::UNCHANGING) {
        Vec::from_iter(count_turn(creature, has))
    } else if has.contains(Intrinsics::LYCANTHROPY) && rng.one_in(were_odds) {
        Vec::from_iter(take_were_form(creature, rules, rng))
    } else if has.contains(Intrinsics::POLYMORPHITIS) && rng.one_in(POLYMORPHITIS_ODDS) {
        polymorph(creature, rules, rng, 0)
    } else {
        Vec::new()
    }
}
