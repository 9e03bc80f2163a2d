//! Turns a window's raw key events into presses, with none lost, doubled or stuck.
//!
//! Named keys come from key events. Everything else comes from character events, which is the only
//! way to follow the player's layout.

use std::ops::{Range, RangeInclusive};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use minifb::{InputCallback, Key as Raw};

use super::layout::DigitRow;
use super::platform::{self, Platform};
use crate::hardware::keyboard::Key;

/// Faster than anyone types one letter twice, and slower than any auto-repeat.
const REPEAT_GAP: Duration = Duration::from_millis(70);
/// The range of delays that systems wait before a held key repeats.
const REPEAT_DELAYS: Range<Duration> = Duration::from_millis(200)..Duration::from_millis(800);
/// macOS sends arrows and function keys as these private characters too.
const FUNCTION_CHARACTERS: RangeInclusive<char> = '\u{F700}'..='\u{F8FF}';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RawEvent {
    Down(Raw),
    Up(Raw),
    Character(char),
}

/// A window's key events, in order. Polling would miss quick taps.
pub(super) struct KeyQueue(Receiver<RawEvent>);

impl KeyQueue {
    pub fn on(window: &mut minifb::Window) -> Self {
        let (sender, events) = mpsc::channel();
        window.set_input_callback(Box::new(KeySender(sender)));
        Self(events)
    }

    pub fn take(&self) -> Vec<RawEvent> {
        self.0.try_iter().collect()
    }
}

struct KeySender(Sender<RawEvent>);

// A send fails only once the window is being dropped, when no one wants the event.
impl InputCallback for KeySender {
    fn add_char(&mut self, code: u32) {
        let _ = char::from_u32(code).map(|character| self.0.send(RawEvent::Character(character)));
    }

    fn set_key_state(&mut self, key: Raw, is_down: bool) {
        // It may be AltGr, so it counts as the right Alt, which lets characters through.
        let alt = platform::unreported_alt().map(|is_down| (Raw::RightAlt, is_down));
        for (key, is_down) in alt.into_iter().chain([(key, is_down)]) {
            let _ = self.0.send(if is_down { RawEvent::Down(key) } else { RawEvent::Up(key) });
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::host) struct Press {
    /// The key while text is being typed.
    pub typed: Key,
    /// The key at any other time: `2` for the French `é`.
    pub command: Key,
    pub is_repeat: bool,
}

impl Press {
    pub(super) fn of(key: Key) -> Self {
        Self { typed: key, command: key, is_repeat: false }
    }
}

/// A press for the game, or a combination that is for the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stroke {
    Press(Press),
    ToggleFullScreen,
    Close,
    /// Cmd has gone down on macOS.
    MayEnd,
}

/// The last character that came with no key event.
#[derive(Clone, Copy, Debug)]
struct Keyless {
    character: char,
    when: Instant,
    /// It came after the pause with which repeating begins, or was itself a repeat.
    primed: bool,
}

#[derive(Debug)]
pub(super) struct Keyboard {
    platform: Platform,
    held: Vec<Raw>,
    keyless: Option<Keyless>,
}

impl Keyboard {
    pub fn new(platform: Platform) -> Self {
        Self { platform, held: Vec::new(), keyless: None }
    }

    /// A key that is let go in another window never comes up in this one.
    pub fn lose_focus(&mut self) {
        self.held.clear();
    }

    pub fn translate(&mut self, events: &[RawEvent], row: &DigitRow, now: Instant) -> Vec<Stroke> {
        let mut strokes = Vec::new();
        // The key that went down just before, and whether it was repeating.
        let mut last_down = None;
        for (index, &event) in events.iter().enumerate() {
            let key_before = last_down.take();
            let press = match event {
                RawEvent::Up(raw) => {
                    self.held.retain(|&held| held != raw);
                    None
                }
                RawEvent::Down(raw) => {
                    let is_repeat = self.held.contains(&raw);
                    self.held.extend((!is_repeat).then_some(raw));
                    last_down = Some((raw, is_repeat));
                    let is_command = matches!(raw, Raw::LeftSuper | Raw::RightSuper);
                    if is_command && !is_repeat && self.platform == Platform::MacOs {
                        strokes.push(Stroke::MayEnd);
                    }
                    let types = matches!(events.get(index + 1), Some(RawEvent::Character(_)));
                    let key = named(raw).or(keypad(raw).filter(|_| !types));
                    key.map(|key| Press { is_repeat, ..Press::of(key) })
                }
                RawEvent::Character(it) if it.is_control() || FUNCTION_CHARACTERS.contains(&it) => {
                    None
                }
                RawEvent::Character(it) => {
                    let typed = if it.is_whitespace() { ' ' } else { it };
                    let (raw, is_repeat) = key_before.unzip();
                    let is_shifted = self.holds(&[Raw::LeftShift, Raw::RightShift]);
                    Some(Press {
                        typed: Key::Char(typed),
                        command: Key::Char(row.command(typed, raw, is_shifted)),
                        is_repeat: is_repeat.unwrap_or_else(|| self.seems_repeated(typed, now)),
                    })
                }
            };
            let press = press.filter(|press| !press.is_repeat || may_repeat(press.typed));
            strokes.extend(press.and_then(|press| self.with_modifiers(press)));
        }
        strokes
    }

    fn with_modifiers(&self, press: Press) -> Option<Stroke> {
        let has_alt = self.holds(&[Raw::LeftAlt, Raw::RightAlt]);
        match press.typed {
            Key::Enter if has_alt => Some(Stroke::ToggleFullScreen),
            // minifb keeps this from Windows, which would have closed the window.
            Key::F(4) if has_alt && self.platform == Platform::Windows => Some(Stroke::Close),
            // These are meant for the window manager. The right Alt types, on many layouts.
            _ if self.holds(&[Raw::LeftAlt]) => None,
            _ => Some(Stroke::Press(press)),
        }
    }

    fn holds(&self, any: &[Raw]) -> bool {
        self.held.iter().any(|held| any.contains(held))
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
    matches!(
        key,
        Key::Up | Key::Down | Key::Left | Key::Right | Key::PageUp | Key::PageDown | Key::Backspace
    )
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
        Raw::NumPad7 => Some(Key::Home),
        Raw::NumPad1 => Some(Key::End),
        Raw::NumPad9 => Some(Key::PageUp),
        Raw::NumPad3 => Some(Key::PageDown),
        _ => None,
    }
}

#[cfg(test)]
mod tests;
