//! What must be so, and what must not, for the game to end as the bot means it to.

use std::collections::BTreeMap;

use pathfinding::prelude::bfs;

use crate::game::{Action, Address, Instruction, Requirement, StoryEvent, Test, Victory, World};

pub(super) struct Wishes<'w> {
    world: &'w World,
    ending: Option<&'w Victory>,
    answers: BTreeMap<Test, bool>,
}

impl<'w> Wishes<'w> {
    /// Works back from the ending's condition, through the events that would make it hold.
    pub fn new(world: &'w World, ending: Option<&'w Victory>) -> Self {
        let mut unmet = Vec::from_iter(ending.into_iter().flat_map(|it| it.when.0.clone()));
        let mut answers = BTreeMap::new();
        while let Some((test, answer)) = unmet.pop() {
            if answers.insert(test, answer).is_none() && answer {
                let events = world.maps.iter().flat_map(|(_, map)| &map.events);
                let ways = events.filter_map(|event| prerequisites(event, test));
                unmet.extend(ways.min_by_key(Vec::len).into_iter().flatten());
            }
        }
        let is_other = |it: &&Victory| ending.is_none_or(|ending| ending.key != it.key);
        for rival in world.epilogue.victories.iter().rev().take_while(is_other) {
            if let [(test, answer)] = rival.when.0[..] {
                answers.entry(test).or_insert(!answer);
            }
        }
        Self { world, ending, answers }
    }

    pub fn wants(&self, test: Test) -> bool {
        self.answers.get(&test) == Some(&true)
    }

    pub fn is_spoilt_by(&self, action: &Action) -> bool {
        matches!(*action, Action::Set(it) if self.answers.get(&Test::Flag(it)) == Some(&false))
    }

    /// Whether a victory would be the right one.
    pub fn is_won(&self, holds: impl Fn(&Requirement) -> bool) -> bool {
        self.world.epilogue.victory(holds).map(|it| &it.key) == self.ending.map(|it| &it.key)
    }
}

/// What must hold for an event to take its shortest way to making a test pass. A flag that must
/// only be clear until then is left out if the event itself goes on to set it.
fn prerequisites(event: &StoryEvent, test: Test) -> Option<Vec<(Test, bool)>> {
    let settles = |&address: &Address| matches!(event.program.get(address), Some(Instruction::Do(it)) if it.settles() == Some((test, true)));
    let way = bfs(&0, |&address| branches(event, address).into_iter().map(|it| it.0), settles)?;
    let gate =
        |pair: &[Address]| branches(event, pair[0]).into_iter().find(|it| it.0 == pair[1])?.1;
    let gates = [&event.condition].into_iter().chain(way.windows(2).filter_map(gate));
    let is_own = |test| event.actions().any(|it| it.settles() == Some((test, true)));
    Some(gates.flat_map(|it| it.0.clone()).filter(|&(it, answer)| answer || !is_own(it)).collect())
}

/// Where an instruction may lead, each with what must hold for that.
fn branches(event: &StoryEvent, address: Address) -> Vec<(Address, Option<&Requirement>)> {
    match event.program.get(address) {
        None | Some(Instruction::Stop | Instruction::Win) => Vec::new(),
        Some(Instruction::Jump(to)) => vec![(*to, None)],
        Some(Instruction::JumpIfLost(_, to)) => vec![(address + 1, None), (*to, None)],
        Some(Instruction::JumpUnless(it, to)) => vec![(address + 1, Some(it)), (*to, None)],
        Some(Instruction::Choose(all)) => {
            all.iter().map(|it| (it.start, Some(&it.offered))).collect()
        }
        Some(Instruction::Ask { answers, otherwise, .. }) => {
            answers.iter().map(|it| it.start).chain([*otherwise]).map(|it| (it, None)).collect()
        }
        Some(_) => vec![(address + 1, None)],
    }
}
