//! The artifacts and the crowns that the gods give.

use crate::game::here::Here;
use crate::game::items::packs;
use crate::game::log::Mood;
use crate::game::party::Member;
use crate::rules::{Calling, Id, Item, ItemKind, ItemTraits, Secrets, prayer};

/// A god gives an artifact for one sacrifice in this many, and as many more for each gift so far.
const GIFT_ODDS: u16 = 5;
const GIFT_LEVEL: u8 = 3;

/// A god who is well pleased with a member may give it one.
pub(crate) fn reward(here: &mut Here, who: Member) {
    let odds = GIFT_ODDS * (1 + u16::from(here.delve.gifts));
    if here.party[who].level >= GIFT_LEVEL
        && here.cx.rng.one_in(odds)
        && let Some(kind) = choose(here, who)
    {
        here.delve.gifts = here.delve.gifts.saturating_add(1);
        here.cx.tell(Mood::Good, "Something gleams in the ashes.");
        give(here, who, kind);
    }
}

/// Makes a member the champion of its side, with that side's regalia if it is still to be had.
pub(crate) fn crown(here: &mut Here, who: Member) {
    let (rules, member) = (here.cx.rules(), &mut here.party[who]);
    let Some(side) = member.side(rules) else { return };
    let news = format!("A voice says: \"{}, I name you {}.\"", member.name, side.champion());
    here.cx.tell(Mood::Story, news);
    here.cx.change(member, |member, _, _| prayer::crown(member));
    let is_regalia = |kind: &ItemKind| kind.traits.contains(ItemTraits::REGALIA);
    let regalia = rules.items.iter().filter(|(_, it)| is_regalia(it) && it.side == Some(side));
    let unmade = regalia.map(|(id, _)| id).find(|id| !here.delve.artifacts.contains(id));
    if let Some(kind) = unmade.or_else(|| choose(here, who)) {
        give(here, who, kind);
    }
}

/// The calling's own first gift, or else any artifact of the member's side.
fn choose(here: &mut Here, who: Member) -> Option<Id<ItemKind>> {
    let (rules, member) = (here.cx.rules(), &here.party[who]);
    let is_unmade = |kind: &Id<ItemKind>| !here.delve.artifacts.contains(kind);
    let is_prize = |kind| rules.callings.iter().any(|(_, calling)| calling.prize == Some(kind));
    let own = rules.items.iter().filter(|&(id, kind)| {
        kind.side.is_some() && kind.side == member.side(rules) && !is_prize(id)
    });
    let others: Vec<_> = own.map(|(id, _)| id).filter(is_unmade).collect();
    let first = member.calling(rules)?.first_gift.filter(is_unmade);
    first.or_else(|| here.cx.rng.pick(&others).copied())
}

/// Gives a member of a calling the artifact that its quest holds. With none named, it is the
/// actor's.
pub(crate) fn award_prize(here: &mut Here, actor: Member, calling: Option<Id<Calling>>) {
    let rules = here.cx.rules();
    let who = calling.and_then(|it| here.party.follower_of(it)).unwrap_or(actor);
    let calling = calling.map(|it| &rules.callings[it]).or(here.party[who].calling(rules));
    let prize = calling.and_then(|calling| calling.prize);
    if let Some(kind) = prize.filter(|kind| !here.delve.artifacts.contains(kind)) {
        give(here, who, kind);
    }
}

fn give(here: &mut Here, who: Member, kind: Id<ItemKind>) {
    let item = Item { secrets: Secrets::default(), ..here.forge(kind) };
    packs::hand(here, who, item);
}
