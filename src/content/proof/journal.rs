//! Checks the quests and the epilogue against all that a party can have done.

use pathfinding::prelude::bfs_reach;

use super::facts::Facts;
use crate::game::{Quest, Requirement, Telling, World};
use crate::text::{Parsed, Position};

pub(super) fn check(world: &World, facts: &Facts) -> Parsed<()> {
    for quest in &world.quests {
        blame(&quest.source, quest_fault(quest, facts))?;
    }
    if let Some(first) = world.quests.iter().find(|quest| quest.is_main) {
        let cause = "no chain of main quests leads from the start to one that has no `ends`";
        blame(&first.source, (!is_chained(&world.quests)).then(|| cause.into()))?;
    }
    for victory in &world.epilogue.victories {
        let cause = "this ending can never come about";
        blame(&victory.source, (!facts.may_hold(&victory.when)).then(|| cause.into()))?;
    }
    world.epilogue.fates.iter().try_for_each(|it| blame(&it.source, untold(&it.tellings, facts)))
}

fn blame(source: &Option<Position>, cause: Option<String>) -> Parsed<()> {
    source.as_ref().zip(cause).map_or(Ok(()), |(source, cause)| Err(source.error(cause)))
}

fn quest_fault(quest: &Quest, facts: &Facts) -> Option<String> {
    let is_never =
        |any: &[Requirement]| !any.is_empty() && !any.iter().any(|it| facts.may_hold(it));
    if is_never(&quest.openings) {
        Some("this quest can never be opened".into())
    } else if !quest.is_main && quest.ends.is_empty() {
        Some("this quest can never be done: it has no `ends`".into())
    } else if let Some(step) = quest.steps.iter().find(|step| is_never(&step.until)) {
        Some(format!("the step `{}` can never be passed", step.text))
    } else {
        untold(&quest.ends, facts).or_else(|| untold(&quest.failures, facts))
    }
}

fn untold(tellings: &[Telling], facts: &Facts) -> Option<String> {
    let is_shadowed = |index| tellings[..index].iter().any(|it: &Telling| it.when.0.is_empty());
    let never =
        (0..tellings.len()).find(|&it| is_shadowed(it) || !facts.may_hold(&tellings[it].when));
    never.map(|index| format!("`{:.40}` can never be told", tellings[index].text))
}

/// Each link is open or done once the one before is done, and the last is never done. So whatever
/// the party does, the first link that is not done is open.
fn is_chained(quests: &[Quest]) -> bool {
    let links =
        || (0..quests.len()).filter(|&it| quests[it].is_main && quests[it].failures.is_empty());
    let sequels =
        |&link: &usize| links().filter(move |&it| quests[it].after.contains(&quests[link].key));
    let mut firsts = links().filter(|&link| quests[link].openings.is_empty());
    firsts.any(|first| bfs_reach(first, sequels).any(|link| quests[link].ends.is_empty()))
}
