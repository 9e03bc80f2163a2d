//! What each stage of preparing a descent is: a screen that shares the descent with the others.

use super::descent::Descent;
use crate::game::Member;
use crate::rules::Creature;
use crate::screens::{Canvas, Flow, Input, Response, ScreenName, Session};

/// Where to go after an input.
pub(super) enum Next {
    Stay,
    Menu,
    /// The party, pointing at this place.
    Party(Member),
    /// The party, now that this place has been filled.
    PartyAfter(Member),
    /// The making of a character for this place.
    Character(Member),
    /// The roster, to choose someone for this place.
    Guests(Member),
    /// The choice of a calling for one from the roster.
    Calling(Member, Box<Creature>),
    /// Somewhere that is not a stage.
    Elsewhere(Flow),
}

pub(super) trait Stage: Send {
    fn name(&self) -> ScreenName;

    fn input(
        &mut self,
        descent: &mut Descent,
        session: &mut Session,
        input: Input,
    ) -> Response<Next>;

    fn draw(&self, descent: &Descent, session: &Session, canvas: &mut Canvas);
}
