//! Where a floor's stairs lead.

use crate::game::here::Here;
use crate::game::refusal::{Refusal, Reply};
use crate::game::world::{Climb, Slope};
use crate::rules::ItemTraits;

/// In floors.
const SHAFT_DROP: u8 = 3;

/// The depth of the next floor up or down, provided that the party may go there.
pub(crate) fn depth_beyond(here: &Here, slope: Slope) -> Reply<u8> {
    let (world, depth) = (here.cx.world, here.map().depth);
    let is_gate = world.campaign.quest.is_some_and(|quest| quest.depth == depth);
    match slope {
        _ if here.map().off.is_some() => Err(Refusal::HeldFast),
        Slope::Up if let Some(Climb { stride, .. }) = here.party.climb(world) => {
            depth.checked_sub(1).map(|above| above / stride * stride).ok_or(Refusal::HeldFast)
        }
        Slope::Up => depth.checked_sub(1).ok_or(Refusal::HeldFast),
        Slope::Down if depth == world.bottom() => Err(Refusal::HeldFast),
        Slope::Down if is_gate && !here.party.carries(&world.rules, ItemTraits::PASSPORT) => {
            Err(Refusal::NoPassport)
        }
        Slope::Down => Ok(depth + 1),
    }
}

/// Up or down at random, unless only one of them leads anywhere.
pub(crate) fn any_slope(here: &mut Here) -> Slope {
    let slope = if here.cx.rng.one_in(2) { Slope::Up } else { Slope::Down };
    if depth_beyond(here, slope).is_ok() { slope } else { slope.reversed() }
}

/// Where a shaft comes out. It passes neither the quest's floor nor the last but one.
pub(crate) fn foot_of_shaft(here: &Here) -> Reply<u8> {
    let (world, next) = (here.cx.world, depth_beyond(here, Slope::Down)?);
    let gate = world.campaign.quest.map(|quest| quest.depth).filter(|&gate| gate >= next);
    Ok(here
        .map()
        .depth
        .saturating_add(SHAFT_DROP)
        .min(gate.unwrap_or(world.bottom() - 1))
        .max(next))
}
