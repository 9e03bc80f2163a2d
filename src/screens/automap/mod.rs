//! The full-screen map, with its legend and the player's notes.

mod landing;
mod legend;

use std::collections::BTreeMap;

pub(super) use landing::Landing;
use legend::Legend;

use super::canvas::{MENU_LINE, WHOLE};
use super::views::{
    Discovery, Knowledge, MapView, Mark, Marks, Symbol, draw_terrain, known_contents, landmark_at,
    landmarks, offset, ways,
};
use super::walk::Walk;
use super::widgets::Entry;
use super::{Canvas, Flow, Input, Response, Screen, ScreenName, Session};
use crate::content::Colour;
use crate::game::{Game, NOTE_LIMIT, Setting};
use crate::gfx::Rect;
use crate::hardware::keyboard::Key;
use crate::rules::Square;

const BLINK_MOMENTS: u32 = 5;
const MAP: Rect = Rect::new(8, 8, 432, 428);
const LAST_LETTER: char = 'k';

pub(super) struct Automap {
    knowledge: Knowledge,
    cursor: Square,
}

impl Automap {
    pub fn new(session: &Session) -> Self {
        Self { knowledge: Knowledge::Explored, cursor: session.game.state().place.at }
    }

    pub fn vision(session: &Session) -> Self {
        Self { knowledge: Knowledge::Everything, ..Self::new(session) }
    }

    fn note<'a>(&self, game: &'a Game) -> &'a str {
        game.chart().notes.get(&self.cursor).map_or("", String::as_str)
    }

    /// What is said of the square under the cursor.
    fn caption(&self, session: &Session) -> String {
        let (game, gallery) = (&session.game, &session.content.looks.gallery);
        let mut words = known_contents(game, self.cursor);
        let is_known = self.knowledge == Knowledge::Everything || game.site().knows(self.cursor);
        let has_fixture = game.site().fixture(self.cursor).is_some();
        let landmark =
            landmark_at(game.facts(), gallery, self.cursor).filter(|_| is_known && !has_fixture);
        words.extend(landmark.map(|it| it.name));
        let goals = game.quest_squares().filter(|&(square, _)| square == self.cursor);
        words.extend(goals.map(|(_, quest)| format!("Journal: {}", quest.title)));
        words.extend(game.chart().notes.get(&self.cursor).cloned());
        if !words.is_empty() {
            return words.join("; ");
        }
        if game.routes().to(self.cursor).is_none() {
            return "You know no way there.".into();
        }
        let room = game.site().set_piece(self.cursor).map(|room| room.name.as_str());
        let district = || game.map().cell(self.cursor)?.district.as_deref();
        room.or_else(district).unwrap_or_default().into()
    }

    /// Vision may be cast in camp, from which no one walks.
    fn walk(&self, session: &mut Session) -> Response {
        if self.knowledge == Knowledge::Everything || self.cursor == session.game.state().place.at {
            return Ok(Flow::Close);
        }
        Ok(Walk::to(session, self.cursor).map_or(Flow::Stay, Flow::swap))
    }
}

impl Screen for Automap {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::Map
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        let cursor = self.cursor;
        match input {
            Input::Key(Key::Esc | Key::Tab | Key::Char('?' | '/')) => return Ok(Flow::Close),
            Input::Key(Key::Enter) => return self.walk(session),
            Input::Square(square) if square == cursor => return self.walk(session),
            Input::Key(Key::SPACE) => self.cursor = next_place(session, cursor),
            Input::Key(key) if key.shortcut() == Some('n') => {
                let entry = Entry::text("Note:", NOTE_LIMIT, move |session, note| {
                    Flow::close_after(session.game.write_note(cursor, &note))
                });
                return Ok(Flow::open(entry.starting_with(self.note(&session.game))));
            }
            _ => move_pointer(&session.game, &mut self.cursor, input),
        }
        Ok(Flow::Stay)
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        let game = &session.game;
        let view = draw_map(game, canvas, self.knowledge);
        mark_party(session, canvas, &view);
        mark_pointer(canvas, &view, self.cursor, &self.caption(session));
        let from_party = offset(game.state().place.at, self.cursor);
        canvas.description.push(format!("Map of {}.", game.map().name));
        canvas.description.push(format!("Pointing at {}: {from_party}.", self.cursor));
        canvas.description.extend(view.knows(self.cursor).then(|| ways(game, self.cursor)));
        canvas.hints(&[
            ("↑↓←→", "point"),
            ("Space", "next place"),
            ("Enter", "walk there"),
            ("N", "note"),
            ("Esc", "close"),
        ]);
    }
}

