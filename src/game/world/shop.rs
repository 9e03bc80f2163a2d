//! The shops of a town.

use strum::{Display, VariantArray};

use super::Clue;
use crate::rules::{ArtId, Id, Item, Sort};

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
    /// The sorts from which each delivery brings it something else, where there are deliveries.
    pub specials: Vec<Sort>,
    /// Its own price for a room or a magic point, if not the usual one.
    pub price: Option<u32>,
    pub rumours: Vec<Saying>,
    pub tales: Vec<Saying>,
    pub fortunes: Vec<Saying>,
}
