//! The squares that a fighter fills.

use crate::rules::{Direction, Square};

/// A block of squares, as wide as it is deep. Most fighters fill one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Body {
    /// The north-west one.
    pub corner: Square,
    pub size: u8,
}

impl From<Square> for Body {
    fn from(corner: Square) -> Self {
        Self { corner, size: 1 }
    }
}

impl Body {
    pub const SIZE_LIMIT: u8 = 3;

    pub fn moved_to(self, corner: Square) -> Self {
        Self { corner, ..self }
    }

    pub fn squares(self) -> impl Iterator<Item = Square> {
        Square::board(self.size.into()).map(move |it| self.corner.moved(it.x, it.y))
    }

    pub fn contains(self, square: Square) -> bool {
        self.nearest(square) == square
    }

    /// Its own square that is nearest to another.
    pub fn nearest(self, to: Square) -> Square {
        let within = |to: i16, first: i16| to.clamp(first, first + i16::from(self.size) - 1);
        Square::new(within(to.x, self.corner.x), within(to.y, self.corner.y))
    }

    /// Its square that is nearest to another body, and that body's nearest to it.
    pub fn facing_squares(self, other: impl Into<Self>) -> (Square, Square) {
        let other = other.into();
        let own = self.nearest(other.corner);
        (own, other.nearest(own))
    }

    pub fn steps_to(self, other: impl Into<Self>) -> i16 {
        let (own, theirs) = self.facing_squares(other);
        own.steps_to(theirs)
    }

    pub fn range_to(self, other: impl Into<Self>) -> i16 {
        let (own, theirs) = self.facing_squares(other);
        own.range_to(theirs)
    }

    pub fn bearing(self, other: impl Into<Self>) -> Direction {
        let (own, theirs) = self.facing_squares(other);
        own.bearing(theirs)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn body() -> impl Strategy<Value = Body> {
        let parts = (0..9_i16, 0..9_i16, 1..=Body::SIZE_LIMIT);
        parts.prop_map(|(x, y, size)| Body { corner: Square::new(x, y), size })
    }

    proptest! {
        #[test]
        fn bodies_are_as_far_apart_as_their_nearest_squares(one in body(), other in body()) {
            let steps = one.squares().flat_map(|a| other.squares().map(move |b| a.steps_to(b)));
            prop_assert_eq!(Some(one.steps_to(other)), steps.min());
        }
    }
}
