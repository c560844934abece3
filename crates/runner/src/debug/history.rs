//! [`History`]: earlier states of the machine, for `back`.

use crate::script::Step;
use emulator::{Emulator, Pause};

#[derive(Clone, Default)]
pub struct History {
    /// Some step may go back, so that states are worth keeping.
    pub is_on: bool,
}

impl History {
    /// Called before each step, and after it.
    pub fn note_step(&mut self, _step: &Step) {}

    /// Called as the machine is about to run.
    pub fn before_run(&mut self, _emulator: &Emulator) {}

    /// Called at each pause, once the tape and the printer have been served.
    pub fn follow(&mut self, _emulator: &Emulator, _pause: Pause) {}
}
