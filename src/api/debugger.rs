//! The debugger's methods: breakpoints, and moving forwards and backwards.

use super::{Emulator, Error, error};
use runner::script::{DebugStep, Motion, Step, Time};
use runner::{Reason, Stop, Task};

/// Where the debugger has stopped the machine.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stopped {
    /// The first reason, if there are several.
    pub why: Why,
    /// The line of BASIC that is starting or under way.
    pub line: Option<u16>,
    /// The address of the next instruction.
    pub pc: u16,
    /// The machine's clock.
    pub t_states: u64,
}

/// Why the debugger has stopped the machine.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Why {
    /// This breakpoint or watchpoint, as `print breakpoints` names it: `line 70`, `change SUM`.
    Breakpoint(String),
    /// It has gone as far as it was asked to.
    Arrived,
    /// The subroutine of [`Emulator::gosub`] or the routine of [`Emulator::call`] is back.
    Returned,
    /// The program is waiting for a key.
    WantsKey,
    /// BASIC has stopped, or the CPU is halted for good.
    Ended,
    /// It was still running after ten minutes.
    TimedOut,
}

impl Emulator {
    /// Takes what may follow the step `break`, such as `line 70 if n>3` or `write 40000`.
    ///
    /// ```
    /// let mut zx = zxtower::Emulator::new("zx81")?;
    /// zx.load_listing("10 FOR I=1 TO 9\n20 LET S=I*I\n30 NEXT I")?;
    /// zx.add_breakpoint("line 30 if S>20")?;
    /// assert_eq!(zx.resume()?.line, Some(30));
    /// assert_eq!(zx.step_back()?.line, Some(20));
    /// assert_eq!(zx.number("S"), Some(16.0));
    /// # Ok::<(), zxtower::Error>(())
    /// ```
    pub fn add_breakpoint(&mut self, breakpoint: &str) -> Result<(), Error> {
        self.step_written(&format!("break {breakpoint}"))
    }

    /// Removes them all.
    pub fn clear_breakpoints(&mut self) -> Result<(), Error> {
        self.step(Step::Debug(DebugStep::Unbreak(None)))
    }

    /// Runs until a breakpoint, a report or a wait for a key, as the step `continue` does.
    pub fn resume(&mut self) -> Result<Stopped, Error> {
        self.go(Motion::Continue)
    }

    /// Runs one line of BASIC, or one instruction if the machine has stopped in machine code.
    pub fn step_into(&mut self) -> Result<Stopped, Error> {
        self.go(Motion::Step(1))
    }

    /// Likewise, but runs a `GO SUB` or a `CALL` to its end, as the step `next` does.
    pub fn step_over(&mut self) -> Result<Stopped, Error> {
        self.go(Motion::Next(1))
    }

    /// Runs to the end of the present subroutine or routine, as the step `finish` does.
    pub fn step_out(&mut self) -> Result<Stopped, Error> {
        self.go(Motion::Finish)
    }

    /// Puts the machine back to the start of the previous line or instruction.
    pub fn step_back(&mut self) -> Result<Stopped, Error> {
        self.go(Motion::Back(1))
    }

    fn go(&mut self, motion: Motion) -> Result<Stopped, Error> {
        let step = Step::Debug(DebugStep::Go { motion, unit: None, within: Time::DEFAULT_TIMEOUT });
        match self.carry_out(Task::Step(step)) {
            Ok(()) | Err(Stop::Break(_)) => {}
            Err(stop) => return Err(error(stop)),
        }
        let stop = self
            .runner
            .session()
            .last_stop()
            .ok_or_else(|| Error("error: the machine did not stop".into()))?;
        let why = match &stop.reasons[0] {
            Reason::Breakpoint(place) | Reason::Accessed(place, _) => Why::Breakpoint(place.to_string()),
            Reason::Changed { variable, .. } => Why::Breakpoint(format!("change {variable}")),
            Reason::Arrived | Reason::Woken => Why::Arrived,
            Reason::SubroutineReturned | Reason::CallReturned => Why::Returned,
            Reason::WantsKey => Why::WantsKey,
            Reason::Ended | Reason::Halted => Why::Ended,
            Reason::TimedOut(_) => Why::TimedOut,
        };
        Ok(Stopped { why, line: stop.line, pc: stop.pc, t_states: stop.t_states })
    }
}
