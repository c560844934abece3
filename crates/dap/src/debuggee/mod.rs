//! [`Debuggee`]: what has been launched. It gives the runner its tasks, and tells the client what they print.

mod program;
mod tests;

pub use program::Program;
pub use tests::Tests;

use crate::client::Client;
use runner::{Runner, Stop};

pub enum Debuggee {
    Program(Box<Program>),
    Tests(Box<Tests>),
}

pub enum Progress {
    /// A frame has run, or the machine is held.
    Frame,
    Other,
    /// The program could not be loaded, or cannot go on.
    Failed(Stop),
    /// With the exit code.
    Ended(u8),
}

impl Debuggee {
    pub fn poll(&mut self, client: &mut Client, has_window: bool) -> Progress {
        match self {
            Self::Program(program) => program.poll(client, has_window),
            Self::Tests(tests) => tests.poll(client, has_window),
        }
    }

    pub fn runner(&mut self) -> Option<&mut Runner> {
        match self {
            Self::Program(program) => Some(&mut program.runner),
            Self::Tests(tests) => tests.runner(),
        }
    }

    pub fn program(&mut self) -> Option<&mut Program> {
        if let Self::Program(program) = self { Some(program) } else { None }
    }

    /// It must still be polled to its end, in which it completes its files.
    pub fn abandon(&mut self) {
        match self {
            Self::Program(program) => program.abandon(),
            Self::Tests(tests) => tests.abandon(),
        }
    }
}

/// As the command line has it.
pub fn exit_code(stop: &Stop) -> u8 {
    match stop {
        Stop::Abandoned | Stop::Break(_) => 0,
        Stop::Failed(_) | Stop::UnexpectedError(_) => 1,
        Stop::BadInput(_) => 2,
    }
}
