//! The steps of a script, as data.

use super::{Check, DebugStep, Expression, Number, OutputCheck, Region, Register, Rule, Stillness};
use basic::Dialect;
use media::keyboard::{Edit, KeyboardMode};
use media::model::{Model, Timing};
use media::tape::Control;
use media::time::TStates;
use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// With several models, a test runs the script once on each.
    Machine {
        models: Vec<Model>,
        ram_kib: Option<usize>,
        rom: Option<PathBuf>,
        dialect: Option<Dialect>,
        real_tape: bool,
        usr0: bool,
        extras: media::extras::Extras,
    },
    Load {
        paths: Vec<PathBuf>,
        program: Option<String>,
    },
    /// Raw code, which goes into the machine as it is.
    LoadCode {
        path: PathBuf,
        address: Number,
    },
    Symbols(PathBuf),
    InsertTape(PathBuf),
    ControlTape(Control),
    Type {
        text: String,
        within: Time,
    },
    Press {
        keys: Vec<String>,
        within: Time,
    },
    Hold {
        key: String,
        time: Time,
    },
    Gesture(Gesture),
    WaitFor(Time),
    WaitUntil {
        condition: Condition,
        within: Time,
    },
    Expect(Expectation),
    Save(PathBuf),
    Record(PathBuf),
    Poke {
        address: Number,
        bytes: Vec<Number>,
    },
    Print(Subject),
    /// What follows `LET`, as BASIC.
    Let(String),
    GoSub {
        /// A number, or a BASIC expression.
        line: String,
        within: Time,
    },
    Seed(u16),
    Set(Vec<(Register, Number)>),
    Call {
        address: Number,
        within: Option<Time>,
    },
    Debug(DebugStep),
    Submission(Vec<Rule>),
    /// The script's own words for a failure of the next step, which is written before them.
    Else(String),
}

impl Step {
    /// Whether a program can make it fail.
    pub fn can_fail(&self) -> bool {
        matches!(self, Self::Expect(_) | Self::WaitUntil { .. } | Self::GoSub { .. } | Self::Call { .. })
    }

    /// Whether it only looks at the machine, though it may first let that act on a key.
    pub fn only_looks(&self) -> bool {
        matches!(self, Self::Expect(_) | Self::Print(_) | Self::Save(_) | Self::Else(_))
    }

    /// Whether the checks of sound and printing after it still cover the step before it.
    pub fn keeps_output(&self) -> bool {
        self.only_looks()
            || matches!(
                self,
                Self::Let(_)
                    | Self::Poke { .. }
                    | Self::Set(_)
                    | Self::LoadCode { .. }
                    | Self::ControlTape(_)
            )
    }
}

/// A raw keyboard action, as `--record` writes it. It takes no emulated time.
#[derive(Clone, Debug, PartialEq)]
pub enum Gesture {
    Down(String),
    Up(String),
    Tap(String),
    Paste(String),
    KeyboardMode(KeyboardMode),
    Edit(Edit),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    Text(String),
    Input,
    Line(u16),
    /// With this code, or with any.
    Report(Option<ReportCode>),
    Holds(Check),
    Still(Stillness),
    /// The end of an RZX recording.
    Replay,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expectation {
    Text { text: String, present: bool },
    Holds(Check),
    Screen(PathBuf, Option<Region>),
    Output(OutputCheck),
    Report(ReportCode),
}

/// The digit or letter of a report. 128 BASIC has lower-case codes as well as upper-case ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReportCode {
    pub code: char,
    /// If false, a lower-case code also matches the upper-case one.
    pub is_exact: bool,
}

impl ReportCode {
    pub fn matches(self, code: char) -> bool {
        code == self.code || !self.is_exact && code == self.code.to_ascii_uppercase()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    Variables,
    Expression(Expression),
    Stack,
    Registers,
    Memory { address: Number, length: u16 },
    Disassembly { address: Option<Number>, count: u16 },
    Screen,
    Line,
    Breakpoints,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variable {
    /// In upper case.
    pub name: String,
    pub subscripts: Vec<usize>,
}

impl fmt::Display for Variable {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let list: Vec<String> = self.subscripts.iter().map(usize::to_string).collect();
        match list[..] {
            [] => formatter.write_str(&self.name),
            _ => write!(formatter, "{}({})", self.name, list.join(",")),
        }
    }
}

/// Emulated time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Time {
    Frames(u32),
    Clock(Duration),
}

impl Time {
    /// The timeout of a step that has no `within`.
    pub const DEFAULT_TIMEOUT: Self = Self::Clock(Duration::from_mins(10));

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
