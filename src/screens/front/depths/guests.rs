//! Choosing someone from the roster to take up a calling.

use super::descent::Descent;
use super::stage::{Next, Stage};
use crate::content::Colour;
use crate::game::Member;
use crate::hardware::keyboard::Key;
use crate::rules::Creature;
use crate::screens::canvas::VIEW;
use crate::screens::front::recruiting::draw_candidate;
use crate::screens::front::roster::{ROWS, row};
use crate::screens::widgets::{List, level_and_class};
use crate::screens::{Canvas, Input, Response, ScreenName, Session};

pub(super) struct Guests {
    place: Member,
    roster: Vec<Creature>,
    list: List,
}

impl Guests {
    pub fn new(session: &mut Session, place: Member) -> Response<Self> {
        Ok(Self { place, roster: session.roster()?, list: List::default() })
    }
}

impl Stage for Guests {
    fn name(&self) -> ScreenName {
        ScreenName::MakeParty
    }

    fn input(&mut self, descent: &mut Descent, _: &mut Session, input: Input) -> Response<Next> {
        let Some(guest) = self.list.handle(input, self.roster.len()).map(|it| &self.roster[it])
        else {
            return Ok(if input == Input::Key(Key::Esc) {
                Next::Party(self.place)
            } else {
                Next::Stay
            });
        };
        if descent.besides(self.place.index()).any(|other| other.is_called(&guest.name)) {
            return Err(format!("The party already has someone called {}.", guest.name).into());
        }
        Ok(Next::Calling(self.place, Box::new(guest.clone())))
    }

    fn draw(&self, _: &Descent, session: &Session, canvas: &mut Canvas) {
        canvas.stage(session);
        canvas.heading(VIEW, "A Guest from the Roster");
        self.list.draw(canvas, ROWS, self.roster.iter().map(|it| (Colour::Grey, row(it))));
        if let Some(guest) = self.list.pick(&self.roster) {
            draw_candidate(&session.content.world.rules, canvas, guest, level_and_class(guest));
        }
        canvas.advice(session, "A guest takes up a calling, and keeps name, attributes, level and whatever gear is known down here.");
        canvas.hints(&[("↑↓", "character"), ("Enter", "choose"), ("Esc", "back")]);
    }
}
