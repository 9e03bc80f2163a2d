//! Pushing boulders.

use crate::game::here::Here;
use crate::game::log::{Mood, Noise};
use crate::game::world::{Border, Edge, Role};

/// Rolls the boulder ahead one square on, and tells whether there was one that would go.
pub(crate) fn push(here: &mut Here) -> bool {
    let (site, from, way) = (here.site(), here.place.ahead(), here.place.facing);
    let (to, is_clear) =
        (from.step(way), matches!(site.edge(Border::of(from, way)), Edge::Open | Edge::Arch));
    let fills = site.role(to) == Role::Hole || site.role(to).is_liquid();
    let has_room = site.fixture(to).is_none() && !site.chart.bands.contains_key(&to);
    if site.role(from) != Role::Boulder
        || !site.edge_ahead().is_passable()
        || !is_clear
        || !(fills || has_room)
    {
        return false;
    }
    let fixtures = &mut here.chart_mut().fixtures;
    let boulder = fixtures.remove(&from);
    if fills {
        fixtures.remove(&to);
        here.cx.sound(Noise::Bash);
        here.cx.tell(Mood::Good, "The boulder drops in, and fits as if it had been measured.");
    } else {
        fixtures.extend(boulder.map(|boulder| (to, boulder)));
        here.cx.sound(Noise::Bump);
    }
    true
}
