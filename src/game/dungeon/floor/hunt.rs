//! How a floor's bands wake to the party and hunt it, and how new ones come.

use pathfinding::prelude::bfs;

use super::engraving;
use crate::game::atlas::{Band, Site};
use crate::game::dungeon::generate::BandMaker;
use crate::game::here::Here;
use crate::game::log::Mood;
use crate::game::party::stealth;
use crate::game::world::{Border, Edge, Quirk, Role, Slope, Temper};
use crate::rules::combat::breaks_glyph;
use crate::rules::{Intrinsics, ItemTraits, Office, Square, Traits};

/// In steps.
const EARSHOT: i16 = 4;
/// What has nothing to fear on a floor sleeps soundly.
const STRAYS_EARSHOT: i16 = 2;
const HUNTING_RANGE: i16 = 8;
/// No more come to a floor that has this many bands.
const CROWD: usize = 10;
/// Bands come this many times as often to a party that has the amulet.
const PURSUIT: u16 = 4;
/// And from this many floors above the bottom.
const PURSUERS_HOME: u8 = 5;
/// A sleeper within earshot wakes each turn on a third of what stealth lacks of this.
const PERFECT_STEALTH: i32 = 105;

/// A band's way to the party.
#[derive(Clone, Copy)]
struct Scent {
    steps: i16,
    from: Square,
    onward: Square,
}

/// Gives the floor's bands their turn, and the square of one that sets upon the party.
pub(crate) fn stir(here: &mut Here) -> Option<Square> {
    admit_newcomer(here);
    let (rules, site) = (here.cx.rules(), here.site());
    let roving = site.chart.bands.iter().filter(|(_, band)| !band.is_settled(rules));
    let is_hunted = here.party.carries(rules, ItemTraits::OFFERING)
        || matches!(site.quirk(), Some(Quirk::Patrols));
    let range = |band: &Band| {
        let has_grudge = matches!(band.office(rules), Some(Office::Shopkeeper | Office::Kop));
        if is_hunted || has_grudge { i16::MAX } else { HUNTING_RANGE }
    };
    let mut scents: Vec<_> =
        roving.filter_map(|(&square, band)| scent(site, square, range(band))).collect();
    scents.sort_by_key(|scent| scent.steps);
    for Scent { steps, from, onward } in scents {
        let band = here.site().chart.bands[&from].clone();
        let earshot = if here.site().is_stray(from) { STRAYS_EARSHOT } else { EARSHOT };
        match band.temper {
            Temper::Asleep if steps <= earshot && is_heard(here) => {
                here.chart_mut().set_temper(from, Temper::Awake);
            }
            Temper::Awake if !gets_through(here, &band, from, onward) => {}
            Temper::Awake if steps <= 1 && engraving::repels(here, band.chief(rules)) => {
                rout(here, from)
            }
            Temper::Awake if steps <= 1 => return Some(from),
            Temper::Awake => here.chart_mut().move_band(rules, from, onward),
            Temper::Asleep | Temper::Peaceful => {}
        }
    }
    None
}

/// `None` beyond a range. No scent crosses a pool or a secret door.
fn scent(site: Site, from: Square, range: i16) -> Option<Scent> {
    let party = site.place.at;
    if from.steps_to(party) > range {
        return None;
    }
    let spread = |&square: &Square| {
        let carries =
            square == party || (square.steps_to(party) < range && !site.role(square).is_liquid());
        square.neighbours(move |way, _| {
            let edge = site.edge(Border::of(square, way));
            carries && edge.is_passable() && edge != Edge::Secret
        })
    };
    let mut trail = bfs(&party, spread, |&square| square == from)?;
    trail.pop();
    let (steps, onward) = (trail.len() as i16, trail.pop().unwrap_or(party));
    (steps <= range).then_some(Scent { steps, from, onward })
}

