//! Traps going off, and other powers that no one casts.

use std::sync::Arc;

use super::{Journey, arrival, wonders};
use crate::game::context::Context;
use crate::game::log::{Mood, Noise};
use crate::game::party::{Member, Party};
use crate::game::world::{Trap, TrapPlace};
use crate::rules::magic::{Area, Element, Power, resistance};
use crate::rules::{Attribute, Condition, Dice, health};

const TORN_LEG_TURNS: Dice = Dice::new(1, 1000).plus(499);

/// A trap such as a lock on this map might have.
pub(crate) fn random(journey: &mut Journey, hiding: TrapPlace) -> Option<Arc<Power>> {
    let fits = |trap: &&Trap| trap.found.contains(&hiding) && trap.level <= journey.map().level;
    let fitting: Vec<_> = journey.cx.world.traps.iter().filter(fits).collect();
    journey.cx.rng.pick(&fitting).map(|trap| trap.power.clone())
}

/// Sets a trap off on `who`, or on everyone if it is that kind. The lucky may find it a dud.
pub(crate) fn spring(journey: &mut Journey, trap: &Arc<Power>, who: Member) {
    let (caster, cx) = (journey.site().caster(), &mut journey.cx);
    let luck = journey.party[who].attribute(cx.rules(), Attribute::Luck);
    if cx.rng.percent(i32::from(luck) / 2) {
        return cx.tell(Mood::Good, "Click. The trap is a dud!");
    }
    cx.sound(if trap.element == Element::Fire { Noise::Explosion } else { Noise::Trap });
    cx.tell(Mood::Bad, format!("{}! {}", trap.name, trap.description));
    trap.unfold(cx.rng, caster).iter().for_each(|power| unleash(journey, power, who));
}

/// Works a power that no one casts.
pub(crate) fn unleash(journey: &mut Journey, power: &Power, who: Member) {
    let (rules, caster) = (journey.cx.rules(), journey.site().caster());
    let caught: Vec<_> = match power.area {
        Area::Party => Member::all().filter(|&it| journey.party[it].is_living()).collect(),
        _ => vec![who],
    };
    let is_felt =
        caught.iter().any(|&victim| resistance::can_affect(power, rules, &journey.party[victim]));
    caught.into_iter().for_each(|victim| arrival::affect(journey, power, caster, victim));
    if is_felt {
        wonders::work_all(journey, power, caster, who);
    }
}

/// The party cannot wait any longer, and a leg that is in a bear trap is torn out of it.
pub(crate) fn pull_free(cx: &mut Context, party: &mut Party) {
    for member in party.members.iter_mut().filter(|member| member.is(Condition::Snared)) {
        member.conditions.remove(Condition::Snared);
        cx.tell(Mood::Bad, format!("{} is pulled out of the trap.", member.name));
        cx.change(member, |member, _, rng| health::lame(member, TORN_LEG_TURNS.roll(rng)));
    }
}
