//! [`Held`]: the machine of a suspended task, which an attached debugger may look at and change.

use super::attachment::{self, Aim, Hold};
use super::{DebugStop, Reason, history, wording};
use crate::context::StepContext;
use crate::instance::Instance;
use crate::script::{Breakpoint, Check, Motion, Step, Unit};
use crate::verdict::Pending;
use crate::{Event, Runner, Stop, Task};
use anyhow::Result;
use emulator::Emulator;
use std::task::Poll;

/// A breakpoint that belongs to the attached debugger. Steps neither see it nor remove it.
#[derive(Clone)]
pub struct EditorBreakpoint {
    pub id: u64,
    pub place: Breakpoint,
    pub condition: Option<Check>,
}

/// From [`Runner::take_held`]. The task goes on once [`Runner::resume`] has it back.
pub struct Held {
    pub why: Hold,
    /// It has the task's machine, breakpoints and saves, and runs the debugger's own steps on them.
    runner: Runner,
}

impl Held {
    fn context(&mut self) -> StepContext<'_> {
        self.runner.session_mut().current_context().expect("only a machine can be held")
    }

    pub fn instance(&self) -> &Instance {
        self.runner.session().instance().expect("only a machine can be held")
    }

    pub fn emulator(&mut self) -> &mut Emulator {
        &mut self.context().instance.emulator
    }

    pub fn is_in_machine_code(&self) -> bool {
        match &self.why {
            Hold::Stop { stop, .. } => stop.is_in_machine_code,
            Hold::Visit => attachment::runs_own_code(&self.instance().emulator),
            Hold::Error | Hold::Failure(_) => false,
        }
    }

    /// The line of BASIC that is starting or under way, or at which BASIC has stopped.
    pub fn line(&self) -> Option<u16> {
        let instance = self.instance();
        let reported = || instance.emulator.basic().report()?.line;
        DebugStop::here(instance, Vec::new(), false).line.or_else(reported)
    }

    /// The latest step of a script: its text, and its place as `FILE:LINE`.
    pub fn step(&mut self) -> Option<(String, String)> {
        let place = self.context().breakpoints.attachment.as_ref()?.step.as_ref()?;
        Some((place.text().into(), place.line()))
    }

    /// What each breakpoint that has fired has found, as the debugger's prompt words it.
    pub fn findings(&self) -> Vec<String> {
        let Hold::Stop { stop, .. } = &self.why else { return Vec::new() };
        stop.reasons.iter().filter_map(|reason| wording::why(reason, self.instance())).collect()
    }

    /// Runs a step to its end, and returns its events. A key or a load that the suspended step is waiting on is
    /// not acted on first, and the verdict stays as it was.
    ///
    /// # Panics
    ///
    /// Later, if the step replaces the machine.
    pub fn perform(&mut self, step: Step) -> Result<Vec<Event>, Stop> {
        let verdict = &mut self.context().instance.verdict;
        let before = verdict.clone();
        (verdict.pending, verdict.early_gestures) = (Pending::Nothing, None);
        self.runner.begin(Task::Step(step));
        let (mut events, mut outcome) = (Vec::new(), Ok(()));
        while let Some(event) = self.runner.poll() {
            match event {
                Event::Finished(finished) => outcome = finished,
                Event::Frame => {}
                event => events.push(event),
            }
        }
        self.context().instance.verdict = before;
        outcome.map(|()| events)
    }

    /// As the step `back`, and returns any warning. With no `unit`, it goes by instructions in machine code.
    pub fn go_back(&mut self, unit: Option<Unit>) -> Result<Vec<Event>, Stop> {
        let unit = unit.unwrap_or(if self.is_in_machine_code() { Unit::Instruction } else { Unit::Line });
        history::go_back(&mut self.context(), 1, unit, &mut |_, _| true)?;
        Ok(self.arrive(unit, Vec::new()))
    }

    /// Goes back to the last time that one of these breakpoints fired. Only those on lines of BASIC count.
    pub fn go_back_to_breakpoint(&mut self, ids: &[u64]) -> Result<Vec<Event>, Stop> {
        let context = &mut self.context();
        let (mut breakpoints, mut scratch) = (context.breakpoints.clone(), context.instance.clone());
        let mut fired = |emulator: &Emulator, line| breakpoints.on_line(ids, line, emulator, &mut scratch);
        history::go_back(context, 1, Unit::Line, &mut |emulator, line| !fired(emulator, line).is_empty())?;
        let emulator = &context.instance.emulator;
        let ids = fired(emulator, emulator.basic().line());
        Ok(self.arrive(Unit::Line, ids))
    }

    fn arrive(&mut self, unit: Unit, ids: Vec<u64>) -> Vec<Event> {
        let stop = DebugStop::here(self.instance(), vec![Reason::Arrived], unit == Unit::Instruction);
        self.why = Hold::Stop { stop, ids };
        std::iter::from_fn(|| self.runner.poll()).collect()
    }

    /// Replaces them all, and says of each whether it could be set.
    pub fn set_breakpoints(&mut self, wanted: &[EditorBreakpoint]) -> Vec<Result<(), Stop>> {
        let context = self.context();
        context.breakpoints.set_for_editor(wanted, context.instance)
    }

    /// Says where the machine is to be held next, besides at breakpoints. `continue` is nowhere.
    pub fn aim(&mut self, motion: Motion, unit: Option<Unit>) -> Result<()> {
        self.set_aim(None);
        let aim = Aim::of(motion, unit, self.is_in_machine_code(), self.emulator())?;
        self.set_aim(aim);
        Ok(())
    }

    /// It is to be held as soon as it is between two statements, or else in a few frames.
    pub fn aim_to_pause(&mut self) {
        let aim = Aim::pause(self.emulator());
        self.set_aim(Some(aim));
    }

    fn set_aim(&mut self, aim: Option<Aim>) {
        let StepContext { breakpoints, instance, .. } = self.context();
        let old =
            breakpoints.attachment.as_mut().and_then(|attached| std::mem::replace(&mut attached.aim, aim));
        if old.is_some_and(|old| old.has_goal()) {
            instance.emulator.debugger().set_goal(None);
        }
        breakpoints.apply(&mut instance.emulator);
    }
}

/// Suspends the task until the front end has given the machine back.
pub async fn hold(context: &mut StepContext<'_>, why: Hold) -> Result<(), Stop> {
    let mut held = Held { why, runner: Runner::beside(context) };
    exchange(context, &mut held, true);
    let mailbox = context.mailbox;
    mailbox.open().held = Some(Box::new(held));
    let mut held =
        std::future::poll_fn(|_| mailbox.open().resumed.take().map_or(Poll::Pending, Poll::Ready)).await;
    exchange(context, &mut held, false);
    if let Some(attachment) = context.breakpoints.attached().filter(|_| held.why != Hold::Visit) {
        attachment.left_at = Some(context.instance.emulator.now());
    }
    if mailbox.open().is_abandoned { Err(Stop::Abandoned) } else { Ok(()) }
}

/// The task cannot be left with nothing, so it has copies while the originals are away.
fn exchange(context: &mut StepContext, held: &mut Held, is_held: bool) {
    let other = held.context();
    std::mem::swap(context.instance, other.instance);
    std::mem::swap(context.breakpoints, other.breakpoints);
    std::mem::swap(context.save_folder, other.save_folder);
    std::mem::swap(context.inputs, other.inputs);
    for breakpoints in [&mut *context.breakpoints, other.breakpoints] {
        breakpoints.attachment.iter_mut().for_each(|attachment| attachment.is_held = is_held);
    }
}
