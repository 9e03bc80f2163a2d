//! Pooling everyone's items, and dealing them out again.

use super::{ground, packs};
use crate::game::here::Here;
use crate::game::log::Mood;
use crate::game::party::{Member, Party, growth};
use crate::game::refusal::{Refusal, Reply};
use crate::rules::{
    self, Creature, Fitting, Gear, Item, ItemTraits, Pack, Rules, Secrets, equipment,
};

/// An item in the pool, and who is to have it. With no holder it is thrown away.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Share {
    pub item: Item,
    pub holder: Option<Member>,
}

/// Everyone's items with their present holders: armor, then weapons, arrows and the rest.
pub(crate) fn pool(party: &Party, rules: &Rules) -> Vec<Share> {
    let share = |(who, _, item)| Share { item, holder: Some(who) };
    let mut pool: Vec<_> = party.holdings().map(share).collect();
    pool.sort_by_key(|Share { item, .. }| {
        (item.gear(rules).is_none(), item.gear(rules), item.kind, item.plus)
    });
    pool
}

/// Deals out the [`pool`] to new holders, given in its order. What stays with its holder stays readied.
pub(crate) fn distribute(here: &mut Here, holders: &[Option<Member>]) -> Reply {
    let rules = here.cx.rules();
    let mut pool = pool(here.party, rules);
    for (share, &holder) in pool.iter_mut().zip(holders).filter(|(it, to)| it.holder != **to) {
        if share.item.readied && share.item.curse.is_cursed() {
            return Err(rules::Refusal::Stuck(share.item.noun(rules)).into());
        }
        *share = Share { item: Item { readied: false, ..share.item }, holder };
    }
    let held_by = |holder| pool.iter().filter(move |it| it.holder == holder).map(|it| it.item);
    if held_by(None).any(|item| item.is(rules, ItemTraits::QUEST)) {
        return Err(rules::Refusal::QuestItem.into());
    }
    if holders.contains(&None) {
        here.site().check_unsold()?;
    }
    let pack_of = |who| pack_for(&here.party[who], rules, held_by(Some(who)).collect());
    let new_packs: Vec<_> = Member::all().map(pack_of).collect::<Reply<_>>()?;
    for (member, pack) in here.party.members.iter_mut().zip(new_packs) {
        let before = std::mem::replace(&mut member.pack, pack);
        let worn =
            |pack: &Pack, gear| pack.readied().filter(|it| it.gear(rules) == Some(gear)).count();
        for gear in before.readied().filter_map(|it| it.gear(rules)) {
            if worn(&member.pack, gear) < worn(&before, gear) {
                rearm(member, rules, gear);
            }
        }
    }
    held_by(None).for_each(|item| ground::discard(here, item));
    growth::update(&mut here.cx, here.party);
    here.cx.tell(Mood::Plain, "The items are shared out.");
    packs::unbundle(here);
    Ok(())
}

fn pack_for(member: &Creature, rules: &Rules, items: Vec<Item>) -> Reply<Pack> {
    let pack = Pack::holding(items);
    let room = pack.as_ref().unwrap_or(&member.pack).size(rules);
    let pack = pack.filter(|it| it.items().len() <= room);
    pack.ok_or_else(|| Refusal::Overloaded(member.name.clone(), room))
}

/// Readies the best that a member now has of a gear, unless it may do harm.
fn rearm(member: &mut Creature, rules: &Rules, gear: Gear) {
    let is_safe = |it: &Item| {
        it.secrets == Secrets::default()
            && !it.curse.is_cursed()
            && !it.is(rules, ItemTraits::BANEFUL)
    };
    let spares = member.pack.items().iter().enumerate();
    let spares =
        spares.filter(|(_, it)| !it.readied && it.gear(rules) == Some(gear) && is_safe(it));
    let worth = |(slot, &item)| Some((Fitting::of(member, rules, item).ok()?.worth(), slot));
    if let Some((_, slot)) = spares.filter_map(worth).max() {
        // It is refused if its place is taken.
        let _ = equipment::toggle_ready(member, rules, slot);
    }
}
