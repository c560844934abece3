//! Carrying out the keyboard shortcuts: pause, turbo, quick saves, rewind, reset and the rest.

use super::{Ending, Live, emulator_of};
use crate::console::{Command, LiveCommand, MachineCommand};
use crate::{Joystick, slots};
use anyhow::{Context, Result, bail, ensure};
use emulator::Emulator;
use media::choice::Choice;
use media::formats::png;
use media::keyboard::KeyboardMode;
use media::model::Model;
use media::tape::Control;
use native::files;
use native::notice;
use runner::Runner;
use std::path::{Path, PathBuf};

impl Live {
    pub(super) fn run_any_command(&mut self, command: Command, runner: &mut Runner) {
        if command != Command::Machine(MachineCommand::RestoreAutosave) || self.key_input.log.0.is_some() {
            return self.run_command(command, emulator_of(runner));
        }
        match self.restore_autosave(runner) {
            Ok(words) => self.show_briefly(words),
            Err(error) => notice::tell(format!("{error:#}")),
        }
    }

    /// Not for [`MachineCommand::RestoreAutosave`], which may need another runner.
    pub(super) fn run_command(&mut self, command: Command, emulator: &mut Emulator) {
        match command {
            Command::Live(command) => self.run_live_command(command, emulator),
            Command::Machine(command) => self.run_machine_command(command, emulator),
        }
    }

    /// Gives each part the settings that it works by.
    pub(super) fn apply_settings(&mut self, model: Model) {
        self.key_input.keyboard_mode = self.settings.keyboard;
        self.key_input.joystick = self.settings.joystick;
        self.audio.muted = self.settings.mute;
        if let Err(error) = self.console.apply(model, &self.settings, self.opened.guide.is_some()) {
            self.settings.full_screen = false;
            self.menu.say(format!("{error:#}"));
            notice::tell(format!("{error:#}"));
        }
    }

    pub(super) fn clipboard_text(&self) -> Result<String> {
        let advice = if self.console.is_window() { "" } else { "; use the terminal's own key to paste" };
        let text = arboard::Clipboard::new().and_then(|mut clipboard| clipboard.get_text()).ok();
        text.filter(|text| !text.trim().is_empty())
            .with_context(|| format!("found no text on the clipboard{advice}"))
    }

    pub(super) fn run_live_command(&mut self, command: LiveCommand, emulator: &Emulator) {
        match command {
            LiveCommand::Quit => self.ending = Some(Ending::Closed),
            LiveCommand::Help => (self.shows_help, self.notice) = (!self.shows_help, None),
            // Only the loop that has the runner can open it.
            LiveCommand::Menu => {}
            LiveCommand::Guide => self.opened.guide = self.opened.guide.xor(self.opened.opening.guide()),
            LiveCommand::FullScreen => self.settings.full_screen ^= self.console.is_window(),
            LiveCommand::Pause => self.paused = !self.paused,
            LiveCommand::Turbo => {
                self.turbo = !self.turbo;
                self.show_briefly(if self.turbo { "turbo on" } else { "turbo off" });
            }
            LiveCommand::Mute if !emulator.model().spec().has_sound => {
                self.show_briefly("this machine has no sound")
            }
            LiveCommand::Mute => {
                self.settings.mute = !self.settings.mute;
                self.show_briefly(if self.settings.mute { "sound off" } else { "sound on" });
            }
            LiveCommand::Keyboard => {
                self.settings.keyboard = self.settings.keyboard.next();
                self.show_briefly(match self.settings.keyboard {
                    KeyboardMode::Natural => "natural keyboard: spell the keywords",
                    KeyboardMode::Authentic => "authentic keyboard: a key gives a keyword (F1 shows them)",
                });
            }
            LiveCommand::Joystick => {
                self.settings.joystick = self.settings.joystick.next();
                self.show_briefly(match self.settings.joystick {
                    Joystick::None => "no joystick: the arrows are cursor keys".into(),
                    joystick => format!("{} joystick: arrows, and Home fires", joystick.name()),
                });
            }
            LiveCommand::Screenshot => {
                let picture = png::encode(&emulator.screen().screenshot());
                tell_saved(files::write_numbered(Path::new(""), &self.opened.opening.stem(), "png", &picture))
            }
            LiveCommand::QuickSave => tell_saved(slots::quick_save(&self.opened.opening, emulator)),
        }
        self.apply_settings(emulator.model());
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
        let can_replay =
            matches!(command, MachineCommand::Tape(_) | MachineCommand::ExpectScreen | MachineCommand::Paste);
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
            MachineCommand::Paste => {
                self.key_input.paste(&self.clipboard_text()?, emulator);
                return Ok("pasted".into());
            }
            MachineCommand::Restart => {
                self.opened.history.keep_for_undo(emulator);
                self.ending.get_or_insert(Ending::Restart);
                return Ok("starting again".into());
            }
            MachineCommand::Rewind => {
                let earlier = self.opened.history.go_back().context("there is nothing to rewind to yet")?;
                let words = match self.opened.history.states_left() {
                    0 => "rewound as far as it goes".into(),
                    left => format!("rewound; {left} more to go"),
                };
                (earlier, words)
            }
            MachineCommand::QuickLoad => {
                (slots::quick_load(&self.opened.opening, emulator)?, "quick save loaded".into())
            }
            MachineCommand::RestoreAutosave => bail!("a typed program cannot be brought back now"),
            MachineCommand::Reset => (emulator.reset()?, "reset (Page Up undoes it)".into()),
        };
        self.replace_machine(other, emulator, command != MachineCommand::Rewind);
        Ok(words)
    }

    pub(super) fn replace_machine(&mut self, other: Emulator, emulator: &mut Emulator, can_be_undone: bool) {
        if can_be_undone {
            self.opened.history.keep_for_undo(emulator);
            self.paused = false;
        }
        *emulator = other;
        self.key_input.release_all(emulator);
        self.autosave.start_on(emulator);
    }
}

fn tell_saved(outcome: Result<PathBuf>) {
    notice::tell(match outcome {
        Ok(path) => format!("saved {}", files::name(&path)),
        Err(error) => format!("error: {error:#}"),
    });
}
