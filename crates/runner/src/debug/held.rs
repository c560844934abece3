//! [`Held`]: the machine of a suspended task, which an attached debugger may look at and change.

use super::attachment::{self, Aim, Hold};
use super::{DebugStop, Reason, wording};
use crate::context::StepContext;
use crate::instance::Instance;
use crate::script::{Breakpoint, Check, DebugStep, Motion, Step, Time, Unit};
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
            Hold::Error => false,
        }
    }

    /// What each breakpoint that has fired has found, as the debugger's prompt words it.
    pub fn findings(&self) -> Vec<String> {
        let Hold::Stop { stop, .. } = &self.why else { return Vec::new() };
        stop.reasons.iter().filter_map(|reason| wording::why(reason, self.instance())).collect()
    }

    /// Runs a step to its end, and returns its events. A key or a load that the suspended step is waiting on is
    /// not acted on first, and a failure leaves that step's verdict as it was.
    ///
    /// # Panics
    ///
    /// Later, if the step replaces the machine.
    pub fn perform(&mut self, step: Step) -> Result<Vec<Event>, Stop> {
        let verdict = &mut self.context().instance.verdict;
        let before = verdict.clone();
        (verdict.pending, verdict.early_gestures) = (Pending::Nothing, None);
        let is_back = matches!(step, Step::Debug(DebugStep::Go { motion: Motion::Back(_), .. }));
        self.runner.begin(Task::Step(step));
        let (mut events, mut outcome) = (Vec::new(), Ok(()));
        while let Some(event) = self.runner.poll() {
            match event {
                Event::Finished(finished) => outcome = finished,
                Event::Frame => {}
                event => events.push(event),
            }
        }
        if !is_back || outcome.is_err() {
            self.context().instance.verdict = before;
        }
        outcome.map(|()| events)
    }

    /// As the step `back`. With no `unit`, it goes by instructions in machine code.
    pub fn go_back(&mut self, unit: Option<Unit>) -> Result<Vec<Event>, Stop> {
        let unit = unit.unwrap_or(if self.is_in_machine_code() { Unit::Instruction } else { Unit::Line });
        let back = DebugStep::Go { motion: Motion::Back(1), unit: Some(unit), within: Time::DEFAULT_TIMEOUT };
        let events = self.perform(Step::Debug(back))?;
        let stop = DebugStop::here(self.instance(), vec![Reason::Arrived], unit == Unit::Instruction);
        self.why = Hold::Stop { stop, ids: Vec::new() };
        Ok(events)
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
