//! Coming onto a square, on foot or by teleport. What is there may send the party on again.

use std::sync::Arc;

use super::{Journey, traps};
use crate::game::dungeon::{generate, pets};
use crate::game::items::ground;
use crate::game::log::{Mood, Noise};
use crate::game::party::Member;
use crate::game::refusal::Refusal;
use crate::game::world::{FIELD_SCALE, Place, Role};
use crate::rules::combat::TRIPPING_ODDS;
use crate::rules::magic::{Caster, FighterEffect, Outcome, Power, resistance};
use crate::rules::{Intrinsics, Square};

/// How far a stumble is heard.
const CLATTER_RANGE: i16 = 4;
/// The range of a teleport that may end anywhere on the floor.
pub(crate) const ANYWHERE: i32 = i32::MAX;

/// Moves the party, with nothing played out.
pub(crate) fn put_party(journey: &mut Journey, place: Place) {
    traps::pull_free(&mut journey.cx, journey.party);
    generate::open_chart(&mut journey.here(), place.map);
    *journey.place = place;
    journey.chart_mut().visited.insert(place.at);
    journey.here().look_around();
}

/// Steps back to where the party came from, facing away.
pub(crate) fn retreat(journey: &mut Journey) {
    if let Some(from) = journey.march.came_from.take() {
        put_party(journey, Place { facing: from.facing.reversed(), ..from });
    }
}

/// Puts the party on another square of its map, with no way back.
pub(crate) fn set_down(journey: &mut Journey, at: Square) {
    let from = *journey.place;
    journey.march.came_from = None;
    put_party(journey, Place { at, ..from });
    tread(journey, from.at);
}

/// Tells of the square that the party has come to from another, and lets it do its work.
pub(crate) fn tread(journey: &mut Journey, from: Square) {
    let site = journey.atlas.site(journey.cx.world, *journey.place);
    let (chart, at) = (site.chart, site.place.at);
    if let Some(piece) = site.set_piece(at)
        && chart.rooms.get(&from) != chart.rooms.get(&at)
    {
        journey.cx.tell(Mood::Story, &piece.description);
    }
    if let Some(fixture) = site.fixture(at)
        && chart.fixtures.get(&from) != chart.fixtures.get(&at)
        && fixture.role != Role::Trap
        && !fixture.description.is_empty()
    {
        journey.cx.tell(Mood::Story, &fixture.description);
    }
    if let Some(power) = site.ground_power(at).filter(|_| !site.role(at).is_liquid()).cloned() {
        wade(journey, &power);
    }
    stumble(journey);
    ground::inspect(&mut journey.here());
    pets::nose_about(&mut journey.here());
}

/// A pool does its harm on every turn that is spent in it, however that has come about.
pub(crate) fn suffer_pool(journey: &mut Journey) {
    let site = journey.site();
    if let Some(pool) =
        site.ground_power(site.place.at).filter(|_| site.role_underfoot().is_liquid()).cloned()
    {
        if journey.senses().is_perilous(journey.place.at) {
            journey.cx.tell(Mood::Bad, format!("{}! {}", pool.name, pool.description));
        }
        wade(journey, &pool);
    }
}

fn wade(journey: &mut Journey, pool: &Arc<Power>) {
    let caster = journey.site().caster();
    for power in pool.unfold(journey.cx.rng, caster) {
        for who in Member::all() {
            let member = &journey.party[who];
            if member.is_living() && resistance::can_affect(&power, journey.cx.rules(), member) {
                affect(journey, &power, caster, who);
            }
        }
    }
}

fn stumble(journey: &mut Journey) {
    let (cx, party) = (&mut journey.cx, &*journey.party);
    let clumsy = party.able().find(|&who| party[who].has(cx.rules(), Intrinsics::FUMBLING));
    if let Some(who) = clumsy
        && cx.rng.one_in(TRIPPING_ODDS)
    {
        cx.report(&party[who], &[Outcome::Tripped]);
        journey.here().raise_alarm(CLATTER_RANGE);
    }
}

/// Works a power on a member. One who is teleported takes the party along.
pub(crate) fn affect(journey: &mut Journey, power: &Power, caster: Caster, who: Member) {
    for effect in journey.party.undergo(&mut journey.cx, power, caster, who) {
        if let FighterEffect::Teleport(range) = effect {
            let range = range.roll(journey.cx.rng, caster.bases(None));
            teleport(journey, range);
        }
    }
}

/// The range is in the battlefield's squares. With control, the player is asked where to.
pub(crate) fn teleport(journey: &mut Journey, range: i32) {
    let map = journey.map();
    if map.depth == 0 || journey.site().is_warded() {
        return journey.cx.tell(Mood::Plain, Refusal::HeldFast.to_string());
    }
    let range = (range / i32::from(FIELD_SCALE)).clamp(1, map.size().into()) as i16;
    if journey.party_has(Intrinsics::TELEPORT_CONTROL) {
        journey.march.landing = Some(range);
    } else {
        land_within(journey, range);
    }
}

/// Ends a controlled teleport. One that is aimed at rock or at a band goes astray.
pub(crate) fn land(journey: &mut Journey, square: Square, range: i16) {
    if journey.site().vacant_squares().contains(&square) {
        journey.cx.sound(Noise::Teleport);
        set_down(journey, square);
    } else if square != journey.place.at {
        journey.cx.tell(Mood::Bad, "There is no room there.");
        land_within(journey, range);
    }
}

fn land_within(journey: &mut Journey, range: i16) {
    let mut near = journey.site().vacant_squares();
    near.retain(|square| square.range_to(journey.place.at) <= range);
    if let Some(&square) = journey.cx.rng.pick(&near) {
        journey.cx.sound(Noise::Teleport);
        journey.cx.tell(Mood::Plain, "The floor blinks, and you are somewhere else on it.");
        set_down(journey, square);
    }
}
