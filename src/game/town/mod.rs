//! The shops of a town.

mod market;
mod services;
mod talk;
mod temple;

use strum::{Display, VariantArray};

use super::{Clue, Game, Phase, Refusal, Reply};
use crate::rules::{ArtId, Id, Item, Service};

/// Each has a picture of the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "title_case")]
pub(crate) enum Trade {
    Armoury,
    Blacksmith,
    GeneralStore,
    Bank,
    Temple,
    TrainingHall,
    Inn,
    Tavern,
    MagicStore,
}

/// A rumour, a barkeep's tale or a fortune.
#[derive(Clone, Debug)]
pub(crate) struct Saying {
    pub text: String,
    pub clue: Option<Id<Clue>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Shop {
    pub name: String,
    pub trade: Trade,
    pub picture: ArtId,
    pub greeting: String,
    pub stock: Vec<Item>,
    /// Its own price for a room or a magic point, if not the usual one.
    pub price: Option<u32>,
    pub rumours: Vec<Saying>,
    pub tales: Vec<Saying>,
    pub fortunes: Vec<Saying>,
}

impl Game {
    /// The shop that the party is in.
    pub fn shop(&self) -> Reply<&Shop> {
        let Phase::Shop(map, index) = self.phase else { return Err(Refusal::NotNow) };
        Ok(&self.world.maps[map].shops[index])
    }

    pub fn leave_shop(&mut self) -> Reply {
        self.shop()?;
        self.carry_on();
        Ok(())
    }

    /// The price of a service here. For one whose price varies, the mean.
    pub fn price_of(&self, service: Service) -> u32 {
        let own = self
            .shop()
            .ok()
            .and_then(|shop| shop.price)
            .filter(|_| matches!(service, Service::Room | Service::MagicPoint));
        own.unwrap_or((self.rules().tables.prices[service].double_mean() / 2).max(1).unsigned_abs())
    }

    /// Pays for a service whose price varies, and gives what it cost.
    fn pay_varying(&mut self, service: Service) -> Reply<u32> {
        self.shop()?;
        let price =
            self.world.rules.tables.prices[service].roll(&mut self.state.rng).unsigned_abs();
        self.pay(price).map(|()| price)
    }
}
