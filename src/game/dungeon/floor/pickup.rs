//! Picking things up.

use crate::game::here::Here;
use crate::game::items::identity;
use crate::game::log::{Mood, Noise};
use crate::game::party::{Member, growth};
use crate::game::refusal::Reply;
use crate::rules::{self, Item, ItemTraits, equipment};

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
        if let Err(refusal) = take(here, who, index)
            && !Member::all().any(|other| take(here, other, index).is_ok())
        {
            return Err(refusal);
        }
    }
    Ok(())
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
    touch(here, who, item);
    growth::update(&mut here.cx, here.party);
    Ok(())
}

/// Some corpses are as deadly to a bare hand as they were in life.
fn touch(here: &mut Here, who: Member, item: Item) {
    let (rules, caster) = (here.cx.rules(), here.site().caster());
    let monster = item.carcass(rules).filter(|_| item.is(rules, ItemTraits::CORPSE));
    if let Some(peril) =
        monster.and_then(|it| equipment::peril_of_touching(&here.party[who], rules, it))
    {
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
