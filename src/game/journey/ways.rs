//! Ways from floor to floor.

use super::{Journey, March, arrival, quirks};
use crate::game::atlas::Site;
use crate::game::context::Context;
use crate::game::dungeon::floor::{hunt, stairs};
use crate::game::dungeon::{generate, pets};
use crate::game::items::ground;
use crate::game::log::{Mood, Noise};
use crate::game::party::Party;
use crate::game::refusal::{Refusal, Reply};
use crate::game::world::{Border, Edge, Fixture, Place, Role, Slope, Ward};
use crate::rules::magic::Outcome;
use crate::rules::{Dice, Direction, Id, Intrinsics, Square, health, load};

const TUMBLE: Dice = Dice::new(1, 3);

/// Takes the stairs or the portal that the party stands on. Of several ways through a portal, it
/// takes the one at this place among those that are open.
pub(crate) fn take_exit(journey: &mut Journey, choice: usize) -> Reply {
    let (map, role) = (journey.map(), journey.site().role_underfoot());
    match (role, map.exits.get(&journey.place.at), map.off) {
        (Role::Stairs(_) | Role::Portal, Some(&place), _) => cross_to(journey, place),
        (Role::Stairs(slope), None, None) => take_stairs(journey, slope)?,
        (Role::Stairs(_) | Role::Portal, None, Some(depth)) => {
            let way = journey.site().chart.fixtures.get(&journey.place.at).copied();
            land_at_depth(journey, depth, |id| Some(id) == way);
        }
        (Role::Portal, None, None) => {
            let place = journey.facts().entrances()?.get(choice).ok_or(Refusal::NotNow)?.to;
            cross_to(journey, place);
        }
        (Role::Shaft, None, None) => {
            let depth = stairs::foot_of_shaft(&journey.here())?;
            go_to_depth(journey, depth, None);
        }
        _ => return Err(Refusal::NoExit),
    }
    journey.cx.sound(if role == Role::Portal { Noise::Teleport } else { Noise::Stairs });
    Ok(())
}

fn take_stairs(journey: &mut Journey, slope: Slope) -> Reply {
    let depth = stairs::depth_beyond(&journey.here(), slope)?;
    if slope == Slope::Down {
        tumble(&mut journey.cx, journey.party);
    }
    go_to_depth(journey, depth, Some(Role::Stairs(slope.reversed())));
    if slope == Slope::Up {
        hunt::loose_hunters(&mut journey.here());
    }
    Ok(())
}

fn cross_to(journey: &mut Journey, place: Place) {
    leave_floor(journey);
    enter(journey, place);
}

/// Those who fumble, or have too much to carry, fall down stairs unless they fly.
fn tumble(cx: &mut Context, party: &mut Party) {
    for member in party.members.iter_mut().filter(|member| member.can_act()) {
        let has = member.intrinsics(cx.rules());
        let is_unsteady = has.intersects(Intrinsics::FUMBLING | Intrinsics::PUNISHMENT)
            || load::burden(member, cx.rules()).is_some();
        if is_unsteady && !has.contains(Intrinsics::FLYING) {
            cx.change(member, |member, rules, rng| {
                [Outcome::Tripped].into_iter().chain(health::wound(member, rules, TUMBLE.roll(rng)))
            });
        }
    }
}

/// Sends the party to the next floor by magic, if it may go there.
pub(crate) fn send(journey: &mut Journey, slope: Slope) {
    match stairs::depth_beyond(&journey.here(), slope) {
        Ok(_) if slope == Slope::Up && journey.facts().climb().is_some() => {
            journey.cx.tell(Mood::Plain, Refusal::Laden.to_string())
        }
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
    let fixtures = &journey.cx.world.fixtures;
    let landing = if depth == 0 { Some(Role::Stairs(Slope::Down)) } else { landing };
    match journey.facts().climb() {
        Some(climb) if depth == 0 => cross_to(journey, climb.summit),
        _ => land_at_depth(journey, depth, |id| Some(fixtures[id].role) == landing),
    }
}

fn land_at_depth(journey: &mut Journey, depth: u8, is_landing: impl Fn(Id<Fixture>) -> bool) {
    let world = journey.cx.world;
    let map = world.map_at_depth(depth).unwrap_or(world.campaign.start.map);
    leave_floor(journey);
    generate::open_chart(&mut journey.here(), map);
    let site = journey.atlas.site(world, Place { map, ..*journey.place });
    let marked = site.chart.fixtures.iter().find(|&(_, &id)| is_landing(id)).map(|(&at, _)| at);
    let at = marked.or_else(|| journey.cx.rng.pick(&site.vacant_squares()).copied());
    let at = at.unwrap_or(world.campaign.start.at);
    let facing = longest_view(site, at);
    enter(journey, Place { map, at, facing });
    if depth > journey.delve.deepest {
        quirks::introduce(&mut journey.here());
        journey.delve.reach(&mut journey.cx, depth);
    }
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
    journey
        .chart_mut()
        .fixtures
        .retain(|_, id| !matches!(fixtures[*id].role, Role::Rune | Role::Ward(Ward::Dust)));
    let March { steps, searching, .. } = *journey.march;
    *journey.march = March { steps, searching, ..March::default() };
    journey.delve.detected.clear();
}

fn enter(journey: &mut Journey, place: Place) {
    arrival::put_party(journey, place);
    journey.cx.tell(Mood::Story, format!("{}.", journey.map().name));
    journey.party.pets.find(&mut journey.cx, place.into());
}
