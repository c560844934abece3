//! The window front end, on minifb: the picture, the help page and notices.

mod banner;
mod canvas;
mod help;
mod key_events;
mod keycaps;
mod keymap;
mod scale;

use super::console::{Command, Console, Input, LiveCommand, Status};
use anyhow::{Result, anyhow};
use emulator::Emulator;
use keycaps::Keycaps;
use keymap::Keymap;
use media::frame::{self, Frame};
use media::keyboard::Keys;
use media::model::Model;
use minifb::{MouseButton, MouseMode, ScaleMode, WindowOptions};
use native::notice;

/// An unchanged picture is still sent this often, in case the window has been uncovered.
const REFRESH_FRAMES: u32 = 25;

/// All that the window's pixels depend on, besides the frame.
#[derive(PartialEq)]
struct Scene {
    size: (usize, usize),
    status: Status,
    lit: Keys,
}

pub struct Window {
    window: minifb::Window,
    keymap: Keymap,
    title: String,
    /// Present while the help page is shown.
    keycaps: Option<Keycaps>,
    /// The mouse button at the last two readings, the later first.
    button: [bool; 2],
    shown: Option<(Frame, Scene)>,
    frozen: Option<Frame>,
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
        Ok(Self {
            window,
            keymap,
            title: String::new(),
            keycaps: None,
            button: [false; 2],
            shown: None,
            frozen: None,
            frames_unsent: 0,
            buffer: Vec::new(),
        })
    }

    fn show_status(&mut self, status: &Status) {
        let mut phrases = status.phrases();
        phrases.extend(status.notice.as_ref().and_then(|notice| notice.lines().next()).map(String::from));
        let title = format!("zxtower - {}", phrases.join(" - ")).replace(char::is_control, " ");
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
    }

    fn draw(&mut self, frame: &Frame, scene: &Scene) {
        match &self.keycaps {
            Some(keycaps) => {
                help::draw(frame, &scene.status, (keycaps, scene.lit), scene.size, &mut self.buffer)
            }
            None => scale::fit(frame, scene.size, &mut self.buffer),
        }
        if let Some(words) = banner::words(&scene.status) {
            banner::draw(&words, scene.status.is_alert, &mut self.buffer, scene.size);
        }
    }

    fn read_mouse(&mut self) -> Vec<Input> {
        // minifb reads the pointer before the button, so a click waits a frame for the right position.
        let [is_down, was_down] = self.button;
        self.button = [self.window.get_mouse_down(MouseButton::Left), is_down];
        let Some(keycaps) = &mut self.keycaps else { return Vec::new() };
        let place = self.window.get_unscaled_mouse_pos(MouseMode::Discard);
        match place.and_then(|(x, y)| help::locate((x as usize, y as usize), self.window.get_size())) {
            Some(place) if is_down && !was_down => keycaps.press(place),
            _ if is_down => Vec::new(),
            _ => keycaps.release().into_iter().collect(),
        }
    }
}

impl Console for Window {
    fn read(&mut self) -> Vec<Input> {
        let mut inputs = self.keymap.read(self.window.is_active());
        inputs.extend(self.read_mouse());
        inputs.extend((!self.window.is_open()).then_some(Input::Command(Command::Live(LiveCommand::Quit))));
        inputs
    }

    fn show(&mut self, emulator: &Emulator, status: &Status) {
        self.show_status(status);
        // The page stays until a key that the mouse holds has come up.
        if self.button == [false; 2] {
            let kept = self.keycaps.take().filter(|keycaps| keycaps.model == status.model);
            self.keycaps = status.shows_help.then(|| kept.unwrap_or_else(|| help::keycaps(emulator)));
        }
        let (width, height) = self.window.get_size();
        let (size, frozen) = ((width.max(1), height.max(1)), self.frozen.clone());
        let frame = frozen.as_ref().unwrap_or(emulator.screen().frame());
        let lit =
            self.keycaps.as_ref().map_or(Keys::NONE, |keycaps| keycaps.lit(emulator.keyboard().keys_down()));
        let scene =
            Scene { size, status: Status { shows_help: self.keycaps.is_some(), ..status.clone() }, lit };
        let changed = self.shown.as_ref().is_none_or(|old| (&old.0, &old.1) != (frame, &scene));
        if changed {
            self.draw(frame, &scene);
            self.shown = Some((frame.clone(), scene));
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

    fn freeze(&mut self, frame: Option<Frame>) {
        self.frozen = frame;
    }

    fn log(&mut self, notice: &str) {
        notice::print(notice);
    }
}
