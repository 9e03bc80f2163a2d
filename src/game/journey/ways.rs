//! Ways from floor to floor.

use super::{Journey, March, arrival};
use crate::game::atlas::Site;
use crate::game::context::Context;
use crate::game::dungeon::floor::stairs;
use crate::game::dungeon::{generate, pets};
use crate::game::items::ground;
use crate::game::log::{Mood, Noise};
use crate::game::party::Party;
use crate::game::refusal::{Refusal, Reply};
use crate::game::world::{Border, Edge, Place, Role, Slope};
use crate::rules::magic::Outcome;
use crate::rules::{Dice, Direction, Intrinsics, Square, health};

const TUMBLE: Dice = Dice::new(1, 3);

/// Takes the stairs or the portal that the party stands on.
pub(crate) fn take_exit(journey: &mut Journey) -> Reply {
    match journey.site().role_underfoot() {
        Role::Stairs(slope) => take_stairs(journey, slope),
        Role::Portal => take_portal(journey),
        _ => Err(Refusal::NoExit),
    }
}

fn take_stairs(journey: &mut Journey, slope: Slope) -> Reply {
    let depth = stairs::depth_beyond(&journey.here(), slope)?;
    if slope == Slope::Down {
        tumble(&mut journey.cx, journey.party);
    }
    journey.cx.sound(Noise::Stairs);
    go_to_depth(journey, depth, Some(Role::Stairs(slope.reversed())));
    Ok(())
}

fn take_portal(journey: &mut Journey) -> Reply {
    let quest = journey.cx.world.campaign.quest.ok_or(Refusal::NoExit)?;
    if journey.site().is_on_quest() {
        go_to_depth(journey, quest.depth, Some(Role::Portal));
    } else if journey.party.is_worthy() {
        leave_floor(journey);
        enter(journey, quest.entrance);
    } else {
        return Err(Refusal::Unworthy);
    }
    journey.cx.sound(Noise::Teleport);
    Ok(())
}

/// Those who fumble fall down stairs, unless they fly.
fn tumble(cx: &mut Context, party: &mut Party) {
    for member in party.members.iter_mut().filter(|member| member.can_act()) {
        let has = member.intrinsics(cx.rules());
        if has.contains(Intrinsics::FUMBLING) && !has.contains(Intrinsics::FLYING) {
            cx.change(member, |member, rules, rng| {
                [Outcome::Tripped].into_iter().chain(health::wound(member, rules, TUMBLE.roll(rng)))
            });
        }
    }
}

/// Sends the party to the next floor by magic, if it may go there.
pub(crate) fn send(journey: &mut Journey, slope: Slope) {
    match stairs::depth_beyond(&journey.here(), slope) {
        Ok(depth) => {
            journey.cx.sound(Noise::Teleport);
            pets::leave_behind(&mut journey.here());
            go_to_depth(journey, depth, None);
        }
        Err(refusal) => journey.cx.tell(Mood::Plain, refusal.to_string()),
    }
}

/// Puts the party on the fixture of a role at a depth, or else anywhere that is free.
pub(crate) fn go_to_depth(journey: &mut Journey, depth: u8, landing: Option<Role>) {
    let world = journey.cx.world;
    let map = world.map_at_depth(depth).unwrap_or(world.campaign.start.map);
    leave_floor(journey);
    generate::open_chart(&mut journey.here(), map);
    let site = journey.atlas.site(world, Place { map, ..*journey.place });
    let landing = if depth == 0 { Some(Role::Stairs(Slope::Down)) } else { landing };
    let marked = site.chart.fixtures.keys().copied().find(|&it| Some(site.role(it)) == landing);
    let at = marked.or_else(|| journey.cx.rng.pick(&site.vacant_squares()).copied());
    let at = at.unwrap_or(world.campaign.start.at);
    let facing = longest_view(site, at);
    enter(journey, Place { map, at, facing });
    journey.delve.deepest = journey.delve.deepest.max(depth);
    journey.delve.recall_depth = journey.delve.recall_depth.max(depth);
    ground::inspect(&mut journey.here());
}

fn longest_view(site: Site, at: Square) -> Direction {
    let outlook = |&way: &Direction| {
        let is_open = |&steps: &i16| site.edge(Border::of(at.walk(way, steps), way)) == Edge::Open;
        (0..site.map.size()).take_while(is_open).count()
    };
    Direction::ALL.into_iter().max_by_key(outlook).unwrap_or_default()
}

fn leave_floor(journey: &mut Journey) {
    let fixtures = &journey.cx.world.fixtures;
    journey.chart_mut().fixtures.retain(|_, id| fixtures[*id].role != Role::Rune);
    let March { steps, searching, .. } = *journey.march;
    *journey.march = March { steps, searching, ..March::default() };
    journey.delve.detected.clear();
}

fn enter(journey: &mut Journey, place: Place) {
    arrival::put_party(journey, place);
    journey.cx.tell(Mood::Story, format!("{}.", journey.map().name));
    journey.party.pets.find(&mut journey.cx, place.into());
}