/// Row by row, and then round again.
fn next_place(session: &Session, after: Square) -> Square {
    let game = &session.game;
    let places =
        landmarks(game.facts(), &session.content.looks.gallery).into_iter().map(|it| it.at);
    let places = places.chain(game.quest_squares().map(|(square, _)| square));
    places.min_by_key(|it| ((it.y, it.x) <= (after.y, after.x), it.y, it.x)).unwrap_or(after)
}

fn move_pointer(game: &Game, cursor: &mut Square, input: Input) {
    let wanted = match input {
        Input::Square(square) => Some(square),
        _ => input.arrow().map(|way| cursor.step(way)),
    };
    *cursor = wanted.filter(|&square| game.map().cell(square).is_some()).unwrap_or(*cursor);
}

fn mark_party(session: &Session, canvas: &mut Canvas, view: &MapView) {
    let dim = canvas.may_flash && canvas.moment.0 / BLINK_MOMENTS % 2 == 1;
    let party = view.area_of(session.game.state().place.at);
    canvas.fill(party.inset(2, 2), if dim { Colour::Black } else { Colour::Red });
    MapView::stamp(canvas, party, '*', Colour::White);
}

fn mark_pointer(canvas: &mut Canvas, view: &MapView, cursor: Square, caption: &str) {
    canvas.border(view.area_of(cursor).inset(-1, -1), 1, Colour::Yellow);
    canvas.prompt(&format!("{caption:.0$}", MENU_LINE.columns() - 2));
}

/// Draws everything on the party's map, and gives the part of the screen that it takes.
pub(crate) fn draw_whole_map(game: &Game, canvas: &mut Canvas) -> Rect {
    draw_map(game, canvas, Knowledge::Everything);
    WHOLE.inset(-8, -8)
}

fn draw_map<'a>(game: &'a Game, canvas: &mut Canvas, knowledge: Knowledge) -> MapView<'a> {
    let across = game.map().size();
    let pitch = (MAP.height - 8) / i32::from(across);
    let corner = MAP.centre(pitch * i32::from(across), pitch * i32::from(across)).corner();
    let view = MapView { game, knowledge, corner, first: Square::default(), across, pitch };
    canvas.frame(MAP);
    let mut legend = Legend::begin(canvas, &game.map().name);
    let mut marks = view.marks(&canvas.looks.gallery);
    letter(&mut marks);
    if game.map().setting == Setting::Outdoors {
        draw_land(&view, canvas, &marks);
        legend.explain_marks(canvas, &marks);
    } else {
        draw_streets(&view, canvas, &marks);
        legend.explain_streets(canvas, &view, &marks);
    }
    view
}

/// Gives a letter to each name, for as many as the legend has room for. Mere things come last.
fn letter(marks: &mut Marks) {
    let mut named: Vec<_> = marks.values_mut().filter(|mark| mark.is_named).collect();
    named.sort_by_key(|mark| mark.glyph == Mark::from(Symbol::Landmark).glyph);
    let mut letters = BTreeMap::new();
    for mark in named {
        let next = ('a'..=LAST_LETTER).nth(letters.len());
        match *letters.entry(mark.meaning.clone()).or_insert(next) {
            Some(letter) => mark.glyph = letter,
            None => *mark = Symbol::Landmark.into(),
        }
    }
}

/// Towns and dungeons are drawn on dotted paper.
fn draw_streets(view: &MapView, canvas: &mut Canvas, marks: &Marks) {
    canvas.palette = canvas.looks.palette(Some("chart"));
    for square in view.squares() {
        canvas.fill(view.area_of(square).corner().sized(1, 1), Colour::Stone);
    }
    view.draw(canvas, marks, paint_floor);
}

fn paint_floor(canvas: &mut Canvas, area: Rect, how: Discovery) {
    match how {
        Discovery::Walked => canvas.fill(area, Colour::Moss),
        Discovery::Mapped => canvas.dither(area, Colour::Moss, 50),
    }
}

/// Marks stand on black, since the ground is of every colour.
fn draw_land(view: &MapView, canvas: &mut Canvas, marks: &Marks) {
    for square in view.squares().filter(|&square| view.knows(square)) {
        draw_terrain(view.game, canvas, square, view.area_of(square));
        canvas.hotspot(view.area_of(square), Input::Square(square));
    }
    for (&square, mark) in marks.iter().filter(|(_, mark)| **mark != Symbol::Landmark.into()) {
        canvas.fill(view.area_of(square), Colour::Black);
        MapView::stamp(canvas, view.area_of(square), mark.glyph, mark.colour);
    }
}
