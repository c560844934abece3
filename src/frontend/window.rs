//! The window.

use super::Audio;
use super::keymap::{Keymap, TAPE_KEYS, TURBO_KEY};
use super::pacing::{Pacer, Speed};
use super::scale;
use crate::emulator::Emulator;
use crate::frame::{self, Frame};
use crate::host::shelf::Shelf;
use crate::model::Model;
use crate::runner::Audience;
use anyhow::{Result, anyhow};
use minifb::{ScaleMode, WindowOptions};

/// An unchanged picture is still sent this often, in case the window has been uncovered.
const REFRESH_FRAMES: u32 = 25;

pub struct Window {
    window: minifb::Window,
    keymap: Keymap,
    audio: Audio,
    pacer: Pacer,
    speed: Speed,
    turbo: bool,
    title: String,
    shown: Option<(Frame, (usize, usize))>,
    frames_unsent: u32,
    buffer: Vec<u32>,
}

impl Window {
    pub fn open(model: Model, scale: usize, speed: Speed, muted: bool) -> Result<Self> {
        let options =
            WindowOptions { resize: true, scale_mode: ScaleMode::UpperLeft, ..WindowOptions::default() };
        let (width, height) = (frame::WIDTH * scale, model.timing().tv.visible_lines() * scale);
        let mut window = minifb::Window::new("zxtower", width, height, options).map_err(|error| {
            anyhow!(
                "cannot open a window: there seems to be no display ({error:?})\n\
                 To run without one, give steps with --do, such as: --do 'wait input'"
            )
        })?;
        window.set_target_fps(0);
        let keymap = Keymap::attach(&mut window);
        Ok(Self {
            window,
            keymap,
            audio: Audio::open(model, muted),
            pacer: Pacer::new(),
            speed,
            turbo: false,
            title: String::new(),
            shown: None,
            frames_unsent: 0,
            buffer: Vec::new(),
        })
    }

    /// Runs the emulator until the window is closed.
    pub fn hand_over(&mut self, emulator: &mut Emulator, shelf: &mut Shelf) {
        while self.after_frame(emulator, true) {
            shelf.run_frame(emulator);
        }
    }

    fn after_frame(&mut self, emulator: &mut Emulator, has_keyboard: bool) -> bool {
        emulator.set_drawing(true);
        self.audio.play(emulator, self.speed_now(emulator));
        let timing = emulator.model().timing();
        if self.pacer.finish_frame(timing.duration(timing.frame()), self.speed_now(emulator)) {
            self.show(emulator);
            let commands = self.keymap.deliver(emulator, has_keyboard);
            self.turbo ^= commands.iter().filter(|&&key| key == TURBO_KEY).count() % 2 == 1;
            for (_, control) in TAPE_KEYS.into_iter().filter(|(key, _)| commands.contains(key)) {
                emulator.control_tape(control);
            }
            if !self.window.is_active() {
                self.keymap.release_all(emulator);
            }
        }
        self.window.is_open()
    }

    /// A key that is held for a moment must not seem held for minutes.
    fn speed_now(&self, emulator: &Emulator) -> Speed {
        match self.speed {
            _ if self.keymap.holds_machine_keys() => Speed::TRUE,
            _ if self.turbo || emulator.wants_fast_forward() => Speed::Max,
            speed => speed,
        }
    }

    fn show(&mut self, emulator: &Emulator) {
        let turbo = if self.turbo { "TURBO (Tab: off)" } else { "Tab: turbo" };
        let tape =
            emulator.tape_progress().map(|part| format!(" - tape {:.0}%", 100.0 * part)).unwrap_or_default();
        let title = format!("zxtower - {}{tape} - {turbo}", emulator.model());
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }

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
}

impl Audience for Window {
    fn watch(&mut self, emulator: &mut Emulator) -> bool {
        self.after_frame(emulator, false)
    }
}
