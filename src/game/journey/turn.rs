//! What time and each turn outside combat do to the party.

use super::{Journey, arrival, quirks, recall};
use crate::game::context::Context;
use crate::game::dungeon::floor::{detection, pickup};
use crate::game::dungeon::pets;
use crate::game::items::{loads, meals};
use crate::game::log::Mood;
use crate::game::party::{Member, Party, growth};
use crate::game::phase::Phase;
use crate::game::world::Ending;
use crate::rules::magic::{Outcome, PartyEffect};
use crate::rules::settings::Turns;
use crate::rules::{self, Exertion, Intrinsics, TurnContext, health};

const VISION_INTERVAL: u32 = 15;
const VISION_ODDS: u16 = 2;
const TELEPORTITIS_ODDS: u16 = 300;
/// The most turns that are waited out for a party in which no one can move.
const HELPLESS_LIMIT: u32 = 2000;

/// Spends the time that one step or search takes, and one turn of each spell. A turn that takes
/// longer than a plain step is as good as a rest.
pub(crate) fn take(journey: &mut Journey, minutes: u32) {
    let sunrises = journey.clock.now.sunrises();
    pass_time(journey, minutes, 1);
    if let Some(dawn) = &journey.cx.world.campaign.dawn
        && journey.clock.now.sunrises() > sunrises
    {
        journey.cx.tell(Mood::Plain, dawn);
    }
    live(journey, |_| if minutes > 1 { Exertion::Resting } else { Exertion::Active });
}

/// Moves the clock on, unless time is stopped, and runs the party's spells down.
pub(crate) fn pass_time(journey: &mut Journey, minutes: u32, turns: u32) {
    if !journey.party.effects.has(PartyEffect::StopTime) {
        journey.clock.advance(journey.cx.world, minutes);
    }
    journey.party.effects.run_down(&mut journey.cx, turns);
}

/// Lets a turn go by in the members' bodies. `exertion` says how each spends it.
pub(crate) fn live(journey: &mut Journey, exertion: impl Fn(Member) -> Exertion) {
    arrival::suffer_pool(journey);
    if journey.cx.settings().turns == Turns::Uncounted {
        return wear_off(&mut journey.cx, journey.party, 1);
    }
    journey.delve.turn = journey.delve.turn.saturating_add(1);
    let is_night = journey.clock.now.is_night();
    let here = &mut journey.here();
    for who in Member::all() {
        let moment = TurnContext { exertion: exertion(who), is_night };
        let mut outcomes =
            rules::turn::pass(&mut here.party[who], here.cx.rules(), here.cx.rng, moment);
        if meals::eat_if_hungry(here, who) {
            outcomes.retain(|outcome| !matches!(outcome, Outcome::Hungered(_)));
        }
        here.cx.report(&here.party[who], &outcomes);
    }
    growth::update(&mut here.cx, here.party);
    pets::live(here);
    loads::even_out(&mut here.cx, here.party);
    quirks::after_turn(here);
    pickup::handle_corpses(here);
    if journey.delve.turn.is_multiple_of(VISION_INTERVAL)
        && journey.party_has(Intrinsics::CLAIRVOYANCE)
        && journey.cx.rng.one_in(VISION_ODDS)
    {
        detection::have_vision(&mut journey.here());
    }
    if may_teleport_unbidden(journey) && journey.cx.rng.one_in(TELEPORTITIS_ODDS) {
        arrival::teleport(journey, arrival::ANYWHERE);
    }
    recall::count_down(journey);
}

/// Where turns are not counted, conditions still run out: a turn to each step, or minute of rest.
pub(crate) fn wear_off(cx: &mut Context, party: &mut Party, turns: u32) {
    for member in &mut party.members {
        cx.change(member, |member, rules, _| {
            Vec::from_iter((0..turns).flat_map(|_| rules::turn::pass_conditions(member, rules)))
        });
    }
}

fn may_teleport_unbidden(journey: &Journey) -> bool {
    let mut intrinsics = journey.party.living().map(|it| it.intrinsics(journey.cx.rules()));
    journey.map().depth > 0
        && !journey.site().is_warded()
        && intrinsics.any(|has| {
            has.contains(Intrinsics::TELEPORTITIS) && !has.contains(Intrinsics::INVULNERABILITY)
        })
}

/// Drops whatever was under way, and frees the party to go on, if it can.
pub(crate) fn free(journey: &mut Journey) -> Phase {
    (*journey.story, journey.march.came_from) = (None, None);
    journey.party.wake_sleepers();
    let goes_on = come_round(journey);
    match journey.march.landing.take() {
        _ if journey.clock.has_run_out(journey.cx.world) => Phase::Ended(Ending::OutOfTime),
        _ if !goes_on => Phase::Ended(Ending::Defeat),
        Some(range) => Phase::Landing(range),
        None => Phase::Roaming,
    }
}

/// Does what time and amulets can for a party in which no one can move, and tells whether someone
/// now can.
pub(crate) fn come_round(journey: &mut Journey) -> bool {
    let is_stalled = |party: &Party| {
        party.is_helpless() && party.members.iter().any(|it| it.conditions.is_held())
    };
    if is_stalled(journey.party) {
        journey.cx.tell(Mood::Plain, "No one can move. Time passes.");
    }
    for _ in 0..HELPLESS_LIMIT {
        if !is_stalled(journey.party) {
            break;
        }
        take(journey, 1);
    }
    // A helpless party is as good as dead, so an amulet of life saving does its work now.
    for who in Member::all() {
        if journey.party.is_helpless() {
            journey.cx.change(&mut journey.party[who], |member, rules, _| {
                health::cheat_death(member, rules)
            });
        }
    }
    !journey.party.is_helpless()
}
