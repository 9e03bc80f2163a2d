//! The full-screen map, with its legend and the player's notes.

use strum::VariantArray;

use super::canvas::WHOLE;
use super::desk::TICKS_PER_SECOND;
use super::explore::compass_of;
use super::views::{Knowledge, Plan, SIGHT, Symbol, draw_terrain};
use super::walk::Walk;
use super::widgets::Entry;
use super::{Canvas, Desk, Flow, Input, Response, Screen, ScreenName};
use crate::content::Colour;
use crate::game::town::Trade;
use crate::game::{Edge, Game, NOTE_LIMIT, Setting};
use crate::gfx::{Point, Rect};
use crate::hardware::keyboard::Key;
use crate::rules::{Direction, Square};

const MAP: Rect = Rect::new(8, 8, 432, 428);
const LEGEND: Rect = Rect::new(448, 8, 184, 428);
const EDGES: [(Edge, &str); 7] = [
    (Edge::Wall, "Wall"),
    (Edge::Door, "Door"),
    (Edge::Locked, "Locked door"),
    (Edge::Sealed, "Magic lock"),
    (Edge::Discovered, "Secret door"),
    (Edge::Arch, "Arch"),
    (Edge::Grate, "Bars"),
];

pub(super) struct Automap {
    knowledge: Knowledge,
    cursor: Square,
}

impl Automap {
    pub fn new(desk: &Desk) -> Self {
        Self { knowledge: Knowledge::Explored, cursor: desk.game.state().place.at }
    }

    pub fn vision(desk: &Desk) -> Self {
        Self { knowledge: Knowledge::Everything, ..Self::new(desk) }
    }

    fn note<'a>(&self, game: &'a Game) -> &'a str {
        game.chart().notes.get(&self.cursor).map_or("", String::as_str)
    }

    /// What is said of the square under the cursor.
    fn caption<'a>(&self, game: &'a Game) -> &'a str {
        match self.note(game) {
            "" if game.known_route(self.cursor).is_none() => "You know no way there.",
            "" => game
                .map()
                .cell(self.cursor)
                .and_then(|cell| cell.district.as_deref())
                .unwrap_or_default(),
            note => note,
        }
    }

    /// Vision may be cast in camp, from which no one walks.
    fn walk(&self, desk: &mut Desk) -> Response {
        if self.knowledge == Knowledge::Everything || self.cursor == desk.game.state().place.at {
            return Ok(Flow::Close);
        }
        Ok(Walk::to(desk, self.cursor).map_or(Flow::Stay, Flow::swap))
    }
}

impl Screen for Automap {
    fn name(&self, _: &Desk) -> ScreenName {
        ScreenName::Map
    }

    fn input(&mut self, desk: &mut Desk, input: Input) -> Response {
        let cursor = self.cursor;
        match input {
            Input::Key(Key::Esc | Key::Tab | Key::Char('?' | '/')) => return Ok(Flow::Close),
            Input::Key(Key::Enter) => return self.walk(desk),
            Input::Square(square) if square == cursor => return self.walk(desk),
            Input::Square(square) => self.cursor = square,
            Input::Key(key) if key.shortcut() == Some('n') => {
                let entry = Entry::text("Note:", NOTE_LIMIT, move |desk, note| {
                    Flow::close_after(desk.game.write_note(cursor, &note))
                });
                return Ok(Flow::open(entry.starting_with(self.note(&desk.game))));
            }
            _ => {
                if let Some(way) = compass_of(input)
                    && desk.game.map().cell(cursor.step(way)).is_some()
                {
                    self.cursor = cursor.step(way);
                }
            }
        }
        Ok(Flow::Stay)
    }

    fn draw(&self, desk: &Desk, canvas: &mut Canvas) {
        let game = &desk.game;
        let plan = draw_map(game, canvas, self.knowledge);
        canvas.blinks = desk.options.flashes;
        let dim = canvas.blinks && desk.ticks % TICKS_PER_SECOND >= TICKS_PER_SECOND / 2;
        let party = plan.area_of(game.state().place.at);
        canvas.fill(party.inset(2, 2), if dim { Colour::Black } else { Colour::Red });
        Plan::stamp(canvas, party, '*', Colour::White);
        canvas.border(plan.area_of(self.cursor).inset(-1, -1), 1, Colour::Yellow);
        canvas.prompt(self.caption(game));
        canvas.hints(&[
            ("↑↓←→", "point"),
            ("Enter", "walk there"),
            ("N", "write a note"),
            ("Esc", "close"),
        ]);
    }
}

