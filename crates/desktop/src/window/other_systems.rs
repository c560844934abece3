//! The counterpart of `x11.rs` for Windows and macOS, where a window is reshaped by opening it again.

use super::mouse::MouseEvent;
use anyhow::{Result, bail};

pub fn display_size() -> Option<(usize, usize)> {
    let display = display_info::DisplayInfo::from_point(0, 0).ok()?;
    Some((display.width as usize, display.height as usize))
}

pub enum NativeWindow {}

impl NativeWindow {
    pub fn attach(_: &minifb::Window) -> Result<Self> {
        bail!("not a window of X11")
    }

    pub fn buttons(&self) -> Vec<MouseEvent> {
        match *self {}
    }

    pub fn reshape(&self, _: (usize, usize), _: bool) -> Result<()> {
        match *self {}
    }
}
