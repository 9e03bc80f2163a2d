//! Items in the members' packs: receiving, dropping, trading and selling.

use super::{ground, identity};
use crate::game::here::Here;
use crate::game::log::{Mood, Noise};
use crate::game::party::{Member, Party, prices};
use crate::game::refusal::Reply;
use crate::rules::settings::Dropped;
use crate::rules::{Id, Intrinsics, Item, ItemKind, ItemTraits, Rules, equipment};

/// Ordinary finds beyond this many are left behind. Quest items never are.
const BUNDLE_LIMIT: usize = 24;

/// Gives an item to whoever has its like, or else to the first member who has room.
pub(crate) fn receive(here: &mut Here, item: Item) {
    let keeper = keeper_of_like(here.party, here.cx.rules(), item);
    hand(here, keeper.unwrap_or_default(), item);
}

/// Gives an item to a member, or else to the first who has room.
pub(crate) fn hand(here: &mut Here, to: Member, item: Item) {
    let (rules, item) = (here.cx.rules(), identity::appraise(here, item));
    let (name, is_quest) = (item.name(rules), item.is(rules, ItemTraits::QUEST));
    let (mood, news) = if let Some(who) = stow(here.party, rules, to, item) {
        (Mood::Good, format!("{} takes: {name}.", here.party[who].name))
    } else if rules.settings.dropped == Dropped::OnGround && !is_quest && !here.site().is_in_shop()
    {
        ground::lay(here, item);
        (
            Mood::Plain,
            format!("Every pack is full, so the {}.", item.doing(rules, "is left on the ground")),
        )
    } else if here.party.bundle.len() < BUNDLE_LIMIT || is_quest {
        here.party.bundle.push(item);
        let fate = "waits in a bundle until there is room";
        (Mood::Good, format!("Every pack is full, so the {}.", item.doing(rules, fate)))
    } else {
        (Mood::Bad, format!("You cannot carry the {name}, and leave it."))
    };
    here.cx.sound(Noise::Item);
    here.cx.tell(mood, news);
}

/// Gives a member something that has just been made. One who fumbles drops it.
pub(crate) fn make_for(here: &mut Here, who: Member, item: Item) {
    let rules = here.cx.rules();
    if !here.party[who].has(rules, Intrinsics::FUMBLING) || here.site().is_in_shop() {
        return hand(here, who, item);
    }
    let item = identity::appraise(here, item);
    here.cx.tell(
        Mood::Bad,
        format!(
            "{} fumbles, and the {}.",
            here.party[who].name,
            item.doing(rules, "falls to the floor")
        ),
    );
    ground::lay(here, item);
}

/// Who has a stack that an item would join.
pub(crate) fn keeper_of_like(party: &Party, rules: &Rules, item: Item) -> Option<Member> {
    party.holdings().find_map(|(who, _, mut held)| held.absorb(rules, item).then_some(who))
}

/// Joins the stacks in each pack that have become alike.
pub(crate) fn tidy(party: &mut Party, rules: &Rules) {
    party.members.iter_mut().for_each(|member| member.pack.tidy(rules));
}

fn stow(party: &mut Party, rules: &Rules, first: Member, item: Item) -> Option<Member> {
    let mut takers = [first].into_iter().chain(Member::all());
    takers.find(|&who| equipment::stow(&mut party[who], rules, item).is_ok())
}

/// Moves items from the bundle into any room that has been made, quest items first.
pub(crate) fn unbundle(here: &mut Here) {
    let (rules, mut waiting) = (here.cx.rules(), std::mem::take(&mut here.party.bundle));
    waiting.sort_by_key(|item| !item.is(rules, ItemTraits::QUEST));
    for item in waiting {
        match stow(here.party, rules, Member::default(), item) {
            Some(who) => {
                let (taker, name) = (&here.party[who].name, item.name(rules));
                here.cx.tell(Mood::Good, format!("{taker} takes the {name} from the bundle."));
            }
            None => here.party.bundle.push(item),
        }
    }
}

/// Takes one item of a kind from whoever has it. A sheaf of missiles is one thing.
pub(crate) fn surrender(here: &mut Here, kind: Id<ItemKind>) {
    let rules = here.cx.rules();
    let is_pile = |item: Item| item.count > 1 && item.stacks(rules) && item.gear(rules).is_none();
    let held = here.party.holdings().find(|(_, _, item)| item.kind == kind);
    let bundle = &mut here.party.bundle;
    match (bundle.iter().position(|item| item.kind == kind), held) {
        (Some(slot), _) if is_pile(bundle[slot]) => bundle[slot].count -= 1,
        (Some(slot), _) => _ = bundle.remove(slot),
        (None, Some((holder, slot, item))) if is_pile(item) => {
            here.party[holder].pack.take(slot, 1)
        }
        (None, Some((holder, slot, _))) => _ = here.party[holder].pack.remove(slot),
        (None, None) => {}
    }
    unbundle(here);
}

pub(crate) fn drop(here: &mut Here, who: Member, slot: usize) -> Reply {
    let rules = here.cx.rules();
    let item = here.party[who].pack.disposable(rules, slot)?;
    here.site().check_unsold()?;
    here.party[who].pack.remove(slot);
    let fate = match rules.settings.dropped {
        Dropped::Lost => "is gone for good",
        Dropped::OnGround => "is left on the ground",
    };
    here.cx.tell(Mood::Plain, format!("The {}.", item.doing(rules, fate)));
    ground::discard(here, item);
    Ok(())
}

pub(crate) fn trade(here: &mut Here, from: Member, slot: usize, to: Member) -> Reply {
    let (rules, party) = (here.cx.rules(), &mut *here.party);
    let item = party[from].pack.loose(rules, slot)?;
    if from != to {
        equipment::stow(&mut party[to], rules, item)?;
        party[from].pack.remove(slot);
        here.cx.sound(Noise::Item);
        here.cx.tell(Mood::Plain, format!("{} takes the {}.", party[to].name, item.name(rules)));
    }
    Ok(())
}

pub(crate) fn sell(here: &mut Here, who: Member, slot: usize) -> Reply {
    let (rules, seller) = (here.cx.rules(), &mut here.party[who]);
    let (lot, offer) = (prices::lot(rules, seller, slot)?, prices::offer(rules, seller, slot)?);
    seller.pack.take(slot, lot.count);
    here.cx.tell(Mood::Good, format!("Sold, for {offer} gold."));
    identity::learn(here, lot.kind);
    here.party.purse.receive(&mut here.cx, offer);
    unbundle(here);
    Ok(())
}
