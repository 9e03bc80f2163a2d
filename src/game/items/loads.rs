//! Sharing out the weight, which the party does without being told.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::game::context::Context;
use crate::game::log::Mood;
use crate::game::party::{Member, Party};
use crate::rules::{Creature, Item, ItemTraits, Rules, Sort, equipment, intrinsic, load};
use crate::text::listed;

/// Each member who is burdened hands spare things to those who can take them with ease.
pub(crate) fn even_out(cx: &mut Context, party: &mut Party) {
    for who in Member::all() {
        let mut helpers = BTreeSet::new();
        while load::burden(&party[who], cx.rules()).is_some()
            && let Some(helper) = pass_one(cx.rules(), party, who)
        {
            helpers.insert(helper);
        }
        if !helpers.is_empty() {
            let names = listed(helpers.into_iter().map(|it| party[it].name.clone()), "and");
            cx.tell(
                Mood::Plain,
                format!("{} has too much to carry, and hands some to {names}.", party[who].name),
            );
        }
    }
}

/// Hands over one of the heaviest things that will go, and gives who has taken it.
fn pass_one(rules: &Rules, party: &mut Party, from: Member) -> Option<Member> {
    let spares = party
        .holdings()
        .filter(|&(holder, _, item)| holder == from && is_spare(rules, &party[from], item));
    let piece = |item: Item| {
        if item.stacks(rules) && item.gear(rules).is_none() {
            Item { count: 1, ..item }
        } else {
            item
        }
    };
    let mut pieces: Vec<_> = spares.map(|(_, slot, item)| (slot, piece(item))).collect();
    pieces.sort_by_key(|&(_, piece)| Reverse(load::weight(piece, rules)));
    let laden = |piece, to: Member| {
        let mut taker = party[to].clone();
        equipment::stow(&mut taker, rules, piece).ok()?;
        let ease = load::capacity(&taker, rules)? - load::carried(&taker, rules);
        (to != from && taker.is_living() && ease >= 0).then_some((ease, to, taker))
    };
    let (slot, piece, (_, to, taker)) = pieces.into_iter().find_map(|(slot, piece)| {
        Some((
            slot,
            piece,
            Member::all().filter_map(|to| laden(piece, to)).max_by_key(|&(ease, ..)| ease)?,
        ))
    })?;
    party[to] = taker;
    party[from].pack.take(slot, piece.count);
    Some(to)
}

/// Whether it does no good by being in this pack and not another.
fn is_spare(rules: &Rules, holder: &Creature, item: Item) -> bool {
    let is_own = ItemTraits::QUEST
        | ItemTraits::ROOMY
        | ItemTraits::HOLDING
        | ItemTraits::OPENER
        | ItemTraits::CORPSE;
    let is_read = item.sort(rules) == Some(Sort::Book) && holder.discipline(rules).is_some();
    !item.readied
        && !item.is(rules, is_own)
        && !is_read
        && intrinsic::conferred_by(holder, rules, item).is_empty()
}
