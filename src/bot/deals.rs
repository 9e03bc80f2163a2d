//! What the party wants from a shop.

use std::cmp::Reverse;

use super::fees::{fee, remedy_fee};
use super::{gear, health, party_level};
use crate::game::{Game, Member, Shop, Trade, prices};
use crate::rules::{Attribute, Class, Item, Service, Status, advancement, spell_levels};

/// Kept back from luxuries for each level gained, against training and the temple's fees.
const SAVINGS_PER_LEVEL: u32 = 250;

/// A piece of business. The most pressing sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Deal {
    /// An antidote that is needed now, by its place in the stock.
    Antidote(usize),
    Remedy(Member),
    Train(Member),
    Sell(Member, usize),
    Donate(Member),
    Spellbook(Member),
    Buy {
        bargain: Reverse<u32>,
        stock: usize,
    },
    Room,
}

impl Deal {
    pub fn is_cure(self) -> bool {
        matches!(self, Self::Antidote(_) | Self::Remedy(_))
    }

    pub fn is_training(self) -> bool {
        matches!(self, Self::Train(_))
    }
}

pub(super) fn best(game: &Game, shop: &Shop) -> Option<Deal> {
    let affords = |price| price <= game.party().purse.gold;
    let pupil = |class, service| {
        game.party().able().find(|&who| {
            let member = game.member(who);
            let due =
                spell_levels::due(member, game.rules()).filter(|_| member.class() == Some(class));
            due.is_some_and(|level| affords(u32::from(level) * fee(game, service)))
        })
    };
    match shop.trade {
        Trade::Temple => {
            let curable = |&who: &Member| remedy_fee(game, who).is_some_and(affords);
            let remedy = Member::all().find(curable).map(Deal::Remedy);
            remedy.or_else(|| pupil(Class::Cleric, Service::Donation).map(Deal::Donate))
        }
        Trade::TrainingHall => Member::all()
            .find(|&who| advancement::check_trainable(game.member(who), game.rules()).is_ok())
            .filter(|_| affords(fee(game, Service::Training)))
            .map(Deal::Train),
        Trade::Inn => {
            let price = shop.price.unwrap_or(fee(game, Service::Room));
            (affords(price) && health::wants_rest(game, health::FRESH)).then_some(Deal::Room)
        }
        Trade::MagicStore => {
            let book = pupil(Class::Mage, Service::Spellbook).map(Deal::Spellbook);
            book.into_iter().chain(trading(game, shop)).min()
        }
        Trade::Armoury | Trade::Blacksmith | Trade::GeneralStore => trading(game, shop),
        Trade::Bank | Trade::Tavern => None,
    }
}

/// Whoever is charged least, of those with room in their packs.
pub(super) fn buyer(game: &Game) -> Option<Member> {
    let able = game.party().able().filter(|&who| gear::room(game, who) > 0);
    able.max_by_key(|&who| game.member(who).attribute(game.rules(), Attribute::Charisma))
}

fn trading(game: &Game, shop: &Shop) -> Option<Deal> {
    let sale = gear::surplus(game)
        .find(|it| prices::offer(game.rules(), game.member(it.who), it.slot).is_ok());
    let purchases = shop.stock.iter().enumerate().filter_map(|(at, &it)| purchase(game, at, it));
    purchases.chain(sale.map(|it| Deal::Sell(it.who, it.slot))).min()
}

fn purchase(game: &Game, stock: usize, item: Item) -> Option<Deal> {
    let price = prices::asking(game.rules(), game.member(buyer(game)?), item);
    let left = game.party().purse.gold.checked_sub(price)?;
    let lacking = gear::is_lacking(game, item);
    if lacking && gear::cures_poison(game, item) && health::anyone_is(game, Status::Poisoned) {
        return Some(Deal::Antidote(stock));
    }
    let gain = if lacking { gear::SUPPLY_WORTH } else { gear::best_wearer(game, item)?.gain };
    let savings = SAVINGS_PER_LEVEL * u32::from(party_level(game) - 1);
    // What costs next to nothing is bought whatever the savings.
    (left >= savings.min(4 * price))
        .then(|| Deal::Buy { bargain: Reverse(10_000 * gain.unsigned_abs() / price.max(1)), stock })
}
