//! A value for each pixel of a rectangle.

use std::ops::Range;

use super::{Point, Rect};

/// Pixels side by side.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    pub start: Point,
    pub length: usize,
}

impl Span {
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.length as i32).map(move |step| self.start.moved(step, 0))
    }

    /// The rows of an area.
    pub fn rows(area: Rect) -> impl Iterator<Item = Self> {
        (area.y..area.bottom())
            .map(move |y| Self { start: Point::new(area.x, y), length: area.width as usize })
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

    pub fn from_fn(area: Rect, mut value: impl FnMut(Point) -> T) -> Self {
        let mut values = Vec::with_capacity((area.width.max(0) * area.height.max(0)) as usize);
        for y in area.y..area.bottom() {
            values.extend((area.x..area.right()).map(|x| value(Point::new(x, y))));
        }
        Self { area, values }
    }

    /// The values along a span that lies within the area.
    #[inline]
    pub fn along(&self, span: Span) -> &[T] {
        &self.values[self.range(span)]
    }

    #[inline]
    pub fn along_mut(&mut self, span: Span) -> &mut [T] {
        let range = self.range(span);
        &mut self.values[range]
    }

    #[inline]
    fn range(&self, span: Span) -> Range<usize> {
        let start = self.index(span.start).unwrap_or(0);
        start..start + span.length
    }

    #[inline]
    fn index(&self, at: Point) -> Option<usize> {
        self.area
            .contains(at)
            .then(|| ((at.y - self.area.y) * self.area.width + at.x - self.area.x) as usize)
    }

    /// Everything outside the area has the default value.
    #[inline]
    pub fn get(&self, at: Point) -> T {
        self.index(at).map_or_else(T::default, |index| self.values[index])
    }

    #[inline]
    pub fn set(&mut self, at: Point, value: T) {
        if let Some(index) = self.index(at) {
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
            Some(row.start.moved(first as i32, 0).sized((last - first + 1) as i32, 1))
        });
        let area = extents.reduce(Rect::union).unwrap_or_default();
        let rows: Vec<_> = Span::rows(area).map(|row| self.along(row)).collect();
        Self { area, values: rows.concat() }
    }

    pub fn values(&self) -> &[T] {
        &self.values
    }
}
