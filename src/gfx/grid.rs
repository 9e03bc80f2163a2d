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

    /// The smallest part that holds every value that matters.
    pub fn cropped(&self, matters: impl Fn(&T) -> bool) -> Self {
        let extents = Span::rows(self.area).filter_map(|row| {
            let values = self.along(row);
            let first = values.iter().position(&matters)?;
            let last = values.iter().rposition(&matters)?;
            Some(Rect::new(row.left + first as i32, row.y, (last - first + 1) as i32, 1))
        });
        let area = extents.reduce(Rect::union).unwrap_or_default();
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
