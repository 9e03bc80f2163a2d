//! Locked doors and chests.

use super::hazards::KNACK_EXPERIENCE;
use super::travel;
use crate::game::context::Context;
use crate::game::items::packs;
use crate::game::journey::{Journey, traps, turn};
use crate::game::log::{Mood, Noise};
use crate::game::party::Member;
use crate::game::phase::{Lock, Phase};
use crate::game::refusal::Reply;
use crate::game::story::events;
use crate::game::world::{Chest, Edge, TrapPlace};
use crate::rules::magic::{Effect, Source, Wonder, WorldEffect, casting};
use crate::rules::{self, Attribute, Creature, Dice, Intrinsics, Skill, health};

const BRUISES: Dice = Dice::new(1, 4);
/// The percentage of smashed locks whose trap goes off.
const JOLT_CHANCE: i32 = 80;
/// The percentage chance, for each point of Luck, that a slipped pick spares a door's trap.
const LUCKY_SLIP_CHANCE: i32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Attempt {
    Pick,
    /// Bashing a door, or smashing a chest's lock.
    Force,
    Spell,
}

/// `None` if the lock is still there to be tried again.
pub(crate) fn try_lock(
    journey: &mut Journey,
    lock: Lock,
    who: Member,
    attempt: Attempt,
) -> Reply<Option<Phase>> {
    let (cx, member) = (&mut journey.cx, &mut journey.party[who]);
    member.check_able()?;
    let is_neat = match attempt {
        Attempt::Pick => pick(cx, member),
        Attempt::Force => false,
        Attempt::Spell => cast_open(cx, member).map(|()| true)?,
    };
    Ok(match lock {
        Lock::Door if is_neat || (attempt == Attempt::Force && bash(cx, member)) => {
            let border = journey.place.border();
            journey.chart_mut().edges.insert(border, Edge::Door);
            Some(turn::free(journey).or_else(|| travel::approach(journey)))
        }
        Lock::Door => fail_at_door(journey, who, attempt),
        Lock::Chest(chest) => {
            let is_jolted = !is_neat && (attempt == Attempt::Pick || cx.rng.percent(JOLT_CHANCE));
            Some(open_chest(journey, chest, is_jolted.then_some(who)))
        }
    })
}

fn cast_open(cx: &mut Context, caster: &mut Creature) -> Reply {
    let rules = cx.rules();
    let (open, _) = casting::spells(caster, rules)
        .find(|(_, spell)| {
            spell.power.always_does(&Effect::World(WorldEffect::Wonder(Wonder::Open)))
        })
        .ok_or_else(|| rules::Refusal::UnknownSpell(caster.name.clone()))?;
    casting::power(caster, rules, Source::Spell(open))?;
    casting::pay_for(caster, rules, cx.rng, Source::Spell(open));
    cx.sound(Noise::Spell);
    cx.tell(Mood::Good, format!("{} speaks a word, and the lock falls open.", caster.name));
    Ok(())
}

fn pick(cx: &mut Context, member: &mut Creature) -> bool {
    let is_picked = cx.rng.percent(member.skill(cx.rules(), Skill::PickLock))
        && !member.has(cx.rules(), Intrinsics::FUMBLING);
    if is_picked {
        member.earn(KNACK_EXPERIENCE);
        cx.sound(Noise::Unlock);
        cx.tell(Mood::Good, format!("{} picks the lock. +{KNACK_EXPERIENCE} XP.", member.name));
    } else {
        cx.sound(Noise::DoorLocked);
        cx.tell(Mood::Plain, format!("{}'s pick slips.", member.name));
    }
    is_picked
}

fn bash(cx: &mut Context, member: &Creature) -> bool {
    let strength = i32::from(member.attribute(cx.rules(), Attribute::Strength));
    let is_broken = cx.rng.percent((5 * strength - 35).clamp(5, 95))
        && !member.has(cx.rules(), Intrinsics::WOUNDED_LEGS);
    cx.sound(Noise::Bash);
    cx.tell(Mood::Plain, if is_broken { "The door bursts open." } else { "The door holds." });
    is_broken
}

fn fail_at_door(journey: &mut Journey, who: Member, attempt: Attempt) -> Option<Phase> {
    let (place, border) = (*journey.place, journey.place.border());
    let luck = i32::from(journey.party[who].attribute(journey.cx.rules(), Attribute::Luck));
    if attempt == Attempt::Force {
        let member = &mut journey.party[who];
        journey
            .cx
            .change(member, |member, rules, rng| health::wound(member, rules, BRUISES.roll(rng)));
    } else if journey.site().edge(border) == Edge::Trapped
        && !journey.cx.rng.percent(LUCKY_SLIP_CHANCE * luck)
    {
        journey.chart_mut().edges.insert(border, Edge::Locked);
        if let Some(trap) = traps::random(journey, TrapPlace::Door) {
            traps::spring(journey, &trap, who);
        }
    }
    turn::take(journey, 1);
    (journey.party.is_helpless() || *journey.place != place).then(|| turn::free(journey))
}

/// The chest opens whatever happens, but its trap may first catch whoever forced it.
fn open_chest(journey: &mut Journey, chest: Chest, victim: Option<Member>) -> Phase {
    if let Some((trap, who)) = chest.trap.zip(victim) {
        traps::spring(journey, &trap, who);
    }
    let here = &mut journey.here();
    here.cx.sound(Noise::Chest);
    if chest.gold > 0 {
        here.cx.tell(Mood::Good, format!("The chest opens on {} gold.", chest.gold));
        here.party.purse.receive(&mut here.cx, chest.gold);
    } else {
        here.cx.tell(Mood::Good, "The chest opens.");
    }
    chest.items.into_iter().for_each(|item| packs::receive(here, item));
    events::carry_on(journey)
}
