//! A trace: the CPU's place before each thing that it does. The next entry shows what came of it.

use crate::Machine;
use media::time::TStates;
use z80::State;

/// What follows a [`TraceEntry`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// One instruction, one round of a block instruction, or one cycle of a `HALT`.
    Instruction,
    /// The response to INT or NMI.
    Interrupt,
    /// Any number of cycles of a `HALT`, or of a ZX81's display.
    Idle,
    /// The machine is not running. Its caller may move the CPU and the clock.
    Pause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TraceEntry {
    pub time: TStates,
    pub pc: u16,
    pub sp: u16,
    /// The word at SP.
    pub top: u16,
    /// The two bytes at PC.
    pub code: [u8; 2],
    /// As [`Machine::top_bank`].
    pub bank: u8,
    /// The CPU is neither halted nor among prefixes.
    pub is_running: bool,
    pub action: Action,
}

pub type Trace = Vec<TraceEntry>;

impl TraceEntry {
    #[inline(always)]
    pub fn of(machine: &(impl Machine + ?Sized), action: Action) -> Self {
        let cpu = machine.cpu();
        Self {
            time: machine.board().now,
            pc: cpu.pc,
            sp: cpu.sp,
            top: machine.peek_word(cpu.sp),
            code: machine.peek_word(cpu.pc).to_le_bytes(),
            bank: machine.top_bank(),
            is_running: cpu.state == State::Running,
            action,
        }
    }
}

#[inline(always)]
pub(crate) fn note(trace: &mut Option<&mut Trace>, machine: &impl Machine, action: Action) {
    if let Some(trace) = trace {
        trace.push(TraceEntry::of(machine, action));
    }
}
