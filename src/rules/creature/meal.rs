//! Eating.

use strum::Display;

use super::Creature;
use crate::rules::magic::{self, Caster, Element, Outcome};
use crate::rules::{
    Abilities, Condition, Conduct, Hunger, IntrinsicSource, Intrinsics, Item, ItemTraits, Origin,
    Refusal, Rng, Rules, Sort, Status, Stomach, Traits, conduct, health, intrinsic,
};

/// Food poisoning kills after this many turns, and a die of as many sides.
const SICKNESS_TURNS: u16 = 30;
/// A ring or an amulet gives its eater what it confers one time in so many, unless it is one of these.
const ABSORPTION_ODDS: u16 = 2;
const INDIGESTIBLE: Intrinsics = Intrinsics::LIFE_SAVING.union(Intrinsics::REFLECTION);

/// What food appraisal warns of, in the rulebook's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
pub(crate) enum Taint {
    #[strum(to_string = "is tainted")]
    Tainted,
    #[strum(to_string = "would turn flesh to stone")]
    Petrifying,
    #[strum(to_string = "is poisonous")]
    Poisonous,
    #[strum(to_string = "is acidic")]
    Acidic,
}

/// What is wrong with some food, for this eater.
fn taint_in(creature: &Creature, rules: &Rules, food: Item, turn: u32) -> Option<Taint> {
    if food.is_tainted(rules, turn) && !health::is_immune_to(creature, rules, Condition::Sick) {
        return Some(Taint::Tainted);
    }
    let power = food.carcass(rules)?.meat.as_ref()?.power.as_ref()?;
    match power.element {
        _ if power.petrifies() && !health::is_immune_to(creature, rules, Condition::Petrifying) => {
            Some(Taint::Petrifying)
        }
        element if creature.has(rules, element.resisted_by()) => None,
        Element::Poison => Some(Taint::Poisonous),
        Element::Acid => Some(Taint::Acidic),
        _ => None,
    }
}

/// Whether this is a ring or an amulet, and the creature is in a shape that can eat it.
pub(crate) fn eats_jewel(creature: &Creature, rules: &Rules, item: Item) -> bool {
    creature.traits(rules).contains(Traits::METALLIVORE)
        && matches!(item.sort(rules), Some(Sort::Ring | Sort::Amulet))
        && !item.readied
        && !item.is(rules, ItemTraits::QUEST | ItemTraits::ARTIFACT)
}

/// Food appraisal stops the first attempt on bad food, and is spent in doing so.
pub(crate) fn check(
    creature: &mut Creature,
    rules: &Rules,
    food: Item,
    turn: u32,
) -> Result<(), Refusal> {
    creature.check_able()?;
    if creature.stomach.is_none()
        || (food.nutrition(rules) == 0 && !eats_jewel(creature, rules, food))
    {
        return Err(Refusal::Inedible);
    }
    match taint_in(creature, rules, food, turn) {
        Some(taint) if creature.acquired.revoke(Intrinsics::FOOD_APPRAISAL).is_some() => {
            Err(Refusal::Appraised(taint))
        }
        _ => Ok(()),
    }
}

/// Eats one of some food, which the caller takes away.
pub(crate) fn eat(
    creature: &mut Creature,
    rules: &Rules,
    rng: &mut Rng,
    food: Item,
    turn: u32,
) -> Vec<Outcome> {
    let mut outcomes = Vec::new();
    let was_full = creature.hunger() == Some(Hunger::Satiated);
    if was_full {
        outcomes.extend(conduct::judge(creature, rules, Conduct::Gluttony));
    }
    outcomes.extend(creature.stomach.as_mut().and_then(|it| it.feed(food.nutrition(rules))));
    if food.is_tainted(rules, turn) {
        let turns = i32::from(SICKNESS_TURNS) + rng.die(SICKNESS_TURNS);
        outcomes.extend(health::add_condition(creature, rules, Condition::Sick, turns));
    } else if eats_jewel(creature, rules, food) {
        outcomes.push(absorb(creature, rules, rng, food).unwrap_or(Outcome::Unaffected));
    } else {
        outcomes.append(&mut digest(creature, rules, rng, food));
    }
    if was_full && creature.stomach.as_mut().is_some_and(Stomach::vomit_excess) {
        outcomes.append(&mut choke(creature, rules));
        health::blame(creature, &outcomes, "a mouthful too many");
    }
    outcomes
}

pub(crate) fn is_cannibalism(eater: &Creature, rules: &Rules, food: Item) -> bool {
    food.carcass(rules).is_some_and(|it| it.race == eater.race())
        && !eater.has_ability(rules, Abilities::CANNIBALISM)
}

fn digest(creature: &mut Creature, rules: &Rules, rng: &mut Rng, food: Item) -> Vec<Outcome> {
    let mut outcomes = Vec::new();
    let (power, origin) = match food.remains.zip(food.carcass(rules)) {
        Some((remains, monster)) => {
            let origin = Origin::Corpse(remains.monster);
            if is_cannibalism(creature, rules, food) {
                let intrinsics = Intrinsics::AGGRAVATE_MONSTER;
                outcomes.extend(conduct::judge(creature, rules, Conduct::Cannibalism));
                outcomes.extend(creature.acquired.add(IntrinsicSource {
                    intrinsics,
                    origin,
                    turns: None,
                }));
            }
            (monster.meat.as_ref().and_then(|meat| meat.power.as_ref()), origin)
        }
        None => (rules.items[food.kind].power.as_ref(), Origin::Used(food.kind)),
    };
    if let Some(power) = power {
        let caster = Caster::of(rules, creature).crediting(origin);
        outcomes.append(&mut magic::apply(power, rules, rng, caster, creature).outcomes);
        outcomes.retain(|outcome| *outcome != Outcome::Unaffected);
    }
    outcomes
}

fn absorb(creature: &mut Creature, rules: &Rules, rng: &mut Rng, jewel: Item) -> Option<Outcome> {
    let conferred = intrinsic::conferred_by(creature, rules, Item { readied: true, ..jewel });
    let gift = IntrinsicSource {
        intrinsics: conferred - INDIGESTIBLE,
        origin: Origin::Used(jewel.kind),
        turns: None,
    };
    rng.one_in(ABSORPTION_ODDS).then(|| creature.acquired.add(gift))?
}

fn choke(creature: &mut Creature, rules: &Rules) -> Vec<Outcome> {
    if creature.has(rules, Intrinsics::UNBREATHING) {
        vec![Outcome::Vomited]
    } else {
        [Outcome::Choked]
            .into_iter()
            .chain(health::inflict(creature, rules, Status::Dead))
            .collect()
    }
}
