//! What the window and the terminal have in common: the input that they read, and what they show.

use crate::emulator::Emulator;
use crate::model::Model;
use crate::runner::{Audience, Headless};
use crate::tape::Control;

pub trait Console {
    /// What the person has done since the last call. It does not wait.
    fn read(&mut self) -> Vec<Input>;
    fn show(&mut self, emulator: &Emulator, status: &Status);
    /// Leaves a notice on standard error, now or as soon as that spoils nothing.
    fn log(&mut self, notice: &str);
    /// The same for what a step prints. Returns false if nobody is reading any more.
    fn print(&mut self, text: &str) -> bool {
        Headless.say(text)
    }
}

/// What a host key means, on any machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Character(char),
    /// The key that bears this letter or digit, with the machine's own SHIFT.
    Shifted(char),
    /// As the step `press` names it.
    Named(&'static str),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Down(Key),
    Up(Key),
    Tap(Key),
    Paste(String),
    Command(Command),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Quit,
    Turbo,
    Tape(Control),
    /// Adds a check of the screen to the script that is being recorded.
    ExpectScreen,
}

impl Command {
    pub fn on_function_key(number: u8) -> Option<Self> {
        Some(match number {
            4 => Self::ExpectScreen,
            6 => Self::Tape(Control::Rewind),
            7 => Self::Tape(Control::Play),
            8 => Self::Tape(Control::Stop),
            _ => return None,
        })
    }
}

pub struct Status<'a> {
    pub model: Model,
    pub turbo: bool,
    pub is_recording: bool,
    pub tape_progress: Option<f64>,
    /// The latest notice, while it is fresh. It may have several lines.
    pub notice: Option<&'a str>,
}

impl Status<'_> {
    pub fn phrases(&self) -> Vec<String> {
        let tape = self.tape_progress.map(|part| format!("tape {:.0}%", 100.0 * part));
        let turbo = if self.turbo { "TURBO (Tab: off)" } else { "Tab: turbo" };
        let recording = self.is_recording.then(|| "REC (F4: check)".into());
        [Some(self.model.to_string()), tape, recording, Some(turbo.into())].into_iter().flatten().collect()
    }
}
