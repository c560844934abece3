//! Moving the machine for `continue`, `step`, `next`, `finish` and `back`.
//!
//! A breakpoint on the way ends a motion with [`Stop::Break`], as it does any step.

use super::line_goal::LineGoal;
use super::{DebugStop, Reason, history};
use crate::Stop;
use crate::context::StepContext;
use crate::script::{Motion, Time, Unit};
use crate::verdict::is_idle;
use anyhow::ensure;
use emulator::{Activity, Emulator, Goal, Pause};
use std::time::Duration;
use z80::State;

/// A game polls the keyboard all the time, so a motion stops for input only after this much polling.
const POLLING: Time = Time::Clock(Duration::from_secs(10));
pub(super) const LONGEST_HALT: Time = Time::Frames(3);

pub async fn go(
    context: &mut StepContext<'_>,
    motion: Motion,
    given: Option<Unit>,
    within: Time,
) -> Result<DebugStop, Stop> {
    let emulator = &context.instance.emulator;
    let is_back = matches!(motion, Motion::Back(_));
    let was_in_machine_code = emulator.is_in_call()
        || is_back && context.instance.history.ends_in_call()
        || context.breakpoints.last_stop(emulator).is_some_and(|stop| stop.is_in_machine_code);
    let was_in_user_code = emulator.is_user_code(emulator.cpu().pc);
    let unit = given.unwrap_or(if was_in_machine_code { Unit::Instruction } else { Unit::Line });
    let reason = match (motion, unit) {
        (Motion::Continue, _) => by_lines(context, within, |_, _| false).await?,
        (Motion::Step(count), Unit::Line) => {
            to_line(context, LineGoal::Step { left: count.max(1) }, within).await?
        }
        (Motion::Next(count), Unit::Line) => {
            let goal = LineGoal::next(count.max(1), emulator);
            to_line(context, goal, within).await?
        }
        (Motion::Finish, Unit::Line) => {
            let goal = LineGoal::finish(emulator)?;
            to_line(context, goal, within).await?
        }
        (Motion::Step(count), Unit::Instruction) => step_instructions(context, count).await?,
        (Motion::Next(count), Unit::Instruction) => {
            to_goals(context, Goal::Over, count.max(1), within).await?
        }
        (Motion::Finish, Unit::Instruction) => {
            check_routine(emulator)?;
            to_goals(context, Goal::Out, 1, within).await?
        }
        (Motion::Back(count), unit) => {
            history::go_back(context, count.max(1), unit, &mut |_, _| true)?;
            Reason::Arrived
        }
    };
    // Once a routine has returned to the firmware, BASIC is what the user is following again.
    let emulator = &context.instance.emulator;
    let has_left =
        given.is_none() && !is_back && was_in_user_code && !emulator.is_user_code(emulator.cpu().pc);
    let is_in_machine_code = match reason {
        _ if emulator.is_in_call() => true,
        Reason::Arrived | Reason::Woken => unit == Unit::Instruction && !has_left,
        Reason::TimedOut(_) => unit == Unit::Instruction && motion != Motion::Continue,
        _ => reason == Reason::Halted,
    };
    Ok(DebugStop::here(context.instance, vec![reason], is_in_machine_code))
}

/// Runs until `has_arrived`, or until the program wants a key, stops or returns to a step.
async fn run(
    context: &mut StepContext<'_>,
    within: Time,
    mut has_arrived: impl FnMut(&Emulator, Pause) -> bool,
    stops_when_idle: bool,
) -> Result<Reason, Stop> {
    let polling = POLLING.t_states(context.emulator().model().timing());
    let (mut asked_at, mut reason, was_in_call) = (None, None, context.emulator().is_in_call());
    context.emulator().keyboard_mut().watch_for_input(true);
    let ran = context
        .run_until(within, |now, pause| {
            let wants_input = now.keyboard().wants_input();
            asked_at = asked_at.or(wants_input.then(|| now.now()));
            let is_waiting = matches!(now.activity(), Activity::Input | Activity::Prompt) && stops_when_idle
                || asked_at.is_some_and(|time| now.now() > time + polling);
            reason = match pause {
                _ if was_in_call && !now.is_in_call() => Some(Reason::CallReturned),
                Pause::Returned => Some(Reason::SubroutineReturned),
                _ if has_arrived(now, pause) => Some(Reason::Arrived),
                _ if stops_when_idle && is_idle(now) => Some(Reason::Ended),
                _ => (wants_input && is_waiting).then_some(Reason::WantsKey),
            };
            reason.is_some()
        })
        .await;
    context.emulator().keyboard_mut().watch_for_input(false);
    ran.map(|_| reason.unwrap_or(Reason::TimedOut(within)))
}

async fn by_lines(
    context: &mut StepContext<'_>,
    within: Time,
    has_arrived: impl FnMut(&Emulator, Pause) -> bool,
) -> Result<Reason, Stop> {
    context.emulator().debugger().pause_at_lines(true);
    let reason = run(context, within, has_arrived, true).await;
    context.emulator().debugger().pause_at_lines(false);
    reason
}

async fn to_line(context: &mut StepContext<'_>, mut goal: LineGoal, within: Time) -> Result<Reason, Stop> {
    by_lines(context, within, |now, pause| goal.has_arrived(now, pause)).await
}

pub(super) fn check_routine(emulator: &Emulator) -> anyhow::Result<()> {
    ensure!(
        emulator.may_be_in_routine(),
        "there is no routine to finish, as the stack has no return address"
    );
    Ok(())
}

async fn to_goals(
    context: &mut StepContext<'_>,
    goal: Goal,
    count: u16,
    within: Time,
) -> Result<Reason, Stop> {
    let mut reason = Reason::Arrived;
    for _ in 0..count {
        // Code that runs while the editor waits, such as an interrupt handler, can be stepped too.
        let was_waiting =
            matches!(context.emulator().activity(), Activity::Stopped | Activity::Input | Activity::Prompt);
        context.emulator().debugger().set_goal(Some(goal));
        let ran = run(context, within, |now, _| !now.has_goal(), !was_waiting).await;
        context.emulator().debugger().set_goal(None);
        reason = ran?;
        if reason == Reason::Arrived && is_halted(context.emulator()) {
            return Ok(Reason::Halted);
        } else if reason != Reason::Arrived {
            break;
        }
    }
    Ok(reason)
}

pub(super) fn is_halted(emulator: &Emulator) -> bool {
    emulator.cpu().state == State::Halted
}

/// A `HALT` is one step, up to the interrupt that ends it. Only a watchpoint stops it early.
async fn step_instructions(context: &mut StepContext<'_>, count: u16) -> Result<Reason, Stop> {
    let (mut was_halted, was_in_call) = (false, context.emulator().is_in_call());
    for _ in 0..count {
        let start = context.emulator().now();
        let limit = start + LONGEST_HALT.t_states(context.emulator().model().timing());
        while context.emulator().now() == start
            || is_halted(context.emulator()) && context.emulator().now() < limit
        {
            was_halted |= is_halted(context.emulator());
            let pause = context.advance_instruction().await?;
            if !context.emulator().watched_accesses().is_empty()
                && let Some(message) = context.breakpoints.hit(context.instance, pause)?
            {
                return Err(Stop::Break(message));
            }
            if was_in_call && !context.emulator().is_in_call() {
                return Ok(Reason::CallReturned);
            } else if pause == Pause::Returned {
                return Ok(Reason::SubroutineReturned);
            }
        }
        if is_halted(context.emulator()) {
            return Ok(Reason::Halted);
        }
    }
    Ok(if was_halted { Reason::Woken } else { Reason::Arrived })
}
