//! [`Attachment`]: a debugger that holds the machine in the middle of any step, as an editor's does.
//!
//! A script's own breakpoints and motions end a step, or are steps. These do neither: the step under way goes on
//! driving the machine and sees every pause, so that a test has the same verdict with a debugger as without.
//! At a stop the task is suspended, and the front end is lent the machine as a [`super::Held`].

use super::line_goal::LineGoal;
use super::motion::{self, LONGEST_HALT};
use super::{Breakpoints, DebugStop, Reason};
use crate::instance::Instance;
use crate::machine_code::Symbols;
use crate::outline::Place;
use crate::script::{Motion, Time, Unit};
use anyhow::{Result, bail};
use basic::NO_LINE;
use emulator::{Emulator, Goal, Pause};
use media::model::Family;
use media::time::TStates;
use std::sync::Arc;

/// A pause waits this long for a statement to start, since variables may be half moved in the middle of one.
const LONGEST_PAUSE: Time = Time::Frames(5);

/// Why the machine is held.
#[derive(Clone, Debug, PartialEq)]
pub enum Hold {
    /// The machine or its symbols are new, or [`crate::Runner::hold`] has asked. It may be anywhere.
    Visit,
    /// `ids` are those of the editor's breakpoints that have fired.
    Stop { stop: DebugStop, ids: Vec<u64> },
    /// BASIC has stopped with an error report.
    Error,
    /// A step has failed, with this message.
    Failure(String),
}

#[derive(Clone)]
enum Target {
    Line(LineGoal),
    /// The next instruction, or `latest` if the CPU stays halted.
    Instruction {
        latest: TStates,
    },
    /// The emulator has a [`Goal`].
    Routine,
    /// The next statement, or else the first instruction after `latest`.
    Statement {
        latest: TStates,
    },
}

/// A motion that is under way.
#[derive(Clone)]
pub(super) struct Aim {
    target: Target,
    was_in_call: bool,
    /// It started in the program's machine code, and BASIC is followed again once that has returned.
    may_leave: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Attachment {
    pub(super) aim: Option<Aim>,
    /// Those that the front end has been shown. None for a new machine.
    symbols: Option<Arc<Symbols>>,
    /// A stop at this time would be the one that the machine is leaving.
    pub(super) left_at: Option<TStates>,
    pub(super) is_held: bool,
    /// The step of a script that is under way.
    pub(crate) step: Option<Place>,
}

impl Aim {
    fn new(target: Target, emulator: &Emulator) -> Self {
        Self { target, was_in_call: emulator.is_in_call(), may_leave: false }
    }

    pub(super) fn pause(emulator: &Emulator) -> Self {
        Self::new(Target::Statement { latest: after(LONGEST_PAUSE, emulator) }, emulator)
    }

    /// None for `continue`. With no `unit`, it goes by instructions if `is_in_machine_code`.
    pub(super) fn of(
        motion: Motion,
        unit: Option<Unit>,
        is_in_machine_code: bool,
        emulator: &mut Emulator,
    ) -> Result<Option<Self>> {
        let by_instructions = unit.map_or(is_in_machine_code, |unit| unit == Unit::Instruction);
        let (target, goal) = match (motion, by_instructions) {
            (Motion::Continue, _) => return Ok(None),
            (Motion::Back(_), _) => bail!("`back` is a step, and runs nothing"),
            (Motion::Step(count), false) => (Target::Line(LineGoal::Step { left: count.max(1) }), None),
            (Motion::Next(count), false) => (Target::Line(LineGoal::next(count.max(1), emulator)), None),
            (Motion::Finish, false) => (Target::Line(LineGoal::finish(emulator)?), None),
            (Motion::Step(_), true) => (Target::Instruction { latest: after(LONGEST_HALT, emulator) }, None),
            (Motion::Next(_), true) => (Target::Routine, Some(Goal::Over)),
            (Motion::Finish, true) => {
                motion::check_routine(emulator)?;
                (Target::Routine, Some(Goal::Out))
            }
        };
        emulator.debugger().set_goal(goal);
        let may_leave = unit.is_none() && emulator.is_user_code(emulator.cpu().pc);
        Ok(Some(Self { may_leave, ..Self::new(target, emulator) }))
    }

