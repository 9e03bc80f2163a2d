//! A set of pixels, kept as spans so that work on it goes by its rim and not by its area.

use crate::gfx::geometry::{Point, Rect};
use crate::gfx::grid::Span;

/// The left side of a pixel, where a span starts or stops. They sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Boundary(i32);

impl Boundary {
    const COLUMN_BITS: u32 = i16::BITS;
    const LAST: Self = Self(i32::MAX);

    pub fn new(x: i32, y: i32) -> Self {
        Self((y << Self::COLUMN_BITS) + x)
    }

    fn point(self) -> Point {
        let x = i32::from(self.0 as i16);
        Point::new(x, (self.0 - x) >> Self::COLUMN_BITS)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Mask {
    /// In order and all different. Each pair is a span.
    boundaries: Vec<Boundary>,
}

impl Mask {
    /// The pixels that have an odd number of `crossings` to their left. Each row has an even number.
    pub fn from_crossings(mut crossings: Vec<Boundary>) -> Self {
        crossings.sort_unstable();
        let mut boundaries = Vec::with_capacity(crossings.len());
        for crossing in crossings {
            if boundaries.pop_if(|last| *last == crossing).is_none() {
                boundaries.push(crossing);
            }
        }
        Self { boundaries }
    }

    /// From spans in reading order that do not touch.
    pub fn from_spans(spans: impl IntoIterator<Item = Span>) -> Self {
        let mut boundaries = Vec::new();
        for Span { y, left, right } in spans {
            boundaries.extend([Boundary::new(left, y), Boundary::new(right, y)]);
        }
        Self { boundaries }
    }

    /// In reading order.
    pub fn spans(&self) -> impl DoubleEndedIterator<Item = Span> {
        self.boundaries.as_chunks().0.iter().map(|&[start, end]| {
            let (start, end) = (start.point(), end.point());
            Span { y: start.y, left: start.x, right: end.x }
        })
    }

    pub fn bounds(&self) -> Rect {
        Span::bounds(self.spans())
    }

    pub fn moved(&self, dx: i32, dy: i32) -> Self {
        let step = Boundary::new(dx, dy);
        Self { boundaries: self.boundaries.iter().map(|it| Boundary(it.0 + step.0)).collect() }
    }

    pub fn within(&self, area: Rect) -> Self {
        Self::from_spans(self.spans().filter_map(|span| span.within(area)))
    }

    pub fn intersection(&self, other: &Self) -> Self {
        self.filter_by(other, true)
    }

    /// The pixels outside the mask that share a side with one inside. Some may come twice.
    pub fn border(&self) -> impl Iterator<Item = Span> {
        let ends = self.spans().flat_map(|span| {
            [span.left - 1, span.right].map(|left| Span { left, right: left + 1, ..span })
        });
        let [above, below] = [-1, 1].map(|dy| self.moved(0, dy).filter_by(self, false));
        ends.chain(above.spans().chain(below.spans()).collect::<Vec<_>>())
    }

    /// The pixels that are in `other` too, or else those that are not.
    fn filter_by(&self, other: &Self, in_other: bool) -> Self {
        // Whether a place is inside a mask goes by how many of its boundaries have been passed.
        let is_inside = |passed: usize| passed % 2 == 1;
        let (mut ours, mut theirs) = (0, 0);
        let mut boundaries = Vec::with_capacity(self.boundaries.len());
        while let Some(&our_next) = self.boundaries.get(ours) {
            let their_next = other.boundaries.get(theirs).copied().unwrap_or(Boundary::LAST);
            ours += usize::from(our_next <= their_next);
            theirs += usize::from(their_next <= our_next);
            let is_kept = is_inside(ours) && is_inside(theirs) == in_other;
            if is_kept != is_inside(boundaries.len()) {
                boundaries.push(our_next.min(their_next));
            }
        }
        Self { boundaries }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use proptest::prelude::*;

    use super::*;

    fn mask() -> impl Strategy<Value = Mask> {
        prop::collection::vec((-4..4, -4..4, -2..2), 0..12).prop_map(|pairs| {
            let crossings = pairs.into_iter().flat_map(|(a, b, y)| [(a, y), (b, y)]);
            Mask::from_crossings(crossings.map(|(x, y)| Boundary::new(x, y)).collect())
        })
    }

    fn pixels(spans: impl Iterator<Item = Span>) -> HashSet<Point> {
        spans.flat_map(|span| span.area().points()).collect()
    }

    proptest! {
        #[test]
        fn masks_behave_as_sets_of_pixels(a in mask(), b in mask()) {
            let (in_a, in_b) = (pixels(a.spans()), pixels(b.spans()));
            prop_assert_eq!(pixels(a.intersection(&b).spans()), &in_a & &in_b);
            let sides = |at: &Point| [at.moved(-1, 0), at.moved(1, 0), at.moved(0, -1), at.moved(0, 1)];
            let beside: HashSet<_> = in_a.iter().flat_map(sides).collect();
            prop_assert_eq!(pixels(a.border()), &beside - &in_a);
        }
    }
}
