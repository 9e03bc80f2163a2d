//! Finds the events that may take an item away while the game still needs it.

use super::facts::Fact;
use super::tour::{EventId, Loan, Tour};
use crate::game::{Action, Instruction, Requirement, StoryEvent, Test, Trigger, World};
use crate::rules::{Id, ItemKind};
use crate::text::{Warning, WarningCause};

pub(super) fn fatal(world: &World) -> impl Iterator<Item = Warning> {
    events(world).filter_map(|(id, event)| {
        let mut taken = event.actions().filter_map(|action| match *action {
            Action::Take(item) => Some(item),
            _ => None,
        });
        let item = taken.find(|&item| is_unique(world, item) && is_missed(world, id, item))?;
        let cause = WarningCause::FatalTake(world.rules.items.names.key(item).into());
        Some(Warning { position: event.source.clone(), cause })
    })
}

fn events(world: &World) -> impl Iterator<Item = (EventId, &StoryEvent)> {
    world.maps.iter().flat_map(|(id, map)| map.events.iter().map(move |it| ((id, it.number), it)))
}

/// Whether only one event gives it, and not whenever the party is without it.
fn is_unique(world: &World, item: Id<ItemKind>) -> bool {
    let gives = |instruction: &Instruction| match instruction {
        Instruction::Do(Action::Give(given)) => given.kind == item,
        Instruction::Chest(chest) => chest.items.iter().any(|it| it.kind == item),
        _ => false,
    };
    let mut stock = world.maps.iter().flat_map(|(_, map)| &map.shops).flat_map(|it| &it.stock);
    let givers: Vec<_> = events(world).filter(|(_, it)| it.program.iter().any(gives)).collect();
    let is_renewed = |giver: &StoryEvent| !giver.once && tests(giver, item, false);
    !stock.any(|it| it.kind == item) && matches!(givers[..], [(_, giver)] if !is_renewed(giver))
}

fn tests(event: &StoryEvent, item: Id<ItemKind>, wanted: bool) -> bool {
    event.requirements().any(|Requirement(tests)| tests.contains(&(Test::Has(item), wanted)))
}

/// Plays as a party would that handed the item over at the first chance, having used it only
/// where it had to on the way there.
fn is_missed(world: &World, taker: EventId, item: Id<ItemKind>) -> bool {
    let needs_it = |it: &StoryEvent| it.trigger == Trigger::Use(item) || tests(it, item, true);
    let mut users: Vec<_> = events(world).filter(|&(id, it)| id != taker && needs_it(it)).collect();
    let mut loan = Loan { item, events: [taker].into() };
    while !users.is_empty() {
        let (tour, facts) = Tour::last(world, Some(&loan));
        if facts.has(Fact::Taken(taker.0, taker.1, item)) {
            return tour.finishes.is_empty();
        }
        let is_near = |&((map, _), event): &(EventId, &StoryEvent)| {
            tour.touched.iter().any(|spot| spot.map == map && event.squares.contains(&spot.at))
        };
        let Some(next) = users.iter().position(is_near) else { break };
        loan.events.insert(users.remove(next).0);
    }
    false
}
