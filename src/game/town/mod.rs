//! What is bought and done in a town's shops.
//!
//! A [`Counter`] quotes prices, and a [`Visit`] does business. Neither knows the map or the time.

mod counter;
mod services;
mod stock;
mod talk;
mod temple;
mod visit;

pub(crate) use counter::{Counter, Remedy};
pub(crate) use stock::Ware;
pub(crate) use visit::Visit;

use crate::game::party::Member;
use crate::game::refusal::Reply;
use crate::rules::{Id, ItemKind, Service};

/// Whatever can be asked for in a shop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Request {
    /// The item at this place in the stock.
    Buy(Member, usize),
    Deposit(u32),
    Withdraw(u32),
    Balance,
    Training(Member),
    Room,
    /// So many magic points.
    Magic(Member, u32),
    Spellbook(Member),
    Mingle(Member),
    Tip(Member),
    Fortune(Member),
    Drink(Member),
    Meal(Member),
    Remedy(Member),
    Donate(Member, u32),
}

/// What a request leaves to be done beyond the shop's door.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sequel {
    None,
    /// So many minutes have gone by.
    Time(u32),
    /// The party has been shown what this kind of item is.
    Shown(Id<ItemKind>),
    /// It goes up to its room.
    Lodging,
}

pub(crate) fn serve(visit: &mut Visit, request: Request) -> Reply<Sequel> {
    match request {
        Request::Buy(who, index) => return services::buy(visit, who, index).map(Sequel::Shown),
        Request::Room => return visit.pay_for(Service::Room).map(|()| Sequel::Lodging),
        Request::Mingle(who) => return talk::mingle(visit, who).map(Sequel::Time),
        Request::Drink(who) => {
            return Ok(talk::drink(visit, who)?.map_or(Sequel::None, Sequel::Time));
        }
        Request::Deposit(gold) => services::deposit(visit, gold)?,
        Request::Withdraw(gold) => services::withdraw(visit, gold)?,
        Request::Balance => services::tell_balance(visit),
        Request::Training(who) => services::train(visit, who)?,
        Request::Magic(who, points) => services::buy_magic(visit, who, points)?,
        Request::Spellbook(who) => services::buy_spellbook(visit, who)?,
        Request::Tip(who) => talk::tip(visit, who)?,
        Request::Fortune(who) => talk::buy_fortune(visit, who)?,
        Request::Meal(who) => talk::eat(visit, who)?,
        Request::Remedy(who) => temple::buy_remedy(visit, who)?,
        Request::Donate(who, gold) => temple::donate(visit, who, gold)?,
    }
    Ok(Sequel::None)
}
