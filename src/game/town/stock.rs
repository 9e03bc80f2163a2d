//! What a shop has on its shelves.

use crate::game::delve::Delve;
use crate::game::world::Shop;
use crate::rules::{Dice, Id, Item, ItemKind, ItemTraits, Rng, Rules, Shops, treasure};

/// How many of a ware a delivery brings, by the most that one is worth. Of the dearest there may be none.
const DELIVERED: [(u32, Dice); 3] =
    [(50, Dice::new(1, 4).plus(3)), (150, Dice::new(1, 3).plus(2)), (900, Dice::new(1, 2))];
const DEAREST_DELIVERED: Dice = Dice::new(1, 3).plus(-1);
/// Wares that a shop has for one delivery only, and how far below the party they may come from.
const SPECIALS: usize = 3;
const SPECIALS_LEAD: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ware {
    pub item: Item,
    /// `None` if there is no end to them.
    pub left: Option<u8>,
}

/// The shop's own list, which is always in the same order, and then its specials. All of it follows
/// from the seed and the count of deliveries, so only what has been sold is saved.
pub(super) fn wares(rules: &Rules, shop: &Shop, delve: &Delve) -> Vec<Ware> {
    if rules.settings.shops == Shops::Endless {
        return shop.stock.iter().map(|&item| Ware { item, left: None }).collect();
    }
    let dice_for = |topic: u16| {
        Rng::new(delve.seed ^ (u64::from(topic) << 40 | u64::from(delve.deliveries()) << 32))
    };
    let usual = shop.stock.iter().map(|&item| {
        let size = DELIVERED.iter().find(|&&(worth, _)| item.value(rules) <= worth);
        (
            item,
            size.map_or(DEAREST_DELIVERED, |&(_, dice)| dice)
                .roll(&mut dice_for(item.kind.number())) as u8,
        )
    });
    let specials = specials(rules, shop, delve, &mut dice_for(shop.trade as u16));
    let ware = |(item, delivered): (Item, u8)| {
        let sold = delve.sold.get(&(item.kind, item.curse)).copied().unwrap_or(0);
        Ware { item, left: Some(delivered.saturating_sub(sold)) }
    };
    usual.chain(specials.into_iter().map(|kind| (Item::new(rules, kind, 0), 1))).map(ware).collect()
}

fn specials(rules: &Rules, shop: &Shop, delve: &Delve, rng: &mut Rng) -> Vec<Id<ItemKind>> {
    let (depth, mut kinds) = (delve.next_delivery().saturating_add(SPECIALS_LEAD), Vec::new());
    let unsold =
        ItemTraits::ARTIFACT | ItemTraits::BANEFUL | ItemTraits::USELESS | ItemTraits::COUNTERFEIT;
    for _ in 0..SPECIALS {
        let suits = |id, kind: &ItemKind| {
            kind.sort.is_some_and(|sort| shop.specials.contains(&sort))
                && !kind.traits.intersects(unsold)
                && kind.value > DELIVERED[0].0
                && !kind.grants_wishes()
                && !kinds.contains(&id)
                && shop.stock.iter().all(|item| item.kind != id)
        };
        kinds.extend(treasure::draw_kind(rules, rng, depth, suits));
    }
    kinds
}
