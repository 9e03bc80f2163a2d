//! How the party comes to know what an item is.

use crate::game::here::Here;
use crate::game::log::Mood;
use crate::rules::{Abilities, Id, Item, ItemKind, Sort};

/// From now on, everything of this kind goes by its own name.
pub(crate) fn learn(here: &mut Here, kind: Id<ItemKind>) {
    let Some(appearance) = here.delve.appearances.remove(&kind) else { return };
    let carried = here.party.items_mut().filter(|item| item.kind == kind);
    carried.chain(here.atlas.items_of_kind(kind)).for_each(|item| item.secrets.appearance = None);
    let rules = here.cx.rules();
    let (seeming, truth) = (&rules.appearances[appearance].name, &rules.items[kind].name);
    if seeming != truth {
        here.cx.tell(Mood::Clue, format!("You know the {seeming} now: {truth}."));
    }
}

/// An item with what the callings of the party can tell at a glance made plain.
pub(crate) fn appraise(here: &mut Here, mut item: Item) -> Item {
    let rules = here.cx.rules();
    let has = |ability| here.party.able().any(|who| here.party[who].has_ability(rules, ability));
    let sort = item.sort(rules);
    let is_familiar = (sort == Some(Sort::Gem) && has(Abilities::GEM_LORE))
        || (sort.is_some_and(Sort::is_armament) && has(Abilities::ARMS_LORE));
    item.secrets.curse &= !has(Abilities::SENSES_CURSES);
    // What comes under its own name, from a shop or a giver, shows what its kind is.
    if is_familiar || item.secrets.appearance.is_none() {
        learn(here, item.kind);
    }
    item.secrets.appearance = here.delve.appearances.get(&item.kind).copied();
    item
}
