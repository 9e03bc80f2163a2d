//! What a stranger's gear and money become.

use super::layout::Figure;
use super::recruit::Footing;
use super::stranger::{Belonging, Stranger};
use crate::game::World;
use crate::rules::{Creature, Gear, Item, ItemTraits, Rules, equipment};
use crate::text::listed;

/// An enchantment may be one for each so many levels, or part of that.
const LEVELS_PER_PLUS: u8 = 3;

/// Fills a character's pack, and tells what was changed or left behind.
pub(super) fn unpack(
    stranger: &Stranger,
    footing: Footing,
    world: &World,
    character: &mut Creature,
) -> Vec<String> {
    let (rules, is_scaled) = (&world.rules, stranger.needs_converting());
    let most_plus = match footing {
        Footing::Afresh => 0,
        Footing::Seasoned if is_scaled => character.level.div_ceil(LEVELS_PER_PLUS).cast_signed(),
        Footing::Seasoned => Item::PLUS_LIMIT,
    };
    let (mut notes, mut left) = (Vec::new(), Vec::new());
    let (worn, spare): (Vec<_>, Vec<_>) = stranger.items.iter().partition(|it| it.readied);
    let mut take =
        |belongings: Vec<&Belonging>, character: &mut Creature, notes: &mut Vec<String>| {
            for belonging in belongings {
                let theirs = belonging.meaning.theirs.replace('-', " ");
                let item = convert(belonging, most_plus, rules);
                let Some((item, slot)) =
                    item.and_then(|it| Some((it, equipment::stow_at(character, rules, it).ok()?)))
                else {
                    left.push(theirs);
                    continue;
                };
                let (is_renamed, bonus) = (
                    !item
                        .noun(rules)
                        .to_lowercase()
                        .replace(' ', "")
                        .contains(&theirs.replace(' ', "")),
                    belonging.bonus,
                );
                if is_renamed || (item.gear(rules).is_some() && bonus != i64::from(item.plus)) {
                    let bonus = if bonus == 0 { String::new() } else { format!(" {bonus:+}") };
                    notes.push(format!("The {theirs}{bonus} becomes {}.", item.name(rules)));
                }
                let is_ready = character.pack.get(slot).is_ok_and(|it| it.readied);
                if belonging.readied
                    && item.gear(rules).is_some()
                    && !is_ready
                    && let Err(why) = equipment::toggle_ready(character, rules, slot)
                {
                    notes.push(format!("The {theirs} is not readied. {why}"));
                }
            }
        };
    take(worn, character, &mut notes);
    if is_scaled {
        notes.extend(arm(character, world));
    }
    notes.extend(change_money(stranger, footing, rules, character));
    take(spare, character, &mut notes);
    left.sort();
    left.dedup();
    notes.extend((!left.is_empty()).then(|| format!("Left behind: {}.", listed(left, "and"))));
    notes
}

fn convert(belonging: &Belonging, most_plus: i8, rules: &Rules) -> Option<Item> {
    let mut item = Item::new(rules, belonging.meaning.ours?, 0);
    if item.gear(rules).is_some_and(|it| it != Gear::Light) {
        item.plus = belonging.bonus.clamp(0, most_plus.min(Item::PLUS_LIMIT).into()) as i8;
    }
    if item.stacks(rules) && belonging.count > 0 {
        item.count = belonging.count.min(Item::COUNT_LIMIT.into()) as u8;
    }
    Some(item)
}

/// One who has no weapon or no armor in use gets that of a ready hero of the same class.
fn arm(character: &mut Creature, world: &World) -> Option<String> {
    let (rules, class) = (&world.rules, character.class());
    let heroes = world.campaign.quick_start.iter().filter(|it| it.class() == class);
    let mut given = Vec::new();
    for item in heroes.flat_map(|it| it.pack.readied()).map(|it| Item { readied: false, ..it }) {
        let lacks = |gear| {
            matches!(gear, Gear::Weapon | Gear::Armor)
                && character.pack.readied_as(rules, gear).is_none()
        };
        let mut armed = character.clone();
        let slot = item
            .gear(rules)
            .is_some_and(lacks)
            .then(|| equipment::stow_at(&mut armed, rules, item).ok())
            .flatten();
        if slot.is_some_and(|slot| equipment::toggle_ready(&mut armed, rules, slot).is_ok()) {
            *character = armed;
            given.push(item.name(rules));
        }
    }
    (!given.is_empty()).then(|| format!("Given: {}.", listed(given, "and")))
}

/// A roster has no purse, so money travels as coins in the pack until a game begins.
fn change_money(
    stranger: &Stranger,
    footing: Footing,
    rules: &Rules,
    character: &mut Creature,
) -> Option<String> {
    let theirs = stranger.figures[Figure::Money].filter(|&it| it > 0)?;
    let coin = rules.item_with(ItemTraits::COIN).filter(|_| footing == Footing::Seasoned);
    let kept = coin.map_or(0, |kind| {
        let worth = i64::from(rules.items[kind].value.max(1));
        let count = (theirs.saturating_add(worth - 1) / worth).min(Item::COUNT_LIMIT.into());
        let purse = Item { count: count as u8, ..Item::new(rules, kind, 0) };
        character.pack.add(rules, purse).map_or(0, |()| count * worth)
    });
    Some(match kept {
        0 => format!("Money worth {theirs} gold is left behind."),
        _ => format!("Money worth {theirs} gold brings {kept} to the party's purse."),
    })
}
