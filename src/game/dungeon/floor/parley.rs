//! The bands that have business with the party.

use crate::game::atlas::Site;
use crate::game::here::Here;
use crate::game::log::Mood;
use crate::game::party::{Member, growth};
use crate::game::refusal::{Refusal, Reply};
use crate::game::world::Temper;
use crate::rules::magic::Caster;
use crate::rules::{Creature, Favour, Office, Square, Traits};

/// What can be done at a meeting besides fighting, waiting and running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Parley {
    /// A priest holds out the plate.
    Alms,
    /// A shopkeeper wants this much.
    Bill(u32),
    /// A nurse or the like has something to offer.
    Favour,
    /// A beast would follow whoever fed it.
    Fodder,
}

impl Parley {
    /// What the band on a square wants, if anything.
    pub fn with(site: Site, square: Square) -> Option<Self> {
        let band = site.chart.bands.get(&square)?;
        let (chief, is_friendly) = (band.chief(&site.world.rules)?, band.survivors.is_empty());
        match (chief.office, band.temper) {
            (Some(Office::Priest), Temper::Peaceful) => Some(Self::Alms),
            (Some(Office::Shopkeeper), Temper::Awake) => Some(Self::Bill(site.chart.bill.total())),
            _ if is_friendly && chief.favour.is_some() => Some(Self::Favour),
            _ => (is_friendly && chief.traits.contains(Traits::DOMESTIC)).then_some(Self::Fodder),
        }
    }
}

/// One who has done a favour leaves for good one time in so many. One who is no friend always does.
const PARTING_ODDS: u16 = 4;

/// Lets the chief of the band on a square do what it offers, and tells whether it then leaves.
pub(crate) fn accept_favour(here: &mut Here, who: Member, square: Square) -> Reply<bool> {
    let rules = here.cx.rules();
    let band = here.site().chart.bands.get(&square).ok_or(Refusal::NotNow)?.clone();
    let (kind, chief) =
        (band.troops.first().ok_or(Refusal::NotNow)?.1, band.chief(rules).ok_or(Refusal::NotNow)?);
    let Favour { power, sex } = chief.favour.as_ref().ok_or(Refusal::NotNow)?;
    here.party[who].check_able()?;
    if sex.is_some() && *sex != here.party[who].career.as_ref().map(|career| career.sex) {
        return Err(Refusal::NotFavoured(chief.name.clone()));
    }
    let caster = Caster::of(rules, &Creature::spawn(rules, here.cx.rng, kind));
    for power in power.unfold(here.cx.rng, caster) {
        here.cx.tell(Mood::Story, format!("The {} {}", chief.name, power.flourish));
        here.party.undergo(&mut here.cx, &power, caster, who);
    }
    growth::update(&mut here.cx, here.party);
    let leaves = band.temper != Temper::Peaceful || here.cx.rng.one_in(PARTING_ODDS);
    if leaves {
        here.chart_mut().bands.remove(&square);
        here.cx.tell(Mood::Plain, format!("The {} has another appointment.", chief.name));
    }
    Ok(leaves)
}
