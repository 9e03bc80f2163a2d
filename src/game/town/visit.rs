//! The party in a shop.

use super::counter::Counter;
use crate::game::context::Context;
use crate::game::delve::Delve;
use crate::game::journal::Journal;
use crate::game::party::{Member, Party};
use crate::game::refusal::Reply;
use crate::game::world::Shop;
use crate::rules::Service;

pub(crate) struct Visit<'a> {
    pub cx: Context<'a>,
    pub shop: &'a Shop,
    pub party: &'a mut Party,
    pub journal: &'a mut Journal,
    pub delve: &'a mut Delve,
}

impl Visit<'_> {
    pub fn counter(&self) -> Counter<'_> {
        Counter { rules: self.cx.rules(), shop: self.shop, party: self.party, delve: self.delve }
    }

    pub fn pay(&mut self, price: u32) -> Reply {
        self.party.purse.pay(&mut self.cx, price)
    }

    pub fn pay_for(&mut self, service: Service) -> Reply {
        self.pay(self.counter().price_of(service))
    }

    /// Has a member order something whose price varies, and gives what it cost.
    pub fn order(&mut self, who: Member, service: Service) -> Reply<u32> {
        self.party[who].check_able()?;
        let price = self.cx.rules().tables.prices[service].roll(self.cx.rng).unsigned_abs();
        self.pay(price).map(|()| price)
    }
}
