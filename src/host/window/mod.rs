//! The window: it shows frames, and reports what the player does.

mod input_method;
mod keys;
mod layout;
mod monitors;
mod mouse;
mod picture;
mod placement;
mod platform;
mod x11;

use std::time::{Duration, Instant};

pub(crate) use input_method::shed_input_method;
pub(super) use keys::Press;
use keys::{KeyQueue, Keyboard, Stroke};
use layout::DigitRow;
use minifb::{Scale, ScaleMode, WindowOptions};
use mouse::{MouseEvent, PolledMouse};
pub(super) use picture::Look;
use picture::{Extent, Picture};
pub(super) use placement::Shape;
use platform::Platform;

use crate::gfx::{Point, Rect};
use crate::hardware::keyboard::Key;
use crate::hardware::vga::Frame;

const TITLE: &str = "Freedom";
/// Where nothing says that a window has been uncovered, it is repainted this often regardless.
/// Sending megabytes is costly, so it is seldom done. A change of focus repaints at once.
const REPAINT_EVERY: Duration = Duration::from_secs(1);
/// Between looks at a mouse that has to be polled. A tap on a touchpad is a few times as long.
const POLL_EVERY: Duration = Duration::from_millis(2);

#[derive(Debug, thiserror::Error)]
#[error(
    "cannot open a window ({0}). With no display, try `freedom run`, `freedom autoplay` or `freedom --help`"
)]
pub(super) struct NoWindow(#[from] minifb::Error);

pub(super) enum WindowEvent {
    Press(Press),
    Click(Point),
    Wheel(Key),
    /// Alt+Enter.
    ToggleFullScreen,
    /// The next key may end the program without a word, as Q does after Cmd.
    MayEnd,
}

/// How the window was when it was last painted.
#[derive(Clone, Copy)]
struct LastPaint {
    size: Extent,
    active: bool,
    when: Instant,
}

pub(super) struct Window {
    /// First, so that it is dropped before the picture, to which Windows keeps a pointer.
    inner: minifb::Window,
    shape: Shape,
    /// Under X11, the way to what minifb leaves out.
    link: Option<x11::Link>,
    keys: KeyQueue,
    keyboard: Keyboard,
    /// For where no link reports the mouse's events.
    polled_mouse: Option<PolledMouse>,
    picture: Picture,
    painted: Option<LastPaint>,
    was_told_to_close: bool,
}

impl Window {
    pub fn open(shape: Shape) -> Result<Self, NoWindow> {
        let main_monitor = monitors::all().first().copied();
        let mut window = Self::create(shape, main_monitor)?;
        // A window manager chooses well, where Windows lets a tall window hang off the screen.
        if Platform::HERE != Platform::X11 {
            window.move_to(main_monitor);
        }
        window.tell_window_manager();
        Ok(window)
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Changes the window's size, on the monitor that it is on.
    pub fn reshape(&mut self, shape: Shape) -> Result<(), NoWindow> {
        let keeps_scale = shape.scale == self.shape.scale;
        if shape == self.shape {
            return Ok(());
        } else if keeps_scale && self.link.is_some() {
            self.shape = shape;
        } else {
            // minifb cannot resize a window, so a new one takes its place.
            let monitor = placement::monitor_under(self.area(), &monitors::all());
            let mut window = Self::create(shape, monitor)?;
            window.move_to(monitor);
            if keeps_scale {
                // F11 may still be down, and its repeats must not count as presses.
                std::mem::swap(&mut window.keyboard, &mut self.keyboard);
            }
            *self = window;
        }
        self.tell_window_manager();
        Ok(())
    }

    /// Ask after taking the events and before presenting. If the X server has gone, as on logging
    /// out, the next thing that is asked of minifb ends the program.
    pub fn is_open(&self) -> bool {
        let has_server = !self.link.as_ref().is_some_and(x11::Link::is_broken);
        has_server && self.inner.is_open() && !self.was_told_to_close
    }

    pub fn is_in_front(&self) -> bool {
        self.painted.is_none_or(|last| last.active)
    }

    /// Shows what is new or may have been lost, and lets the window take in its events.
    pub fn present(&mut self, frame: &Frame, is_new: bool, look: Look) -> Result<(), NoWindow> {
        let now =
            LastPaint { size: self.size(), active: self.inner.is_active(), when: Instant::now() };
        let last = self.painted.filter(|last| last.size == now.size && look == self.picture.look());
        let changed = if is_new || last.is_none() {
            self.picture.fit(frame, now.size, look)
        } else {
            Vec::new()
        };
        if last.is_some_and(|last| self.touch_up(last, now, &changed)) {
            self.inner.update();
        } else {
            self.painted = Some(now);
            let Extent { width, height } = self.picture.size();
            self.inner.update_with_buffer(self.picture.pixels(), width, height)?;
        }
        if let Some(mouse) = &mut self.polled_mouse {
            mouse.poll(&self.inner);
        }
        Ok(())
    }

    /// Brings the window up to date without sending the whole picture, and tells whether it could.
    fn touch_up(&mut self, last: LastPaint, now: LastPaint, changed: &[Rect]) -> bool {
        match self.link.as_mut().filter(|_| self.polled_mouse.is_none()) {
            _ if last.active != now.active => false,
            Some(link) => {
                let corner = picture::place_in(now.size).corner();
                !link.take_exposure()
                    && (changed.is_empty() || link.paint(&self.picture, changed, corner).is_ok())
            }
            None => changed.is_empty() && now.when - last.when < REPAINT_EVERY,
        }
    }

    /// Sleeps, but not through a click.
    pub fn wait_until(&mut self, due: Instant) {
        if let Some(mouse) = &mut self.polled_mouse {
            while Instant::now() + POLL_EVERY < due {
                std::thread::sleep(POLL_EVERY);
                self.inner.update();
                mouse.poll(&self.inner);
            }
        }
        std::thread::sleep(due.saturating_duration_since(Instant::now()));
    }

    pub fn take_events(&mut self) -> Vec<WindowEvent> {
        let mut events = self.key_events();
        let mouse_events = match (&mut self.polled_mouse, &mut self.link) {
            (Some(mouse), _) => mouse.take_events(),
            (None, link) => link.iter_mut().flat_map(x11::Link::mouse_events).collect(),
        };
        events.extend(mouse_events.into_iter().filter_map(|event| match event {
            MouseEvent::Left(at) => picture::pixel_at(at, self.size()).map(WindowEvent::Click),
            MouseEvent::Right => Some(WindowEvent::Press(Press::of(Key::Esc))),
            MouseEvent::NotchUp => Some(WindowEvent::Wheel(Key::Up)),
            MouseEvent::NotchDown => Some(WindowEvent::Wheel(Key::Down)),
        }));
        events
    }

    fn key_events(&mut self) -> Vec<WindowEvent> {
        let raw = self.keys.take();
        // The layout can change at any time, so it is asked for whenever it may matter.
        let link = self.link.as_ref().filter(|_| !raw.is_empty());
        let digit_row = link.map_or_else(DigitRow::default, x11::Link::digit_row);
        let mut events = Vec::new();
        for stroke in self.keyboard.translate(&raw, &digit_row, Instant::now()) {
            match stroke {
                Stroke::Press(press) => events.push(WindowEvent::Press(press)),
                Stroke::ToggleFullScreen => events.push(WindowEvent::ToggleFullScreen),
                Stroke::MayEnd => events.push(WindowEvent::MayEnd),
                Stroke::Close => self.was_told_to_close = true,
            }
        }
        if self.painted.is_some_and(|last| last.active) && !self.inner.is_active() {
            self.keyboard.lose_focus();
        }
        events
    }

    fn create(shape: Shape, monitor: Option<Rect>) -> Result<Self, NoWindow> {
        let area = shape.area(Platform::HERE, monitor);
        let options = WindowOptions {
            scale: Scale::X1,
            scale_mode: ScaleMode::Center,
            ..shape.frame(Platform::HERE)
        };
        let mut inner =
            minifb::Window::new(TITLE, area.width as usize, area.height as usize, options)?;
        inner.set_target_fps(0);
        let keys = KeyQueue::on(&mut inner);
        // This waits for the X server, which must know of the window before the link names it.
        inner.update();
        let link = (Platform::HERE == Platform::X11).then(|| x11::Link::to(&inner)).flatten();
        let reports_mouse = link.as_ref().is_some_and(|link| link.watch().is_ok());
        Ok(Self {
            inner,
            shape,
            link,
            keys,
            keyboard: Keyboard::new(Platform::HERE),
            polled_mouse: (!reports_mouse).then(|| PolledMouse::new(Platform::HERE)),
            picture: Picture::default(),
            painted: None,
            was_told_to_close: false,
        })
    }

    fn move_to(&mut self, monitor: Option<Rect>) {
        let area = self.shape.area(Platform::HERE, monitor);
        self.inner.set_position(area.x as isize, area.y as isize);
        self.inner.update();
    }

    /// Under X11, full screen is a state of the same window.
    fn tell_window_manager(&mut self) {
        if let Some(link) = &mut self.link {
            // If that fails, the game plays on in the window that it has.
            let _ = link.set_full_screen(self.shape.is_full_screen);
        }
    }

    fn size(&self) -> Extent {
        let (width, height) = self.inner.get_size();
        Extent { width, height }
    }

    /// Where the window is on the desktop.
    fn area(&self) -> Rect {
        let (size, (x, y)) = (self.size(), self.inner.get_position());
        let own = Rect::new(x as i32, y as i32, size.width as i32, size.height as i32);
        // Under X11, minifb counts the window's offset in its parent twice.
        self.link.as_ref().and_then(|link| link.area().ok()).unwrap_or(own)
    }
}
