//! The actions that the active fighter thinks of for itself, and what it sets against using each.

use std::cell::LazyCell;

use super::worth::{is_failing, is_stalled};
use crate::rules::combat::{Aim, AimedAction, Aura, Battle, Coverage, Side};
use crate::rules::magic::{CreatureEffect, Effect, Nature, Price, Source, casting};
use crate::rules::{
    Answer, CombatRole, Condition, Creature, Item, ItemTraits, Rng, Rules, Sort, Talent, Traits,
    prayer,
};

/// An adventurer's magic point, in tenths of a hit point of damage, in a fight of no danger.
const MAGIC_WORTH: i32 = 24;
/// And so many times that once the foes have less than this share of the party's hit points.
const MOPPING_UP_THRIFT: i32 = 4;
const REMNANT_SHARE: i32 = 4;
/// The whole of a book caster's mana is worth this many such points for each of its levels.
const POINTS_PER_LEVEL: i32 = 5;
/// An item is worth as much as a magic point for each so many gold pieces.
const GOLD_PER_POINT: u32 = 15;
/// A ghost spends no more than this share of its experience at once.
const SPARE_EXPERIENCE_SHARE: u32 = 50;
/// A prayer is for one who is down to this share of its hit points.
const DESPERATE_SHARE: i32 = 5;

/// The aimed actions that it thinks of this turn, and could take.
pub(super) fn aims(battle: &Battle, rules: &Rules, rng: &mut Rng) -> Vec<Aim> {
    let creature = &battle.actor().creature;
    let talents = creature.talents(rules).iter().enumerate();
    let role = creature.monster(rules).map(|it| it.role).unwrap_or_default();
    let talents = talents.filter(|(_, it)| rng.percent(chance_of_thinking(role, it)));
    let talents = talents.map(|(index, _)| Source::Talent(index));
    let sources = spells(creature, rules)
        .chain(innates(creature, rules))
        .chain(items(battle, rules))
        .chain(talents);
    let is_silenced = Coverage::of(battle, rules).covers(Aura::Silence, battle.actor().at);
    let is_possible = |&aim: &Aim| {
        let action = AimedAction::new(battle, rules, aim);
        action.check_means().is_ok() && !(is_silenced && action.is_spoken())
    };
    [Aim::Fire, Aim::TurnUndead]
        .into_iter()
        .chain(sources.map(Aim::Invoke))
        .filter(is_possible)
        .collect()
}

/// An archer always thinks of shooting, and a healer of healing. A caster has little else to do.
fn chance_of_thinking(role: CombatRole, talent: &Talent) -> i32 {
    let heals = |it: &Effect| matches!(it, Effect::Creature(CreatureEffect::Heal(_)));
    match role {
        CombatRole::Archer if talent.power.nature == Nature::Missile => 100,
        CombatRole::Healer if talent.power.has_effect(heals) => 100,
        CombatRole::Caster => 2 * talent.chance,
        _ => talent.chance,
    }
}

/// No one faints for a spell, or gambles on one, without being told to.
fn spells<'a>(creature: &'a Creature, rules: &'a Rules) -> impl Iterator<Item = Source> {
    casting::spell_sources(creature, rules).filter(|&source| {
        let is_gamble =
            matches!(source, Source::Book(id) if rules.book_spells[id].power.lottery.is_some());
        casting::cost(creature, rules, source) <= creature.magic.now && !is_gamble
    })
}

fn innates(creature: &Creature, rules: &Rules) -> impl Iterator<Item = Source> {
    let spare = creature.experience / SPARE_EXPERIENCE_SHARE;
    casting::innates(creature, rules).into_iter().filter_map(move |(id, innate)| {
        matches!(innate.price, Price::Experience(cost) if cost <= spare)
            .then_some(Source::Innate(id))
    })
}

