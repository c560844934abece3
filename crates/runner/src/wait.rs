//! The `wait` steps, and the implicit waits for keys, loads and reports around other steps.
//!
//! `wait_text` has the wait for text.

use super::context::StepContext;
use super::look_ahead::{LONGEST_RESPONSE, LookAhead};
use super::verdict::{Pending, is_idle};
use super::{Stop, screen_checks, wait_text, wait_until};
use crate::script::{Check, Condition, DirectCheck, ReportCode, Time};
use emulator::{Activity, Pause};
use std::time::Duration;

/// The most that a check waits for the machine to act on the key or the load just before it.
const SETTLING: Time = Time::Clock(Duration::from_secs(2));
/// A loop that does nothing but wait for a key goes round in this time, on the slowest machine.
const KEY_LOOP: Time = Time::Frames(5);
/// One side of the longest cassette.
const LONGEST_LOAD: Time = Time::Clock(Duration::from_hours(1));

pub async fn for_time(context: &mut StepContext<'_>, time: Time) -> Result<(), Stop> {
    let timing = context.emulator().model().timing();
    context.instance.verdict.pending = Pending::Nothing;
    if time.t_states(timing) >= SETTLING.t_states(timing) {
        context.instance.verdict.earlier_screen = None;
    }
    context.run_for(time).await
}

pub async fn until(context: &mut StepContext<'_>, condition: &Condition, within: Time) -> Result<(), Stop> {
    let (met, awaited) = match *condition {
        Condition::Text(ref text) => return wait_text::until_shown(context, text, within).await,
        Condition::Holds(Check { direct: Some(DirectCheck::TextAt(ref wanted)), .. }) => {
            return wait_text::until_shown_at(context, wanted, within).await;
        }
        Condition::Still(stillness) => return screen_checks::until_still(context, stillness, within).await,
        Condition::Holds(ref check) => return wait_until::holds(context, check, within).await,
        Condition::Input => {
            *context.is_output_due &= !already_wants_input(context);
            (until_input(context, within).await?, "the program to want a key".into())
        }
        Condition::Replay => {
            (crate::recording_end::wait(context, within).await?, "the recording to end".into())
        }
        Condition::Line(line) => (until_line(context, line, within).await?, format!("line {line}")),
        Condition::Report(None) => (until_report(context, None, within).await?, "a report".into()),
        Condition::Report(Some(wanted)) => {
            (until_report(context, Some(wanted), within).await?, format!("report {}", wanted.code))
        }
    };
    context.instance.verdict.stop_awaiting_response(Pending::Nothing);
    if met { Ok(()) } else { Err(failure(context, &awaited, within, None)) }
}

pub fn failure(context: &StepContext, awaited: &str, within: Time, detail: Option<String>) -> Stop {
    let (emulator, detail) = (&context.instance.emulator, detail.map(|detail| format!("; {detail}")));
    let headline = match emulator.activity() {
        Activity::Stopped => {
            format!("waited for {awaited}, but {}", context.instance.verdict.cause_of_stop(emulator))
        }
        _ => format!("gave up waiting for {awaited} after {within}"),
    };
    Stop::Failed(headline + &detail.unwrap_or_default())
}

pub async fn until_typed(context: &mut StepContext<'_>, within: Time) -> Result<(), Stop> {
    if !context.emulator().keyboard().is_typing()
        || context.run_until(within, |now, _| !now.keyboard().is_typing()).await?
    {
        Ok(())
    } else {
        Err(Stop::Failed(format!("the program did not read the keys within {within}")))
    }
}

/// Runs until the machine has loaded all that it will from the tape without a key.
pub async fn until_loaded(context: &mut StepContext<'_>) -> Result<(), Stop> {
    let end = context.emulator().now() + LONGEST_LOAD.t_states(context.emulator().model().timing());
    while context.emulator().tape().is_loading() || context.emulator().tape().will_load() {
        let was_loading = context.emulator().tape().is_loading();
        context
            .run_until(LONGEST_LOAD, |now, pause| {
                if was_loading { !now.tape().is_loading() } else { pause == Pause::Tape }
            })
            .await?;
        if context.emulator().now() + context.emulator().model().timing().frame() >= end {
            return Err(Stop::Failed(format!("the tape was still loading after {LONGEST_LOAD}")));
        }
    }
    Ok(())
}

