//! The bands that have business with the party.

use crate::game::atlas::Site;
use crate::game::world::Temper;
use crate::rules::{Office, Square};

/// What can be done at a meeting besides fighting, waiting and running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Parley {
    /// A priest holds out the plate.
    Alms,
    /// A shopkeeper wants this much.
    Bill(u32),
}

impl Parley {
    /// What the band on a square wants, if anything.
    pub fn with(site: Site, square: Square) -> Option<Self> {
        let band = site.chart.bands.get(&square)?;
        match (band.office(&site.world.rules)?, band.temper) {
            (Office::Priest, Temper::Peaceful) => Some(Self::Alms),
            (Office::Shopkeeper, Temper::Awake) => Some(Self::Bill(site.chart.bill.total())),
            _ => None,
        }
    }
}
