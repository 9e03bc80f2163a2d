//! Pools and traps on the square ahead: noticing them, and disarming the traps.

use super::searching::SEARCH_BONUS;
use crate::game::here::Here;
use crate::game::journey::{Journey, traps, turn};
use crate::game::log::{Mood, Noise};
use crate::game::party::Member;
use crate::game::phase::Phase;
use crate::game::refusal::Reply;
use crate::rules::Skill;
use crate::text::listed;

/// For picking a lock or disarming a trap.
pub(crate) const KNACK_EXPERIENCE: u32 = 5;
/// The percentage of failed attempts at disarming that set the trap off.
const FUMBLE_CHANCE: i32 = 90;

/// Stops the party at the edge of a pool that would harm someone, unless it is in it already.
pub(crate) fn balk_at_pool(here: &mut Here) -> Option<Phase> {
    let (site, ahead) = (here.site(), here.place.ahead());
    let names: Vec<_> = here.senses().imperilled(ahead).map(|it| it.name.clone()).collect();
    let pool =
        site.fixture(ahead).filter(|it| !names.is_empty() && it.role != site.role_underfoot())?;
    let warning = format!("{} ahead! It would go badly for {}.", pool.name, listed(names, "and"));
    // It may have been behind a door or in the dark, and no route should lead here again.
    here.chart_mut().mapped.insert(ahead);
    here.cx.tell(Mood::Bad, warning);
    Some(Phase::Brink)
}

/// Stops the party if it notices a trap on the square ahead.
pub(crate) fn spot_trap(journey: &mut Journey) -> Option<Phase> {
    let ahead = journey.place.ahead();
    let trap = journey.site().armed_trap(ahead)?.clone();
    let bonus = if journey.march.searching { SEARCH_BONUS } else { 0 };
    let chance = journey.party.best_skill(journey.cx.rules(), Skill::SpotTrap) + bonus;
    (journey.site().chart.traps.contains_key(&ahead) || journey.cx.rng.percent(chance)).then(|| {
        journey.here().mark_trap(ahead);
        journey.cx.tell(Mood::Bad, format!("You spot a trap ahead: {}!", trap.name));
        Phase::Trap
    })
}

/// `None` if the trap is still there to be tried again.
pub(crate) fn disarm(journey: &mut Journey, who: Member) -> Reply<Option<Phase>> {
    let (cx, member) = (&mut journey.cx, &mut journey.party[who]);
    member.check_able()?;
    let (ahead, name) = (journey.place.ahead(), member.name.clone());
    if cx.rng.percent(member.skill(cx.rules(), Skill::DisarmTrap)) {
        member.earn(KNACK_EXPERIENCE);
        cx.sound(Noise::Unlock);
        cx.tell(Mood::Good, format!("{name} disarms it. +{KNACK_EXPERIENCE} XP."));
        journey.here().clear_trap(ahead);
    } else if !cx.rng.percent(FUMBLE_CHANCE) {
        cx.tell(Mood::Plain, format!("{name} fails, but the trap holds still."));
        return Ok(None);
    } else if let Some(trap) = journey.here().clear_trap(ahead) {
        journey.cx.tell(Mood::Bad, format!("{name} fumbles!"));
        traps::spring(journey, &trap, who);
    }
    Ok(Some(turn::free(journey)))
}
