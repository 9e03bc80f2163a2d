//! How large the window is, where it goes, and what frame it has.

use std::num::NonZeroU8;

use minifb::WindowOptions;

use super::picture::Extent;
use super::platform::Platform;
use crate::gfx::Rect;

/// Left for a title bar and a panel. Those of Windows 11 take 31 and 48.
const DESKTOP_MARGIN: i32 = 80;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::host) struct Shape {
    /// In multiples of the frame. With none, the largest that leaves room for the desktop.
    pub scale: Option<NonZeroU8>,
    pub is_full_screen: bool,
}

impl Shape {
    /// Takes up whatever has changed between two sets of options. The rest may be `--scale`'s.
    pub fn following(self, before: Self, after: Self) -> Self {
        let source = |has_changed| if has_changed { after } else { self };
        Self {
            scale: source(before.scale != after.scale).scale,
            is_full_screen: source(before.is_full_screen != after.is_full_screen).is_full_screen,
        }
    }

    /// Where a new window goes on a monitor.
    pub(super) fn area(self, platform: Platform, monitor: Option<Rect>) -> Rect {
        let room = match monitor {
            Some(monitor) if self.needs_bare_window(platform) => return monitor,
            Some(monitor) => Rect { height: (monitor.height - DESKTOP_MARGIN).max(1), ..monitor },
            None => Rect::SCREEN,
        };
        let size = match self.scale {
            Some(scale) => Extent::FRAME.times(scale.get().into()),
            None => {
                Extent { width: room.width as usize, height: room.height as usize }.of_picture()
            }
        };
        let centred = room.centre(size.width as i32, size.height as i32);
        // One that is too large keeps its title bar within reach.
        Rect { x: centred.x.max(room.x), y: centred.y.max(room.y), ..centred }
    }

    pub(super) fn frame(self, platform: Platform) -> WindowOptions {
        let is_bare = self.needs_bare_window(platform);
        WindowOptions {
            borderless: is_bare,
            title: !is_bare,
            resize: !is_bare,
            // Windows keeps the title bar on a window that is only borderless.
            none: is_bare && platform == Platform::Windows,
            ..WindowOptions::default()
        }
    }

    /// An X11 window opens as usual, so that it has a size to come back to from full screen.
    fn needs_bare_window(self, platform: Platform) -> bool {
        self.is_full_screen && platform != Platform::X11
    }
}

/// The monitor that shows most of a window, or else the first.
pub(super) fn monitor_under(window: Rect, monitors: &[Rect]) -> Option<Rect> {
    let shown = |monitor: &Rect| {
        let part = monitor.intersection(window);
        i64::from(part.width.max(0)) * i64::from(part.height.max(0))
    };
    monitors.iter().copied().rev().max_by_key(shown)
}

#[cfg(test)]
mod tests {
    use super::*;

    const FITTING: Shape = Shape { scale: None, is_full_screen: false };
    const FULL: Shape = Shape { scale: None, is_full_screen: true };

    #[test]
    fn the_window_fits_a_windows_desktop_at_any_scaling() {
        let fitted = |width, height, scaling| {
            let monitor = Platform::Windows.usable(Rect::new(0, 0, width, height), scaling);
            let area = FITTING.area(Platform::Windows, Some(monitor));
            assert_eq!(area.intersection(monitor), area);
            assert!(area.bottom() + DESKTOP_MARGIN <= monitor.bottom());
            (area.width, area.height)
        };
        assert_eq!(fitted(1920, 1080, 1.0), (1280, 960));
        assert_eq!(fitted(1920, 1080, 1.25), (640, 480));
        assert_eq!(fitted(1920, 1080, 1.5), (640, 480));
        assert_eq!(fitted(2560, 1440, 1.25), (1280, 960));
        assert_eq!(fitted(3840, 2160, 1.5), (1280, 960));
        assert_eq!(fitted(1366, 768, 1.5), (576, 432));
    }

    #[test]
    fn full_screen_covers_its_monitor_and_has_no_title_bar() {
        let monitor = Rect::new(-1536, 100, 1536, 864);
        for platform in [Platform::Windows, Platform::MacOs] {
            assert_eq!(FULL.area(platform, Some(monitor)), monitor);
            assert!(!FULL.frame(platform).title && FITTING.frame(platform).title);
        }
        assert!(FULL.frame(Platform::Windows).none && !FITTING.frame(Platform::Windows).none);
    }

    #[test]
    fn a_window_too_large_for_its_monitor_starts_at_the_corner() {
        let shape = Shape { scale: NonZeroU8::new(3), ..FITTING };
        let area = shape.area(Platform::Windows, Some(Rect::new(800, 0, 1024, 768)));
        assert_eq!(area, Rect::new(800, 0, 1920, 1440));
    }

    #[test]
    fn a_window_is_on_the_monitor_that_shows_most_of_it() {
        let monitors = [Rect::new(0, 0, 1000, 800), Rect::new(1000, 0, 1000, 800)];
        let under = |x| monitor_under(Rect::new(x, 0, 640, 480), &monitors);
        assert_eq!([600, 700, 5000].map(under), [0, 1, 0].map(|index| Some(monitors[index])));
    }
}
