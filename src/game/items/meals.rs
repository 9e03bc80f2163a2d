//! Eating.

use super::ground::ItemPlace;
use super::{ground, identity};
use crate::game::here::Here;
use crate::game::log::{Mood, Noise};
use crate::game::party::Member;
use crate::game::refusal::Reply;
use crate::rules::{Hunger, Item, ItemTraits, meal};

pub(crate) fn eat(here: &mut Here, who: Member, from: ItemPlace) -> Reply {
    let food = from.item(here.site(), &here.party[who])?;
    meal::check(&mut here.party[who], here.cx.rules(), food, here.delve.turn)?;
    ground::consume(here, who, from);
    swallow(here, who, food);
    if food.gear(here.cx.rules()).is_some() {
        identity::learn(here, food.kind);
    }
    Ok(())
}

/// The hungry help themselves to plain food from any pack. Tells whether this one has.
pub(crate) fn eat_if_hungry(here: &mut Here, who: Member) -> bool {
    let (rules, party) = (here.cx.rules(), &mut *here.party);
    if party[who].hunger() < Some(Hunger::Hungry) || !party[who].is_living() {
        return false;
    }
    let staple = |holder| Some((holder, party[holder].pack.find(rules, ItemTraits::STAPLE)?));
    let Some((holder, slot)) = [who].into_iter().chain(Member::all()).find_map(staple) else {
        return false;
    };
    let food = party[holder].pack.items()[slot];
    party[holder].pack.expend(rules, slot);
    swallow(here, who, food);
    true
}

fn swallow(here: &mut Here, who: Member, food: Item) {
    let (eater, turn) = (&mut here.party[who], here.delve.turn);
    here.cx.sound(Noise::Eat);
    here.cx.tell(Mood::Plain, format!("{} eats the {}.", eater.name, food.noun(here.cx.rules())));
    here.cx.change(eater, |eater, rules, rng| meal::eat(eater, rules, rng, food, turn));
}
