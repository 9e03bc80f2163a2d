//! The effects that act on the world, and not on a creature or an item.

use super::{Journey, arrival, recall, sensing, ways};
use crate::game::clock::{Clock, LAST_DAY, MINUTES_PER_DAY, Time};
use crate::game::context::Context;
use crate::game::dungeon::Prospect;
use crate::game::dungeon::floor::{detection, shaping, stairs};
use crate::game::log::{Event, Mood, Noise};
use crate::game::party::Member;
use crate::game::refusal::{Refusal, Reply};
use crate::game::view::Facts;
use crate::game::world::{Edge, Place, Realm, Setting, Slope};
use crate::rules;
use crate::rules::magic::{Caster, PartyEffect, Passage, Power, Shaping, Wonder, WorldEffect};

const WARP_DAYS: u32 = 12;
const FORWARD_WARP_CHANCE: i32 = 50;
const STOP_TIME_SLIP_CHANCE: i32 = 25;

/// Refuses an effect that could do nothing here and now.
pub(crate) fn check(facts: Facts, effect: WorldEffect) -> Reply {
    let (site, day) = (facts.site, facts.time.day());
    match effect {
        _ if effect.is_ruinous() && site.map.depth == 0 => Err(rules::Refusal::FixedGround.into()),
        WorldEffect::Shape(
            Shaping::Dig
            | Shaping::Doors
            | Shaping::Stairs
            | Shaping::Glyph
            | Shaping::Rune
            | Shaping::Remake,
        ) if site.map.depth == 0 => Err(rules::Refusal::FixedGround.into()),
        WorldEffect::Travel(Passage::Recall) | WorldEffect::Shape(Shaping::Stairs)
            if facts.climb().is_some() =>
        {
            Err(Refusal::Laden)
        }
        WorldEffect::Travel(_) | WorldEffect::Shape(Shaping::Dig | Shaping::Stairs)
            if site.is_warded() =>
        {
            Err(Refusal::HeldFast)
        }
        WorldEffect::Shape(Shaping::Stairs) if !shaping::has_room_for_stairs(site) => {
            Err(Refusal::NoRoomForStairs)
        }
        WorldEffect::Bless(PartyEffect::StopTime) if day >= LAST_DAY - 1 => Err(Refusal::TooLate),
        WorldEffect::Wonder(Wonder::TimeWarp) if day + WARP_DAYS > LAST_DAY => {
            Err(Refusal::TooLate)
        }
        WorldEffect::Wonder(Wonder::Locate | Wonder::Vision)
            if site.map.setting == Setting::Outdoors =>
        {
            Err(Refusal::NotOutdoors)
        }
        WorldEffect::Wonder(Wonder::Open) if !site.edge_ahead().is_locked() => Err(Refusal::NoLock),
        WorldEffect::Wonder(Wonder::Safety) if nearest_haven(facts).is_none() => {
            Err(Refusal::NoHaven)
        }
        WorldEffect::Bless(_)
        | WorldEffect::Wonder(_)
        | WorldEffect::Detect(_)
        | WorldEffect::Shape(_)
        | WorldEffect::Quake(_)
        | WorldEffect::Travel(_) => Ok(()),
    }
}

/// Works those of a power's effects on the world whose provisos hold.
pub(crate) fn work_all(journey: &mut Journey, power: &Power, caster: Caster, who: Member) {
    for effect in power.world_effects(journey.cx.rules(), journey.cx.rng, caster) {
        work(journey, effect, power.span(caster), who);
    }
}

