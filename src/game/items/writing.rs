//! Writing scrolls with a magic marker.

use std::cmp::Reverse;

use super::{identity, packs};
use crate::game::delve::Delve;
use crate::game::here::Here;
use crate::game::log::Noise;
use crate::game::party::{Member, Party};
use crate::game::refusal::{Refusal, Reply};
use crate::rules::{CurseState, Id, Item, ItemKind, ItemTraits, Rules, Secrets, Sort};

/// A scroll takes a charge, and another for each so much that it is worth.
const GOLD_PER_CHARGE: u32 = 150;
const COST_LIMIT: u32 = 8;

/// The scrolls that the party knows well enough to write, each with the charges that it takes.
pub(crate) fn scrolls(rules: &Rules, delve: &Delve) -> Vec<(Id<ItemKind>, u8)> {
    let is_known = |(id, kind): &(_, &ItemKind)| {
        kind.sort == Some(Sort::Scroll)
            && kind.power.is_some()
            && !delve.appearances.contains_key(id)
    };
    let cost = |kind: &ItemKind| COST_LIMIT.min(1 + kind.value / GOLD_PER_CHARGE) as u8;
    rules.items.iter().filter(is_known).map(|(id, kind)| (id, cost(kind))).collect()
}

/// The party's fullest marker.
pub(crate) fn marker(party: &Party, rules: &Rules) -> Reply<(Member, usize, Item)> {
    let markers = party.holdings().filter(|(.., item)| item.is(rules, ItemTraits::PEN));
    markers.max_by_key(|(.., item)| item.count).ok_or(Refusal::NoStationery)
}

/// Writes on the paper in a slot. The scroll is as blessed as the paper and the marker together.
pub(crate) fn write(here: &mut Here, who: Member, slot: usize, kind: Id<ItemKind>) -> Reply {
    let rules = here.cx.rules();
    here.party[who].check_able()?;
    let (paper, (holder, pen, marker)) =
        (here.party[who].pack.get(slot)?, marker(here.party, rules)?);
    let known = scrolls(rules, here.delve).into_iter().find(|&(it, _)| it == kind);
    let (_, cost) =
        known.filter(|_| paper.is(rules, ItemTraits::BLANK)).ok_or(Refusal::NoStationery)?;
    if marker.count < cost {
        return Err(Refusal::NoInk(cost, marker.count));
    }
    // The later slot goes first, so that the earlier does not move.
    let mut spent = [(slot, who, 1), (pen, holder, cost)];
    spent.sort_by_key(|&(slot, ..)| Reverse(slot));
    spent.into_iter().for_each(|(slot, holder, count)| here.party[holder].pack.take(slot, count));
    identity::learn(here, marker.kind);
    let curse = match paper.curse.sign() + marker.curse.sign() {
        1.. => CurseState::Blessed,
        0 => CurseState::Uncursed,
        _ => CurseState::Cursed,
    };
    let secrets =
        Secrets { curse: paper.secrets.curse || marker.secrets.curse, ..Secrets::default() };
    here.cx.sound(Noise::Page);
    packs::make_for(here, who, Item { curse, secrets, ..Item::new(rules, kind, 0) });
    Ok(())
}
