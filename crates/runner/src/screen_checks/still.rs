//! `wait still`: running until the picture has stopped changing, and the program has answered its last key.

use super::watch::{Contents, Watch, is_behind};
use crate::Stop;
use crate::context::StepContext;
use crate::look_ahead::LookAhead;
use crate::script::{Stillness, Time};
use crate::verdict::Pending;
use basic::NO_LINE;
use emulator::{Activity, Emulator, Pause};
use media::time::TStates;
use std::time::Duration;

const USUAL_TIME: Time = Time::Clock(Duration::from_secs(1));
/// After a key or a load, a program that does not ask for a key gets as long as it does before an `expect`.
const SETTLING: Time = Time::Clock(Duration::from_secs(2));
/// `RUN` has cleared the screen and reached the program by then.
const STARTING_FRAMES: u32 = 25;
const BLINKING: &str = "\nhelp: the program wants a key; if its prompt blinks, use `wait input`\n";

/// `within` limits the last change, so the step may run for the time of stillness more.
pub async fn until_still(
    context: &mut StepContext<'_>,
    stillness: Stillness,
    within: Time,
) -> Result<(), Stop> {
    let timing = context.emulator().model().timing();
    let limit = context.emulator().now() + within.t_states(timing);
    let is_responding =
        matches!(context.instance.verdict.pending, Pending::Key | Pending::Load | Pending::Gesture);
    if is_responding {
        until_program_runs(context, limit).await?;
    }
    context.emulator().keyboard_mut().watch_for_input(true);
    let outcome = watch(context, stillness, limit, is_responding).await;
    context.emulator().keyboard_mut().watch_for_input(false);
    context.instance.verdict.stop_awaiting_response(Pending::Nothing);
    outcome?.map_or(Ok(()), |unrest| {
        Err(Stop::Failed(format!("gave up waiting for the picture to be still after {within}; {unrest}")))
    })
}

/// Runs past the editor's and `RUN`'s own changes to the picture, so that the next is the program's.
async fn until_program_runs(context: &mut StepContext<'_>, limit: TStates) -> Result<(), Stop> {
    let has_started = |now: &Emulator, frames: u32| {
        !is_behind(now)
            && (now.activity() != Activity::Running
                || now.basic().line() < NO_LINE
                || frames >= STARTING_FRAMES)
    };
    if has_started(context.emulator(), 0) {
        return Ok(());
    }
    let mut frames = 0;
    context.emulator().debugger().pause_at_lines(true);
    let ran = context.run_to(limit, |now, pause| {
        frames += u32::from(pause == Pause::Frame && !is_behind(now));
        has_started(now, frames)
    });
    let ran = ran.await;
    context.emulator().debugger().pause_at_lines(false);
    ran.map(drop)
}

/// Returns why the picture was not still by `limit`, if it was not.
async fn watch(
    context: &mut StepContext<'_>,
    stillness: Stillness,
    limit: TStates,
    is_responding: bool,
) -> Result<Option<String>, Stop> {
    let timing = context.emulator().model().timing();
    let time = stillness.time.unwrap_or(USUAL_TIME).t_states(timing);
    let settling = if is_responding && stillness.time.is_none() { SETTLING } else { Time::Frames(0) };
    let settled = limit.min(context.emulator().now() + settling.t_states(timing));
    let is_ready = |now: &Emulator| now.keyboard().wants_input() || now.activity() == Activity::Stopped;
    let (mut watch, mut awaits_answer) = (Watch::new(context.emulator()), false);
    loop {
        let ran = context.run_to(TStates::NEVER, |now, pause| {
            pause == Pause::Frame && {
                watch.end_frame(now);
                // Frames end a few T-states late, by amounts that vary.
                let is_still = watch.quiet_frames > 0 && now.now() + timing.line >= watch.quiet_since + time;
                let has_answered =
                    is_ready(now) || now.now() >= settled && (watch.has_changed || !awaits_answer);
                watch.quiet_since > limit || is_still && (has_answered || now.now() > limit)
            }
        });
        ran.await?;
        if watch.quiet_since > limit {
            let help = if context.emulator().keyboard().wants_input() { BLINKING } else { "" };
            return Ok(Some(watch.unrest + help));
        }
        if !is_responding || watch.has_changed || is_ready(context.emulator()) {
            return Ok(None);
        }
        if std::mem::replace(&mut awaits_answer, true) && context.emulator().now() > limit {
            return Ok(Some("the program has yet to draw anything".into()));
        }
        // The program has drawn nothing yet. A copy shows whether it will, before it next wants a key.
        let differs = |now: &Emulator| Contents::of(now) != watch.contents;
        if !differs(LookAhead::of(context.emulator()).through_response(differs).emulator()) {
            return Ok(None);
        }
    }
}
