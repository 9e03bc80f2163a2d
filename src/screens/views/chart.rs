//! A town or dungeon level drawn as a plan, for the automap and the small map.

use strum::{Display, VariantArray};

use crate::content::Colour;
use crate::game::story::{Instruction, Trigger};
use crate::game::town::Trade;
use crate::game::{Border, Edge, Game, TrapState};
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

/// What can be marked on a square, other than a shop.
#[derive(Clone, Copy, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "title_case")]
pub(in crate::screens) enum Symbol {
    StairsUp,
    StairsDown,
    Trap,
    #[strum(to_string = "Anti-magic")]
    AntiMagic,
    #[strum(to_string = "Your note")]
    Note,
    #[strum(to_string = "Something")]
    Special,
}

impl Symbol {
    pub fn glyph(self) -> (char, Colour) {
        match self {
            Self::StairsUp => ('▲', Colour::White),
            Self::StairsDown => ('▼', Colour::White),
            Self::Trap => ('^', Colour::Yellow),
            Self::AntiMagic => ('≈', Colour::White),
            Self::Note => ('♦', Colour::Yellow),
            Self::Special => ('•', Colour::Cyan),
        }
    }

    pub fn letter_of(trade: Trade) -> char {
        match trade {
            Trade::Armoury => 'A',
            Trade::Blacksmith => 'B',
            Trade::GeneralStore => 'G',
            Trade::Bank => '$',
            Trade::Temple => '+',
            Trade::TrainingHall => 'H',
            Trade::Inn => 'I',
            Trade::Tavern => 'T',
            Trade::MagicStore => 'M',
        }
    }
}

/// A part of the map at some size.
pub(in crate::screens) struct Plan<'a> {
    pub game: &'a Game,
    pub knowledge: Knowledge,
    pub corner: Point,
    /// The square at that corner, and how many are shown each way.
    pub first: Square,
    pub across: i16,
    /// In pixels.
    pub pitch: i32,
}

impl Plan<'_> {
    pub fn area_of(&self, square: Square) -> Rect {
        board_area(self.corner, self.pitch, square.moved(-self.first.x, -self.first.y))
    }

    pub fn squares(&self) -> impl Iterator<Item = Square> {
        let shown = Square::board(self.across).map(|spot| self.first.moved(spot.x, spot.y));
        shown.filter(|&square| self.game.map().cell(square).is_some())
    }

    /// Draws the plan, with `paint_floor` for the squares that have been walked.
    pub fn draw(&self, canvas: &mut Canvas, paint_floor: impl Fn(&mut Canvas, Rect)) {
        let visited = |square: &Square| self.game.chart().visited.contains(square);
        self.squares().filter(visited).for_each(|square| paint_floor(canvas, self.area_of(square)));
        for square in self.squares() {
            let area = self.area_of(square);
            let known = self.knowledge == Knowledge::Everything || visited(&square);
            if let Some((glyph, colour)) =
                self.mark(canvas, square, known).filter(|_| square != self.game.state().place.at)
            {
                Self::stamp(canvas, area, glyph, colour);
            }
            for way in Direction::ALL.into_iter().filter(|_| known) {
                let border = Border::of(square, way);
                let edge = if self.knowledge == Knowledge::Everything {
                    self.game.edge(border)
                } else {
                    self.game.apparent_edge(border)
                };
                Self::draw_edge(canvas, area, way, edge);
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

    /// The one glyph that a square gets. Notes and traps show even where no one has walked.
    fn mark(&self, canvas: &Canvas, square: Square, known: bool) -> Option<(char, Colour)> {
        let game = self.game;
        let sees_all = self.knowledge == Knowledge::Everything;
        let trapped = game.chart().traps.get(&square) == Some(&TrapState::Spotted)
            || (sees_all && game.armed_trap(square).is_some());
        let special = || {
            (sees_all && game.is_special(square))
                || game.decor(square).any(|decor| decor.wall.is_none())
        };
        let shows = |names: [&str; 2]| {
            game.decor(square)
                .any(|decor| names.contains(&canvas.looks.gallery.file(decor.art).stem()))
        };

        if game.chart().notes.contains_key(&square) {
            Some(Symbol::Note.glyph())
        } else if trapped {
            Some(Symbol::Trap.glyph())
        } else if !known {
            None
        } else if shows(["stairs-up", "ladder-up"]) {
            Some(Symbol::StairsUp.glyph())
        } else if shows(["stairs-down", "ladder-down"]) {
            Some(Symbol::StairsDown.glyph())
        } else if game.map().cell(square)?.anti_magic {
            Some(Symbol::AntiMagic.glyph())
        } else if let Some(trade) = self.trade_at(square) {
            Some((Symbol::letter_of(trade), Colour::Yellow))
        } else {
            special().then(|| Symbol::Special.glyph())
        }
    }

    /// The trade of the shop that stepping onto a square leads into.
    fn trade_at(&self, square: Square) -> Option<Trade> {
        self.game
            .pending_events(square)
            .filter(|(_, event)| event.trigger == Trigger::Enter)
            .flat_map(|(_, event)| &event.program)
            .find_map(|instruction| match instruction {
                Instruction::Shop(index) => Some(self.game.map().shops[*index].trade),
                _ => None,
            })
    }
}
