//! What minifb leaves out under X11, asked of the server over a connection of our own.

use std::iter;

use x11rb::connection::Connection;
use x11rb::errors::ReplyError;
use x11rb::protocol::Event;
use x11rb::protocol::randr::ConnectionExt as _;
use x11rb::protocol::xinput::{self, ConnectionExt as _, XIEventMask};
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ChangeWindowAttributesAux, ClientMessageEvent, ConfigureWindowAux,
    ConnectionExt as _, CreateGCAux, EventMask, Gcontext, ImageFormat, Window,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;
use xkeysym::Keysym;

use super::layout::DigitRow;
use super::mouse::MouseEvent;
use super::picture::Picture;
use super::placement::monitor_under;
use super::platform::Monitor;
use crate::gfx::{Point, Rect};

/// The key code of `1`. The other digits follow it.
const FIRST_DIGIT_KEY: u8 = 10;
/// In a request to the window manager, says that it comes from an ordinary program.
const FROM_APPLICATION: u32 = 1;

type Answer<T> = Result<T, ReplyError>;

/// `None` if there is no server to ask.
#[cfg_attr(any(windows, target_os = "macos"), expect(dead_code))]
pub(super) fn monitors() -> Option<Vec<Monitor>> {
    let (connection, root) = connect()?;
    monitors_of(&connection, root).ok()
}

fn connect() -> Option<(RustConnection, Window)> {
    let (connection, screen) = x11rb::connect(None).ok()?;
    let root = connection.setup().roots.get(screen)?.root;
    Some((connection, root))
}

/// To a server that cannot list its monitors, the whole screen is one.
fn monitors_of(connection: &RustConnection, root: Window) -> Answer<Vec<Monitor>> {
    let reply = connection.randr_get_monitors(root, true).ok().and_then(|it| it.reply().ok());
    let listed = reply.into_iter().flat_map(|reply| reply.monitors).map(|it| Monitor {
        area: Rect::new(it.x.into(), it.y.into(), it.width.into(), it.height.into()),
        scaling: 1.0,
        is_main: it.primary,
    });
    let mut monitors: Vec<_> = listed.collect();
    if monitors.is_empty() {
        let screen = connection.get_geometry(root)?.reply()?;
        let area = Rect::new(0, 0, screen.width.into(), screen.height.into());
        monitors.push(Monitor { area, scaling: 1.0, is_main: true });
    }
    Ok(monitors)
}

/// A second way to one of minifb's windows.
pub(super) struct Link {
    connection: RustConnection,
    root: Window,
    window: Window,
    /// Where the window was before we stretched it over its monitor ourselves.
    windowed: Option<Rect>,
    is_broken: bool,
    is_exposed: bool,
    depth: u8,
    pen: Gcontext,
}

impl Link {
    pub fn to(window: &minifb::Window) -> Option<Self> {
        let (connection, root) = connect()?;
        let window = window.get_window_handle().addr().try_into().ok()?;
        let depth = connection.get_geometry(window).ok()?.reply().ok()?.depth;
        let pen = connection.generate_id().ok()?;
        connection.create_gc(pen, window, &CreateGCAux::new()).ok()?;
        Some(Self {
            connection,
            root,
            window,
            windowed: None,
            is_broken: false,
            is_exposed: false,
            depth,
            pen,
        })
    }

    /// Has every uncovering reported, and every press of a button, however short. Only one
    /// connection may ask for the core presses, and minifb has, so these are the input extension's.
    pub fn watch(&self) -> Answer<()> {
        let uncovering = ChangeWindowAttributesAux::new().event_mask(EventMask::EXPOSURE);
        self.connection.change_window_attributes(self.window, &uncovering)?;
        self.connection.xinput_xi_query_version(2, 0)?.reply()?;
        let wanted = xinput::EventMask {
            deviceid: xinput::Device::ALL_MASTER.into(),
            mask: vec![XIEventMask::BUTTON_PRESS],
        };
        self.connection.xinput_xi_select_events(self.window, &[wanted])?.check()
    }

    /// Whether the server was found to have gone, when its events were last read.
    pub fn is_broken(&self) -> bool {
        self.is_broken
    }

    /// Whether the events that have been read since last time told of lost pixels.
    pub fn take_exposure(&mut self) -> bool {
        std::mem::take(&mut self.is_exposed)
    }

