//! Readying gear, and finding who would be the better for it.

use std::cmp::Reverse;

use super::identity;
use crate::game::here::Here;
use crate::game::log::{Mood, Noise};
use crate::game::party::{Member, Party, growth};
use crate::game::refusal::Reply;
use crate::rules::magic::study;
use crate::rules::{Fitting, Item, Rules, equipment};
use crate::text::{agreeing, listed};

/// Readies an item in place of whatever is in its way, or else puts it away.
pub(crate) fn toggle_ready(here: &mut Here, who: Member, slot: usize) -> Reply {
    let (rules, member) = (here.cx.rules(), &mut here.party[who]);
    if !member.pack.get(slot)?.readied {
        return change_to(here, who, slot);
    }
    let could_study = study::is_due(member, rules);
    equipment::toggle_ready(member, rules, slot)?;
    try_on(here, who, slot, could_study)
}

/// Readies an item in place of whatever is in its way. If that cannot be done, nothing changes.
pub(crate) fn change_to(here: &mut Here, who: Member, slot: usize) -> Reply {
    let (rules, mut member) = (here.cx.rules(), here.party[who].clone());
    let could_study = study::is_due(&member, rules);
    let put_away = equipment::change_to(&mut member, rules, slot)?;
    let name = |slot: usize| format!("the {}", member.pack.items()[slot].name(rules));
    let others = put_away.into_iter().filter(|&other| other != slot).map(name);
    let instead = match listed(others, "and") {
        none if none.is_empty() => none,
        others => format!(", and puts away {others}"),
    };
    here.cx.tell(Mood::Good, format!("{} readies {}{instead}.", member.name, name(slot)));
    here.party[who] = member;
    try_on(here, who, slot, could_study)
}

/// Hands an item over and has it readied, or else changes nothing. One whose pack is full gives
/// something in return.
pub(crate) fn outfit(here: &mut Here, from: Member, slot: usize, to: Member) -> Reply {
    let rules = here.cx.rules();
    if from == to {
        return change_to(here, to, slot);
    }
    let (mut giver, mut taker) = (here.party[from].clone(), here.party[to].clone());
    let (could_study, item) = (study::is_due(&giver, rules), giver.pack.get(slot)?);
    if item.readied {
        equipment::toggle_ready(&mut giver, rules, slot)?;
    }
    giver.pack.remove(slot);
    if taker.pack.items().len() >= taker.pack.size(rules) {
        let spare = || taker.pack.items().iter().rposition(|it| !it.readied);
        let exchanged = equipment::rival_of(&taker, rules, item).or_else(spare).unwrap_or(0);
        if taker.pack.get(exchanged)?.readied {
            equipment::toggle_ready(&mut taker, rules, exchanged)?;
        }
        equipment::stow(&mut giver, rules, taker.pack.get(exchanged)?)?;
        taker.pack.remove(exchanged);
    }
    let slot = equipment::stow_at(&mut taker, rules, item)?;
    if !taker.pack.get(slot)?.readied {
        equipment::change_to(&mut taker.clone(), rules, slot)?;
    }
    (here.party[from], here.party[to]) = (giver, taker);
    growth::update_studies(&mut here.cx, here.party, from, could_study);
    change_to(here, to, slot)
}

/// What has just been readied or put away shows what it is, and may change what one can cast.
fn try_on(here: &mut Here, who: Member, slot: usize, could_study: bool) -> Reply {
    let item = here.party[who].pack.get(slot)?;
    here.cx.sound(Noise::Equip);
    identity::learn(here, item.kind);
    if item.readied && item.curse.is_cursed() {
        let (wearer, name) = (&here.party[who].name, &here.cx.rules().items[item.kind].name);
        let is_cursed = agreeing(name, "is cursed");
        here.cx.tell(Mood::Bad, format!("{wearer} shivers. The {name} {is_cursed}!"));
    }
    growth::update_studies(&mut here.cx, here.party, who, could_study);
    here.look_around();
    Ok(())
}

/// Who would gain most by readying an item that no one is using, and by how much.
pub(crate) fn best_wearer(party: &Party, rules: &Rules, item: Item) -> Option<(Member, i32)> {
    item.gear(rules).filter(|_| !item.readied && !item.apparent().curse.is_cursed())?;
    let gain = |who| Some((who, Fitting::of(&party[who], rules, item).ok()?.worth()));
    let gains = Member::all().filter(|&who| party[who].is_living()).filter_map(gain);
    gains.filter(|&(_, worth)| worth > 0).min_by_key(|&(who, worth)| (Reverse(worth), who))
}
