//! The function keys, which work on any screen.

use super::options::Settings;
use super::widgets::{Confirm, Reader};
use super::{Desk, Flow, Response, ScreenName, Screens, manual};
use crate::game::{Mood, Refusal};
use crate::hardware::keyboard::Key;
use crate::save::Slot;

impl Screens {
    /// Gives `None` for a key that is left to the screen.
    pub(super) fn shortcut(&mut self, key: Key) -> Option<Response> {
        let response = respond(self.name(), &mut self.desk, key)?;
        // A screen takes the place of any other of its kind, so that they cannot pile up.
        if let Ok(Flow::Open(opened)) = &response {
            let name = opened.name(&self.desk);
            let others = self.above.iter().take_while(|screen| screen.name(&self.desk) != name);
            self.above.truncate(others.count());
        }
        Some(response)
    }
}

fn respond(screen: ScreenName, desk: &mut Desk, key: Key) -> Option<Response> {
    Some(match (key, screen) {
        (Key::F(1 | 2), ScreenName::Reader)
        | (Key::F(3), ScreenName::Options)
        | (Key::F(4), ScreenName::Manual) => Ok(Flow::Close),
        (Key::F(1), _) => Ok(manual::help(desk, screen)),
        (Key::F(2), _) => Ok(Flow::open(Reader::new("Messages", desk.log.history()).at_end())),
        (Key::F(3), _) => Ok(Flow::open(Settings::default())),
        (Key::F(4), _) => Ok(Flow::open(manual::Contents::default())),
        (Key::F(5), _) => quick_save(desk),
        (Key::F(9), _) if screen != ScreenName::Confirm => quick_load(desk),
        _ => return None,
    })
}

fn quick_save(desk: &mut Desk) -> Response {
    desk.check_forgiving()?;
    if !desk.playing || !desk.game.is_roaming() {
        return Err(Refusal::NotNow.into());
    }
    desk.save(Slot::Quick)?;
    desk.tell(Mood::Good, "Saved. F9 brings you back here.");
    Ok(Flow::Stay)
}

fn quick_load(desk: &mut Desk) -> Response {
    desk.check_forgiving()?;
    let saved = desk
        .store
        .load(Slot::Quick, &desk.content)?
        .ok_or("There is no quick save. F5 makes one.")?;
    let question = if desk.playing && saved.state.ruleset != desk.game.state().ruleset {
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
