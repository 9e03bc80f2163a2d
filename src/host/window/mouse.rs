//! The mouse's events, and how they are made out where minifb's polled state is all there is.

use std::iter::repeat_n;

use minifb::{MouseButton, MouseMode};

use super::platform::Platform;
use crate::gfx::Point;

/// What minifb reports on Windows for one notch of the wheel.
const WINDOWS_NOTCH: f32 = 12.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum MouseEvent {
    /// In the window's pixels.
    Left(Point),
    Right,
    NotchUp,
    NotchDown,
}

/// The mouse at one moment, and how far its wheel has turned upwards since the last.
#[derive(Clone, Copy, Debug, Default)]
struct Reading {
    at: Point,
    left: bool,
    right: bool,
    turn: f32,
}

pub(super) struct PolledMouse {
    platform: Platform,
    last: Reading,
    /// What a smooth wheel has turned towards its next notch.
    part_notch: f32,
    events: Vec<MouseEvent>,
}

impl PolledMouse {
    pub fn new(platform: Platform) -> Self {
        Self { platform, last: Reading::default(), part_notch: 0.0, events: Vec::new() }
    }

    /// Call this once after each update of the window.
    pub fn poll(&mut self, window: &minifb::Window) {
        let at = window.get_unscaled_mouse_pos(MouseMode::Pass);
        self.note(Reading {
            at: at.map_or(self.last.at, |(x, y)| Point::new(x.floor() as i32, y.floor() as i32)),
            left: window.get_mouse_down(MouseButton::Left),
            right: window.get_mouse_down(MouseButton::Right),
            turn: window.get_scroll_wheel().map_or(0.0, |(_, turn)| turn),
        });
    }

    pub fn take_events(&mut self) -> Vec<MouseEvent> {
        std::mem::take(&mut self.events)
    }

    fn note(&mut self, now: Reading) {
        let last = std::mem::replace(&mut self.last, now);
        self.events.extend((now.left && !last.left).then_some(MouseEvent::Left(now.at)));
        self.events.extend((now.right && !last.right).then_some(MouseEvent::Right));
        let notches = self.notches(now.turn);
        let notch = if notches > 0 { MouseEvent::NotchUp } else { MouseEvent::NotchDown };
        self.events.extend(repeat_n(notch, notches.unsigned_abs().into()));
    }

    fn notches(&mut self, turn: f32) -> i8 {
        match self.platform {
            Platform::X11 => turn.round() as i8,
            Platform::Windows => {
                let notches = self.part_notch + turn / WINDOWS_NOTCH;
                self.part_notch = notches.fract();
                notches as i8
            }
            // macOS reports each notch by itself, at a length that grows with the speed.
            Platform::MacOs => i8::from(turn > 0.0) - i8::from(turn < 0.0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::MouseEvent::{Left, NotchDown, NotchUp, Right};
    use super::*;

    fn events(platform: Platform, readings: impl IntoIterator<Item = Reading>) -> Vec<MouseEvent> {
        let mut mouse = PolledMouse::new(platform);
        readings.into_iter().for_each(|reading| mouse.note(reading));
        mouse.take_events()
    }

    #[test]
    fn every_press_between_two_frames_is_kept_with_its_place() {
        let reading = |x, left, right| Reading { at: Point::new(x, 0), left, right, turn: 0.0 };
        let readings = [
            reading(1, true, false),
            reading(2, true, false),
            reading(3, false, true),
            reading(4, true, true),
        ];
        let expected = [Left(Point::new(1, 0)), Right, Left(Point::new(4, 0))];
        assert_eq!(events(Platform::Windows, readings), expected);
    }

    #[test]
    fn the_wheel_gives_an_event_for_each_notch() {
        let turned = |platform, turns: &[f32]| {
            events(platform, turns.iter().map(|&turn| Reading { turn, ..Reading::default() }))
        };
        assert_eq!(turned(Platform::X11, &[2.0, 0.0, -1.0]), [NotchUp, NotchUp, NotchDown]);
        assert_eq!(turned(Platform::Windows, &[24.0, -12.0]), [NotchUp, NotchUp, NotchDown]);
        assert_eq!(turned(Platform::Windows, &[-3.0; 9]), [NotchDown; 2]);
        assert_eq!(turned(Platform::MacOs, &[0.1, 0.0, -7.5]), [NotchUp, NotchDown]);
    }
}
