//! `wait until CONDITION`.
//!
//! The condition is tried before each statement of BASIC, so that no value of a variable is missed. For the
//! sake of machine code it is also tried at the end of each frame in which no statement has started.

use crate::check::Checker;
use crate::context::StepContext;
use crate::script::{Check, Time};
use crate::verdict::{Pending, is_idle};
use crate::{Stop, wait};
use basic::NO_LINE;
use emulator::{Activity, Pause};

/// A command that has started no line of the program by then is itself what is to be followed.
const FRAMES_TO_START: u64 = 3;

pub async fn holds(context: &mut StepContext<'_>, check: &Check, within: Time) -> Result<(), Stop> {
    let mut checker = Checker::new(check);
    context.emulator().debugger().pause_at_lines(true);
    let is_met = run_until_met(context, &mut checker, within).await;
    context.emulator().debugger().pause_at_lines(false);
    context.instance.verdict.stop_awaiting_response(Pending::Nothing);
    if is_met? {
        return Ok(());
    }
    let found = checker.failure(context.instance)?;
    Err(wait::failure(context, &check.text, within, found))
}

async fn run_until_met(
    context: &mut StepContext<'_>,
    checker: &mut Checker<'_>,
    within: Time,
) -> Result<bool, Stop> {
    let (mut start, timing) = (context.emulator().now(), context.emulator().model().timing());
    let end = start + within.t_states(timing);
    let (mut is_due, mut has_statement_started) = (true, false);
    // The editor has yet to start the command, and its `RUN` would clear the variables that are there now.
    let mut is_starting = context.emulator().activity() == Activity::Busy;
    loop {
        let is_idle = is_idle(context.emulator());
        if (is_due && !is_starting || is_idle) && checker.holds(context.instance)? {
            return Ok(true);
        }
        if is_idle {
            return Ok(false);
        }
        let mut last = Pause::Frame;
        let is_in_time = context
            .run_to(end, |_, pause| {
                last = pause;
                matches!(pause, Pause::Line(_) | Pause::Statement(_) | Pause::Returned | Pause::Frame)
            })
            .await?;
        if !is_in_time {
            return Ok(false);
        }
        let emulator = &context.instance.emulator;
        if emulator.activity() == Activity::Busy && is_starting {
            start = emulator.now();
        }
        let is_in_program = matches!(last, Pause::Line(..NO_LINE) | Pause::Statement(..NO_LINE));
        is_starting &= !is_in_program && emulator.now() < start + timing.frame() * FRAMES_TO_START;
        is_due = last != Pause::Frame || !has_statement_started;
        has_statement_started = last != Pause::Frame;
    }
}
