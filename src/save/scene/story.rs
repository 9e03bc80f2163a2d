//! The story event under way, to and from its record.

use crate::game::{
    Action, Facts, Instruction, Lock, Member, Phase, RunningEvent, StoryEvent, World, events,
};
use crate::save::flaw::{Blame, Checked, Flaw, ensure, within};
use crate::save::ids::known;
use crate::save::layout::scene::{self, StoryRecord};

pub(super) fn record(running: &RunningEvent, world: &World) -> StoryRecord {
    let event = running.event(world);
    let shows_it = |instruction: &Instruction| matches!(instruction, Instruction::Do(Action::Show(shown @ Some(_))) if *shown == running.portrait);
    StoryRecord {
        map: running.map.number(),
        event: event.number,
        outline: outline(event),
        line: running.next as u16,
        portrait: event.program.iter().position(shows_it).map_or(0, |address| address as u16 + 1),
        actor: running.actor.index() as u8,
    }
}

pub(super) fn restore(record: &StoryRecord, world: &World) -> Checked<RunningEvent> {
    let map = known(&world.maps.names, "map", record.map).field("map")?;
    let (events, name) = (&world.maps[map].events, &world.maps[map].name);
    let index = events.iter().position(|event| event.number == record.event);
    let index =
        index.ok_or_else(|| Flaw::new(format_args!("{name} has no event {}", record.event)))?;
    let program = &events[index].program;
    let is_as_it_was = outline(&events[index]) == record.outline;
    ensure(is_as_it_was, format_args!("event {} of {name} has been rewritten", record.event))?;
    let shown = usize::from(record.portrait).checked_sub(1).and_then(|at| program.get(at));
    Ok(RunningEvent {
        map,
        index,
        next: within(record.line.into(), 1..=program.len()).field("line")?,
        actor: Member::new(record.actor.into()).unwrap_or_default(),
        portrait: if let Some(Instruction::Do(Action::Show(it))) = shown {
            it.clone()
        } else {
            None
        },
    })
}

/// What the instruction that is waiting waits for, provided that it is what the save says.
pub(super) fn phase(saved: scene::Phase, running: &RunningEvent, facts: Facts) -> Checked<Phase> {
    Ok(match (saved, running.waiting(facts.site.world)) {
        (scene::Phase::Pause, Some(Instruction::Say(_))) => Phase::Pause,
        (scene::Phase::Choice, Some(Instruction::Choose(choices))) => {
            let offered = events::offered(facts, choices);
            Phase::Choice(offered.map(|choice| choice.text.clone()).collect())
        }
        (scene::Phase::Question, Some(Instruction::Ask { .. })) => Phase::Question,
        (scene::Phase::Volunteer, Some(Instruction::Volunteer)) => Phase::Volunteer,
        (scene::Phase::Chest, Some(Instruction::Chest(chest))) => {
            Phase::Lock(Lock::Chest(chest.clone()))
        }
        (scene::Phase::Shop, Some(&Instruction::Shop(index))) => Phase::Shop(running.map, index),
        _ => return Err(Flaw::new(format_args!("its line does not wait for a {saved}"))),
    })
}

/// Changes when a place in the program would no longer mean what it did. Saves hold it, so the
/// letters stay as they are.
fn outline(event: &StoryEvent) -> u32 {
    let mut crc = crc32fast::Hasher::new();
    for instruction in &event.program {
        let (letter, jumps) = match instruction {
            Instruction::Say(_) => (b's', Vec::new()),
            Instruction::Choose(choices) => (b'c', choices.iter().map(|it| it.start).collect()),
            Instruction::Ask { answers, otherwise, .. } => {
                (b'a', answers.iter().map(|it| it.start).chain([*otherwise]).collect())
            }
            Instruction::Volunteer => (b'v', Vec::new()),
            Instruction::JumpUnless(_, to) | Instruction::JumpIfLost(_, to) => (b'i', vec![*to]),
            Instruction::Jump(to) => (b'j', vec![*to]),
            Instruction::Fight(_) | Instruction::FightIn(_) | Instruction::Provoke(_) => {
                (b'f', Vec::new())
            }
            Instruction::Chest(_) => (b'x', Vec::new()),
            Instruction::Shop(_) => (b'h', Vec::new()),
            Instruction::Do(_) => (b'd', Vec::new()),
            Instruction::Stop | Instruction::Win => (b'e', Vec::new()),
        };
        crc.update(&[letter]);
        jumps.into_iter().for_each(|to| crc.update(&(to as u32).to_le_bytes()));
    }
    crc.finalize()
}