    /// Sends some parts of a picture whose corner is at `corner`, where minifb would send it all.
    pub fn paint(&self, picture: &Picture, parts: &[Rect], corner: Point) -> Answer<()> {
        let mut bytes = Vec::new();
        for &part in parts {
            bytes.clear();
            picture.rows(part).for_each(|row| bytes.extend_from_slice(bytemuck::cast_slice(row)));
            let (x, y) = ((corner.x + part.x) as i16, (corner.y + part.y) as i16);
            let (width, height) = (part.width as u16, part.height as u16);
            let Self { connection, window, pen, depth, .. } = self;
            connection.put_image(
                ImageFormat::Z_PIXMAP,
                *window,
                *pen,
                width,
                height,
                x,
                y,
                0,
                *depth,
                &bytes,
            )?;
        }
        // Waiting keeps these in order with whatever minifb sends next.
        self.connection.sync()
    }

    pub fn mouse_events(&mut self) -> impl Iterator<Item = MouseEvent> {
        let next =
            || self.connection.poll_for_event().inspect_err(|_| self.is_broken = true).ok()?;
        iter::from_fn(next).filter_map(|event| {
            self.is_exposed |= matches!(event, Event::Expose(_));
            let Event::XinputButtonPress(press) = event else { return None };
            match press.detail {
                // The place has 16 bits of fraction.
                1 => Some(MouseEvent::Left(Point::new(press.event_x >> 16, press.event_y >> 16))),
                3 => Some(MouseEvent::Right),
                4 => Some(MouseEvent::NotchUp),
                5 => Some(MouseEvent::NotchDown),
                _ => None,
            }
        })
    }

    pub fn digit_row(&self) -> DigitRow {
        let request = self.connection.get_keyboard_mapping(FIRST_DIGIT_KEY, 10);
        let Some(mapping) = request.ok().and_then(|it| it.reply().ok()) else {
            return DigitRow::default();
        };
        let keys = mapping.keysyms.chunks(mapping.keysyms_per_keycode.max(1).into());
        DigitRow::new(keys.filter_map(|symbols| {
            let typed = |level: usize| Keysym::new(*symbols.get(level)?).key_char();
            typed(0).zip(typed(1))
        }))
    }

    /// Where the window is on the screen.
    pub fn area(&self) -> Answer<Rect> {
        let size = self.connection.get_geometry(self.window)?.reply()?;
        let at = self.connection.translate_coordinates(self.window, self.root, 0, 0)?.reply()?;
        Ok(Rect::new(at.dst_x.into(), at.dst_y.into(), size.width.into(), size.height.into()))
    }

    /// Asks the window manager, which covers its panels too. With none, moves the window itself.
    pub fn set_full_screen(&mut self, is_on: bool) -> Answer<()> {
        let full_screen = self.atom("_NET_WM_STATE_FULLSCREEN")?;
        if self.manager_supports(full_screen)? {
            let words = [is_on.into(), full_screen, 0, FROM_APPLICATION, 0];
            let message =
                ClientMessageEvent::new(32, self.window, self.atom("_NET_WM_STATE")?, words);
            let to_manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
            return self.connection.send_event(false, self.root, to_manager, message)?.check();
        }
        let area = if is_on {
            let monitors = monitors_of(&self.connection, self.root)?;
            let areas: Vec<_> = monitors.iter().map(|monitor| monitor.area).collect();
            monitor_under(*self.windowed.insert(self.area()?), &areas)
        } else {
            self.windowed.take()
        };
        area.map_or(Ok(()), |area| self.place(area))
    }

    fn place(&self, Rect { x, y, width, height }: Rect) -> Answer<()> {
        let place = ConfigureWindowAux::new().x(x).y(y).width(width as u32).height(height as u32);
        self.connection.configure_window(self.window, &place)?.check()
    }

    fn manager_supports(&self, hint: Atom) -> Answer<bool> {
        let (list, kind) = (self.atom("_NET_SUPPORTED")?, AtomEnum::ATOM);
        let hints = self.connection.get_property(false, self.root, list, kind, 0, u32::MAX)?;
        Ok(hints.reply()?.value32().is_some_and(|mut hints| hints.any(|it| it == hint)))
    }

    fn atom(&self, name: &str) -> Answer<Atom> {
        Ok(self.connection.intern_atom(false, name.as_bytes())?.reply()?.atom)
    }
}
