//! The [`Probe`] trait for observers of a running machine, and the run loop that gives each event to the
//! probes in turn.
//!
//! A probe sets stops and watches on the machine's `Board`. The CPU runs at full speed until one of
//! those raises an [`Event`], so a probe with none set costs one call a frame.

use crate::breakpoints::Breakpoints;
use crate::monitor::Monitor;
use crate::rom_use::RomUseDetector;
use crate::routine::Call;
use crate::tape::TapeController;
use crate::{Activity, Pause};
use machine::{Action, Event, Machine, Trace, TraceEntry};
use media::time::TStates;

/// What a probe has done with an event.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    /// The next probe sees it.
    Pass,
    /// No later probe sees it, and the machine runs on.
    Consume,
    /// No later probe sees it, and the run ends.
    Pause(Pause),
}

/// What a probe wants done at the start of a run.
pub enum Resume {
    Run,
    /// Pass on this event, which the probe held back when it paused.
    Replay(Event),
    Pause(Pause),
}

/// The monitor's view of BASIC, for the other probes.
#[derive(Clone, Copy)]
pub struct BasicStatus {
    pub activity: Activity,
    pub has_report: bool,
}

pub trait Probe {
    fn resume(&mut self, _machine: &mut dyn Machine) -> Resume {
        Resume::Run
    }

    fn observe(&mut self, event: Event, machine: &mut dyn Machine) -> Flow;

    /// A probe, perhaps this one, has answered an event with [`Flow::Pause`].
    fn paused(&mut self, _pause: Pause, _status: BasicStatus, _machine: &mut dyn Machine) {}

    fn end_frame(&mut self, _status: BasicStatus, _machine: &mut dyn Machine) {}
}

#[derive(Clone)]
pub struct Probes {
    pub breakpoints: Breakpoints,
    /// The routine that a step has called.
    pub call: Option<Box<Call>>,
    /// Only on the built-in firmware.
    pub rom_use: Option<RomUseDetector>,
    pub tape: TapeController,
    pub monitor: Monitor,
}

/// Evaluates `$body` for each probe, in the order in which they see an event. It is a macro so that each call is direct.
///
/// The tape controller follows those that need the PC that its traps move. It precedes the monitor, which would take
/// a loader's reads for key reads.
macro_rules! each_probe {
    ($probes:ident, $probe:ident => $body:expr) => {
        let $probe = &mut $probes.breakpoints;
        $body;
        if let Some($probe) = &mut $probes.call {
            $body;
        }
        if let Some($probe) = &mut $probes.rom_use {
            $body;
        }
        let $probe = &mut $probes.tape;
        $body;
        let $probe = &mut $probes.monitor;
        $body;
    };
}

/// As [`Machine::run`]. A trace ends with the place at which the probes get the machine.
#[inline]
pub fn run_machine(machine: &mut dyn Machine, end: TStates, trace: Option<&mut Trace>) -> Option<Event> {
    let Some(trace) = trace else { return machine.run(end) };
    let event = machine.run_traced(end, trace);
    trace.push(TraceEntry::of(machine, Action::Pause));
    event
}

impl Probes {
    fn status(&self) -> BasicStatus {
        BasicStatus { activity: self.monitor.activity, has_report: self.monitor.reports.on_show().is_some() }
    }

    /// Runs the machine until `end`, or until a probe pauses it.
    pub fn run(
        &mut self,
        machine: &mut dyn Machine,
        end: TStates,
        mut trace: Option<&mut Trace>,
    ) -> Option<Pause> {
        let mut replay = None;
        each_probe!(self, probe => match probe.resume(machine) {
            Resume::Run => {}
            Resume::Replay(event) => replay = Some(event),
            Resume::Pause(pause) => return Some(pause),
        });
        if self.breakpoints.follows_instructions() {
            return self.run_by_instructions(replay, machine, end, trace);
        }
        loop {
            let event = replay.take().or_else(|| run_machine(machine, end, trace.as_deref_mut()))?;
            if let Some(pause) = self.pass_on(event, machine) {
                return Some(pause);
            }
        }
    }

    /// An event's pause comes before a watchpoint's, whose accesses can then be read at that pause.
    #[cold]
    fn run_by_instructions(
        &mut self,
        mut event: Option<Event>,
        machine: &mut dyn Machine,
        end: TStates,
        mut trace: Option<&mut Trace>,
    ) -> Option<Pause> {
        loop {
            let pause = event.and_then(|event| self.pass_on(event, machine));
            // Nobody looks for accesses at a `Pause::Instruction`.
            let notable = pause.filter(|&pause| pause != Pause::Instruction);
            if let Some(pause) = notable.or_else(|| self.breakpoints.due_pause(machine)).or(pause) {
                return Some(pause);
            }
            let is_at_end = machine.board().now >= end;
            event = self.breakpoints.step(machine, end, trace.as_deref_mut());
            if is_at_end && event.is_none() && self.breakpoints.accesses.is_empty() {
                return None;
            }
        }
    }

    #[inline]
    fn pass_on(&mut self, event: Event, machine: &mut dyn Machine) -> Option<Pause> {
        let Flow::Pause(pause) = self.observe(event, machine) else { return None };
        let status = self.status();
        each_probe!(self, probe => probe.paused(pause, status, machine));
        Some(pause)
    }

    #[inline]
    fn observe(&mut self, event: Event, machine: &mut dyn Machine) -> Flow {
        if machine.board().replay.is_some() {
            return self.breakpoints.observe(event, machine);
        }
        each_probe!(self, probe => match probe.observe(event, machine) {
            Flow::Pass => {}
            flow => return flow,
        });
        Flow::Pass
    }

    /// The probes are taken in reverse order, so that the monitor sets the keys before the others read them.
    pub fn end_frame(&mut self, machine: &mut dyn Machine) {
        if machine.board().replay.is_some() {
            // What a recording saves is not the user's.
            return machine.board_mut().recorder.discard();
        }
        let status = self.status();
        self.monitor.end_frame(status, machine);
        self.tape.end_frame(status, machine);
        self.rom_use.iter_mut().for_each(|probe| probe.end_frame(status, machine));
        self.call.iter_mut().for_each(|probe| probe.end_frame(status, machine));
        self.breakpoints.end_frame(status, machine);
    }
}
