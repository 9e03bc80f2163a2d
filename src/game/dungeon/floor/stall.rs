//! Shops on the floors, where the goods lie about and can be bought or stolen.

use strum::VariantArray;

use super::parley::Parley;
use super::{hunt, pickup};
use crate::game::atlas::{Band, Bill, Site};
use crate::game::here::Here;
use crate::game::log::Mood;
use crate::game::party::{Member, prices};
use crate::game::refusal::{Refusal, Reply};
use crate::game::world::{Role, Slope, Temper};
use crate::rules::{self, Conduct, Creature, Office, Square};

/// For each wall.
const DAMAGES: u32 = 200;
/// A squad has one more of the lowest rank for each so many floors, and half as many of each above.
const FLOORS_PER_KOP: u8 = 6;
const LEAST_SQUAD: u8 = 2;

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
    call_kops(here);
    Ok(())
}

/// A squad turns out at each staircase, unless the Kops are on the floor already.
fn call_kops(here: &mut Here) {
    let (rules, site) = (here.cx.rules(), here.site());
    let extinct = here.delve.extinct(rules);
    let mut ranks: Vec<_> = rules
        .monsters
        .iter()
        .filter(|(id, it)| {
            it.office == Some(Office::Kop)
                && it.level <= site.map.depth.max(1)
                && !extinct.contains(id)
        })
        .collect();
    ranks.sort_by_key(|(_, it)| it.level);
    let size = LEAST_SQUAD + site.map.depth / FLOORS_PER_KOP;
    let numbers = std::iter::successors(Some(size), |it| Some(it.div_ceil(2)));
    let squad =
        Band::new(numbers.zip(ranks.iter().map(|&(kind, _)| kind)).collect(), Temper::Awake);
    let is_policed = site.chart.bands.values().any(|band| band.office(rules) == Some(Office::Kop));
    let stairs: Vec<_> = Slope::VARIANTS
        .iter()
        .flat_map(|&it| site.squares_with(Role::Stairs(it)))
        .filter(|_| !is_policed)
        .collect();
    if stairs.into_iter().filter(|&near| hunt::post(here, near, squad.clone())).count() > 0 {
        here.cx
            .tell(Mood::Bad, "An alarm sounds. The Keystone Kops are on the stairs, more or less.");
    }
}

/// A shopkeeper who has been sent out of a fight finds the way back.
pub(crate) fn come_back(here: &mut Here, keeper: Creature) {
    let places = here.site().vacant_squares();
    if let Some((&square, band)) = here.cx.rng.pick(&places).zip(Band::of_survivors(&[keeper]))
        && hunt::post(here, square, band)
    {
        here.cx.tell(Mood::Bad, "Somewhere on this floor, a shopkeeper is rolling up his sleeves.");
    }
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
    let monsters = &here.cx.rules().monsters;
    here.chart_mut().remove_monsters(|kind| monsters[kind].office == Some(Office::Kop));
    here.cx.tell(Mood::Good, "The shopkeeper counts it twice, and is all smiles.");
    here.cx.judge(&mut here.party[who], Conduct::Pacifying);
    Ok(())
}
