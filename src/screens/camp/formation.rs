//! Setting the 3x3 formation in which the party begins a fight.

use crate::content::Colour;
use crate::game::Member;
use crate::gfx::Point;
use crate::hardware::keyboard::Key;
use crate::rules::Square;
use crate::screens::canvas::{VIEW, board_area};
use crate::screens::widgets::{LOWER_SIDE, draw_party, pick_member};
use crate::screens::{Canvas, Flow, Input, Likeness, Response, Screen, ScreenName, Session};

const ACROSS: i16 = 3;
const CORNER: Point = Point::new(32, 44);
const PITCH: i32 = 96;
const EXPLANATION: &str = "The party begins each fight like this, facing the way that it last \
    moved. Monsters may come from any side.";

#[derive(Default)]
pub(super) struct Formation {
    who: Member,
}

impl Formation {
    fn post(&self, session: &Session) -> Square {
        let place = i16::from(session.game.party().formation[self.who.index()]);
        Square::new(place % ACROSS, place / ACROSS)
    }
}

impl Screen for Formation {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::Formation
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        let goal = match (input, input.arrow()) {
            (Input::Key(Key::Esc), _) => return Ok(Flow::Close),
            (Input::Square(square), _) => Some(square),
            (_, way) => way.map(|way| self.post(session).step(way)),
        };
        if let Some(place) = goal.and_then(|square| square.index(ACROSS)) {
            session.game.post(self.who, place as u8)?;
        } else if matches!(input, Input::Key(Key::Enter | Key::Tab)) {
            self.who = self.who.next();
        } else if goal.is_none() {
            pick_member(&mut self.who, input);
        }
        Ok(Flow::Stay)
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        canvas.stage(session);
        draw_party(canvas, &session.game, Some(self.who));
        canvas.centred(VIEW.inset(0, 12), "▲ Front ▲", Colour::Yellow);
        let area_of = |square| board_area(CORNER, PITCH, square);
        for (place, square) in (0..).zip(Square::board(ACROSS)) {
            canvas.fill(area_of(square).inset(1, 1), Colour::Stone);
            canvas.hotspot(area_of(square), Input::Square(square));
            if let Some(who) =
                Member::all().find(|who| session.game.party().formation[who.index()] == place)
            {
                let likeness = Likeness::of(session.rules(), session.game.member(who));
                canvas.figure(likeness.figure(&canvas.looks.gallery, area_of(square)));
                canvas.symbols(
                    area_of(square).corner().moved(4, 4),
                    who.number().to_string(),
                    Colour::White,
                );
            }
        }
        canvas.border(area_of(self.post(session)), 2, Colour::White);
        canvas.note(LOWER_SIDE, "Combat Formation", EXPLANATION);
        canvas.prompt(&format!("Where will {} stand?", session.game.member(self.who).name));
        canvas.hints(&[
            ("↑↓←→", "move"),
            ("Enter", "next member"),
            ("1-6", "member"),
            ("Esc", "done"),
        ]);
    }
}
