//! Business in a town's shop, with what follows from it outside.

use crate::game::items::identity;
use crate::game::journey::{Journey, turn};
use crate::game::log::Event;
use crate::game::phase::Phase;
use crate::game::refusal::Reply;
use crate::game::story::events;
use crate::game::town;
use crate::game::town::{Request, Sequel, Visit};
use crate::game::world::Shop;

/// `None` if the party is still in the shop.
pub(crate) fn run(journey: &mut Journey, shop: &Shop, request: Request) -> Reply<Option<Phase>> {
    let Journey { cx, party, journal, delve, .. } = journey;
    match town::serve(&mut Visit { cx: cx.reborrow(), shop, party, journal, delve }, request)? {
        Sequel::None => {}
        Sequel::Time(minutes) => turn::take(journey, minutes),
        Sequel::Shown(kind) => identity::learn(&mut journey.here(), kind),
        Sequel::Lodging => return Ok(Some(lodge(journey))),
    }
    Ok(None)
}

/// The room is the party's until it breaks camp or walks on.
fn lodge(journey: &mut Journey) -> Phase {
    events::carry_on(journey).or_else(|| {
        journey.march.lodged = true;
        journey.cx.log.push(Event::Lodged);
        Phase::Roaming
    })
}
