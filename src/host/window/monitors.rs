//! Asks the system for its monitors, of which minifb knows nothing.

use super::platform::{Monitor, Platform};
use crate::gfx::Rect;

/// Every monitor, with the main one first.
pub(super) fn all() -> Vec<Rect> {
    let mut monitors = reported();
    monitors.sort_by_key(|monitor| !monitor.is_main);
    monitors.iter().map(|monitor| Platform::HERE.usable(monitor.area, monitor.scaling)).collect()
}

#[cfg(not(any(windows, target_os = "macos")))]
fn reported() -> Vec<Monitor> {
    super::x11::monitors().unwrap_or_default()
}

#[cfg(any(windows, target_os = "macos"))]
fn reported() -> Vec<Monitor> {
    let displays = display_info::DisplayInfo::all().unwrap_or_default();
    let monitor = |display: display_info::DisplayInfo| Monitor {
        area: Rect::new(display.x, display.y, display.width as i32, display.height as i32),
        scaling: display.scale_factor,
        is_main: display.is_primary,
    };
    displays.into_iter().map(monitor).collect()
}
