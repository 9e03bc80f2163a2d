//! What every host makes of a held key, the wheel and the player's bindings.

use super::Machine;
use crate::hardware::keyboard::Key;
use crate::screens::{Pace, ScreenName};

#[derive(Debug)]
pub(crate) struct Controls {
    /// The screen on which the key now held was first pressed.
    pressed_on: ScreenName,
}

impl Controls {
    pub fn new(machine: &Machine) -> Self {
        Self { pressed_on: machine.screen() }
    }

    /// Whether a press counts. A key that is held must not run on into whatever it leads to.
    pub fn admits(&mut self, machine: &Machine, is_repeat: bool) -> bool {
        if !is_repeat {
            self.pressed_on = machine.screen();
        }
        !is_repeat || (machine.pace() == Pace::Idle && machine.screen() == self.pressed_on)
    }

    /// The wheel moves a highlight, but never a person.
    pub fn admits_wheel(machine: &Machine) -> bool {
        machine.pace() == Pace::Idle && !machine.screen().steers()
    }

    /// The key after the player's bindings, which do not apply to text. `command` is what the same
    /// key stands for in a menu, where the layout makes that differ.
    pub fn meaning(machine: &Machine, typed: Key, command: Key) -> Key {
        if machine.screen() == ScreenName::Entry && !matches!(typed, Key::F(11 | 12)) {
            return typed;
        }
        let options = &machine.session().options;
        Some(options.rebound(typed)).filter(|&key| key != typed).unwrap_or(options.rebound(command))
    }
}
