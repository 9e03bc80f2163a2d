//! Shops on the floors, where the goods lie about and can be bought or stolen.

use super::parley::Parley;
use super::pickup;
use crate::game::atlas::{Bill, Site};
use crate::game::here::Here;
use crate::game::log::Mood;
use crate::game::party::{Member, prices};
use crate::game::refusal::{Refusal, Reply};
use crate::game::world::Temper;
use crate::rules::{self, Conduct, Creature, Square};

/// For each wall.
const DAMAGES: u32 = 200;

/// What a member would pay for an item underfoot.
pub(crate) fn price(site: Site, buyer: &Creature, index: usize) -> Reply<u32> {
    let item = site.underfoot().get(index).ok_or(rules::Refusal::NoItem)?;
    let asking = prices::asking(&site.world.rules, buyer, item.apparent()).max(1);
    site.is_in_shop().then_some(asking).ok_or(Refusal::NotNow)
}

pub(crate) fn buy(here: &mut Here, who: Member, index: usize) -> Reply {
    let price = price(here.site(), &here.party[who], index)?;
    if price > here.party.purse.gold {
        return Err(Refusal::TooDear(price));
    }
    pickup::lift(here, who, index, |item| format!("buys the {item} for {price} gold"))?;
    here.party.purse.pay(&mut here.cx, price)
}

pub(crate) fn steal(here: &mut Here, who: Member, index: usize) -> Reply {
    let price = price(here.site(), &here.party[who], index)?;
    pickup::lift(here, who, index, |item| format!("pockets the {item}"))?;
    let bill = &mut here.chart_mut().bill;
    bill.goods = bill.goods.saturating_add(price);
    here.cx.judge(&mut here.party[who], Conduct::Theft);
    anger_shopkeeper(here, "\"Thief!\" The shopkeeper is after you.");
    Ok(())
}

pub(crate) fn break_wall(here: &mut Here, who: Member) {
    let bill = &mut here.chart_mut().bill;
    bill.damages = bill.damages.saturating_add(DAMAGES);
    here.cx.judge(&mut here.party[who], Conduct::DiggingInShop);
    anger_shopkeeper(here, "\"My wall!\" The shopkeeper wants a word.");
}

fn anger_shopkeeper(here: &mut Here, cry: &str) {
    if let Some(square) = here.site().shopkeeper() {
        here.chart_mut().set_temper(square, Temper::Awake);
        *here.calm = 0;
        here.cx.tell(Mood::Bad, cry);
    }
}

/// Pays what the shopkeeper on a square demands.
pub(crate) fn settle(here: &mut Here, who: Member, keeper: Square) -> Reply {
    let Some(Parley::Bill(gold)) = Parley::with(here.site(), keeper) else {
        return Err(Refusal::NotNow);
    };
    here.party[who].check_able()?;
    here.party.purse.pay(&mut here.cx, gold)?;
    here.chart_mut().bill = Bill::default();
    here.chart_mut().set_temper(keeper, Temper::Peaceful);
    here.cx.tell(Mood::Good, "The shopkeeper counts it twice, and is all smiles.");
    here.cx.judge(&mut here.party[who], Conduct::Pacifying);
    Ok(())
}