/// Draws everything on the party's map, and gives the part of the screen that it takes.
pub(crate) fn draw_whole_map(game: &Game, canvas: &mut Canvas) -> Rect {
    draw_map(game, canvas, Knowledge::Everything);
    WHOLE.inset(-8, -8)
}

fn draw_map<'a>(game: &'a Game, canvas: &mut Canvas, knowledge: Knowledge) -> Plan<'a> {
    let across = game.map().size();
    let pitch = (MAP.height - 8) / i32::from(across);
    let corner = MAP.centre(pitch * i32::from(across), pitch * i32::from(across)).corner();
    let plan = Plan { game, knowledge, corner, first: Square::default(), across, pitch };
    canvas.frame(MAP);
    canvas.frame(LEGEND);
    let below_name = canvas.paragraph(LEGEND.inset(8, 6), &game.map().name, Colour::Yellow);
    let mut legend = Legend { next: below_name.corner().moved(0, 6) };
    legend.explain_glyph(canvas, ('*', Colour::White), "The party");
    if game.map().setting == Setting::Outdoors {
        draw_land(&plan, canvas);
        legend.explain_symbol(canvas, Symbol::Note);
    } else {
        draw_streets(&plan, canvas);
        legend.explain_streets(canvas, game);
    }
    plan
}

/// Towns and dungeons are drawn on dotted paper.
fn draw_streets(plan: &Plan, canvas: &mut Canvas) {
    canvas.palette = canvas.looks.palette(Some("chart"));
    for square in plan.squares() {
        canvas.fill(plan.area_of(square).corner().sized(1, 1), Colour::Stone);
    }
    plan.draw(canvas, |canvas, area| canvas.fill(area, Colour::Moss));
}

/// Outdoors the party maps all that it has had in view.
fn draw_land(plan: &Plan, canvas: &mut Canvas) {
    let chart = plan.game.chart();
    let is_seen = |square: &Square| {
        plan.knowledge == Knowledge::Everything
            || chart.visited.iter().any(|trodden| trodden.range_to(*square) <= SIGHT)
    };
    for square in plan.squares().filter(is_seen) {
        draw_terrain(plan.game, canvas, square, plan.area_of(square));
        canvas.hotspot(plan.area_of(square), Input::Square(square));
    }
    let (glyph, colour) = Symbol::Note.glyph();
    chart.notes.keys().for_each(|&square| Plan::stamp(canvas, plan.area_of(square), glyph, colour));
}

/// The legend, as far as it has been written.
struct Legend {
    next: Point,
}

impl Legend {
    /// Writes a row, and gives its corner.
    fn explain_glyph(
        &mut self,
        canvas: &mut Canvas,
        (glyph, colour): (char, Colour),
        meaning: &str,
    ) -> Point {
        let at = self.next;
        self.next = at.cell(0, 1);
        Plan::stamp(canvas, at.span(2), glyph, colour);
        canvas.text(at.cell(3, 0), meaning, Colour::Grey);
        at
    }

    fn explain_symbol(&mut self, canvas: &mut Canvas, symbol: Symbol) {
        self.explain_glyph(canvas, symbol.glyph(), &symbol.to_string());
    }

    fn explain_streets(&mut self, canvas: &mut Canvas, game: &Game) {
        const BLANK: (char, Colour) = (' ', Colour::Black);
        let at = self.explain_glyph(canvas, BLANK, "Explored");
        canvas.fill(at.span(2).inset(1, 1), Colour::Moss);
        for (edge, meaning) in EDGES {
            let at = self.explain_glyph(canvas, BLANK, meaning);
            Plan::draw_edge(canvas, at.moved(0, 8).sized(16, 16), Direction::North, edge);
        }
        for &symbol in Symbol::VARIANTS {
            self.explain_symbol(canvas, symbol);
        }
        for &trade in Trade::VARIANTS {
            if game.map().shops.iter().any(|shop| shop.trade == trade) {
                let glyph = (Symbol::letter_of(trade), Colour::Yellow);
                self.explain_glyph(canvas, glyph, &trade.to_string());
            }
        }
    }
}
