//! `let` and `gosub`, which run BASIC wherever the program is paused.

use crate::context::{AtBreakpoint, StepContext};
use crate::script::Time;
use crate::verdict::{Pending, Subroutine};
use crate::{Stop, expression};
use anyhow::anyhow;
use basic::Value;
use emulator::{Emulator, InjectionError, Pause};

/// Lets the statement under way finish.
async fn reach_safe_point(context: &mut StepContext<'_>) -> Result<(), Stop> {
    let instance = &mut *context.instance;
    instance.calls.before_run(&mut instance.emulator);
    let time = context.emulator().next_safe_point();
    while context.emulator().now() < time {
        context.advance(time).await?;
    }
    Ok(())
}

fn failure(step: &str, error: InjectionError, emulator: &Emulator) -> Stop {
    Stop::Failed(format!("`{step}` cannot be done: {}", expression::describe(error, emulator)))
}

pub async fn assign(context: &mut StepContext<'_>, text: &str) -> Result<(), Stop> {
    reach_safe_point(context).await?;
    let statement = expression::assignment(context.instance, text)?;
    let assigned = context.emulator().assign(&statement);
    context.breakpoints.note_jump(context.instance);
    assigned.map_err(|error| failure(&format!("let {text}"), error, context.emulator()))
}

pub async fn gosub(context: &mut StepContext<'_>, line: &str, within: Time) -> Result<(), Stop> {
    reach_safe_point(context).await?;
    let line = line_number(context, line)?;
    let instance = &mut *context.instance;
    instance.verdict.judge_before_more(&instance.emulator)?;
    instance.verdict.stop_awaiting_response(Pending::Nothing);
    let called = instance.emulator.call_subroutine(line);
    called.map_err(|error| failure(&format!("gosub {line}"), error, &instance.emulator))?;
    instance.coverage.note_jump(&instance.emulator);

    let subroutine = Subroutine { line, within, depth: instance.emulator.subroutines_under_way() };
    instance.verdict.await_return(subroutine);
    let has_returned = follow(context, subroutine).await?;
    let (emulator, verdict) = (&context.instance.emulator, &context.instance.verdict);
    // As after a key, a step may yet name the report.
    let may_be_named = emulator.basic().report().is_some_and(|report| report.code != '0');
    if has_returned || may_be_named || emulator.subroutines_under_way() >= subroutine.depth {
        return Ok(());
    }
    let cause = verdict.cause_of_stop(emulator);
    Err(Stop::Failed(format!("the subroutine at line {line} did not return: {cause}")))
}

/// Before the verdict, runs the subroutines that the steps have left half way, as far as they go with no key.
pub async fn complete_subroutines(context: &mut StepContext<'_>) -> Result<(), Stop> {
    context.at_breakpoint = AtBreakpoint::GoOn;
    while let Some(subroutine) = context.instance.verdict.subroutine_under_way(&context.instance.emulator)
        && follow(context, subroutine).await?
    {}
    Ok(())
}

/// Runs until it returns, stops or waits for a key. Returns whether it has returned.
async fn follow(context: &mut StepContext<'_>, subroutine: Subroutine) -> Result<bool, Stop> {
    let Subroutine { line, within, depth } = subroutine;
    let (mut has_polled, mut has_returned) = (false, false);
    context.emulator().keyboard_mut().watch_for_input(true);
    let is_waiting = |now: &Emulator| now.waits_for_key() && !now.keyboard().is_typing();
    let ended = context
        .run_until(within, |now, pause| {
            has_polled |= now.keyboard().wants_input();
            has_returned = pause == Pause::Returned;
            now.subroutines_under_way() < depth || pause == Pause::Frame && is_waiting(now)
        })
        .await;
    context.emulator().keyboard_mut().watch_for_input(false);
    if ended? {
        return Ok(has_returned);
    }
    let help = "\nhelp: it reads the keyboard. Queue its keys first, with `tap` or `paste`\n";
    Err(Stop::Failed(format!(
        "the subroutine at line {line} did not return within {within}{}",
        if has_polled { help } else { "" }
    )))
}

/// As in BASIC, a line that does not exist stands for the next that does.
fn line_number(context: &StepContext, text: &str) -> Result<u16, Stop> {
    let number = match text.parse::<u32>() {
        Ok(number) => number.into(),
        Err(_) => match expression::value(context.instance, text)? {
            Value::Number(number) => number.round(),
            Value::Text(_) => return Err(anyhow!("`{text}` is a string, not a line number").into()),
        },
    };
    let lines = context.instance.emulator.basic().program().unwrap_or_default().lines;
    match lines.iter().map(|line| line.number).max() {
        Some(last) if (0.0..=last.into()).contains(&number) => Ok(number as u16),
        Some(last) => Err(anyhow!("there is no line {number}: the program ends at line {last}").into()),
        None => Err(anyhow!("there is no program to call line {number} of").into()),
    }
}
