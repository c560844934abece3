//! [`Console`], the interface of the window and the terminal, with its input, command and status types.

use crate::{Settings, menu};
use emulator::Emulator;
use media::choice::Choice;
use media::frame::Frame;
use media::keyboard::KeyboardMode;
use media::model::Model;
use media::tape::Control;
use native::driver::{Headless, Observer};
use programs::Guide;
use runner::live::Joystick;
pub use runner::live::Key;

/// What a newcomer is told beside a bundled program's own keys.
pub const FIRST_KEYS: [(&str, &str); 3] =
    [("Tab", "Turbo, on and off"), ("F4", "Menu: games, machines..."), ("F1", "Help, with all the keys")];

pub trait Console {
    /// The input since the last call. It does not block.
    fn read(&mut self) -> Vec<Input>;
    fn show(&mut self, emulator: &Emulator, frame: &Frame, status: &Status);
    fn is_window(&self) -> bool {
        false
    }
    /// Takes on the settings of the picture, and a size that suits them.
    fn apply(&mut self, _model: Model, _settings: &Settings, _has_guide: bool) -> anyhow::Result<()> {
        Ok(())
    }
    /// Writes a notice to standard error, now or as soon as that cannot corrupt the picture.
    fn log(&mut self, notice: &str);
    /// Writes what a step prints.
    fn print(&mut self, text: &str) {
        Headless.output(text);
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Down(Key),
    Up(Key),
    Tap(Key),
    Paste(String),
    Command(Command),
    Pointer(Pointer),
}

/// The mouse in the menu. An item is given by its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pointer {
    Over(usize),
    Click(usize),
    /// So many rows down.
    Wheel(isize),
    Back,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Live(LiveCommand),
    Machine(MachineCommand),
}

/// Commands that do not change the machine, and so also work while steps are running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LiveCommand {
    Quit,
    Menu,
    Help,
    /// Shows or hides the rules of a bundled program.
    Guide,
    FullScreen,
    Turbo,
    Pause,
    Mute,
    Keyboard,
    Joystick,
    Screenshot,
    QuickSave,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MachineCommand {
    Tape(Control),
    /// Adds a check of the screen to the script that is being recorded. With none, it opens the menu.
    ExpectScreen,
    /// Types what is on the clipboard.
    Paste,
    QuickLoad,
    /// Restores a typed program from its autosave.
    RestoreAutosave,
    Rewind,
    Reset,
    Restart,
}

impl Command {
    pub fn on_function_key(number: u8, shifted: bool) -> Option<Self> {
        Some(match number {
            1 => Self::Live(LiveCommand::Help),
            2 => Self::Live(LiveCommand::QuickSave),
            3 => Self::Machine(if shifted {
                MachineCommand::RestoreAutosave
            } else {
                MachineCommand::QuickLoad
            }),
            4 if shifted => Self::Live(LiveCommand::Menu),
            4 => Self::Machine(MachineCommand::ExpectScreen),
            5 => Self::Machine(if shifted { MachineCommand::Restart } else { MachineCommand::Reset }),
            6 => Self::Machine(MachineCommand::Tape(Control::Rewind)),
            7 => Self::Machine(MachineCommand::Tape(if shifted { Control::Stop } else { Control::Play })),
            8 => Self::Live(LiveCommand::Pause),
            // Many terminals keep F11 for themselves.
            9 => Self::Live(if shifted { LiveCommand::Joystick } else { LiveCommand::Keyboard }),
            10 => Self::Live(LiveCommand::Mute),
            11 => Self::Live(if shifted { LiveCommand::FullScreen } else { LiveCommand::Joystick }),
            12 => Self::Live(LiveCommand::Screenshot),
            _ => return None,
        })
    }
}

#[derive(Clone, PartialEq)]
pub struct Status {
    /// The name of what is open.
    pub program: String,
    pub model: Model,
    pub keyboard_mode: KeyboardMode,
    pub joystick: Joystick,
    pub turbo: bool,
    pub paused: bool,
    pub muted: bool,
    pub shows_help: bool,
    pub guide: Option<&'static Guide>,
    pub menu: Option<menu::View>,
    pub is_recording: bool,
    pub tape_percent: Option<u8>,
    /// The latest notice, until it expires. It may have several lines.
    pub notice: Option<String>,
    /// The notice includes an error or a warning, which stays until Escape.
    pub is_alert: bool,
}

impl Status {
    pub fn phrases(&self) -> Vec<String> {
        let states = [
            (self.paused, "PAUSED (F8: go on)"),
            (self.is_recording, "REC (F4: check)"),
            (self.turbo, "TURBO (Tab: off)"),
            (!self.turbo, "Tab: turbo"),
            (self.keyboard_mode == KeyboardMode::Authentic, "keyword keys"),
            (self.muted && self.model.spec().has_sound, "muted"),
            (true, "F1: help"),
            (!self.is_recording, "F4: menu"),
        ];
        let states = states.into_iter().filter(|&(holds, _)| holds).map(|(_, phrase)| phrase.into());
        [self.program.clone(), self.model.to_string()]
            .into_iter()
            .chain(self.tape_phrase())
            .chain(states)
            .collect()
    }

    pub fn tape_phrase(&self) -> Option<String> {
        self.tape_percent.map(|percent| format!("tape {percent}%"))
    }

    /// Each key that works in both consoles, with what it does.
    pub fn shortcuts(&self) -> Vec<(&'static str, String)> {
        let typing = match self.keyboard_mode {
            KeyboardMode::Natural => "Keyboard: natural; keywords are spelled",
            KeyboardMode::Authentic => "Keyboard: authentic; a key gives a keyword",
        };
        let joystick = format!("Arrows in games: {}. Home fires", self.joystick.name());
        let all = [
            ("F1", "This help, on and off"),
            ("F2 F3", "Quick save; load. Shift F3: typed programs"),
            ("F4", if self.is_recording { "Add a check. Shift F4: menu" } else { "Menu" }),
            ("F5", "Reset. With Shift, start the program again"),
            ("F6 F7", "Tape: rewind; play. Shift F7 stops it"),
            ("F8", "Pause"),
            ("F9", typing),
            ("F10", "Mute"),
            ("F11", &joystick),
            ("F12", "Screenshot"),
            ("Tab", "Turbo"),
            ("Page Up", "Rewind, a second at a time"),
            ("Escape", "BREAK; clear the line; stop an INPUT"),
            ("Insert", "EDIT the line that has the > mark"),
        ];
        all.map(|(key, action)| (key, action.into())).into()
    }
}
