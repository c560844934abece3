//! The debugger's probe: breakpoints on addresses, watchpoints, and stepping over or out of a routine.
//!
//! A breakpoint is a stop on the `Board`. The other two take the machine an instruction at a time, so the
//! CPU's own path has no test for them.

mod stepping;
mod watchpoints;

pub use stepping::Goal;
pub use watchpoints::{Access, Watchpoint};

use crate::Pause;
use crate::probe::{Flow, Probe, Resume, run_machine};
use machine::{Event, Machine, StopReason, Trace};
use media::time::TStates;
use stepping::Stepper;
use watchpoints::Watchpoints;
use z80::Cpu;

#[derive(Clone, Default)]
pub struct Breakpoints {
    addresses: Vec<u16>,
    /// The breakpoint that has been reported. The later probes have yet to see its address.
    paused_at: Option<u16>,
    watchpoints: Option<Watchpoints>,
    stepper: Option<Stepper>,
    /// Those of the last instruction that a watchpoint covers.
    pub accesses: Vec<Access>,
}

impl Breakpoints {
    pub fn set_addresses(&mut self, addresses: Vec<u16>, machine: &mut dyn Machine) {
        for (list, on) in [(&self.addresses, false), (&addresses, true)] {
            list.iter().for_each(|&at| machine.board_mut().set_stop(at, StopReason::Breakpoint, on));
        }
        self.addresses = addresses;
    }

    pub fn set_watchpoints(&mut self, list: &[Watchpoint], machine: &dyn Machine) {
        self.watchpoints = (!list.is_empty()).then(|| Watchpoints::new(list, machine));
    }

    pub fn set_goal(&mut self, goal: Option<Goal>, machine: &dyn Machine) {
        self.stepper = goal.map(|goal| Stepper::new(goal, machine));
    }

    pub fn has_goal(&self) -> bool {
        self.stepper.is_some()
    }

    /// Takes the breakpoints and watchpoints of another machine, in place of its own.
    pub fn copy_from(&mut self, other: &Self, machine: &mut dyn Machine) {
        self.set_addresses(other.addresses.clone(), machine);
        (self.watchpoints, self.stepper) = (other.watchpoints.clone(), None);
        self.accesses.clear();
    }

    /// Whether [`Self::step`] must run the machine.
    pub fn follows_instructions(&self) -> bool {
        self.watchpoints.is_some() || self.stepper.is_some()
    }

    /// The pause that is due between two instructions, once the other probes have had their events.
    pub fn due_pause(&mut self, machine: &dyn Machine) -> Option<Pause> {
        if let Some(&Access { address, is_write, .. }) = self.accesses.first() {
            return Some(Pause::Watchpoint { address, is_write });
        }
        self.stepper.take_if(|stepper| stepper.has_arrived(machine)).map(|_| Pause::Address(machine.cpu().pc))
    }

    /// As [`Machine::run`], for one instruction or the response to one interrupt at most.
    pub fn step(
        &mut self,
        machine: &mut dyn Machine,
        end: TStates,
        trace: Option<&mut Trace>,
    ) -> Option<Event> {
        let (cpu, start) = (machine.cpu().clone(), machine.board().now);
        let opcode = [0, 1].map(|offset| machine.peek(cpu.pc.wrapping_add(offset)));
        let forecast = self.watchpoints.as_ref().map(|watchpoints| watchpoints.forecast(machine));
        let event = run_machine(machine, end.min(start + TStates(1)), trace);
        if machine.board().now > start {
            let was_interrupt = was_interrupted(&cpu, machine);
            let step = Executed { before: cpu, opcode, was_interrupt, length: machine.board().now - start };
            if let Some(forecast) = forecast {
                self.accesses = forecast.accesses(&step, machine);
            }
            self.stepper.iter_mut().for_each(|stepper| stepper.follow(&step, machine));
        }
        event
    }
}

/// What the CPU has just done.
struct Executed {
    before: Cpu,
    /// The first two bytes at the PC of `before`.
    opcode: [u8; 2],
    /// It responded to INT or NMI, so the instruction is still to come.
    was_interrupt: bool,
    length: TStates,
}

/// An interrupt pushes PC as it stands. A call pushes a later address, and `PUSH` goes on to the next.
fn was_interrupted(before: &Cpu, machine: &dyn Machine) -> bool {
    let after = machine.cpu();
    !after.iff1
        && after.sp == before.sp.wrapping_sub(2)
        && machine.peek_word(after.sp) == before.pc
        && !(1..=2).contains(&after.pc.wrapping_sub(before.pc))
}

impl Probe for Breakpoints {
    fn resume(&mut self, machine: &mut dyn Machine) -> Resume {
        self.accesses.clear();
        self.paused_at.take_if(|address| *address != machine.cpu().pc);
        if self.paused_at.is_some() { Resume::Replay(Event::Reached) } else { Resume::Run }
    }

    fn observe(&mut self, event: Event, machine: &mut dyn Machine) -> Flow {
        if self.paused_at.take().is_some() || event != Event::Reached {
            return Flow::Pass;
        }
        let pc = machine.cpu().pc;
        if self.stepper.as_ref().is_some_and(|stepper| stepper.is_repeating(pc)) {
            return Flow::Pass;
        }
        self.paused_at = machine.board().has_stop(pc, StopReason::Breakpoint).then_some(pc);
        self.paused_at.map_or(Flow::Pass, |address| Flow::Pause(Pause::Address(address)))
    }
}
