//! The steps of a script, as data.

use crate::emulator::Value;
use crate::model::{Model, Timing};
use crate::tape::Control;
use crate::time::TStates;
use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    Machine { model: Model, ram_kib: Option<usize>, rom: Option<PathBuf> },
    Load { paths: Vec<PathBuf>, program: Option<String> },
    InsertTape(PathBuf),
    ControlTape(Control),
    Type { text: String, within: Time },
    Press { keys: Vec<String>, within: Time },
    Hold { key: String, time: Time },
    WaitFor(Time),
    WaitUntil { condition: Condition, within: Time },
    Expect(Expectation),
    Save(PathBuf),
    Record(PathBuf),
    Poke { address: u16, bytes: Vec<u8> },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    Text(String),
    Input,
    Line(u16),
    Report,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expectation {
    Text { text: String, present: bool },
    Variable { name: String, subscripts: Vec<usize>, value: Value },
    Peek { address: u16, value: u8 },
    Screen(PathBuf),
}

/// Emulated time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Time {
    Frames(u32),
    Clock(Duration),
}

impl Time {
    /// How long a step waits unless it says otherwise.
    pub const PATIENCE: Self = Self::Clock(Duration::from_mins(10));

    pub fn t_states(self, timing: Timing) -> TStates {
        match self {
            Self::Frames(frames) => timing.frame() * frames.into(),
            Self::Clock(duration) => timing.t_states(duration),
        }
    }
}

impl fmt::Display for Time {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Frames(frames) => write!(formatter, "{frames} frames"),
            Self::Clock(duration) => match duration.as_secs_f64() {
                seconds if seconds >= 3600.0 && seconds % 3600.0 == 0.0 => {
                    write!(formatter, "{}h", seconds / 3600.0)
                }
                seconds if seconds >= 60.0 && seconds % 60.0 == 0.0 => {
                    write!(formatter, "{}m", seconds / 60.0)
                }
                seconds => write!(formatter, "{seconds}s"),
            },
        }
    }
}
