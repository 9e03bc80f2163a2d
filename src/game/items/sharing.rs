//! Pooling everyone's items, and dealing them out again.

use super::{ground, packs};
use crate::game::here::Here;
use crate::game::log::Mood;
use crate::game::party::{Member, Party, growth};
use crate::game::refusal::{Refusal, Reply};
use crate::rules::{self, Creature, Item, ItemTraits, Pack, Rules, equipment};

/// An item in the pool, and who is to have it. With no holder it is thrown away.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Share {
    pub item: Item,
    pub holder: Option<Member>,
}

/// Everyone's items with their present holders: armor, then weapons, arrows and the rest.
pub(crate) fn pool(party: &Party, rules: &Rules) -> Vec<Share> {
    let share = |(who, _, item)| Share { item: Item { readied: false, ..item }, holder: Some(who) };
    let mut pool: Vec<_> = party.holdings().map(share).collect();
    pool.sort_by_key(|Share { item, .. }| {
        (item.gear(rules).is_none(), item.gear(rules), item.kind, item.plus)
    });
    pool
}

/// Deals out the [`pool`] to new holders, given in its order. Nothing is left readied.
pub(crate) fn distribute(here: &mut Here, holders: &[Option<Member>]) -> Reply {
    let rules = here.cx.rules();
    if let Some(stuck) = here.party.items().find(|item| item.readied && item.curse.is_cursed()) {
        return Err(rules::Refusal::Stuck(stuck.noun(rules)).into());
    }
    let mut pool = pool(here.party, rules);
    pool.iter_mut().zip(holders).for_each(|(share, &holder)| share.holder = holder);
    let held_by = |holder| pool.iter().filter(move |it| it.holder == holder).map(|it| it.item);
    if held_by(None).any(|item| item.is(rules, ItemTraits::QUEST)) {
        return Err(rules::Refusal::QuestItem.into());
    }
    if holders.contains(&None) {
        here.site().check_unsold()?;
    }
    let pack_of = |who| pack_for(&here.party[who], rules, held_by(Some(who)).collect());
    let new_packs: Vec<_> = Member::all().map(pack_of).collect::<Reply<_>>()?;
    here.party.members.iter_mut().zip(new_packs).for_each(|(member, pack)| member.pack = pack);
    held_by(None).for_each(|item| ground::discard(here, item));
    growth::update(&mut here.cx, here.party);
    here.cx.tell(
        Mood::Plain,
        "The items are shared out. Nothing is readied now: View each member to arm again.",
    );
    packs::unbundle(here);
    Ok(())
}

fn pack_for(member: &Creature, rules: &Rules, items: Vec<Item>) -> Reply<Pack> {
    let room = equipment::pack_room(member, rules);
    let pack = Some(items).filter(|items| items.len() <= room).and_then(Pack::holding);
    pack.ok_or_else(|| Refusal::Overloaded(member.name.clone(), room))
}