    pub(super) fn needs_lines(&self) -> bool {
        matches!(self.target, Target::Line(_) | Target::Statement { .. })
    }

    pub(super) fn has_goal(&self) -> bool {
        matches!(self.target, Target::Routine)
    }

    /// If it has arrived, whether that is in machine code.
    fn arrival(&mut self, emulator: &Emulator, pause: Pause) -> Option<bool> {
        let has_left = self.may_leave && !emulator.is_user_code(emulator.cpu().pc);
        let has_arrived = match &mut self.target {
            Target::Line(goal) => return goal.has_arrived(emulator, pause).then_some(false),
            Target::Statement { .. }
                if matches!(pause, Pause::Line(..NO_LINE) | Pause::Statement(..NO_LINE)) =>
            {
                return Some(false);
            }
            Target::Statement { latest } => {
                let is_due = emulator.now() > *latest && pause != Pause::Frame;
                return is_due.then(|| runs_own_code(emulator));
            }
            _ if self.was_in_call && !emulator.is_in_call() => return Some(false),
            Target::Instruction { latest } => !motion::is_halted(emulator) || emulator.now() >= *latest,
            Target::Routine => !emulator.has_goal(),
        };
        has_arrived.then_some(emulator.is_in_call() || !has_left)
    }
}

fn after(time: Time, emulator: &Emulator) -> TStates {
    emulator.now() + time.t_states(emulator.model().timing())
}

/// A ZX81 draws its picture by running the echo of its display file, which is not the program's code.
pub(super) fn runs_own_code(emulator: &Emulator) -> bool {
    const ZX81_ECHO: u16 = 0xC000;
    let pc = emulator.cpu().pc;
    emulator.is_in_call()
        || emulator.is_user_code(pc) && (emulator.model().family() != Family::Zx81 || pc < ZX81_ECHO)
}

impl Attachment {
    pub(super) fn note_new_machine(&mut self) {
        (self.symbols, self.left_at) = (None, None);
        // The times and the goal of any other motion were the last machine's.
        self.aim = self.aim.take().map(|_| Aim {
            target: Target::Line(LineGoal::Step { left: 1 }),
            was_in_call: false,
            may_leave: false,
        });
    }

    /// True once for each new machine, and for each change of its symbols.
    pub(crate) fn has_news(&mut self, instance: &Instance) -> bool {
        let seen = self.symbols.replace(instance.symbols.clone());
        seen.is_none_or(|seen| !Arc::ptr_eq(&seen, &instance.symbols))
    }

    /// `limit`, or sooner if the machine is to go an instruction at a time.
    pub(crate) fn limit(&self, limit: TStates, emulator: &Emulator) -> TStates {
        let is_single = match self.aim.as_ref().map(|aim| &aim.target) {
            Some(Target::Instruction { .. }) => true,
            Some(&Target::Statement { latest }) => emulator.now() >= latest,
            _ => false,
        };
        if is_single { limit.min(emulator.now() + TStates(1)) } else { limit }
    }
}

impl Breakpoints {
    /// None if there is no such debugger, and while it runs steps of its own at a stop.
    pub(crate) fn attached(&mut self) -> Option<&mut Attachment> {
        self.attachment.as_mut().filter(|attachment| !attachment.is_held)
    }

    /// Why the attached debugger stops at this pause, if it does.
    pub(crate) fn hold_at(&mut self, instance: &Instance, pause: Pause) -> Option<Hold> {
        let emulator = &instance.emulator;
        let attachment = self.attached()?;
        if attachment.left_at == Some(emulator.now()) {
            return None;
        }
        let arrival = attachment.aim.as_mut().and_then(|aim| aim.arrival(emulator, pause));
        let (ids, mut reasons) = self.editor_hits(instance, pause);
        let is_error =
            emulator.basic().report().is_some_and(|report| report.is_error && !report.is_inherited);
        if pause == Pause::Stopped && is_error {
            return Some(Hold::Error);
        }
        let is_in_machine_code = arrival == Some(true) || super::breakpoints::is_in_code(&reasons, emulator);
        reasons.extend(arrival.map(|_| Reason::Arrived));
        (!reasons.is_empty())
            .then(|| Hold::Stop { stop: DebugStop::here(instance, reasons, is_in_machine_code), ids })
    }
}
