//! [`DebugStop`]: why and where the debugger has stopped the machine.

use crate::instance::Instance;
use crate::script::{Breakpoint, Time, Variable};
use basic::NO_LINE;
use emulator::{Access, Activity};

#[derive(Clone, Debug, PartialEq)]
pub struct DebugStop {
    /// At least one. Several breakpoints may fire together.
    pub reasons: Vec<Reason>,
    /// The machine's clock.
    pub t_states: u64,
    /// The next instruction.
    pub pc: u16,
    /// The line of BASIC that is starting or under way.
    pub line: Option<u16>,
    /// The place is `pc` rather than `line`, and `next`, `finish` and `back` go by instructions from it.
    pub is_in_machine_code: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    /// On a line or an address.
    Breakpoint(Breakpoint),
    /// The values are as `print` shows them, or None where there was no such variable.
    Changed {
        variable: Variable,
        from: Option<String>,
        to: Option<String>,
        line: Option<u16>,
    },
    Accessed(Breakpoint, Access),
    /// A `step`, `next`, `finish` or `back` has gone as far as it was asked to.
    Arrived,
    /// An instruction step has waited at a `HALT`, and then arrived.
    Woken,
    /// At a `HALT` that no interrupt ends.
    Halted,
    /// The subroutine of a `gosub` step is back.
    SubroutineReturned,
    /// The routine of a `call` step is back.
    CallReturned,
    WantsKey,
    /// BASIC has stopped, or nothing was running.
    Ended,
    TimedOut(Time),
}

impl DebugStop {
    pub(super) fn here(instance: &Instance, reasons: Vec<Reason>, is_in_machine_code: bool) -> Self {
        let emulator = &instance.emulator;
        let is_running =
            matches!(emulator.activity(), Activity::Running | Activity::Input | Activity::Prompt)
                && !emulator.is_in_call();
        let line = Some(emulator.basic().line()).filter(|&line| is_running && (1..NO_LINE).contains(&line));
        Self { reasons, t_states: emulator.now().0, pc: emulator.cpu().pc, line, is_in_machine_code }
    }
}
