//! What a debugger needs: the registers, breakpoints, single steps and the GO SUB stack.

use super::{Emulator, Pause};
use crate::machine::Reason;
use crate::time::TStates;
use crate::z80::Cpu;

/// The high byte of the word under the oldest GO SUB.
const END_OF_STACK: u8 = 0x3E;
/// More than memory holds.
const MOST_GOSUBS: usize = 0x8000;
/// The editor and INPUT each put a handler on the stack, with the old ERR_SP this near above it.
const HANDLER_REACH: u16 = 200;

impl Emulator {
    pub fn cpu(&self) -> &Cpu {
        self.machine.cpu()
    }

    pub fn set_breakpoint(&mut self, address: u16, on: bool) {
        self.machine.board_mut().set_stop(address, Reason::Breakpoint, on);
    }

    /// As [`Self::run`], but for one instruction at most. An interrupt's response counts as one.
    pub fn run_instruction(&mut self) -> Pause {
        self.run_until(self.frame_end.min(self.now() + TStates(1)))
    }

    /// The number of the line that is running, or that ran last.
    pub fn line(&self) -> u16 {
        self.machine.peek_word(self.family.landmarks().ppc)
    }

    /// The line and the statement of each GO SUB that has not returned, the latest first.
    pub fn gosubs(&self) -> Vec<(u16, u8)> {
        let machine = self.machine.as_ref();
        let mut address = machine.peek_word(self.family.landmarks().err_sp).wrapping_add(2);
        while (address..address.saturating_add(HANDLER_REACH)).contains(&machine.peek_word(address)) {
            address = machine.peek_word(address).saturating_add(2);
        }
        let next = || {
            let (line, statement, size) = self.family.gosub_at(machine, address);
            let is_entry = machine.peek(address.checked_add(1)?) != END_OF_STACK;
            address = address.checked_add(size)?;
            is_entry.then_some((line, statement))
        };
        std::iter::from_fn(next).take(MOST_GOSUBS).collect()
    }
}
