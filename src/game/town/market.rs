//! Buying and selling goods.

use crate::game::{Game, Member, Mood, Refusal, Reply};
use crate::rules::{self, Attribute, Item, equipment};

/// No shopkeeper pays more for one item. Otherwise cast-off enchanted gear would make gold worthless.
const OFFER_LIMIT: u64 = 750;

impl Game {
    fn price_percent(&self, who: Member) -> u32 {
        self.rules()
            .tables
            .price_percent
            .at(self.member(who).attribute(self.rules(), Attribute::Charisma))
    }

    pub fn asking_price(&self, buyer: Member, item: Item) -> u32 {
        (u64::from(item.value(self.rules())) * u64::from(self.price_percent(buyer))).div_ceil(100)
            as u32
    }

    /// Buys the item at this place in the shop's stock.
    pub fn buy(&mut self, who: Member, index: usize) -> Reply {
        let item = *self.shop()?.stock.get(index).ok_or(rules::Refusal::NoItem)?;
        self.member(who).check_able()?;
        let (price, mut buyer) = (self.asking_price(who, item), self.member(who).clone());
        equipment::stow(&mut buyer, self.rules(), item)?;
        self.pay(price)?;
        *self.member_mut(who) = buyer;
        self.learn_kind(item.kind);
        self.tell(
            Mood::Good,
            format!(
                "{} buys the {} for {price} gold.",
                self.member(who).name,
                item.name(self.rules())
            ),
        );
        Ok(())
    }

    /// What would be sold from a slot: a sheaf of missiles whole, but potions and the like singly.
    pub fn lot(&self, seller: Member, slot: usize) -> Reply<Item> {
        let item = self.member(seller).pack.disposable(self.rules(), slot)?;
        let is_several = item.stacks(self.rules()) && item.gear(self.rules()).is_none();
        Ok(if is_several { Item { count: 1, ..item } } else { item })
    }

    /// Half an item's value at most, and less from a seller whom shopkeepers dislike.
    pub fn offer(&self, seller: Member, slot: usize) -> Reply<u32> {
        let offer = u64::from(self.lot(seller, slot)?.apparent().value(self.rules())) * 50
            / u64::from(self.price_percent(seller).max(100));
        if offer == 0 { Err(Refusal::Worthless) } else { Ok(offer.min(OFFER_LIMIT) as u32) }
    }

    pub fn sell(&mut self, who: Member, slot: usize) -> Reply {
        if !(self.is_roaming() && self.is_in_shop()) {
            self.shop()?;
        }
        let (item, offer) = (self.lot(who, slot)?, self.offer(who, slot)?);
        let pack = &mut self.member_mut(who).pack;
        match &mut pack.get_mut(slot)?.count {
            held if *held > item.count => *held -= item.count,
            _ => _ = pack.remove(slot),
        }
        self.tell(Mood::Good, format!("Sold, for {offer} gold."));
        self.learn_kind(item.kind);
        self.receive_gold(offer);
        self.unbundle();
        Ok(())
    }
}
