//! Breakpoints, and pauses at each line of BASIC.

use crate::Emulator;
use machine::StopReason;

pub struct Debugger<'a> {
    pub(super) emulator: &'a mut Emulator,
}

impl Debugger<'_> {
    pub fn set_breakpoint(&mut self, address: u16, on: bool) {
        self.emulator.machine.board_mut().set_stop(address, StopReason::Breakpoint, on);
    }

    /// Calls nest: lines are reported until each `true` has had its `false`.
    pub fn pause_at_lines(&mut self, on: bool) {
        self.emulator.probes.monitor.report_lines(on, self.emulator.machine.as_mut());
    }
}
