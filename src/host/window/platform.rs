//! The desktop that we were built for, and the few questions that each answers in its own way.

use crate::gfx::Rect;

/// Decisions take this as an argument, so that every desktop's are tested on any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Platform {
    X11,
    Windows,
    MacOs,
}

impl Platform {
    pub const HERE: Self = if cfg!(windows) {
        Self::Windows
    } else if cfg!(target_os = "macos") {
        Self::MacOs
    } else {
        Self::X11
    };

    /// A monitor in the units that windows are measured in, from what the system reports of it.
    ///
    /// Windows reports real pixels, but enlarges our window by the monitor's scaling, because the
    /// process does not claim to handle that. A monitor keeps its corner. macOS reports points.
    pub fn usable(self, monitor: Rect, scaling: f32) -> Rect {
        if self != Self::Windows || !(1.0..f32::INFINITY).contains(&scaling) {
            return monitor;
        }
        let reduced = |length: i32| (length as f32 / scaling).round() as i32;
        monitor.corner().sized(reduced(monitor.width), reduced(monitor.height))
    }
}

/// A monitor as the system reports it.
pub(super) struct Monitor {
    pub area: Rect,
    pub scaling: f32,
    pub is_main: bool,
}

/// Whether Alt was down at the key event now being handled, where minifb has no events for Alt.
pub(super) fn unreported_alt() -> Option<bool> {
    #[cfg(windows)]
    return Some(winsafe::GetKeyState(winsafe::co::VK::MENU).0);
    #[cfg(not(windows))]
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_windows_has_its_scaling_taken_off() {
        let monitor = Rect::new(1920, 0, 2560, 1440);
        assert_eq!(Platform::Windows.usable(monitor, 1.25), Rect::new(1920, 0, 2048, 1152));
        assert_eq!(Platform::Windows.usable(monitor, 1.5), Rect::new(1920, 0, 1707, 960));
        assert_eq!(Platform::MacOs.usable(monitor, 2.0), monitor);
        for nonsense in [0.0, f32::NAN, f32::INFINITY] {
            assert_eq!(Platform::Windows.usable(monitor, nonsense), monitor);
        }
    }
}
