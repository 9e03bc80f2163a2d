//! Shops on the floors, where the goods lie about and can be bought or stolen.

use super::{Parley, Role, Temper};
use crate::game::{Game, Member, Mood, Refusal, Reply};
use crate::rules::{self, Conduct, Office, Square};

/// For each wall.
const DAMAGES: u32 = 200;
/// What a shopkeeper who has been attacked wants.
const AMENDS: u32 = 1000;

/// What the party owes a floor's shopkeeper.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bill {
    pub goods: u32,
    pub damages: u32,
}

impl Bill {
    pub(super) fn total(self) -> u32 {
        if self == Self::default() { AMENDS } else { self.goods.saturating_add(self.damages) }
    }
}

impl Game {
    fn shopkeeper(&self) -> Option<Square> {
        let mut bands = self.chart().bands.iter();
        bands
            .find(|(_, it)| it.office(self.rules()) == Some(Office::Shopkeeper))
            .map(|(&square, _)| square)
    }

    /// Whether a square is part of a shop whose keeper lives.
    pub fn is_shop(&self, square: Square) -> bool {
        self.role(square) == Role::Shop && self.shopkeeper().is_some()
    }

    pub fn is_in_shop(&self) -> bool {
        self.is_shop(self.state.place.at)
    }

    pub(in crate::game) fn check_unsold(&self) -> Reply {
        if self.is_in_shop() { Err(Refusal::InShop) } else { Ok(()) }
    }

    /// What a member would pay for an item underfoot.
    pub fn ware_price(&self, who: Member, index: usize) -> Reply<u32> {
        let item = self.underfoot().get(index).ok_or(rules::Refusal::NoItem)?;
        self.is_in_shop()
            .then(|| self.asking_price(who, item.apparent()).max(1))
            .ok_or(Refusal::NotNow)
    }

    pub fn buy_ware(&mut self, who: Member, index: usize) -> Reply {
        let price = self.ware_price(who, index)?;
        if price > self.state.gold {
            return Err(Refusal::TooDear(price));
        }
        self.lift(who, index, |item| format!("buys the {item} for {price} gold"))?;
        self.pay(price)
    }

    pub fn steal_ware(&mut self, who: Member, index: usize) -> Reply {
        let price = self.ware_price(who, index)?;
        self.lift(who, index, |item| format!("pockets the {item}"))?;
        let bill = &mut self.chart_mut().bill;
        bill.goods = bill.goods.saturating_add(price);
        self.answer_for(who, Conduct::Theft);
        self.anger_shopkeeper("\"Thief!\" The shopkeeper is after you.");
        Ok(())
    }

    pub(super) fn damage_shop(&mut self, who: Member) {
        let bill = &mut self.chart_mut().bill;
        bill.damages = bill.damages.saturating_add(DAMAGES);
        self.answer_for(who, Conduct::DiggingInShop);
        self.anger_shopkeeper("\"My wall!\" The shopkeeper wants a word.");
    }

    fn anger_shopkeeper(&mut self, cry: &str) {
        if let Some(square) = self.shopkeeper() {
            self.rouse(square);
            self.state.calm = 0;
            self.tell(Mood::Bad, cry);
        }
    }

    pub fn settle_bill(&mut self, who: Member) -> Reply {
        let (Some(Parley::Bill(gold)), Some((square, _))) = (self.parley(), self.met_band()) else {
            return Err(Refusal::NotNow);
        };
        self.member(who).check_able()?;
        self.pay(gold)?;
        let chart = self.chart_mut();
        chart.bill = Bill::default();
        chart.bands.entry(square).and_modify(|keeper| keeper.temper = Temper::Peaceful);
        self.roam();
        self.tell(Mood::Good, "The shopkeeper counts it twice, and is all smiles.");
        self.answer_for(who, Conduct::Pacifying);
        Ok(())
    }
}
