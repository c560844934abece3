//! Calling a machine-code routine from outside the program.

use crate::Emulator;
use crate::probe::{Flow, Probe};
use machine::{Event, Machine};

#[derive(Clone)]
pub struct Call {}

impl Probe for Call {
    fn observe(&mut self, _event: Event, _machine: &mut dyn Machine) -> Flow {
        Flow::Pass
    }
}

impl Emulator {
    pub(crate) fn note_return(&mut self) {}
}
