//! Altering the marching order.

use super::draw_camp;
use crate::game::Member;
use crate::hardware::keyboard::Key;
use crate::screens::widgets::{LOWER_SIDE, pick_member};
use crate::screens::{Canvas, Flow, Input, Response, Screen, ScreenName, Session};

const EXPLANATION: &str = "The first who is able leads, and meets traps first. \
    Pick two members, and they change places.";

#[derive(Default)]
pub(super) struct Ordering {
    at: Member,
    /// The first of the two who will change places.
    held: Option<Member>,
}

impl Screen for Ordering {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::Order
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        if pick_member(&mut self.at, input) || input == Input::Key(Key::Enter) {
            match self.held.take() {
                Some(held) => {
                    session.game.swap_members(held, self.at)?;
                    session.last_aims.swap(held.index(), self.at.index());
                }
                None => self.held = Some(self.at),
            }
        }
        Ok(if input == Input::Key(Key::Esc) && self.held.take().is_none() {
            Flow::Close
        } else {
            Flow::Stay
        })
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        draw_camp(session, canvas, Some(self.at));
        canvas.note(LOWER_SIDE, "Party Order", EXPLANATION);
        canvas.prompt(&self.held.map_or("Move whom?".into(), |held| {
            format!("With whom does {} change places?", session.game.member(held).name)
        }));
        canvas.hints(&[("↑↓", "member"), ("Enter", "pick"), ("1-6", "pick"), ("Esc", "done")]);
    }
}
