//! The cheapest way from one place to another, with every tie broken by a stated rule, so that a
//! seed's floors and a recording's routes do not depend on the order in which the search looks.

use std::hash::Hash;
use std::ops::Add;

use pathfinding::num_traits::Zero;
use pathfinding::prelude::dijkstra;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Step<Node, Rank> {
    /// At least 1.
    pub cost: u32,
    /// Of goals that are equally near, the least is taken.
    pub to: Node,
    /// Of ways to a node that are equally cheap, the one whose last step ranks least is taken.
    pub rank: Rank,
}

/// The nodes from `start` to the nearest goal, with both.
pub(crate) fn cheapest<Node, Rank, Steps>(
    start: Node,
    steps: impl Fn(Node) -> Steps,
    is_goal: impl Fn(Node) -> bool,
) -> Option<Vec<Node>>
where
    Node: Copy + Ord + Hash,
    Rank: Copy + Ord,
    Steps: Iterator<Item = Step<Node, Rank>>,
{
    let onward = |&node: &Node| steps(node).map(|step| (step.to, Way(Some(step))));
    dijkstra(&start, onward, |&node| is_goal(node)).map(|(nodes, _)| nodes)
}

/// A way's last step, with the cost of the whole.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Way<Node, Rank>(Option<Step<Node, Rank>>);

impl<Node, Rank> Add for Way<Node, Rank> {
    type Output = Self;

    fn add(self, onward: Self) -> Self {
        Self(match (self.0, onward.0) {
            (Some(before), Some(last)) => Some(Step { cost: before.cost + last.cost, ..last }),
            (before, last) => before.or(last),
        })
    }
}

impl<Node, Rank> Zero for Way<Node, Rank> {
    fn zero() -> Self {
        Self(None)
    }

    fn is_zero(&self) -> bool {
        self.0.is_none()
    }
}
