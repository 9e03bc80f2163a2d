//! Picking things up.

use crate::game::here::Here;
use crate::game::items::{identity, packs, wants};
use crate::game::log::{Mood, Noise};
use crate::game::party::{Member, Party, growth};
use crate::game::refusal::Reply;
use crate::rules::{self, Condition, Item, ItemTraits, Rules, equipment, health, load};

pub(crate) fn take(here: &mut Here, who: Member, index: usize) -> Reply {
    here.site().check_unsold()?;
    lift(here, who, index, |item| format!("takes: {item}"))
}

/// Gives everything but corpses to `who`, or else to whoever has room.
pub(crate) fn take_all(here: &mut Here, who: Member) -> Reply {
    here.site().check_unsold()?;
    let wanted = |here: &Here| {
        here.site().underfoot().iter().position(|it| !it.is(here.cx.rules(), ItemTraits::CORPSE))
    };
    wanted(here).ok_or(rules::Refusal::NoItem)?;
    while let Some(index) = wanted(here) {
        let keeper =
            packs::keeper_of_like(here.party, here.cx.rules(), here.site().underfoot()[index]);
        let first = keeper.filter(|&it| here.party[it].can_act()).unwrap_or(who);
        if let Err(refusal) = take(here, first, index)
            && !Member::all().any(|other| take(here, other, index).is_ok())
        {
            return Err(refusal);
        }
    }
    Ok(())
}

/// Picks up all that is wanted and can be carried with ease. The amulet is left to the player, and so
/// is anything that looks like it.
pub(crate) fn glean(here: &mut Here) {
    let rules = here.cx.rules();
    let count = if here.site().is_in_shop() { 0 } else { here.site().underfoot().len() };
    for index in (0..count).rev() {
        let item = here.site().underfoot()[index];
        let is_wanted = !item.is(rules, ItemTraits::OFFERING | ItemTraits::COUNTERFEIT)
            && wants::is_wanted(here.site(), here.party, item);
        if is_wanted
            && porter(here.party, rules, item).is_none_or(|who| take(here, who, index).is_err())
        {
            here.cx.tell(Mood::Bad, format!("No one has room for the {}.", item.name(rules)));
        }
    }
}

/// Whoever would read it or has its like, or else whoever has least to carry.
fn porter(party: &Party, rules: &Rules, item: Item) -> Option<Member> {
    let can_take = |&who: &Member| {
        let mut laden = party[who].clone();
        laden.can_act()
            && equipment::stow(&mut laden, rules, item).is_ok()
            && load::burden(&laden, rules).is_none()
    };
    let mut others: Vec<_> = Member::all().collect();
    others.sort_by_key(|&who| party[who].pack.items().len());
    let first = wants::reader(party, rules, item).or(packs::keeper_of_like(party, rules, item));
    first.into_iter().chain(others).find(can_take)
}

/// Takes an item from the ground, whoever it belongs to. `wording` says so, given its name.
pub(crate) fn lift(
    here: &mut Here,
    who: Member,
    index: usize,
    wording: impl Fn(String) -> String,
) -> Reply {
    let (rules, at) = (here.cx.rules(), here.place.at);
    let item = *here.site().underfoot().get(index).ok_or(rules::Refusal::NoItem)?;
    here.party[who].check_able()?;
    equipment::stow(&mut here.party[who], rules, item)?;
    here.chart_mut().change_heap(at, |heap| heap.items.remove(index));
    here.cx.sound(Noise::Item);
    here.cx.tell(Mood::Good, format!("{} {}.", here.party[who].name, wording(item.name(rules))));
    if item.is(rules, ItemTraits::OFFERING) && item.secrets.appearance.is_some() {
        claim_amulet(here, item);
    }

    handle_corpses(here);
    growth::update(&mut here.cx, here.party);
    Ok(())
}

/// Some corpses are as deadly to a bare hand as they were in life, for as long as they are carried.
pub(crate) fn handle_corpses(here: &mut Here) {
    let (rules, caster, party) = (here.cx.rules(), here.site().caster(), &*here.party);
    let peril = |(who, _, item): (Member, usize, Item)| {
        let monster = item.carcass(rules).filter(|_| item.is(rules, ItemTraits::CORPSE))?;
        let peril = equipment::peril_of_touching(&party[who], rules, monster)?;
        let is_immune = health::is_immune_to(&party[who], rules, Condition::Petrifying);
        (party[who].is_living() && !party[who].is(Condition::Petrifying) && !is_immune)
            .then_some((who, peril))
    };
    for (who, peril) in Vec::from_iter(party.holdings().filter_map(peril)) {
        here.party.undergo(&mut here.cx, peril, caster, who);
    }
}

/// No one who holds the true amulet can doubt it, and nor can anything else on the floor.
fn claim_amulet(here: &mut Here, amulet: Item) {
    identity::learn(here, amulet.kind);
    here.raise_alarm(here.map().size());
    here.cx.sound(Noise::SpellHoly);
    here.cx.tell(
        Mood::Story,
        "It is warm, and far heavier than it looks. Three gods turn their heads, and so does \
         everything between you and the daylight. No recall will lift it. Take the stairs, and hurry.",
    );
}
