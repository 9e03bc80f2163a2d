//! Whether a creature can use a power, and what using it costs.

use std::sync::Arc;

use super::{
    Eligibility, Innate, Outcome, Power, Price, Source, Spell, Surroundings, failure, futility,
    study,
};
use crate::rules::{Condition, Creature, Hunger, Id, Refusal, Rng, Rules, Sort, senses};

/// The spells that it has studied, in the order of the book.
pub(crate) fn spells<'a>(
    creature: &Creature,
    rules: &'a Rules,
) -> impl Iterator<Item = (Id<Spell>, &'a Spell)> + use<'a> {
    let (class, known) = (creature.class(), creature.lore.known);
    rules.spells.iter().filter(move |(_, spell)| Some(spell.class) == class && spell.level <= known)
}

/// The spells that it has studied or learnt from books, and has not forgotten.
pub(crate) fn spell_sources<'a>(
    creature: &'a Creature,
    rules: &'a Rules,
) -> impl Iterator<Item = Source> + 'a {
    let learnt = creature
        .spellbook
        .learnt()
        .iter()
        .filter(|it| !it.is_forgotten)
        .map(|it| Source::Book(it.spell));
    spells(creature, rules).map(|(id, _)| Source::Spell(id)).chain(learnt)
}

/// The innate powers that are its by right, whether or not it has the level for them.
pub(crate) fn innates<'a>(creature: &Creature, rules: &'a Rules) -> Vec<(Id<Innate>, &'a Innate)> {
    let is_mine = |innate: &Innate| match innate.eligibility {
        Eligibility::Ghost => creature.is_ghost(),
        Eligibility::Having(any) => creature.is_living() && creature.has(rules, any),
    };
    rules.innates.iter().filter(|(_, it)| creature.is_adventurer() && is_mine(it)).collect()
}

/// The power behind `source`, provided that the creature can use it and pay for it. A book
/// spell may be tried without the mana.
pub(crate) fn power<'a>(
    creature: &Creature,
    rules: &'a Rules,
    source: Source,
) -> Result<&'a Arc<Power>, Refusal> {
    if !(creature.is_ghost() && matches!(source, Source::Innate(_))) {
        creature.check_able()?;
    }
    let power = match source {
        Source::Spell(id) => check_spell(creature, &rules.spells[id])?,
        Source::Book(id) if study::mastery(creature, rules, id).is_castable() => {
            &rules.book_spells[id].power
        }
        Source::Book(_) => return Err(Refusal::UnknownSpell(creature.name.clone())),
        Source::Innate(id) => check_innate(creature, rules, id)?,
        Source::Item(slot) => check_item(creature, rules, slot)?,
        Source::Hurled(slot) => {
            rules.items[creature.pack.get(slot)?.kind].vapour.as_ref().ok_or(Refusal::NoVapour)?
        }
        Source::Talent(index) => &creature.talents(rules).get(index).ok_or(Refusal::Useless)?.power,
    };
    let cost = cost(creature, rules, source);
    if creature.magic.now < cost && !matches!(source, Source::Book(_)) {
        Err(Refusal::NoMagic(cost))
    } else if futility::is_futile(power, rules) {
        Err(Refusal::Useless)
    } else {
        Ok(power)
    }
}

fn check_spell<'a>(creature: &Creature, spell: &'a Spell) -> Result<&'a Arc<Power>, Refusal> {
    if Some(spell.class) != creature.class() || spell.level > creature.lore.known {
        Err(Refusal::UnknownSpell(creature.name.clone()))
    } else if creature.magic.most < spell.toll {
        Err(Refusal::NoMagic(spell.toll))
    } else {
        Ok(&spell.power)
    }
}

fn check_innate<'a>(
    creature: &Creature,
    rules: &'a Rules,
    id: Id<Innate>,
) -> Result<&'a Arc<Power>, Refusal> {
    let mine = innates(creature, rules).into_iter().find(|(other, _)| *other == id);
    let (_, innate) = mine.ok_or(Refusal::Useless)?;
    let own = creature.career.as_ref().map(|career| career.calling);
    let adept = innate.adept.filter(|&(calling, _)| Some(calling) == own);
    let level = adept.map_or(innate.level, |(_, level)| level);
    match innate.price {
        _ if creature.caster_level() < level => Err(Refusal::LowCasterLevel(level)),
        Price::Experience(cost) if creature.experience < cost => Err(Refusal::NoExperience(cost)),
        Price::Nutrition(_) if creature.hunger() >= Some(Hunger::Hungry) => Err(Refusal::TooHungry),
        _ => Ok(&innate.power),
    }
}

