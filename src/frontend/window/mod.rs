//! The window.

mod keymap;
mod scale;

use super::console::{Command, Console, Input, Status};
use crate::emulator::Emulator;
use crate::frame::{self, Frame};
use crate::host::notice;
use crate::model::Model;
use anyhow::{Result, anyhow};
use keymap::Keymap;
use minifb::{ScaleMode, WindowOptions};

/// An unchanged picture is still sent this often, in case the window has been uncovered.
const REFRESH_FRAMES: u32 = 25;

pub struct Window {
    window: minifb::Window,
    keymap: Keymap,
    title: String,
    shown: Option<(Frame, (usize, usize))>,
    frames_unsent: u32,
    buffer: Vec<u32>,
}

impl Window {
    pub fn open(model: Model, scale: usize) -> Result<Self> {
        let options =
            WindowOptions { resize: true, scale_mode: ScaleMode::UpperLeft, ..WindowOptions::default() };
        let (width, height) = (frame::WIDTH * scale, model.timing().tv.visible_lines() * scale);
        let mut window = minifb::Window::new("zxtower", width, height, options).map_err(|error| {
            anyhow!(
                "cannot open a window: there seems to be no display ({error:?})\n\
                 To run without one, use --terminal, or give steps with --do, such as: --do 'wait input'"
            )
        })?;
        window.set_target_fps(0);
        let keymap = Keymap::attach(&mut window);
        Ok(Self { window, keymap, title: String::new(), shown: None, frames_unsent: 0, buffer: Vec::new() })
    }

    fn show_status(&mut self, status: &Status) {
        let mut phrases = status.phrases();
        phrases.extend(status.notice.and_then(|notice| notice.lines().next()).map(String::from));
        let title = format!("zxtower - {}", phrases.join(" - ")).replace(char::is_control, " ");
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
    }
}

impl Console for Window {
    fn read(&mut self) -> Vec<Input> {
        let mut inputs = self.keymap.read();
        if !self.window.is_active() {
            inputs.extend(self.keymap.release_all());
        }
        inputs.extend((!self.window.is_open()).then_some(Input::Command(Command::Quit)));
        inputs
    }

    fn show(&mut self, emulator: &Emulator, status: &Status) {
        self.show_status(status);
        let size = self.window.get_size();
        let changed =
            self.shown.as_ref().is_none_or(|(frame, old)| frame != emulator.frame() || *old != size);
        if changed {
            scale::fit(emulator.frame(), size, &mut self.buffer);
            self.shown = Some((emulator.frame().clone(), size));
        }
        self.frames_unsent += 1;
        if (changed || self.frames_unsent >= REFRESH_FRAMES)
            && self.window.update_with_buffer(&self.buffer, size.0, size.1).is_ok()
        {
            self.frames_unsent = 0;
        } else {
            self.window.update();
        }
    }

    fn log(&mut self, notice: &str) {
        notice::print(notice);
    }
}
