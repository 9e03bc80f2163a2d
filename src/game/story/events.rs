//! Starts story events, and steps through their programs.

use super::actions;
use crate::game::context::Context;
use crate::game::fight::{Foes, aftermath, arena, setup};
use crate::game::journey::{Journey, turn};
use crate::game::log::{Mood, Noise};
use crate::game::party::Member;
use crate::game::phase::{Phase, RunningEvent};
use crate::game::view::Facts;
use crate::game::world::{
    Address, Choice, Ending, Instruction, Place, Roll, StoryEvent, Trigger, World,
};
use crate::rules::Creature;

/// Starts the first event here that `trigger` sets off, if there is one.
pub(crate) fn trigger(journey: &mut Journey, trigger: &Trigger, actor: Member) -> Option<Phase> {
    let Place { map, at, facing } = *journey.place;
    let fits = |(_, event): &(usize, &StoryEvent)| {
        event.trigger == *trigger && event.facing.is_none_or(|way| way == facing)
    };
    let (index, _) = journey.facts().pending_events(at).find(fits)?;
    *journey.story = Some(RunningEvent { map, index, next: 0, actor, portrait: None });
    Some(carry_on(journey))
}

/// Goes on with the event under way, if any, and then frees the party.
pub(crate) fn carry_on(journey: &mut Journey) -> Phase {
    while let Some(running) = journey.story.clone()
        && turn::come_round(journey)
    {
        let event = running.event(journey.cx.world);
        let Some(instruction) = event.program.get(running.next) else {
            journey.atlas.chart_mut(running.map).done.insert(event.number);
            break;
        };
        jump(journey, running.next + 1);
        if let Some(phase) = execute(journey, instruction, &running) {
            return phase;
        }
    }
    turn::free(journey)
}

pub(crate) fn jump(journey: &mut Journey, to: Address) {
    if let Some(running) = journey.story {
        running.next = to;
    }
}

/// Gives what the instruction waits for, if anything.
fn execute(
    journey: &mut Journey,
    instruction: &Instruction,
    running: &RunningEvent,
) -> Option<Phase> {
    let (world, RunningEvent { map, actor, .. }) = (journey.cx.world, running);
    match instruction {
        Instruction::Say(text) => {
            journey.cx.tell(Mood::Story, text);
            return needs_pause(world, running).then_some(Phase::Pause);
        }
        Instruction::Choose(choices) => {
            let texts = offered(journey.facts(), choices).map(|choice| choice.text.clone());
            return Some(Phase::Choice(texts.collect()));
        }
        Instruction::Ask { .. } => return Some(Phase::Question),
        Instruction::Volunteer => return Some(Phase::Volunteer),
        Instruction::Fight(band) => {
            let mut monsters = band.spawn(&world.rules, journey.cx.rng);
            journey.delve.cull(&world.rules, &mut monsters);
            if monsters.is_empty() {
                journey
                    .cx
                    .tell(Mood::Plain, "Or so it would have been, if there were any of them left.");
                return None;
            }
            journey.cx.sound(Noise::Encounter);
            return Some(setup::begin(journey, Foes::hostile(monsters, None)));
        }
        Instruction::FightIn(id) => {
            journey.cx.sound(Noise::Encounter);
            return Some(arena::begin(journey, *id, None));
        }
        Instruction::Provoke(band) => {
            let monsters = band.spawn(&world.rules, journey.cx.rng);
            return Some(setup::begin(journey, Foes::peaceful(monsters)));
        }
        Instruction::Chest(chest) => {
            return Some(aftermath::offer_chest(&mut journey.cx, chest.clone()));
        }
        Instruction::Shop(index) => {
            journey.cx.tell(Mood::Story, &world.maps[*map].shops[*index].greeting);
            return Some(Phase::Shop(*map, *index));
        }
        Instruction::Win => return Some(Phase::Ended(Ending::Victory)),
        Instruction::JumpUnless(requirement, _) if journey.facts().holds(requirement) => {}
        Instruction::JumpIfLost(roll, _)
            if wins(&mut journey.cx, *roll, &journey.party[*actor]) => {}
        Instruction::JumpUnless(_, to) | Instruction::JumpIfLost(_, to) | Instruction::Jump(to) => {
            jump(journey, *to);
        }
        Instruction::Do(action) => actions::perform(journey, action, *map, *actor),
        Instruction::Stop => *journey.story = None,
    }
    None
}

fn wins(cx: &mut Context, roll: Roll, actor: &Creature) -> bool {
    match roll {
        Roll::Percent(chance) => cx.rng.percent(chance),
        Roll::Attribute(attribute, needed) => {
            i32::from(actor.attribute(cx.rules(), attribute)) + cx.rng.die(10) >= needed
        }
        Roll::Skill(skill) => cx.rng.percent(actor.skill(cx.rules(), skill)),
    }
}

/// Words need no key after them if a prompt follows, or if they end the event and there is no
/// portrait to take away.
fn needs_pause(world: &World, running: &RunningEvent) -> bool {
    let program = &running.event(world).program;
    let mut next = program.get(running.next + 1);
    while let Some(Instruction::Jump(to)) = next {
        next = program.get(*to);
    }
    match next {
        Some(Instruction::Choose(_) | Instruction::Ask { .. } | Instruction::Volunteer) => false,
        Some(_) => true,
        None => running.portrait.is_some(),
    }
}

pub(crate) fn offered<'a>(facts: Facts, choices: &'a [Choice]) -> impl Iterator<Item = &'a Choice> {
    choices.iter().filter(move |choice| facts.holds(&choice.offered))
}
