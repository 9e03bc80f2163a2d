//! Drinking from fountains.

use crate::game::journey::{Journey, traps};
use crate::game::log::{Mood, Noise};
use crate::game::party::Member;
use crate::game::refusal::{Refusal, Reply};
use crate::game::world::Role;

const DRYING_ODDS: u16 = 3;

pub(crate) fn drink(journey: &mut Journey, who: Member) -> Reply {
    journey.party[who].check_able()?;
    let (site, at) = (journey.site(), journey.place.at);
    let fountain = site.fixture(at).filter(|it| it.role == Role::Fountain);
    let water = fountain.and_then(|it| it.power.clone()).ok_or(Refusal::NoFountain)?;
    let caster = site.caster();
    journey.cx.sound(Noise::Drink);
    journey.cx.tell(Mood::Plain, format!("{} drinks.", journey.party[who].name));
    let dries_up = journey.cx.rng.one_in(DRYING_ODDS);
    if dries_up {
        journey.chart_mut().fixtures.remove(&at);
    }
    for power in water.unfold(journey.cx.rng, caster) {
        journey.cx.tell(Mood::Story, &power.description);
        traps::unleash(journey, &power, who);
    }
    if dries_up {
        journey.cx.tell(Mood::Plain, "That was the last of it: the fountain dries up.");
    }
    Ok(())
}