/// Lets the machine act on its last input, and returns whether it finished. A breakpoint ends this wait, but
/// not the step.
pub async fn settle(context: &mut StepContext<'_>) -> Result<bool, Stop> {
    context.instance.verdict.pending = Pending::Nothing;
    let settled = async {
        let mut asked = until_input(context, SETTLING).await?;
        // The editor of an original ROM may take longer than `SETTLING` to start a program.
        if context.emulator().activity() == Activity::Busy {
            context.run_until(LONGEST_RESPONSE, |now, _| now.activity() != Activity::Busy).await?;
            asked = until_input(context, SETTLING).await?;
        }
        Ok(asked || is_idle(context.emulator()))
    };
    match settled.await {
        Err(Stop::Break(reason)) => {
            context.instance.verdict.earlier_screen = None;
            context.print_line(&reason);
            Ok(true)
        }
        settled => settled,
    }
}

/// Waits for a report that has been raised but not yet printed, or that directly follows an awaited text.
/// With `errors_only`, it does not wait for a normal end.
pub async fn for_imminent_report(context: &mut StepContext<'_>, errors_only: bool) -> Result<(), Stop> {
    let emulator = &context.instance.emulator;
    let ahead = match context.instance.verdict.pending {
        _ if emulator.activity() == Activity::Stopped => return Ok(()),
        Pending::AfterText => LookAhead::of(emulator).through_next_statements(),
        _ if emulator.basic().may_be_stopping() => LookAhead::of(emulator).through_report(),
        _ => return Ok(()),
    };
    if ahead.report().is_some_and(|report| report.is_error || !errors_only) {
        until_stopped(context).await
    } else {
        Ok(())
    }
}

/// Before the verdict, lets the machine act on the last key, and runs on if the response ends in an error.
pub async fn for_last_response(context: &mut StepContext<'_>) -> Result<(), Stop> {
    if context.emulator().keyboard().is_typing() {
        context.run_until(LONGEST_RESPONSE, |now, _| !now.keyboard().is_typing()).await?;
    }
    if !settle(context).await?
        && LookAhead::of(context.emulator()).through_response(|_| false).ends_in_error()
    {
        until_stopped(context).await?;
    }
    Ok(())
}

/// Runs to a stop that a look-ahead has predicted.
pub async fn until_stopped(context: &mut StepContext<'_>) -> Result<(), Stop> {
    context.run_until(Time::DEFAULT_TIMEOUT, |now, _| now.activity() == Activity::Stopped).await.map(drop)
}

async fn until_report(
    context: &mut StepContext<'_>,
    wanted: Option<ReportCode>,
    within: Time,
) -> Result<bool, Stop> {
    if !is_idle(context.emulator()) {
        context.run_until(within, |now, pause| pause == Pause::Frame && is_idle(now)).await?;
    }
    Ok(context.instance.verdict.check_report(&context.instance.emulator, wanted))
}

/// Only running the machine shows that it wants a key, so a wait for that takes time even when it is met.
fn already_wants_input(context: &StepContext) -> bool {
    let emulator = &context.instance.emulator;
    !matches!(context.instance.verdict.pending, Pending::Key | Pending::Load)
        && !emulator.keyboard().is_typing()
        && LookAhead::of(emulator)
            .following_program()
            .run_until(KEY_LOOP, |now, _| now.keyboard().wants_input())
}

async fn until_input(context: &mut StepContext<'_>, within: Time) -> Result<bool, Stop> {
    context.emulator().keyboard_mut().watch_for_input(true);
    let asked =
        context.run_until(within, |now, pause| pause == Pause::Frame && now.keyboard().wants_input()).await;
    context.emulator().keyboard_mut().watch_for_input(false);
    let asked = asked?;
    context.instance.verdict.earlier_screen.take_if(|_| asked);
    // The editor waits for a key too, but that does not count if the program has just ended.
    Ok(asked && context.emulator().basic().report().is_none_or(|report| report.line.is_none()))
}

async fn until_line(context: &mut StepContext<'_>, line: u16, within: Time) -> Result<bool, Stop> {
    context.emulator().debugger().pause_at_lines(true);
    let ended = context.run_until(within, |now, pause| pause == Pause::Line(line) || is_idle(now)).await;
    context.emulator().debugger().pause_at_lines(false);
    Ok(ended? && !is_idle(context.emulator()))
}
