//! A value for each pixel of a rectangle.

use std::ops::Range;

use super::geometry::{Point, Rect};

/// Pixels side by side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub y: i32,
    pub left: i32,
    /// The first column past the end.
    pub right: i32,
}

impl Span {
    /// The rows of an area.
    pub fn rows(area: Rect) -> impl Iterator<Item = Self> {
        (area.y..area.bottom()).map(move |y| Self { y, left: area.x, right: area.right() })
    }

    /// The smallest area that holds all of `spans`.
    pub fn bounds(spans: impl IntoIterator<Item = Self>) -> Rect {
        spans.into_iter().map(Self::area).reduce(Rect::union).unwrap_or_default()
    }

    pub fn len(self) -> usize {
        (self.right - self.left) as usize
    }

    pub fn columns(self) -> Range<i32> {
        self.left..self.right
    }

    pub fn area(self) -> Rect {
        Rect::new(self.left, self.y, self.right - self.left, 1)
    }

    pub fn moved(self, dx: i32, dy: i32) -> Self {
        Self { y: self.y + dy, left: self.left + dx, right: self.right + dx }
    }

    /// The part that is inside `area`, if any is.
    pub fn within(self, area: Rect) -> Option<Self> {
        let (left, right) = (self.left.max(area.x), self.right.min(area.right()));
        (left < right && (area.y..area.bottom()).contains(&self.y)).then_some(Self {
            left,
            right,
            ..self
        })
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Grid<T> {
    pub area: Rect,
    values: Vec<T>,
}

impl<T: Copy + Default> Grid<T> {
    pub fn new(area: Rect) -> Self {
        Self { area, values: vec![T::default(); (area.width.max(0) * area.height.max(0)) as usize] }
    }

    /// The values along a span that lies within the area.
    pub fn along(&self, span: Span) -> &[T] {
        &self.values[self.index(Point::new(span.left, span.y))..][..span.len()]
    }

    pub fn along_mut(&mut self, span: Span) -> &mut [T] {
        let start = self.index(Point::new(span.left, span.y));
        &mut self.values[start..][..span.len()]
    }

    /// Where a pixel of the area is among the [`values`](Self::values).
    pub fn index(&self, at: Point) -> usize {
        ((at.y - self.area.y) * self.area.width + at.x - self.area.x) as usize
    }

    /// Everything outside the area has the default value.
    pub fn get(&self, at: Point) -> T {
        if self.area.contains(at) { self.values[self.index(at)] } else { T::default() }
    }

    pub fn set(&mut self, at: Point, value: T) {
        if self.area.contains(at) {
            let index = self.index(at);
            self.values[index] = value;
        }
    }

    pub fn moved(self, dx: i32, dy: i32) -> Self {
        Self {
            area: self.area.corner().moved(dx, dy).sized(self.area.width, self.area.height),
            ..self
        }
    }

    /// The unbroken stretches of values that matter, in reading order.
    pub fn spans(&self, matters: impl Fn(T) -> bool) -> Vec<Span> {
        let mut spans = Vec::new();
        for row in Span::rows(self.area) {
            let values = self.along(row);
            let mut start = run_length(values, |value| !matters(value));
            while start < values.len() {
                let end = start + run_length(&values[start..], &matters);
                let [left, right] = [start, end].map(|index| row.left + index as i32);
                spans.push(Span { left, right, ..row });
                start = end + run_length(&values[end..], |value| !matters(value));
            }
        }
        spans
    }

    /// The smallest part that holds every value that matters.
    pub fn cropped(&self, matters: impl Fn(T) -> bool) -> Self {
        let area = Span::bounds(self.spans(matters));
        let rows: Vec<_> = Span::rows(area).map(|row| self.along(row)).collect();
        Self { area, values: rows.concat() }
    }

    /// Row by row.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.values
    }
}

/// How many of `values`, from the first, pass `test`.
fn run_length<T: Copy>(values: &[T], test: impl Fn(T) -> bool) -> usize {
    const AT_ONCE: usize = 16;
    // Unlike `all`, this does not stop early, and so is one vector comparison.
    let passes = |chunk: &&[T; AT_ONCE]| chunk.iter().fold(true, |all, &value| all & test(value));
    let skipped = AT_ONCE * values.as_chunks().0.iter().take_while(passes).count();
    skipped + values[skipped..].iter().take_while(|&&value| test(value)).count()
}
