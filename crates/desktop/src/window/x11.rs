//! What minifb lacks, done through a connection of our own to the X server: the display's size, resizing, full screen,
//! and a queue of clicks.

use super::mouse::MouseEvent;
use anyhow::{Result, bail};
use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConfigureWindowAux, ConnectionExt, CreateWindowAux, EventMask, WindowClass,
};
use x11rb::rust_connection::RustConnection;

/// Under Wayland, XWayland tells it.
pub fn display_size() -> Option<(usize, usize)> {
    let (connection, screen) = x11rb::connect(None).ok()?;
    let screen = &connection.setup().roots[screen];
    Some((screen.width_in_pixels.into(), screen.height_in_pixels.into()))
}

pub struct NativeWindow {
    connection: RustConnection,
    root: u32,
    id: u32,
}

impl NativeWindow {
    /// Fails under Wayland.
    pub fn attach(window: &minifb::Window) -> Result<Self> {
        let Ok(RawWindowHandle::Xlib(handle)) = window.window_handle().map(|handle| handle.as_raw()) else {
            bail!("not a window of X11");
        };
        let (connection, screen) = x11rb::connect(None)?;
        let (root, id) = (connection.setup().roots[screen].root, handle.window as u32);
        // Only one client can hear a window's buttons. So an invisible child, larger than any window, hears them for us.
        let buttons = CreateWindowAux::new().event_mask(EventMask::BUTTON_PRESS | EventMask::BUTTON_RELEASE);
        let (child, size) = (connection.generate_id()?, i16::MAX as u16);
        connection
            .create_window(0, child, id, 0, 0, size, size, 0, WindowClass::INPUT_ONLY, 0, &buttons)?
            .check()?;
        connection.map_window(child)?.check()?;
        Ok(Self { connection, root, id })
    }

    pub fn buttons(&self) -> Vec<MouseEvent> {
        let events = std::iter::from_fn(|| self.connection.poll_for_event().ok()?);
        let meaning = |event| match event {
            Event::ButtonPress(press) => match press.detail {
                1 => Some(MouseEvent::Press((press.event_x.max(0) as usize, press.event_y.max(0) as usize))),
                3 => Some(MouseEvent::RightPress),
                4 => Some(MouseEvent::Wheel(-1)),
                5 => Some(MouseEvent::Wheel(1)),
                _ => None,
            },
            Event::ButtonRelease(release) if release.detail == 1 => Some(MouseEvent::Release),
            _ => None,
        };
        events.filter_map(meaning).collect()
    }

    /// `size` is the display's for full screen. A window manager that is asked for that chooses the size itself.
    pub fn reshape(&self, (width, height): (usize, usize), is_full_screen: bool) -> Result<()> {
        let atom =
            |name: &str| anyhow::Ok(self.connection.intern_atom(false, name.as_bytes())?.reply()?.atom);
        let state = [is_full_screen.into(), atom("_NET_WM_STATE_FULLSCREEN")?, 0, 1, 0];
        let message = ClientMessageEvent::new(32, self.id, atom("_NET_WM_STATE")?, state);
        let to_manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        self.connection.send_event(false, self.root, to_manager, message)?.check()?;
        let supported =
            self.connection.get_property(false, self.root, atom("_NET_SUPPORTED")?, AtomEnum::ATOM, 0, 1)?;
        if is_full_screen && supported.reply()?.value_len > 0 {
            return Ok(());
        }
        // It keeps its centre, as far as the display allows.
        let (old, display) = (
            self.connection.get_geometry(self.id)?.reply()?,
            self.connection.get_geometry(self.root)?.reply()?,
        );
        let corner = self.connection.translate_coordinates(self.id, self.root, 0, 0)?.reply()?;
        let place = |at: i16, old: u16, new: usize, room: u16| {
            (i32::from(at) + (i32::from(old) - new as i32) / 2).min(i32::from(room) - new as i32).max(0)
        };
        let shape = ConfigureWindowAux::new()
            .x(place(corner.dst_x, old.width, width, display.width))
            .y(place(corner.dst_y, old.height, height, display.height))
            .width(width as u32)
            .height(height as u32);
        Ok(self.connection.configure_window(self.id, &shape)?.check()?)
    }
}
