//! Turns a window's raw key events into presses, with none lost, doubled or stuck.
//!
//! Named keys come from key events. Everything else comes from character events, which is the only
//! way to follow the player's layout.

use std::time::{Duration, Instant};

use minifb::Key as Raw;

use crate::hardware::keyboard::Key;

/// Faster than anyone types one letter twice, and slower than any auto-repeat.
const REPEAT_GAP: Duration = Duration::from_millis(70);
/// The range of delays that systems wait before a held key repeats.
const REPEAT_DELAYS: std::ops::Range<Duration> =
    Duration::from_millis(200)..Duration::from_millis(800);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RawEvent {
    Down(Raw),
    Up(Raw),
    Character(char),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Press {
    pub key: Key,
    pub is_repeat: bool,
}

/// The last character that came with no key event.
#[derive(Clone, Copy, Debug)]
struct Keyless {
    character: char,
    when: Instant,
    /// It came after the pause with which repeating begins, or was itself a repeat.
    primed: bool,
}

#[derive(Debug, Default)]
pub(super) struct Keyboard {
    held: Vec<Raw>,
    keyless: Option<Keyless>,
}

impl Keyboard {
    /// A key that is let go in another window never comes up in this one.
    pub fn lose_focus(&mut self) {
        self.held.clear();
    }

    pub fn translate(&mut self, events: &[RawEvent], now: Instant) -> Vec<Press> {
        let mut presses = Vec::new();
        // Whether the key that went down just before was repeating.
        let mut key_repeats = None;
        for (index, &event) in events.iter().enumerate() {
            let key_before = key_repeats.take();
            let press = match event {
                RawEvent::Up(raw) => {
                    self.held.retain(|&held| held != raw);
                    None
                }
                RawEvent::Down(raw) => {
                    let is_repeat = self.held.contains(&raw);
                    self.held.extend((!is_repeat).then_some(raw));
                    key_repeats = Some(is_repeat);
                    let types = matches!(events.get(index + 1), Some(RawEvent::Character(_)));
                    named(raw)
                        .or(keypad(raw).filter(|_| !types))
                        .map(|key| Press { key, is_repeat })
                }
                RawEvent::Character(character) if character.is_control() => None,
                RawEvent::Character(character) => {
                    let key =
                        if character.is_whitespace() { Key::SPACE } else { Key::Char(character) };
                    Some(Press {
                        key,
                        is_repeat: key_before
                            .unwrap_or_else(|| self.seems_repeated(character, now)),
                    })
                }
            };
            // With Alt held, keys are meant for the window manager.
            let is_ours = !self.held.contains(&Raw::LeftAlt);
            presses.extend(
                press.filter(|press| is_ours && (!press.is_repeat || may_repeat(press.key))),
            );
        }
        presses
    }

    /// Russian letters come with no key events, so only their rhythm shows that one is held: a
    /// pause, and then a quick run.
    fn seems_repeated(&mut self, character: char, now: Instant) -> bool {
        let last = self.keyless.filter(|last| last.character == character);
        let repeated = last.is_some_and(|last| last.primed && now - last.when < REPEAT_GAP);
        let paused = last.is_some_and(|last| REPEAT_DELAYS.contains(&(now - last.when)));
        self.keyless = Some(Keyless { character, when: now, primed: repeated || paused });
        repeated
    }
}

fn may_repeat(key: Key) -> bool {
    matches!(key, Key::Up | Key::Down | Key::Left | Key::Right | Key::PageUp | Key::PageDown)
}

fn named(raw: Raw) -> Option<Key> {
    const FUNCTION_KEYS: [Raw; 12] = [
        Raw::F1,
        Raw::F2,
        Raw::F3,
        Raw::F4,
        Raw::F5,
        Raw::F6,
        Raw::F7,
        Raw::F8,
        Raw::F9,
        Raw::F10,
        Raw::F11,
        Raw::F12,
    ];
    Some(match raw {
        Raw::Up => Key::Up,
        Raw::Down => Key::Down,
        Raw::Left => Key::Left,
        Raw::Right => Key::Right,
        Raw::Enter | Raw::NumPadEnter => Key::Enter,
        Raw::Escape => Key::Esc,
        Raw::Backspace => Key::Backspace,
        Raw::Tab => Key::Tab,
        Raw::PageUp => Key::PageUp,
        Raw::PageDown => Key::PageDown,
        Raw::Home => Key::Home,
        Raw::End => Key::End,
        _ => Key::F((1..).zip(FUNCTION_KEYS).find(|&(_, key)| key == raw)?.0),
    })
}

/// What the keypad means with Num Lock off, when it types no digit.
fn keypad(raw: Raw) -> Option<Key> {
    match raw {
        Raw::NumPad8 => Some(Key::Up),
        Raw::NumPad2 => Some(Key::Down),
        Raw::NumPad4 => Some(Key::Left),
        Raw::NumPad6 => Some(Key::Right),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::RawEvent::{Character, Down, Up};
    use super::*;

    fn keys(keyboard: &mut Keyboard, events: &[RawEvent]) -> Vec<Key> {
        keyboard.translate(events, Instant::now()).into_iter().map(|press| press.key).collect()
    }

    #[test]
    fn only_movement_repeats() {
        let held = [
            Down(Raw::E),
            Character('e'),
            Down(Raw::E),
            Character('e'),
            Down(Raw::Enter),
            Character('\r'),
            Down(Raw::Enter),
            Down(Raw::Up),
            Down(Raw::Up),
        ];
        assert_eq!(
            keys(&mut Keyboard::default(), &held),
            [Key::Char('e'), Key::Enter, Key::Up, Key::Up]
        );
    }

    #[test]
    fn the_keypad_acts_once_with_num_lock_on_or_off() {
        let taps = [
            Down(Raw::NumPad8),
            Character('8'),
            Up(Raw::NumPad8),
            Down(Raw::NumPad8),
            Up(Raw::NumPad8),
        ];
        assert_eq!(keys(&mut Keyboard::default(), &taps), [Key::Char('8'), Key::Up]);
    }

    #[test]
    fn a_key_let_go_elsewhere_is_not_stuck() {
        let mut keyboard = Keyboard::default();
        assert_eq!(keys(&mut keyboard, &[Down(Raw::LeftAlt), Down(Raw::Tab)]), []);
        keyboard.lose_focus();
        assert_eq!(keys(&mut keyboard, &[Down(Raw::Tab)]), [Key::Tab]);
    }

    #[test]
    fn a_held_russian_letter_does_not_run_on_but_a_doubled_one_is_kept() {
        let count = |milliseconds: &[u64]| {
            let (mut keyboard, start) = (Keyboard::default(), Instant::now());
            milliseconds
                .iter()
                .flat_map(|&at| {
                    keyboard.translate(&[Character('н')], start + Duration::from_millis(at))
                })
                .count()
        };
        assert_eq!(count(&[0, 500, 533, 566, 600]), 2);
        assert_eq!(count(&[0, 10, 20]), 3);
    }
}
