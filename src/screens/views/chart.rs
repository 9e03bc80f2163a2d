//! A town or dungeon level drawn as a plan, for the automap and the small map.

use super::marks::Marks;
use crate::content::Colour;
use crate::game::{Border, Edge, Game};
use crate::gfx::{GLYPH_HEIGHT, GLYPH_WIDTH, Point, Rect};
use crate::rules::{Direction, Square};
use crate::screens::canvas::board_area;
use crate::screens::{Canvas, Input};

const WALL: i32 = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::screens) enum Knowledge {
    Explored,
    /// As the Vision spell shows it.
    Everything,
}

/// How the party has come to know a square.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::screens) enum Discovery {
    Walked,
    /// By sight or by magic.
    Mapped,
}

/// A part of the map at some size.
pub(in crate::screens) struct MapView<'a> {
    pub game: &'a Game,
    pub knowledge: Knowledge,
    pub corner: Point,
    /// The square at that corner, and how many are shown each way.
    pub first: Square,
    pub across: i16,
    /// In pixels.
    pub pitch: i32,
}

impl MapView<'_> {
    pub fn area_of(&self, square: Square) -> Rect {
        board_area(self.corner, self.pitch, square.moved(-self.first.x, -self.first.y))
    }

    pub fn squares(&self) -> impl Iterator<Item = Square> {
        let shown = Square::board(self.across).map(|spot| self.first.moved(spot.x, spot.y));
        shown.filter(|&square| self.game.map().cell(square).is_some())
    }

    pub fn knows(&self, square: Square) -> bool {
        match self.knowledge {
            Knowledge::Explored => self.game.site().knows(square),
            Knowledge::Everything => !self.game.site().is_rock(square),
        }
    }

    /// The sides of a square as they are drawn.
    pub fn sides(&self, square: Square) -> [(Direction, Edge); 4] {
        Direction::ALL.map(|way| match self.knowledge {
            Knowledge::Explored => (way, self.game.senses().apparent_edge(Border::of(square, way))),
            Knowledge::Everything => (way, self.game.site().edge(Border::of(square, way))),
        })
    }

    /// Draws the plan, with `paint_floor` for the squares that the party knows.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        marks: &Marks,
        paint_floor: impl Fn(&mut Canvas, Rect, Discovery),
    ) {
        let chart = self.game.chart();
        for square in self.squares().filter(|&square| chart.knows(square)) {
            let is_walked = chart.visited.contains(&square);
            let how = if is_walked { Discovery::Walked } else { Discovery::Mapped };
            paint_floor(canvas, self.area_of(square), how);
        }
        for square in self.squares() {
            let area = self.area_of(square);
            if let Some(mark) = marks.get(&square) {
                Self::stamp(canvas, area, mark.glyph, mark.colour);
            }
            if self.knows(square) {
                for (way, edge) in self.sides(square) {
                    Self::draw_edge(canvas, area, way, edge);
                }
            }
            canvas.hotspot(area, Input::Square(square));
        }
    }

    pub fn stamp(canvas: &mut Canvas, area: Rect, glyph: char, colour: Colour) {
        canvas.symbols(area.centre(GLYPH_WIDTH, GLYPH_HEIGHT).corner().moved(1, 1), glyph, colour);
    }

    /// Doors differ in shape as well as colour: solid, barred if locked, and dotted if secret.
    pub fn draw_edge(canvas: &mut Canvas, area: Rect, way: Direction, edge: Edge) {
        let pitch = area.width;
        // A stretch of the border, in pixels along it, reaching `out` beyond the wall each side.
        let stretch = |from: i32, to: i32, out: i32| match way {
            Direction::North | Direction::South => Rect::new(
                area.x + from,
                if way == Direction::North { area.y } else { area.bottom() } - 1 - out,
                to - from,
                WALL + 2 * out,
            ),
            Direction::West | Direction::East => Rect::new(
                if way == Direction::West { area.x } else { area.right() } - 1 - out,
                area.y + from,
                WALL + 2 * out,
                to - from,
            ),
        };
        let (near, far) = (pitch / 4, pitch - pitch / 4);
        let wall = [(stretch(-1, pitch + 1, 0), Colour::White)];
        let jambs =
            [(stretch(-1, near, 0), Colour::White), (stretch(far, pitch + 1, 0), Colour::White)];
        let leaf = |colour| (stretch(near, far, 2), colour);
        let dots = |colour| {
            (near..far).step_by(3).map(move |from| (stretch(from + 1, from + 2, 1), colour))
        };
        let strokes: Vec<_> = match edge {
            Edge::Open => Vec::new(),
            Edge::Wall => wall.into(),
            Edge::Arch => jambs.into(),
            Edge::Door => jambs
                .into_iter()
                .chain([leaf(Colour::Yellow), (stretch(near + 1, far - 1, 1), Colour::Black)])
                .collect(),
            Edge::Locked | Edge::Trapped => jambs.into_iter().chain([leaf(Colour::Red)]).collect(),
            Edge::Sealed => jambs
                .into_iter()
                .chain([
                    leaf(Colour::Purple),
                    (stretch(pitch / 2 - 1, pitch / 2 + 1, 4), Colour::White),
                ])
                .collect(),
            Edge::Secret | Edge::Discovered => {
                jambs.into_iter().chain(dots(Colour::Green)).collect()
            }
            Edge::Grate => (0..pitch)
                .step_by(4)
                .map(|from| (stretch(from, from + 2, 0), Colour::Grey))
                .collect(),
        };
        strokes.into_iter().for_each(|(area, colour)| canvas.fill(area, colour));
    }
}
