//! What shopkeepers ask of a member, and what they offer.

use crate::game::refusal::{Refusal, Reply};
use crate::rules::{Attribute, Creature, Item, Rules, Shops};

/// No shopkeeper pays more for one item. Otherwise cast-off enchanted gear would make gold worthless.
const OFFER_LIMIT: u64 = 750;

fn price_percent(rules: &Rules, member: &Creature) -> u64 {
    rules.tables.price_percent.at(member.attribute(rules, Attribute::Charisma)).into()
}

pub(crate) fn asking(rules: &Rules, buyer: &Creature, item: Item) -> u32 {
    (u64::from(item.value(rules)) * price_percent(rules, buyer)).div_ceil(100) as u32
}

/// What would be sold from a slot: a sheaf of missiles whole, but potions and the like singly.
pub(crate) fn lot(rules: &Rules, seller: &Creature, slot: usize) -> Reply<Item> {
    let item = seller.pack.disposable(rules, slot)?;
    let is_several = item.stacks(rules) && item.gear(rules).is_none();
    Ok(if is_several { Item { count: 1, ..item } } else { item })
}

/// Half a lot's value at most, and less from a seller whom shopkeepers dislike.
pub(crate) fn offer(rules: &Rules, seller: &Creature, slot: usize) -> Reply<u32> {
    let lot = lot(rules, seller, slot)?.apparent();
    let plain = Item::new(rules, lot.kind, 0);
    let plain = Item {
        count: if lot.stacks(rules) { lot.count } else { lot.count.min(plain.count) },
        ..plain
    };
    let value =
        u64::from(if rules.settings.shops == Shops::Limited { plain } else { lot }.value(rules));
    match value * 50 / price_percent(rules, seller).max(100) {
        0 => Err(Refusal::Worthless),
        offer => Ok(offer.min(OFFER_LIMIT) as u32),
    }
}