/// `span` is how long the power lasts, and `who` answers for it.
pub(crate) fn work(journey: &mut Journey, effect: WorldEffect, span: Option<i32>, who: Member) {
    match effect {
        _ if effect.needs_floors() && !journey.cx.world.has_floors() => {
            journey.cx.tell(Mood::Plain, Refusal::NoFloors.to_string())
        }
        WorldEffect::Bless(effect) => bless(journey, effect, span.unwrap_or(0)),
        WorldEffect::Wonder(wonder) => work_wonder(journey, wonder),
        WorldEffect::Detect(quarry) => {
            let prospects = Prospect::near(journey.facts());
            detection::detect(&mut journey.here(), quarry, &prospects);
        }
        WorldEffect::Shape(change) => {
            shaping::shape(&mut journey.here(), change, who);
            if let (Shaping::Remake, depth @ 1..) = (change, journey.map().depth) {
                ways::go_to_depth(journey, depth, None);
            }
        }
        WorldEffect::Quake(radius) => shaping::quake(&mut journey.here(), radius),
        WorldEffect::Travel(Passage::Recall) => recall::toggle(journey),
        WorldEffect::Travel(Passage::Away) => arrival::teleport(journey, arrival::ANYWHERE),
        WorldEffect::Travel(Passage::Down) => ways::send(journey, Slope::Down),
        WorldEffect::Travel(Passage::Level) => {
            let slope = stairs::any_slope(&mut journey.here());
            ways::send(journey, slope);
        }
    }
}

fn bless(journey: &mut Journey, effect: PartyEffect, turns: i32) {
    journey.party.effects.begin(effect, turns);
    if effect == PartyEffect::StopTime && journey.cx.rng.percent(STOP_TIME_SLIP_CHANCE) {
        journey.cx.tell(Mood::Bad, "Time slips before it stops, and a day is lost.");
        journey.clock.advance(journey.cx.world, MINUTES_PER_DAY);
    }
    sensing::sense_ahead(journey);
}

fn work_wonder(journey: &mut Journey, wonder: Wonder) {
    let place = *journey.place;
    match wonder {
        Wonder::Open if journey.site().edge_ahead().is_locked() => {
            journey.chart_mut().edges.insert(place.border(), Edge::Door);
            journey.cx.tell(Mood::Good, "The lock falls open.");
        }
        Wonder::Open => {}
        Wonder::Safety => go_to_haven(journey),
        Wonder::TrapZap => {
            let squares = sensing::squares_ahead(place);
            let zapped = squares.filter_map(|square| journey.here().clear_trap(square)).count();
            journey.cx.tell(Mood::Good, format!("Traps disarmed: {zapped}."));
        }
        Wonder::Locate => {
            let facing = place.facing.to_string().to_lowercase();
            journey.cx.tell(Mood::Clue, format!("You are at ({}), facing {facing}.", place.at));
        }
        Wonder::Vision => journey.cx.log.push(Event::Vision),
        Wonder::TimeWarp => warp_time(&mut journey.cx, journey.clock),
    }
}

fn go_to_haven(journey: &mut Journey) {
    if let Some(haven) = nearest_haven(journey.facts()) {
        arrival::put_party(journey, haven);
        journey.march.lodged = false;
        journey.cx.sound(Noise::Teleport);
        journey.cx.tell(Mood::Good, format!("You stand before the inn in {}.", journey.map().name));
    }
}

/// The inn of the nearest town that the party has been to. None is found off Earth.
fn nearest_haven(Facts { site, atlas, .. }: Facts) -> Option<Place> {
    let from = if site.map.setting == Setting::Outdoors { site.place.at } else { site.map.site };
    let inns = atlas.iter().filter_map(|(map, _)| {
        let town = &site.world.maps[map];
        let is_on_earth = (site.map.realm, town.realm) == (Realm::Earth, Realm::Earth);
        let (at, facing) = town.haven.filter(|_| is_on_earth)?;
        Some((town.site.steps_to(from), Place { map, at, facing }))
    });
    inns.min().map(|(_, inn)| inn)
}

/// Warping never takes the party more than twelve days behind the latest that it has seen, so it
/// can put the deadline off but not escape it.
fn warp_time(cx: &mut Context, clock: &mut Clock) {
    let (days, now) = (cx.rng.die(WARP_DAYS as u16).unsigned_abs(), clock.now.0);
    let then = if cx.rng.percent(FORWARD_WARP_CHANCE) {
        now + days * MINUTES_PER_DAY
    } else {
        let earliest = clock.latest.0.saturating_sub(WARP_DAYS * MINUTES_PER_DAY);
        now - days.min(now.saturating_sub(earliest) / MINUTES_PER_DAY) * MINUTES_PER_DAY
    };
    clock.set(cx.world, Time(then));
    cx.tell(Mood::Clue, format!("The sun flickers. It is day {}.", clock.now.day()));
}
