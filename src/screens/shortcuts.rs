//! The function keys, which work on any screen.

use super::options::Settings;
use super::widgets::{Confirm, Reader};
use super::{Desk, Flow, Response, ScreenName, manual};
use crate::game::{Mood, Refusal};
use crate::hardware::keyboard::Key;
use crate::save::Slot;

/// Gives `None` for a key that is left to the screen.
pub(super) fn respond(screen: ScreenName, desk: &mut Desk, key: Key) -> Option<Response> {
    // These close the screen that they opened, so that they cannot pile up.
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
    if !desk.playing || !desk.game.is_roaming() {
        return Err(Refusal::NotNow.into());
    }
    desk.save(Slot::Quick)?;
    desk.tell(Mood::Good, "Saved. F9 brings you back here.");
    Ok(Flow::Stay)
}

fn quick_load(desk: &mut Desk) -> Response {
    let saved = desk
        .store
        .load(Slot::Quick, &desk.content.world)?
        .ok_or("There is no quick save. F5 makes one.")?;
    Ok(Flow::open(Confirm::load("Load the quick save?", saved)))
}
