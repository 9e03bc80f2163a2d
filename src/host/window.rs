//! The window: whole-number scaling inside black borders, and the events that come from it.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use minifb::{InputCallback, MouseButton, MouseMode, Scale, ScaleMode, WindowOptions};

use super::keys::{Keyboard, Press, RawEvent};
use crate::gfx::Point;
use crate::hardware::keyboard::Key;
use crate::hardware::vga::Frame;

const TITLE: &str = "Freedom";
const PIXELS: usize = Frame::WIDTH * Frame::HEIGHT;
/// Nothing says when a window has been uncovered, so it is repainted this often regardless.
/// Sending megabytes is costly, so it is seldom done. A change of focus repaints at once.
const REPAINT_EVERY: Duration = Duration::from_secs(1);
/// Left for a title bar and a panel when fitting the screen.
const DESKTOP_MARGIN: usize = 72;

#[derive(Debug, thiserror::Error)]
#[error(
    "cannot open a window ({0}). With no display, try `freedom run`, `freedom autoplay` or `freedom --help`"
)]
pub(super) struct NoWindow(#[from] minifb::Error);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Size {
    /// The largest whole scale that leaves room for the desktop.
    Fit,
    Scale(usize),
    WholeScreen,
}

pub(super) enum WindowEvent {
    Press(Press),
    Click(Point),
    Wheel(Key),
}

struct KeySender(Sender<RawEvent>);

// A send fails only once the window is being dropped, when no one wants the event.
impl InputCallback for KeySender {
    fn add_char(&mut self, code: u32) {
        let _ = char::from_u32(code).map(|character| self.0.send(RawEvent::Character(character)));
    }

    fn set_key_state(&mut self, key: minifb::Key, down: bool) {
        let _ = self.0.send(if down { RawEvent::Down(key) } else { RawEvent::Up(key) });
    }
}

/// How the window was when it was last painted.
#[derive(Clone, Copy)]
struct LastPaint {
    size: (usize, usize),
    active: bool,
    when: Instant,
}

pub(super) struct Window {
    inner: minifb::Window,
    pub size: Size,
    events: Receiver<RawEvent>,
    keyboard: Keyboard,
    buttons: [bool; 2],
    scaled: Vec<u32>,
    painted: Option<LastPaint>,
}

impl Window {
    pub fn open(size: Size) -> Result<Self, NoWindow> {
        let (width, height) = match (size, screen_size()) {
            (Size::WholeScreen, Some(screen)) => screen,
            (Size::Scale(scale), _) => (Frame::WIDTH * scale, Frame::HEIGHT * scale),
            (_, screen) => {
                let scale = screen.map_or(1, |(width, height)| {
                    scale_for((width, height.saturating_sub(DESKTOP_MARGIN)))
                });
                (Frame::WIDTH * scale, Frame::HEIGHT * scale)
            }
        };
        let bare = size == Size::WholeScreen;
        let options = WindowOptions {
            borderless: bare,
            title: !bare,
            resize: true,
            scale: Scale::X1,
            scale_mode: ScaleMode::Center,
            ..WindowOptions::default()
        };
        let mut inner = minifb::Window::new(TITLE, width, height, options)?;
        if bare {
            inner.set_position(0, 0);
        }
        let (sender, events) = mpsc::channel();
        inner.set_input_callback(Box::new(KeySender(sender)));
        inner.set_target_fps(0);
        Ok(Self {
            inner,
            size,
            events,
            keyboard: Keyboard::default(),
            buttons: [false; 2],
            scaled: Vec::new(),
            painted: None,
        })
    }

    pub fn is_open(&self) -> bool {
        self.inner.is_open()
    }

    /// Shows the frame if it is new or may have been lost, and lets the window take in its events.
    pub fn present(&mut self, frame: &Frame, is_new: bool) -> Result<(), NoWindow> {
        let (size, active, now) = (self.inner.get_size(), self.inner.is_active(), Instant::now());
        let intact = self.painted.is_some_and(|last| {
            last.size == size && last.active == active && now - last.when < REPAINT_EVERY
        });
        if intact && !is_new {
            self.inner.update();
            return Ok(());
        }
        let scale = scale_for(size);
        if is_new || self.scaled.len() != PIXELS * scale * scale {
            enlarge(frame, scale, &mut self.scaled);
        }
        self.painted = Some(LastPaint { size, active, when: now });
        Ok(self.inner.update_with_buffer(
            &self.scaled,
            Frame::WIDTH * scale,
            Frame::HEIGHT * scale,
        )?)
    }

