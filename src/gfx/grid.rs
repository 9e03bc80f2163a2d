//! A value for each pixel of a rectangle.

use super::{Point, Rect};

#[derive(Clone, Debug)]
pub(crate) struct Grid<T> {
    pub area: Rect,
    values: Vec<T>,
}

impl<T: Copy + Default> Grid<T> {
    pub fn new(area: Rect) -> Self {
        Self { area, values: vec![T::default(); (area.width.max(0) * area.height.max(0)) as usize] }
    }

    pub fn from_fn(area: Rect, value: impl FnMut(Point) -> T) -> Self {
        Self { area, values: area.points().map(value).collect() }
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

    pub fn values(&self) -> &[T] {
        &self.values
    }
}