fn check_item<'a>(
    creature: &Creature,
    rules: &'a Rules,
    slot: usize,
) -> Result<&'a Arc<Power>, Refusal> {
    let item = creature.pack.get(slot)?;
    let kind = &rules.items[item.kind];
    let muddled = kind.muddled.as_ref().filter(|_| creature.is(Condition::Confused));
    let power = muddled.or(kind.power.as_ref()).ok_or(Refusal::Useless)?;
    if item.count == 0 {
        Err(Refusal::Spent)
    } else if !item.readied && kind.sort.is_none() && kind.hands > creature.pack.free_hands(rules) {
        Err(Refusal::HandsFull)
    } else {
        Ok(power)
    }
}

/// Whether `source` is read from a page.
fn is_read(creature: &Creature, rules: &Rules, source: Source) -> bool {
    match source {
        Source::Book(_) => true,
        Source::Item(slot) => {
            creature.pack.get(slot).is_ok_and(|item| item.sort(rules) == Some(Sort::Scroll))
        }
        Source::Spell(_) | Source::Innate(_) | Source::Talent(_) | Source::Hurled(_) => false,
    }
}

/// Whether silence stops it.
pub(crate) fn is_spoken(creature: &Creature, rules: &Rules, source: Source) -> bool {
    is_read(creature, rules, source)
        || power(creature, rules, source).is_ok_and(|power| power.is_spoken())
}

/// Reading takes sight and light. A book must be at hand, and wants a clear head.
pub(crate) fn check_reading(
    creature: &Creature,
    rules: &Rules,
    source: Source,
    around: &Surroundings,
) -> Result<(), Refusal> {
    if !is_read(creature, rules, source) {
        return Ok(());
    }
    let book = if let Source::Book(id) = source { Some(rules.book_spells[id].book) } else { None };
    let is_at_hand = |book| {
        creature.pack.items().iter().any(|item| item.kind == book)
            || around.underfoot.contains(&book)
    };
    match book {
        _ if senses::is_blind(creature, rules) => {
            Err(Refusal::Hampered(creature.name.clone(), Condition::Blind))
        }
        _ if around.is_dark => Err(Refusal::TooDark),
        Some(_) if creature.is(Condition::Confused) => {
            Err(Refusal::Hampered(creature.name.clone(), Condition::Confused))
        }
        Some(book) if !is_at_hand(book) => Err(Refusal::NoBook(rules.items[book].name.clone())),
        _ => Ok(()),
    }
}

/// In magic points.
pub(crate) fn cost(creature: &Creature, rules: &Rules, source: Source) -> i32 {
    match source {
        Source::Spell(id) => rules.spells[id].cost,
        Source::Book(id) => study::terms(creature, rules, id).map_or(0, |terms| terms.mana),
        Source::Innate(_) | Source::Item(_) | Source::Hurled(_) => 0,
        Source::Talent(index) => creature.talents(rules).get(index).map_or(0, |talent| talent.cost),
    }
}

/// Pays for a power that [`power`] has allowed, and tells what that did to the user.
/// If that includes [`Outcome::Fizzled`], the power does not work.
pub(crate) fn pay_for(
    creature: &mut Creature,
    rules: &Rules,
    rng: &mut Rng,
    source: Source,
) -> Vec<Outcome> {
    match source {
        Source::Book(id) => return failure::recite(creature, rules, rng, id),
        Source::Innate(id) => return Vec::from_iter(pay_price(creature, rules.innates[id].price)),
        Source::Item(slot) | Source::Hurled(slot) => creature.pack.expend(rules, slot),
        Source::Spell(id) => {
            creature.magic.now -= rules.spells[id].cost;
            creature.magic.resize(-rules.spells[id].toll);
        }
        Source::Talent(_) => creature.magic.now -= cost(creature, rules, source),
    }
    Vec::new()
}

fn pay_price(creature: &mut Creature, price: Price) -> Option<Outcome> {
    match price {
        Price::Nutrition(nutrition) => creature.stomach.as_mut()?.feed(-nutrition),
        Price::Experience(cost) => {
            let best = &mut creature.losses.best_experience;
            *best = best.saturating_sub(cost);
            creature.experience = creature.experience.saturating_sub(cost);
            Some(Outcome::Drained(cost))
        }
    }
}
