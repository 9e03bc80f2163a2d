//! Items as they are found: how common each is, and what is not known of it at first.

use super::{Item, Secrets};
use crate::rules::{CurseState, Gear, Id, ItemKind, ItemTraits, Rng, Rules, Sort};

const CURSED_CHANCE: i32 = 10;
const BANEFUL_CURSED_CHANCE: i32 = 85;
/// Of curses, the percentage that are heavy.
const HEAVY_CHANCE: i32 = 20;
const BLESSED_CHANCE: i32 = 12;
/// Gear may have a point of enchantment for each so many floors of depth.
const FLOORS_PER_PLUS: u8 = 7;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rarity {
    /// The first floor on which it is found, and the last.
    pub depth: u8,
    pub last_depth: u8,
    /// Against the weights of all that can be found there.
    pub weight: u16,
}

/// What an item is called until its kind is known.
#[derive(Clone, Debug)]
pub(crate) struct Appearance {
    pub name: String,
    /// Each game deals these out to the magic items of this sort.
    pub sort: Option<Sort>,
}

/// A kind of item that may be found at a depth, among those that are `wanted`.
pub(crate) fn draw_kind(
    rules: &Rules,
    rng: &mut Rng,
    depth: u8,
    wanted: impl Fn(Id<ItemKind>, &ItemKind) -> bool,
) -> Option<Id<ItemKind>> {
    rng.weighted(rules.items.iter().filter_map(|(id, kind)| {
        let rarity = kind.rarity.filter(|rarity| {
            (rarity.depth..=rarity.last_depth).contains(&depth) && wanted(id, kind)
        })?;
        Some((id, rarity.weight))
    }))
}

/// An item as it lies in the dungeon, with its curse state and its enchantment unknown.
pub(crate) fn roll(rules: &Rules, rng: &mut Rng, id: Id<ItemKind>, depth: u8) -> Item {
    let kind = &rules.items[id];
    let mut item = Item::new(rules, id, 0);
    if let Some(batch) = kind.batch {
        item.count = batch.roll(rng).clamp(1, Item::COUNT_LIMIT.into()) as u8;
    }
    let is_inert = matches!(kind.sort, None | Some(Sort::Food | Sort::Gem | Sort::Book));
    if is_inert || kind.traits.contains(ItemTraits::QUEST) {
        return item;
    }
    item.curse = roll_curse(kind, rng);
    let takes_plus = takes_plus(kind);
    if takes_plus {
        let reach = usize::from(plus_reach(depth));
        let points = (rng.below(reach) + usize::from(kind.gear == Some(Gear::Ring))) as i8;
        item.plus = if item.curse.is_cursed() { -points.min(3) } else { points };
        item.plus = item.plus.min(Item::PLUS_LIMIT);
    }
    Item { secrets: Secrets { appearance: None, curse: true, plus: takes_plus }, ..item }
}

/// A find's enchantment is less than this.
fn plus_reach(depth: u8) -> u8 {
    2 + depth / FLOORS_PER_PLUS
}

/// An item as the party would hope to find it: with no curse that it does not know of, and with the
/// usual enchantment for the depth in place of one that it cannot see.
pub(crate) fn guess(item: Item, depth: u8) -> Item {
    let plus = if item.secrets.plus {
        (plus_reach(depth) / 2).cast_signed().min(Item::PLUS_LIMIT)
    } else {
        item.plus
    };
    Item {
        plus,
        secrets: Secrets { appearance: item.secrets.appearance, ..Secrets::default() },
        ..item.apparent()
    }
}

pub(crate) fn takes_plus(kind: &ItemKind) -> bool {
    match kind.gear {
        None | Some(Gear::Light | Gear::Jewel | Gear::Eyes) => false,
        Some(Gear::Ring) => kind.raises.is_some(),
        Some(_) => true,
    }
}

fn roll_curse(kind: &ItemKind, rng: &mut Rng) -> CurseState {
    let cursed = match kind.traits {
        traits if traits.contains(ItemTraits::ARTIFACT) => 0,
        traits if traits.contains(ItemTraits::BANEFUL) => BANEFUL_CURSED_CHANCE,
        _ => CURSED_CHANCE,
    };
    if rng.percent(cursed) {
        let is_heavy = kind.gear.is_some() && rng.percent(HEAVY_CHANCE);
        if is_heavy { CurseState::Doomed } else { CurseState::Cursed }
    } else if rng.percent(BLESSED_CHANCE) {
        CurseState::Blessed
    } else {
        CurseState::Uncursed
    }
}
