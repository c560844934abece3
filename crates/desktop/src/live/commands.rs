//! Carrying out the keyboard shortcuts: pause, turbo, quick saves, rewind, reset and the rest.

use super::{Ending, Live};
use crate::Joystick;
use crate::console::{LiveCommand, MachineCommand};
use anyhow::{Context, Result, ensure};
use emulator::Emulator;
use media::choice::Choice;
use media::keyboard::KeyboardMode;
use media::tape::Control;
use native::files;
use native::notice;
use std::path::{Path, PathBuf};

impl Live {
    pub(super) fn run_live_command(&mut self, command: LiveCommand, emulator: &Emulator) {
        match command {
            LiveCommand::Quit => self.ending = Some(Ending::Closed),
            LiveCommand::Help => (self.shows_help, self.notice) = (!self.shows_help, None),
            LiveCommand::Pause => self.paused = !self.paused,
            LiveCommand::Turbo => {
                self.turbo = !self.turbo;
                self.show_briefly(if self.turbo { "turbo on" } else { "turbo off" });
            }
            LiveCommand::Mute if !emulator.model().spec().has_sound => {
                self.show_briefly("this machine has no sound")
            }
            LiveCommand::Mute => {
                self.audio.muted = !self.audio.muted;
                self.show_briefly(if self.audio.muted { "sound off" } else { "sound on" });
            }
            LiveCommand::Keyboard => {
                self.key_input.keyboard_mode = self.key_input.keyboard_mode.next();
                self.show_briefly(match self.key_input.keyboard_mode {
                    KeyboardMode::Natural => "natural keyboard: spell the keywords",
                    KeyboardMode::Authentic => "authentic keyboard: a key gives a keyword (F1 shows them)",
                });
            }
            LiveCommand::Joystick => {
                self.key_input.joystick = self.key_input.joystick.next();
                self.show_briefly(match self.key_input.joystick {
                    Joystick::None => "no joystick: the arrows are cursor keys".into(),
                    joystick => format!("{} joystick: arrows, and Home fires", joystick.name()),
                });
            }
            LiveCommand::Screenshot => tell_saved(self.quick_saves.screenshot(emulator)),
            LiveCommand::QuickSave => tell_saved(self.quick_saves.quick_save(emulator)),
        }
    }

    pub(super) fn run_machine_command(&mut self, command: MachineCommand, emulator: &mut Emulator) {
        match self.try_machine_command(command, emulator) {
            Ok(words) => self.show_briefly(words),
            // Nothing has been lost, so this is a passing notice and not an alert.
            Err(error) => notice::tell(format!("{error:#}")),
        }
    }

    /// Returns the message to show.
    fn try_machine_command(&mut self, command: MachineCommand, emulator: &mut Emulator) -> Result<String> {
        let can_replay = matches!(command, MachineCommand::Tape(_) | MachineCommand::ExpectScreen);
        ensure!(can_replay || self.key_input.log.0.is_none(), "a --record script could not replay that");
        let (other, words) = match command {
            MachineCommand::Tape(control) => {
                ensure!(!emulator.tape().inserted().blocks().is_empty(), "there is no tape in the deck");
                self.key_input.control_tape(control, emulator);
                let words = match control {
                    Control::Play => "tape playing",
                    Control::Stop => "tape stopped",
                    Control::Rewind => "tape rewound",
                };
                return Ok(words.into());
            }
            MachineCommand::ExpectScreen => {
                let recorder = self.key_input.log.0.as_mut();
                let recorder =
                    recorder.context("F4 adds a check to a script, when --record is writing one")?;
                return Ok(format!("added a check of {}.txt and .png", recorder.expect_screen(emulator)?));
            }
            MachineCommand::Restart => {
                self.history.keep_for_undo(emulator);
                self.ending.get_or_insert(Ending::Restart);
                return Ok("starting again".into());
            }
            MachineCommand::Rewind => {
                let earlier = self.history.go_back().context("there is nothing to rewind to yet")?;
                let words = match self.history.states_left() {
                    0 => "rewound as far as it goes".into(),
                    left => format!("rewound; {left} more to go"),
                };
                (earlier, words)
            }
            MachineCommand::QuickLoad => (self.quick_saves.quick_load(emulator)?, "quick save loaded".into()),
            MachineCommand::RestoreAutosave => {
                let (kept, path) = self.autosave.restore(&self.quick_saves.setup)?;
                let name = files::name(Path::new(path.file_name().unwrap_or_default()));
                (kept, format!("brought back {name}; again for an older one"))
            }
            MachineCommand::Reset => (emulator.reset()?, "reset (Page Up undoes it)".into()),
        };
        if command != MachineCommand::Rewind {
            self.history.keep_for_undo(emulator);
            // A new machine has drawn nothing yet, so it must not stay paused.
            self.paused = false;
        }
        *emulator = other;
        self.key_input.release_all(emulator);
        self.autosave.start_on(emulator);
        Ok(words)
    }
}

fn tell_saved(outcome: Result<PathBuf>) {
    notice::tell(match outcome {
        Ok(path) => format!("saved {}", files::name(&path)),
        Err(error) => format!("error: {error:#}"),
    });
}