fn is_heard(here: &mut Here) -> bool {
    let rules = here.cx.rules();
    let chance = (PERFECT_STEALTH - stealth::of(here.party, rules)) / 3;
    here.party.has(rules, Intrinsics::AGGRAVATE_MONSTER) || here.cx.rng.percent(chance.max(1))
}

/// The mindless cannot open doors, and a glyph must be broken.
fn gets_through(here: &mut Here, band: &Band, from: Square, to: Square) -> bool {
    let (rules, edge) = (here.cx.rules(), here.site().edge(Border::of(from, from.bearing(to))));
    let is_door = from != to && matches!(edge, Edge::Door | Edge::Discovered);
    if is_door && band.traits(rules).contains(Traits::MINDLESS) {
        return false;
    }
    if !matches!(here.site().role(to), Role::Glyph | Role::Rune) {
        return true;
    }
    let is_broken = breaks_glyph(here.cx.rng, band.chief(rules).map_or(0, |chief| chief.level));
    if is_broken {
        here.chart_mut().fixtures.remove(&to);
        here.cx.tell(Mood::Bad, "A glyph is broken!");
    }
    is_broken
}

/// Now and then a new band comes to the floor. The amulet draws them, and from further down.
fn admit_newcomer(here: &mut Here) {
    let (rules, depth, danger) = (here.cx.rules(), here.map().depth, here.senses().danger());
    let Some(stratum) =
        here.cx.world.stratum(depth).filter(|_| here.site().chart.bands.len() < CROWD)
    else {
        return;
    };
    let (odds, depth) = if here.party.carries(rules, ItemTraits::OFFERING) {
        (danger.div_ceil(PURSUIT), depth.max(here.cx.world.bottom().saturating_sub(PURSUERS_HOME)))
    } else {
        (danger, depth)
    };
    if !here.cx.rng.one_in(odds) {
        return;
    }
    let site = here.site();
    let mut places = site.vacant_squares();
    places.retain(|it| it.steps_to(site.place.at) > EARSHOT && !site.chart.rooms.contains_key(it));
    let band = BandMaker::of(here).native(stratum, depth, Traits::empty(), Temper::Awake);
    if let Some(&square) = here.cx.rng.pick(&places)
        && !band.troops.is_empty()
        && !band.is_settled(rules)
    {
        here.chart_mut().bands.insert(square, band);
    }
}

/// The band on a square runs from the party until it has lost the scent, or can go no further.
pub(crate) fn rout(here: &mut Here, from: Square) {
    let (site, vacant) = (here.site(), here.site().vacant_squares());
    let refuges: Vec<_> = site.reached_from(from).filter(|it| vacant.contains(it)).collect();
    let is_safe = |it: &&Square| it.steps_to(site.place.at) > HUNTING_RANGE;
    if let Some(&to) = refuges.iter().find(is_safe).or(refuges.last()) {
        let rules = here.cx.rules();
        here.chart_mut().move_band(rules, from, to);
    }
}

/// Puts a band as near as it can to a square, and tells whether there was room.
pub(crate) fn post(here: &mut Here, near: Square, band: Band) -> bool {
    let place =
        here.site().room_near(near).filter(|_| !band.troops.is_empty() && here.map().depth > 0);
    place.map(|square| here.chart_mut().bands.insert(square, band)).is_some()
}

/// Those who wait on this floor for a party with the amulet set out from its stairs up.
pub(crate) fn loose_hunters(here: &mut Here) {
    let site = here.site();
    let mut hunters = here.party.climb(here.cx.world).into_iter().flat_map(|it| &it.hunters);
    let hunters = hunters.find(|(depth, _)| *depth == site.map.depth);
    let Some(((_, band), stairs)) = hunters.zip(site.squares_with(Role::Stairs(Slope::Up)).next())
    else {
        return;
    };
    let band = BandMaker::of(here).fill(band, Temper::Awake);
    if post(here, stairs, band) {
        here.cx
            .tell(Mood::Bad, "The Amulet chimes. Between you and the stairs, something answers.");
    }
}
