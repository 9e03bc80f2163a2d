//! Finds the rewards that can be had again, by backing out of the event that gave them.

use std::collections::{BTreeMap, BTreeSet};

use pathfinding::prelude::dfs_reach;

use crate::game::{Action, Address, Instruction, Map, Requirement, StoryEvent, Test, World};
use crate::text::{Warning, WarningCause};

/// Bounds the work for one event, however many flags it tests and sets.
const PATH_LIMIT: usize = 50_000;

/// A way through an event, as far as `next`, that leaves the same way open for next time.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Path {
    next: Address,
    /// The answers that it has relied on, to tests that the event can change.
    relied_on: BTreeSet<(Test, bool)>,
    settled: BTreeMap<Test, bool>,
    is_rewarded: bool,
}

struct Search<'a> {
    event: &'a StoryEvent,
    changeable: BTreeSet<Test>,
}

pub(super) fn repeatable(world: &World) -> impl Iterator<Item = Warning> {
    let faulty = world.maps.iter().flat_map(|(_, map)| {
        (0..map.events.len()).filter(|&index| is_repeatable(map, index)).map(|it| &map.events[it])
    });
    faulty.map(|it| Warning { position: it.source.clone(), cause: WarningCause::RepeatableReward })
}

fn is_repeatable(map: &Map, index: usize) -> bool {
    let event = &map.events[index];
    let changeable = event.actions().filter_map(|action| Some(action.settles()?.0)).collect();
    let search = Search { event, changeable };
    // An earlier event takes this one's place once its own condition holds.
    let rivals = map.events[..index].iter().filter(|rival| {
        rival.trigger == event.trigger && rival.squares.is_superset(&event.squares) && !rival.once
    });
    let mut start = Path::default();
    start.relied_on.extend(&event.condition.0);
    start
        .relied_on
        .extend(rivals.flat_map(|it| &it.condition.0).map(|&(it, wanted)| (it, !wanted)));
    let mut paths = dfs_reach(start, |path| search.onward(path)).take(PATH_LIMIT);
    paths.any(|path| path.is_rewarded && event.program.get(path.next).is_some_and(lets_out))
}

/// Whether the event can end there, undone.
fn lets_out(instruction: &Instruction) -> bool {
    use Instruction::{Chest, Fight, FightIn, Provoke, Stop, Volunteer};
    matches!(instruction, Stop | Volunteer | Fight(_) | FightIn(_) | Provoke(_) | Chest(_))
}

impl Search<'_> {
    fn onward(&self, path: &Path) -> Vec<Path> {
        let (next, to) = (path.next + 1, |next| Path { next, ..path.clone() });
        match self.event.program.get(path.next) {
            None | Some(Instruction::Stop | Instruction::Win) => Vec::new(),
            Some(Instruction::Jump(address)) => vec![to(*address)],
            Some(Instruction::JumpIfLost(_, address)) => vec![to(next), to(*address)],
            Some(Instruction::JumpUnless(Requirement(tests), address)) => {
                let failing =
                    |&(test, wanted): &(Test, bool)| self.given(to(*address), &[(test, !wanted)]);
                tests.iter().filter_map(failing).chain(self.given(to(next), tests)).collect()
            }
            Some(Instruction::Choose(choices)) => {
                choices.iter().filter_map(|it| self.given(to(it.start), &it.offered.0)).collect()
            }
            Some(Instruction::Ask { answers, otherwise, .. }) => {
                answers.iter().map(|answer| answer.start).chain([*otherwise]).map(to).collect()
            }
            Some(Instruction::Do(action)) => Vec::from_iter(after(to(next), action)),
            Some(Instruction::Chest(_)) => vec![Path { is_rewarded: true, ..to(next) }],
            Some(_) => vec![to(next)],
        }
    }

    /// `None` if the tests cannot give these answers on this path.
    fn given(&self, mut path: Path, answers: &[(Test, bool)]) -> Option<Path> {
        for &(test, answer) in answers.iter().filter(|(it, _)| self.changeable.contains(it)) {
            match path.settled.get(&test) {
                Some(&settled) if settled == answer => {}
                None if !path.relied_on.contains(&(test, !answer)) => {
                    path.relied_on.insert((test, answer));
                }
                _ => return None,
            }
        }
        Some(path)
    }
}

/// `None` if the action shuts this way for next time, or is a price that makes the rest a trade.
fn after(mut path: Path, action: &Action) -> Option<Path> {
    use Action::{Experience, Give, Gold, Pay, Raise, Take, Teach};
    path.is_rewarded |= matches!(action, Give(_) | Gold(_) | Experience(_) | Raise(_) | Teach(..));
    path.settled.extend(action.settles());
    let shuts = action.settles().is_some_and(|(it, now)| path.relied_on.contains(&(it, !now)));
    (!shuts && !matches!(action, Pay(_) | Take(_))).then_some(path)
}
