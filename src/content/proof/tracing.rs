//! Follows every path through an event's program.

use std::collections::BTreeSet;

use super::facts::{Fact, Facts};
use crate::game::{Action, Address, Instruction, Map, Spot, StoryEvent, World};
use crate::rules::Id;

/// The ways in which an event can end.
#[derive(Default)]
pub(super) struct Endings {
    pub stays: bool,
    pub wins: bool,
    pub destinations: Vec<Spot>,
}

/// Where a path has left the party so far.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Whereabouts {
    InPlace,
    SentBack,
    At(Spot),
}

/// Gains all that the event can give.
pub(super) fn trace(world: &World, facts: &mut Facts, map: Id<Map>, event: &StoryEvent) -> Endings {
    let mut endings = Endings::default();
    let mut seen = BTreeSet::new();
    let mut frontier = vec![(0, Whereabouts::InPlace)];
    while let Some((address, mut party)) = frontier.pop() {
        if !seen.insert((address, party)) {
            continue;
        }
        let instruction = event.program.get(address);
        match instruction {
            None => facts.gain([Fact::Done(map, event.number)]),
            Some(Instruction::Win) => endings.wins = true,
            Some(&Instruction::Do(Action::Go(place))) => party = Whereabouts::At(place.into()),
            Some(&Instruction::Do(Action::Take(item))) => {
                facts.gain([Fact::Taken(map, event.number, item)]);
            }
            Some(Instruction::Do(Action::Back)) if party == Whereabouts::InPlace => {
                party = Whereabouts::SentBack
            }
            Some(instruction) => facts.gain(gifts(world, map, instruction)),
        }
        match (instruction, party) {
            (None | Some(Instruction::Stop), Whereabouts::InPlace) => endings.stays = true,
            (None | Some(Instruction::Stop), Whereabouts::At(spot)) => {
                endings.destinations.push(spot)
            }
            (None, Whereabouts::SentBack) => {}
            (Some(instruction), _) => frontier.extend(
                successors(world, facts, instruction, address + 1)
                    .into_iter()
                    .map(|next| (next, party)),
            ),
        }
    }
    endings
}

fn gifts(world: &World, map: Id<Map>, instruction: &Instruction) -> Vec<Fact> {
    match instruction {
        Instruction::Do(Action::Set(flag)) => vec![Fact::Flag(*flag)],
        Instruction::Do(Action::Clue(clue)) => vec![Fact::Clue(*clue)],
        Instruction::Do(Action::Give(item)) => vec![Fact::Item(item.kind)],
        Instruction::Do(Action::Alter(border, edge)) if edge.is_passable() || edge.is_locked() => {
            vec![Fact::Opened(map, *border)]
        }
        Instruction::Chest(hoard) => hoard.items.iter().map(|item| Fact::Item(item.kind)).collect(),
        Instruction::Shop(index) => {
            let shop = &world.maps[map].shops[*index];
            let clues = [&shop.rumours, &shop.tales, &shop.fortunes]
                .into_iter()
                .flatten()
                .filter_map(|saying| saying.clue);
            clues
                .map(Fact::Clue)
                .chain(shop.stock.iter().map(|item| Fact::Item(item.kind)))
                .collect()
        }
        _ => Vec::new(),
    }
}

fn successors(
    world: &World,
    facts: &Facts,
    instruction: &Instruction,
    next: Address,
) -> Vec<Address> {
    match instruction {
        Instruction::Stop | Instruction::Win => Vec::new(),
        Instruction::Jump(to) => vec![*to],
        Instruction::JumpIfLost(_, to) => vec![next, *to],
        Instruction::JumpUnless(condition, to) => {
            [facts.may_hold(condition).then_some(next), facts.may_fail(condition).then_some(*to)]
                .into_iter()
                .flatten()
                .collect()
        }
        Instruction::Choose(choices) => choices
            .iter()
            .filter(|choice| facts.may_hold(&choice.offered))
            .map(|choice| choice.start)
            .collect(),
        Instruction::Ask { answers, otherwise, riddle } => {
            let known = answers.iter().filter(|answer| {
                *riddle || answer.phrases.iter().any(|phrase| facts.knows(world, phrase))
            });
            known.map(|answer| answer.start).chain([*otherwise]).collect()
        }
        _ => vec![next],
    }
}
