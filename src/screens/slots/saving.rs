//! Saves the game in a numbered slot.

use super::entry::{Entry, Holding};
use super::shelf::Shelf;
use crate::game::Mood;
use crate::save::Slot;
use crate::screens::widgets::Confirm;
use crate::screens::{Canvas, Flow, Input, Response, Screen, ScreenName, Session};

pub(in crate::screens) struct Saving(Shelf);

impl Saving {
    pub fn new(session: &mut Session) -> Response<Self> {
        Shelf::new(session, |session| Slot::numbered().map(|it| Entry::read(session, it)).collect())
            .map(Self)
    }
}

fn save(session: &mut Session, slot: Slot) -> Response {
    session.save(slot).map_err(|error| format!("The game could not be written. {error}"))?;
    session.tell(Mood::Good, &format!("Saved as game {slot}."));
    Ok(Flow::Close)
}

impl Screen for Saving {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::Save
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        if !self.0.handle(input) {
            return Ok(Flow::close_on_esc(input));
        }
        let &Entry { slot, ref holding, .. } = self.0.highlighted();
        if matches!(holding, Holding::Empty) {
            return save(session, slot);
        }
        let question = format!("Overwrite game {slot}?");
        Ok(Flow::swap(Confirm::new(question, move |session| save(session, slot))))
    }

    fn refresh(&mut self, session: &mut Session) {
        self.0.refresh(session);
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        self.0.highlighted().draw(canvas);
        self.0.draw(session, canvas, "Save Game");
        canvas.hints(&[("↑↓", "slot"), ("Enter", "choose"), ("1-9", "choose"), ("Esc", "back")]);
    }
}
