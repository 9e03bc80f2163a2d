//! What is worth picking up, as far as the party can tell.

use super::outfitting;
use crate::game::atlas::{Site, is_precious};
use crate::game::party::{Member, Party, Pickup};
use crate::rules::magic::study;
use crate::rules::{Gear, Item, ItemTraits, Rules, Sort, treasure};

/// In gold. Anything that is known to be worth less is not worth the room.
const TRIFLE: u32 = 10;

pub(crate) fn is_wanted(site: Site, party: &Party, item: Item) -> bool {
    let rules = &site.world.rules;
    match item.sort(rules).map(|sort| party.pickup[sort]).unwrap_or_default() {
        _ if item.is(rules, ItemTraits::QUEST) => true,
        _ if item.is(rules, ItemTraits::CORPSE) => false,
        Pickup::Never => false,
        Pickup::Always => true,
        Pickup::Useful => is_useful(rules, party, treasure::guess(item, site.map.level)),
    }
}

fn is_useful(rules: &Rules, party: &Party, item: Item) -> bool {
    let is_junk = item.is(rules, ItemTraits::BANEFUL | ItemTraits::USELESS) || item.count == 0;
    match item.sort(rules) {
        _ if item.curse.is_cursed() => false,
        _ if item.secrets.appearance.is_some() || is_precious(rules, item) => true,
        _ if is_junk => false,
        Some(Sort::Book) => reader(party, rules, item).is_some(),
        Some(Sort::Missile) => party.has_item(item.kind),
        Some(Sort::Tool) if item.gear(rules) == Some(Gear::Light) => {
            !party.carries(rules, ItemTraits::SHINING)
        }
        Some(Sort::Tool) => !party.has_item(item.kind) && rules.items[item.kind].value > TRIFLE,
        _ if item.gear(rules).is_some() => outfitting::best_wearer(party, rules, item).is_some(),
        _ => rules.items[item.kind].value >= TRIFLE,
    }
}

/// A caster who lacks this book and could read some of it, those who live by magic first.
pub(crate) fn reader(party: &Party, rules: &Rules, book: Item) -> Option<Member> {
    let can_read = |&who: &Member| {
        let mut spells = rules.book_spells.iter().filter(|(_, spell)| spell.book == book.kind);
        spells.any(|(id, _)| study::terms(&party[who], rules, id).is_some())
            && !party[who].pack.items().iter().any(|held| held.kind == book.kind)
    };
    let readers = party.able().filter(|_| book.sort(rules) == Some(Sort::Book)).filter(can_read);
    readers.min_by_key(|&who| party[who].discipline(rules).is_none_or(|it| !it.is_pure()))
}
