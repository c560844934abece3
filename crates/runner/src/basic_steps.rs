//! `let` and `gosub`, which run BASIC wherever the program is paused.

use crate::context::StepContext;
use crate::script::Time;
use crate::verdict::Pending;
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
    // The subroutine may wipe a report, as a key would.
    instance.verdict.judge(instance.emulator.language())?;
    instance.verdict.stop_awaiting_response(Pending::Nothing);
    let called = instance.emulator.call_subroutine(line);
    called.map_err(|error| failure(&format!("gosub {line}"), error, &instance.emulator))?;
    instance.coverage.note_jump(&instance.emulator);

    let (depth, mut has_polled, mut has_returned) = (instance.emulator.subroutines_under_way(), false, false);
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
    let subroutine = format!("the subroutine at line {line}");
    if !ended? {
        let help = "\nhelp: it reads the keyboard. Queue its keys first, with `tap` or `paste`\n";
        return Err(Stop::Failed(format!(
            "{subroutine} did not return within {within}{}",
            if has_polled { help } else { "" }
        )));
    }
    let (emulator, verdict) = (&context.instance.emulator, &mut context.instance.verdict);
    if emulator.subroutines_under_way() >= depth {
        verdict.await_return(Some(line));
    } else if !has_returned {
        match emulator.basic().report() {
            // As after a key, a step may yet name the report.
            Some(report) if report.code != '0' => verdict.await_return(Some(line)),
            _ => {
                return Err(Stop::Failed(format!(
                    "{subroutine} did not return: {}",
                    verdict.cause_of_stop(emulator)
                )));
            }
        }
    }
    Ok(())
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
