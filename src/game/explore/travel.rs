//! Walking, in first person and outdoors.

use super::searching::{self, SEARCH_MINUTES};
use super::{boulders, hazards, meetings};
use crate::game::context::Context;
use crate::game::journey::{Journey, arrival, quirks, sensing, traps, turn};
use crate::game::log::{Mood, Noise};
use crate::game::phase::{Lock, Phase};
use crate::game::story::events;
use crate::game::world::{Edge, Place, Setting, Trigger};
use crate::rules::settings::{Recovery, Turns};
use crate::rules::{Condition, Intrinsics};

const STEP_MINUTES: u32 = 1;
const STEPS_PER_MAGIC_POINT: u32 = 20;
/// An anti-magic square takes this share of a caster's maximum.
const ANTI_MAGIC_SHARE: i32 = 5;
/// The longest stride on which a phasing member can lead the party through rock.
const PHASING_REACH: i16 = 4;

/// Tries to move one square forward.
pub(crate) fn step(journey: &mut Journey) -> Phase {
    journey.march.lodged = false;
    if let Some(caught) = journey.party.members.iter().find(|it| it.is(Condition::Snared)) {
        journey.cx.tell(Mood::Plain, format!("You work at the jaws that hold {}.", caught.name));
        turn::take(journey, STEP_MINUTES);
        return turn::free(journey).or_else(|| meetings::risk(journey, 1).unwrap_or_default());
    }
    if boulders::push(&mut journey.here()) {
        return advance(journey);
    }
    let (edge, barrier) =
        (journey.site().edge_ahead(), journey.facts().barrier(journey.place.ahead()));
    if edge.is_locked() && barrier.is_none() {
        journey.cx.sound(Noise::DoorLocked);
        journey.cx.tell(Mood::Plain, "The door is locked.");
        if journey.site().is_guarded(journey.place.ahead()) {
            journey.cx.tell(Mood::Bad, "It is a vault's door, and the guard is at home.");
        }
        Phase::Lock(Lock::Door)
    } else if edge.is_passable() && barrier.is_none() {
        approach(journey)
    } else {
        let pushed = events::trigger(journey, &Trigger::Push, journey.party.leader());
        pushed.or_else(|| pass_through_stone(journey)).unwrap_or_else(|| {
            bump(&mut journey.cx, edge, barrier);
            Phase::Roaming
        })
    }
}

fn bump(cx: &mut Context, edge: Edge, barrier: Option<String>) {
    let reason = match edge {
        Edge::Sealed => {
            "The door is held by more than a lock. No pick, shoulder or spell will open it."
        }
        Edge::Grate => "Bars block the way.",
        Edge::Wall => "A wall blocks the way.",
        _ => barrier.as_deref().unwrap_or_default(),
    };
    cx.sound(if edge == Edge::Sealed { Noise::DoorLocked } else { Noise::Bump });
    cx.tell(Mood::Plain, reason);
}

/// Leads the party through the wall ahead, if someone can and there is room beyond.
fn pass_through_stone(journey: &mut Journey) -> Option<Phase> {
    let (site, Place { at, facing, .. }) = (journey.site(), *journey.place);
    if site.map.depth == 0 || site.is_warded() || !journey.party_has(Intrinsics::PHASING) {
        return None;
    }
    let beyond =
        (1..=PHASING_REACH).map(|steps| at.walk(facing, steps)).find(|&it| !site.is_rock(it));
    let beyond = beyond.filter(|square| site.vacant_squares().contains(square))?;
    journey.cx.tell(Mood::Clue, "Hand in hand, you pass through the stone.");
    arrival::set_down(journey, beyond);
    Some(meetings::spend_turn(journey))
}

/// Goes through the open way ahead, unless there is something beyond it to stop for.
pub(crate) fn approach(journey: &mut Journey) -> Phase {
    meetings::meet_band(journey, journey.place.ahead())
        .or_else(|| hazards::balk_at_pool(&mut journey.here()))
        .or_else(|| hazards::spot_trap(journey))
        .unwrap_or_else(|| advance(journey))
}

/// Moves onto the square ahead, and plays out whatever is there.
pub(crate) fn advance(journey: &mut Journey) -> Phase {
    let (from, edge) = (*journey.place, journey.site().edge_ahead());
    if edge == Edge::Secret {
        searching::discover(&mut journey.here(), from.border(), "You pass through a secret door!");
    }
    let terrain_minutes = journey.site().terrain(from.ahead()).map(|terrain| terrain.minutes);
    journey.cx.sound(match edge {
        Edge::Door | Edge::Discovered => Noise::Door,
        _ if terrain_minutes.is_some() => Noise::StepOutdoors,
        _ => Noise::Step,
    });
    arrival::put_party(journey, Place { at: from.ahead(), ..from });
    journey.delve.detected.clear();
    arrival::tread(journey, from.at);
    // Where it is turns that count, a searching step takes two.
    if journey.march.searching && journey.cx.settings().turns == Turns::Counted {
        turn::take(journey, STEP_MINUTES);
    }
    let minutes = if journey.march.searching { SEARCH_MINUTES } else { STEP_MINUTES };
    turn::take(journey, terrain_minutes.unwrap_or(minutes));
    flow_magic(journey);
    quirks::after_step(journey);
    let at = journey.place.at;
    if let Some(trap) = journey.here().clear_trap(at) {
        traps::spring(journey, &trap, journey.party.leader());
    }
    turn::free(journey).or_else(|| {
        // A trap door, teleport or recall may have taken the party elsewhere.
        let has_arrived = (journey.place.map, journey.place.at) == (from.map, from.ahead());
        if has_arrived { arrive(journey, from) } else { Phase::Roaming }
    })
}

/// Plays the square's own event, then any search, and only if neither gave anything, monsters.
fn arrive(journey: &mut Journey, from: Place) -> Phase {
    let place = *journey.place;
    journey.march.came_from = Some(from);
    let mut event = events::trigger(journey, &Trigger::Enter, journey.party.leader());
    if event.as_ref().is_none_or(Phase::is_roaming) {
        let is_searching = journey.march.searching && journey.map().setting != Setting::Outdoors;
        if is_searching && *journey.place == place {
            journey.march.came_from = Some(from);
            event = searching::search_square(journey).or(event);
        } else if !is_searching && journey.party_has(Intrinsics::SEARCHING) {
            searching::find_secret_doors(&mut journey.here());
        }
    }
    event.or_else(|| meetings::risk(journey, 1)).unwrap_or_default().or_else(|| {
        journey.march.came_from = None;
        sensing::sense_ahead(journey);
        Phase::Roaming
    })
}

/// Walking slowly restores magic, except where the ground drinks it.
fn flow_magic(journey: &mut Journey) {
    journey.march.steps = journey.march.steps.wrapping_add(1);
    let is_drained = journey.site().cell().is_some_and(|cell| cell.anti_magic);
    let is_restored = journey.cx.settings().recovery == Recovery::Hourly
        && journey.march.steps.is_multiple_of(STEPS_PER_MAGIC_POINT);
    let living = journey.party.members.iter_mut().filter(|member| member.is_living());
    for magic in living.map(|member| &mut member.magic) {
        if is_drained {
            magic.now = (magic.now - 1 - magic.most / ANTI_MAGIC_SHARE).max(0);
        } else if is_restored {
            magic.restore(1);
        }
    }
    if is_drained {
        journey.cx.tell(Mood::Bad, "The air here is flat and dead. Your magic seeps away.");
    }
}
