//! Choosing on the map where a controlled teleport ends.

use super::{draw_map, mark_party, mark_pointer, move_pointer};
use crate::content::Colour;
use crate::game::Game;
use crate::gfx::Rect;
use crate::hardware::keyboard::Key;
use crate::rules::Square;
use crate::screens::views::{Knowledge, known_contents};
use crate::screens::{Canvas, Flow, Input, Response, Screen, ScreenName, Session};

pub(in crate::screens) struct Landing {
    range: i16,
    cursor: Square,
}

impl Landing {
    pub fn new(session: &Session, range: i16) -> Self {
        Self { range, cursor: session.game.state().place.at }
    }

    fn is_in_range(&self, game: &Game, square: Square) -> bool {
        square.range_to(game.state().place.at) <= self.range
    }

    /// It gives away nothing that the party does not know.
    fn outlook(&self, game: &Game) -> String {
        let contents = known_contents(game, self.cursor);
        if self.cursor == game.state().place.at {
            "Teleport where? Point at a square.".into()
        } else if !self.is_in_range(game, self.cursor) {
            "That is too far.".into()
        } else if !contents.is_empty() {
            contents.join("; ")
        } else if game.chart().knows(self.cursor) {
            "Open floor.".into()
        } else {
            "Unknown. If it is rock, you will land somewhere else.".into()
        }
    }
}

impl Screen for Landing {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::Landing
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        match input {
            Input::Key(Key::Esc) => session.game.walk_away()?,
            Input::Key(Key::Enter) => session.game.land(self.cursor)?,
            Input::Square(square) if square == self.cursor => session.game.land(square)?,
            _ => move_pointer(&session.game, &mut self.cursor, input),
        }
        Ok(Flow::Stay)
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        let view = draw_map(&session.game, canvas, Knowledge::Explored);
        let reached = view.squares().filter(|&square| self.is_in_range(&session.game, square));
        if let Some(reach) = reached.map(|square| view.area_of(square)).reduce(Rect::union) {
            canvas.border(reach.inset(-3, -3), 1, Colour::Cyan);
        }
        mark_party(session, canvas, &view);
        mark_pointer(canvas, &view, self.cursor, &self.outlook(&session.game));
        canvas.hints(&[("↑↓←→", "point"), ("Enter", "teleport there"), ("Esc", "stay here")]);
    }
}