fn items(battle: &Battle, rules: &Rules) -> impl Iterator<Item = Source> {
    let is_hard_pressed = LazyCell::new(|| is_hard_pressed(battle));
    let is_spare = move |item: Item| item.is(rules, ItemTraits::LASTING) || *is_hard_pressed;
    let items = battle.actor().creature.pack.items().iter().enumerate();
    items
        .filter(move |&(_, &item)| is_trusted(rules, item) && is_spare(item))
        .map(|(slot, _)| Source::Item(slot))
}

/// Whether it is known for what it is, and of a sort that a fighter uses unbidden.
fn is_trusted(rules: &Rules, item: Item) -> bool {
    item.sort(rules).is_some_and(|sort| sort != Sort::Food)
        && item.secrets.appearance.is_none()
        && !item.apparent().curse.is_cursed()
}

/// Whether it is in mortal trouble, and can count on its god.
pub(super) fn should_pray(battle: &Battle, rules: &Rules) -> bool {
    let creature = &battle.actor().creature;
    let is_desperate = creature.is(Condition::Petrifying)
        || (DESPERATE_SHARE * creature.health.now <= creature.health.most
            && creature.form.is_none());
    is_desperate
        && battle.surroundings.altar.is_none()
        && AimedAction::new(battle, rules, Aim::Pray).check().is_ok()
        && prayer::foresee(creature) == Some(Answer::Pleased)
}

/// The worth of what an action uses up.
pub(super) fn price(battle: &Battle, rules: &Rules, aim: Aim) -> i32 {
    let Aim::Invoke(source) = aim else { return 0 };
    let (creature, point) = (&battle.actor().creature, magic_worth(battle, rules));
    match source {
        Source::Spell(_) => casting::cost(creature, rules, source) * point,
        Source::Book(_) => {
            let whole = POINTS_PER_LEVEL * i32::from(creature.level);
            casting::cost(creature, rules, source) * point * whole / creature.magic.most.max(whole)
        }
        Source::Item(slot) | Source::Hurled(slot) => {
            creature.pack.get(slot).map_or(0, |it| points_in(rules, it) * point)
        }
        Source::Innate(_) | Source::Talent(_) => 0,
    }
}

/// The magic points that one use of an item is as good as.
fn points_in(rules: &Rules, item: Item) -> i32 {
    if item.is(rules, ItemTraits::LASTING) {
        return 0;
    }
    1 + (Item { count: 1, ..item }.value(rules) / GOLD_PER_POINT) as i32
}

/// Whether the party is outmatched, getting nowhere, or about to lose someone. Until then it uses
/// up nothing that rest would not bring back.
fn is_hard_pressed(battle: &Battle) -> bool {
    let is_in_peril =
        |it: &Creature| it.is_living() && (is_failing(it) || it.conditions.is_fatal());
    battle.roster.health_of(Side::Monsters) > battle.roster.health_of(Side::Party)
        || is_stalled(battle)
        || battle.roster.present().any(|(_, it)| it.is_member() && is_in_peril(&it.creature))
}

/// Magic is hoarded in an easy fight, and spent freely in a hard one.
fn magic_worth(battle: &Battle, rules: &Rules) -> i32 {
    if is_mopping_up(battle, rules) {
        return MOPPING_UP_THRIFT * MAGIC_WORTH;
    }
    let health = |side| battle.roster.health_of(side);
    let danger = if is_stalled(battle) {
        20
    } else {
        8 * health(Side::Monsters) / health(Side::Party).max(1)
    };
    MAGIC_WORTH * 4 / (4 + danger)
}

/// Whether the party is well, and has only a remnant left to fight, which weapons can deal with.
fn is_mopping_up(battle: &Battle, rules: &Rules) -> bool {
    let health = |side| battle.roster.health_of(side);
    let proof = Traits::NEEDS_SILVER | Traits::NEEDS_MAGIC | Traits::WEAPON_PROOF | Traits::MIGHTY;
    REMNANT_SHARE * health(Side::Monsters) < health(Side::Party)
        && !is_hard_pressed(battle)
        && battle
            .roster
            .standing(Side::Monsters)
            .all(|(_, foe)| !foe.creature.traits(rules).intersects(proof))
}
