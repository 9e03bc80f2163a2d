//! What lies on the party's square.

use super::{identity, packs};
use crate::game::atlas::{Heap, Site};
use crate::game::here::Here;
use crate::game::log::Mood;
use crate::game::party::Member;
use crate::game::refusal::Reply;
use crate::rules::settings::Dropped;
use crate::rules::{self, Creature, Item, ItemTraits, Remains};

/// The first of each kind leaves a corpse, and this percentage of the rest.
const CORPSE_CHANCE: i32 = 40;
const CORPSES_PER_BATTLE: usize = 3;
/// After this many turns nothing is left of a corpse.
pub(crate) const ROTTING_TURNS: u32 = 1000;

/// Where an item is that a member means to eat or offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ItemPlace {
    /// A slot in the member's own pack.
    Pack(usize),
    /// A place in [`Site::underfoot`].
    Ground(usize),
}

impl ItemPlace {
    /// The item, provided that the party may do as it likes with it.
    pub fn item(self, site: Site, member: &Creature) -> Reply<Item> {
        match self {
            Self::Pack(slot) => Ok(member.pack.get(slot)?),
            Self::Ground(index) => {
                site.check_unsold()?;
                Ok(*site.underfoot().get(index).ok_or(rules::Refusal::NoItem)?)
            }
        }
    }
}

/// Uses up one of an item that [`ItemPlace::item`] has given.
pub(crate) fn consume(here: &mut Here, who: Member, from: ItemPlace) {
    match from {
        ItemPlace::Pack(slot) => here.party[who].pack.expend(here.cx.rules(), slot),
        ItemPlace::Ground(index) => consume_underfoot(here, index),
    }
}

pub(crate) fn consume_underfoot(here: &mut Here, index: usize) {
    let at = here.place.at;
    here.chart_mut().change_heap(at, |heap| match &mut heap.items[index].count {
        count @ 2.. => *count -= 1,
        _ => _ = heap.items.remove(index),
    });
}

pub(crate) fn lay(here: &mut Here, item: Item) {
    let (rules, at) = (here.cx.rules(), here.place.at);
    let heap = here.chart_mut().heaps.entry(at).or_default();
    heap.add(rules, item);
    heap.is_known = true;
}

/// Lays down what is thrown away, unless such things are lost.
pub(crate) fn discard(here: &mut Here, item: Item) {
    if here.cx.settings().dropped == Dropped::OnGround {
        lay(here, item);
    }
}

/// Pockets any gold on the party's square, and says what else is there.
pub(crate) fn inspect(here: &mut Here) {
    let (rules, at, turn) = (here.cx.rules(), here.place.at, here.delve.turn);
    let Some(Heap { gold, mut items, .. }) = here.site().chart.heaps.get(&at).cloned() else {
        return;
    };
    items.retain(|item| {
        let is_old = |remains: Remains| turn.saturating_sub(remains.died) > ROTTING_TURNS;
        !(item.is(rules, ItemTraits::CORPSE) && item.remains.is_some_and(is_old))
    });
    let items: Vec<_> = items.into_iter().map(|item| identity::appraise(here, item)).collect();
    let names: Vec<_> = items.iter().map(|item| item.name(rules)).collect();
    here.chart_mut().change_heap(at, |heap| *heap = Heap { gold: 0, items, is_known: true });
    if gold > 0 {
        here.cx.tell(Mood::Good, format!("You pick up {gold} gold."));
        here.party.purse.receive(&mut here.cx, gold);
    }
    let list = match &names[..] {
        [] => return,
        [first, second, others @ ..] if others.len() > 1 => {
            format!("{first}, {second} and {} more", others.len())
        }
        _ => names.join(", "),
    };
    let lead = if here.site().is_in_shop() { "For sale" } else { "On the ground" };
    here.cx.tell(Mood::Clue, format!("{lead}: {list}."));
}

/// Lays down what the slain leave: some of their corpses, and what they drop.
pub(crate) fn leave_remains(here: &mut Here, slain: &[Creature]) {
    let (rules, mut corpses) = (here.cx.rules(), Vec::new());
    for id in slain.iter().filter_map(Creature::body_kind) {
        let monster = &rules.monsters[id];
        if monster.meat.is_some()
            && corpses.len() < CORPSES_PER_BATTLE
            && (!corpses.contains(&id) || here.cx.rng.percent(CORPSE_CHANCE))
        {
            corpses.push(id);
        }
        for &(kind, chance) in
            if here.party.plunders(rules, monster) { &monster.drops[..] } else { &[] }
        {
            if here.cx.rng.percent(chance) {
                let item = here.forge(kind);
                // On the floor of a shop it would be the shopkeeper's.
                if here.site().is_in_shop() { packs::receive(here, item) } else { lay(here, item) }
            }
        }
    }
    if let Some(kind) = rules.item_with(ItemTraits::CORPSE) {
        let (corpse, died) = (Item::new(rules, kind, 0), here.delve.turn);
        for monster in corpses {
            lay(here, Item { remains: Some(Remains { monster, died }), ..corpse });
        }
    }
    here.delve.kills = here.delve.kills.saturating_add(slain.len() as u32);
    inspect(here);
}
