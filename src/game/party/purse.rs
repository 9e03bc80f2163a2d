//! The party's gold, carried and banked.

use crate::game::context::Context;
use crate::game::log::{Mood, Noise};
use crate::game::refusal::{Refusal, Reply};

/// The most that can be carried.
pub(crate) const GOLD_LIMIT: u32 = 99_999;
/// A save holds the account as a signed number.
const BANK_LIMIT: u32 = i32::MAX.unsigned_abs();

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Purse {
    pub gold: u32,
    pub bank: u32,
}

impl Purse {
    /// Gold that cannot be carried goes to the bank.
    pub fn receive(&mut self, cx: &mut Context, gold: u32) {
        let excess = gold.saturating_sub(GOLD_LIMIT - self.gold);
        self.gold += gold - excess;
        cx.sound(Noise::Coins);
        let banked = excess.min(BANK_LIMIT - self.bank);
        self.bank += banked;
        if banked > 0 {
            cx.tell(
                Mood::Plain,
                format!("A runner takes the {banked} gold that you cannot carry to the bank."),
            );
        }
        if excess > banked {
            cx.tell(
                Mood::Bad,
                format!("The bank is full too, and {} gold is left behind.", excess - banked),
            );
        }
    }

    pub fn pay(&mut self, cx: &mut Context, price: u32) -> Reply {
        self.gold = self.gold.checked_sub(price).ok_or(Refusal::TooDear(price))?;
        cx.sound(Noise::Coins);
        Ok(())
    }

    /// Parts with as much of a sum as there is, and gives how much that was.
    pub fn lose(&mut self, gold: u32) -> u32 {
        let lost = gold.min(self.gold);
        self.gold -= lost;
        lost
    }

    pub fn deposit(&mut self, cx: &mut Context, gold: u32) -> Reply {
        if gold <= self.gold && gold > BANK_LIMIT - self.bank {
            return Err(Refusal::BankFull(BANK_LIMIT));
        }
        self.pay(cx, gold)?;
        self.bank += gold;
        Ok(())
    }

    pub fn withdraw(&mut self, cx: &mut Context, gold: u32) -> Reply {
        let left = self.bank.checked_sub(gold).ok_or(Refusal::Overdrawn(self.bank))?;
        if gold > GOLD_LIMIT - self.gold {
            return Err(Refusal::PurseFull(GOLD_LIMIT));
        }
        self.bank = left;
        self.receive(cx, gold);
        Ok(())
    }
}