    pub fn take_events(&mut self) -> Vec<WindowEvent> {
        let events: Vec<_> = self.events.try_iter().collect();
        let mut events: Vec<_> = self
            .keyboard
            .translate(&events, Instant::now())
            .into_iter()
            .map(WindowEvent::Press)
            .collect();
        if self.painted.is_some_and(|last| last.active) && !self.inner.is_active() {
            self.keyboard.lose_focus();
        }
        events.extend(self.mouse_events());
        events
    }

    /// The right button means Esc, and the wheel means the arrows.
    fn mouse_events(&mut self) -> impl Iterator<Item = WindowEvent> {
        let down =
            [MouseButton::Left, MouseButton::Right].map(|button| self.inner.get_mouse_down(button));
        let [left, right] = [0, 1].map(|button| down[button] && !self.buttons[button]);
        self.buttons = down;
        let click = self.pointer().filter(|_| left).map(WindowEvent::Click);
        let escape = right.then_some(WindowEvent::Press(Press { key: Key::Esc, is_repeat: false }));
        let wheel = match self.inner.get_scroll_wheel() {
            Some((_, turn)) if turn > 0.0 => Some(WindowEvent::Wheel(Key::Up)),
            Some((_, turn)) if turn < 0.0 => Some(WindowEvent::Wheel(Key::Down)),
            _ => None,
        };
        [click, escape, wheel].into_iter().flatten()
    }

    /// The pixel of the frame that the pointer is on.
    fn pointer(&self) -> Option<Point> {
        let ((x, y), (width, height)) =
            (self.inner.get_unscaled_mouse_pos(MouseMode::Pass)?, self.inner.get_size());
        let scale = scale_for((width, height)) as f32;
        let unscale = |at: f32, window: usize, frame: usize| {
            let pixel = ((at - window as f32 / 2.0) / scale + frame as f32 / 2.0).floor();
            (0.0..frame as f32).contains(&pixel).then_some(pixel as i32)
        };
        Some(Point::new(unscale(x, width, Frame::WIDTH)?, unscale(y, height, Frame::HEIGHT)?))
    }
}

fn scale_for((width, height): (usize, usize)) -> usize {
    (width / Frame::WIDTH).min(height / Frame::HEIGHT).max(1)
}

/// Works in place and from the bottom up, to spare a buffer for the frame at its own size.
fn enlarge(frame: &Frame, scale: usize, pixels: &mut Vec<u32>) {
    let width = Frame::WIDTH * scale;
    pixels.resize(PIXELS * scale * scale, 0);
    frame.write_pixels(pixels);
    let mut row = [0; Frame::WIDTH];
    for y in (0..Frame::HEIGHT).rev() {
        row.copy_from_slice(&pixels[y * Frame::WIDTH..][..Frame::WIDTH]);
        let band = &mut pixels[y * width * scale..][..width * scale];
        band.chunks_exact_mut(scale).zip(row).for_each(|(block, pixel)| block.fill(pixel));
        (1..scale).for_each(|copy| band.copy_within(..width, copy * width));
    }
}

/// minifb cannot say how large the screen is, but the X server can.
#[cfg(all(unix, not(target_os = "macos")))]
fn screen_size() -> Option<(usize, usize)> {
    use x11rb::connection::Connection;
    use x11rb::protocol::randr::ConnectionExt;

    let (connection, index) = x11rb::connect(None).ok()?;
    let screen = connection.setup().roots.get(index)?;
    let monitors = connection
        .randr_get_monitors(screen.root, true)
        .ok()
        .and_then(|request| request.reply().ok());
    let main = monitors
        .and_then(|reply| reply.monitors.into_iter().min_by_key(|monitor| !monitor.primary));
    let (width, height) = main
        .map_or((screen.width_in_pixels, screen.height_in_pixels), |monitor| {
            (monitor.width, monitor.height)
        });
    Some((width.into(), height.into()))
}

#[cfg(any(windows, target_os = "macos"))]
fn screen_size() -> Option<(usize, usize)> {
    let displays = display_info::DisplayInfo::all().ok()?;
    let main = displays.iter().min_by_key(|display| !display.is_primary)?;
    Some((main.width as usize, main.height as usize))
}
