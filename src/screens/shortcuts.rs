//! The function keys, which work on any screen.

use super::options::OptionsScreen;
use super::widgets::{Confirm, Reader};
use super::{Flow, Response, ScreenName, Screens, Session, manual};
use crate::game::{Mood, Phase, Refusal};
use crate::hardware::keyboard::Key;
use crate::save::Slot;

impl Screens {
    /// Gives `None` for a key that is left to the screen.
    pub(super) fn shortcut(&mut self, key: Key) -> Option<Response> {
        if key == Key::F(5) {
            return Some(self.quick_save());
        }
        let response = respond(self.name(), &mut self.session, key)?;
        // A screen takes the place of any other of its kind, so that they cannot pile up.
        if let Ok(Flow::Open(opened)) = &response {
            let name = opened.name(&self.session);
            let others = self.above.iter().take_while(|screen| screen.name(&self.session) != name);
            self.above.truncate(others.count());
        }
        Some(response)
    }

    fn quick_save(&mut self) -> Response {
        const NEWS: &str = "Saved. F9 brings you back here.";
        let session = &mut self.session;
        session.check_forgiving()?;
        if !session.playing || matches!(session.game.phase(), Phase::Ended(_)) {
            return Err(Refusal::NotNow.into());
        }
        session.save(Slot::Quick)?;
        if session.game.is_roaming() {
            session.tell(Mood::Good, NEWS);
        } else {
            // The message window is in use.
            self.post_notice(NEWS.into());
        }
        Ok(Flow::Stay)
    }
}

fn respond(screen: ScreenName, session: &mut Session, key: Key) -> Option<Response> {
    Some(match (key, screen) {
        (Key::F(1 | 2), ScreenName::Reader)
        | (Key::F(3), ScreenName::Options)
        | (Key::F(4), ScreenName::Manual) => Ok(Flow::Close),
        (Key::F(1), _) => Ok(manual::help(session, screen)),
        (Key::F(2), _) => Ok(Flow::open(Reader::new("Messages", session.log.history()).at_end())),
        (Key::F(3), _) => Ok(Flow::open(OptionsScreen::default())),
        (Key::F(4), _) => Ok(Flow::open(manual::Contents::default())),
        (Key::F(9), _) if screen != ScreenName::Confirm => quick_load(session),
        _ => return None,
    })
}

fn quick_load(session: &mut Session) -> Response {
    session.check_forgiving()?;
    let saved = session
        .store
        .load(Slot::Quick, &session.content)?
        .ok_or("There is no quick save. F5 makes one.")?;
    let question = if session.playing && saved.state.ruleset != session.game.state().ruleset {
        "The quick save is of the other game. Load it?"
    } else {
        "Load the quick save?"
    };
    Ok(Flow::open(Confirm::load(question, saved)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Machine, Setup};

    #[test]
    fn function_keys_do_not_pile_screens_up() {
        let mut machine = Machine::new(&Setup::default()).unwrap();
        machine.quick_start();
        machine.press(Key::F(5));
        for _ in 0..10 {
            [2, 3, 4, 1, 9].into_iter().for_each(|number| machine.press(Key::F(number)));
        }
        let escapes = (1..=4).find(|_| {
            machine.press(Key::Esc);
            machine.screen() == ScreenName::Adventure
        });
        assert!(escapes.is_some(), "still on {}", machine.screen());
    }
}
