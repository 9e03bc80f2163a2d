//! Squares and borders anywhere in the world, and not only on the map that the party is on.

use crate::game::{Border, Edge, Game, Map, Place};
use crate::rules::{Id, Square};

/// A [`Place`] without its facing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Spot {
    pub map: Id<Map>,
    pub at: Square,
}

impl From<Place> for Spot {
    fn from(Place { map, at, .. }: Place) -> Self {
        Self { map, at }
    }
}

/// What stands on a border of any map, now.
pub(super) fn edge_at(game: &Game, map: Id<Map>, border: Border) -> Edge {
    let altered = game.state().atlas.get(map).and_then(|chart| chart.edges.get(&border));
    altered.copied().unwrap_or_else(|| game.world().maps[map].edge(border))
}
