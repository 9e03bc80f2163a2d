//! Which of the six is meant.

use crate::game::world::PARTY_SIZE;

/// A place in the marching order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Member(usize);

impl Member {
    pub fn new(index: usize) -> Option<Self> {
        (index < PARTY_SIZE).then_some(Self(index))
    }

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..PARTY_SIZE).map(Self)
    }

    pub fn index(self) -> usize {
        self.0
    }

    /// As the player knows it, from 1.
    pub fn number(self) -> usize {
        self.index() + 1
    }

    pub fn next(self) -> Self {
        Self((self.0 + 1) % PARTY_SIZE)
    }

    pub fn previous(self) -> Self {
        Self((self.0 + PARTY_SIZE - 1) % PARTY_SIZE)
    }
}
