//! Preparing a game of The Depths: its menu, its party, and each new character.

mod callings;
mod descent;
mod guests;
mod make_character;
mod make_party;
mod menu;
mod stage;

use descent::Descent;
use make_character::MakeCharacter;
use make_party::MakeParty;
use menu::DepthsMenu;
use stage::{Next, Stage};

use self::guests::Guests;
use crate::screens::{Canvas, Flow, Input, Response, Screen, ScreenName, Session};

/// Keeps what has been chosen, while the player goes to and fro between the stages.
pub(super) struct Depths {
    descent: Descent,
    stage: Box<dyn Stage>,
}

impl Depths {
    pub fn new(session: &Session) -> Response<Self> {
        Ok(Self { descent: Descent::new(session)?, stage: Box::new(DepthsMenu::new()) })
    }
}

impl Screen for Depths {
    fn name(&self, _: &Session) -> ScreenName {
        self.stage.name()
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        session.log.clear_window();
        self.stage = match self.stage.input(&mut self.descent, session, input)? {
            Next::Stay => return Ok(Flow::Stay),
            Next::Elsewhere(flow) => return Ok(flow),
            Next::Menu => Box::new(DepthsMenu::new()),
            Next::Party(place) => Box::new(MakeParty::new(place)),
            Next::PartyAfter(place) => Box::new(MakeParty::after(&self.descent, place)),
            Next::Guests(place) => Box::new(Guests::new(session, place)?),
            Next::Calling(place, guest) => {
                let stage = MakeCharacter::new(self.descent.world.clone(), place)?;
                Box::new(stage.of_guest(*guest, session.content.world.clone()))
            }
            Next::Character(place) => {
                Box::new(MakeCharacter::new(self.descent.world.clone(), place)?)
            }
        };
        Ok(Flow::Stay)
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        self.stage.draw(&self.descent, session, canvas);
    }
}
