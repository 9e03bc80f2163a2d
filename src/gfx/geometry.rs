//! Places on the screen, in pixels.

pub(crate) const GLYPH_WIDTH: i32 = 8;
pub(crate) const GLYPH_HEIGHT: i32 = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub const fn moved(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x + dx, self.y + dy)
    }

    /// The place so many characters right and lines down.
    pub const fn cell(self, column: usize, row: usize) -> Self {
        self.moved(column as i32 * GLYPH_WIDTH, row as i32 * GLYPH_HEIGHT)
    }

    pub const fn sized(self, width: i32, height: i32) -> Rect {
        Rect::new(self.x, self.y, width, height)
    }

    /// The space that a line of so many characters takes from here.
    pub const fn span(self, columns: usize) -> Rect {
        self.sized(columns as i32 * GLYPH_WIDTH, GLYPH_HEIGHT)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub const SCREEN: Self = Self::new(0, 0, 640, 480);

    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    pub const fn corner(self) -> Point {
        Point::new(self.x, self.y)
    }

    pub const fn right(self) -> i32 {
        self.x + self.width
    }

    pub const fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub const fn inset(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x + dx, self.y + dy, self.width - 2 * dx, self.height - 2 * dy)
    }

    /// A rectangle of the given size in the middle of this one.
    pub const fn centre(self, width: i32, height: i32) -> Self {
        Self::new(
            self.x + (self.width - width) / 2,
            self.y + (self.height - height) / 2,
            width,
            height,
        )
    }

    pub const fn columns(self) -> usize {
        (self.width / GLYPH_WIDTH) as usize
    }

    pub const fn rows(self) -> usize {
        (self.height / GLYPH_HEIGHT) as usize
    }

    /// What is left once so much is taken off its top.
    pub fn below(self, pixels: i32) -> Self {
        Self { y: self.y + pixels, height: (self.height - pixels).max(0), ..self }
    }

    pub fn contains(self, point: Point) -> bool {
        (self.x..self.right()).contains(&point.x) && (self.y..self.bottom()).contains(&point.y)
    }

    pub fn intersection(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        Self::new(x, y, (right - x).max(0), (bottom - y).max(0))
    }

    pub fn overlaps(self, other: Self) -> bool {
        let shared = self.intersection(other);
        shared.width > 0 && shared.height > 0
    }

    /// The smallest rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let (right, bottom) = (self.right().max(other.right()), self.bottom().max(other.bottom()));
        Self::new(x, y, right - x, bottom - y)
    }

    /// Every pixel, row by row.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (self.y..self.bottom())
            .flat_map(move |y| (self.x..self.right()).map(move |x| Point::new(x, y)))
    }
}
