//! The steps that let time pass until something happens.

use super::execute::{Stage, Stop};
use super::step::{Condition, Time};
use crate::basic;
use crate::emulator::{Activity, Emulator, Pause};
use std::time::Duration;

/// The most that a check waits for the machine to act on the key typed just before it.
const SETTLING: Time = Time::Clock(Duration::from_secs(2));
/// The most that a `wait` for text goes on, for the statement that is printing it to finish.
const FINISHING_FRAMES: u32 = 30;
/// One side of the longest cassette.
const LONGEST_LOAD: Time = Time::Clock(Duration::from_hours(1));

pub fn until(stage: &mut Stage, condition: &Condition, within: Time) -> Result<(), Stop> {
    let (met, awaited) = match condition {
        Condition::Text(text) => (until_shown(stage, text, within)?, format!("{text:?} to appear")),
        Condition::Input => (until_input(stage, within)?, "the program to want a key".into()),
        Condition::Line(line) => (until_line(stage, *line, within)?, format!("line {line}")),
        Condition::Report => {
            let stopped =
                has_stopped(stage.emulator) || stage.run_until(within, |now, _| has_stopped(now))?;
            (stopped, "BASIC to stop".into())
        }
    };
    if met {
        Ok(())
    } else if has_stopped(stage.emulator) {
        Err(Stop::Failed(format!("waited for {awaited}, but {}", how_it_stopped(stage.emulator))))
    } else {
        Err(Stop::Failed(format!("gave up waiting for {awaited} after {within}")))
    }
}

pub fn until_typed(stage: &mut Stage, within: Time) -> Result<(), Stop> {
    if !stage.emulator.is_typing() || stage.run_until(within, |now, _| !now.is_typing())? {
        Ok(())
    } else {
        Err(Stop::Failed(format!("the program did not read the keys within {within}")))
    }
}

/// Goes on until the machine has read all of the tape that it will without being given a key.
pub fn until_loaded(stage: &mut Stage) -> Result<(), Stop> {
    let end = stage.emulator.now() + LONGEST_LOAD.t_states(stage.emulator.model().timing());
    while stage.emulator.is_loading() || stage.emulator.will_load() {
        let was_loading = stage.emulator.is_loading();
        stage.run_until(
            LONGEST_LOAD,
            |now, pause| if was_loading { !now.is_loading() } else { pause == Pause::Tape },
        )?;
        if stage.emulator.now() + stage.emulator.model().timing().frame() >= end {
            return Err(Stop::Failed(format!("the tape was still loading after {LONGEST_LOAD}")));
        }
    }
    Ok(())
}

pub fn settle(stage: &mut Stage) -> Result<(), Stop> {
    until_input(stage, SETTLING).map(drop)
}

fn has_stopped(emulator: &Emulator) -> bool {
    emulator.activity() == Activity::Stopped
}

fn how_it_stopped(emulator: &Emulator) -> String {
    let Some(report) = emulator.report() else { return "no program is running".into() };
    let words =
        basic::report_text(report.code, emulator.language()).filter(|_| !emulator.model().has_colour());
    format!(
        "BASIC stopped with report {}{}",
        report.shown,
        words.map(|words| format!(" ({words})")).unwrap_or_default()
    )
}

fn until_shown(stage: &mut Stage, text: &str, within: Time) -> Result<bool, Stop> {
    // Until the editor has acted on the last key, the screen shows what was typed.
    let shown = |now: &Emulator| now.activity() != Activity::Busy && now.shows(text);
    if !shown(stage.emulator) && !has_stopped(stage.emulator) {
        stage.run_until(within, |now, _| shown(now) || has_stopped(now))?;
        if shown(stage.emulator) {
            finish_printing(stage, text)?;
        }
    }
    Ok(stage.emulator.shows(text))
}

/// Text is first seen with its line half printed. Goes on to the start of the next line, unless
/// a trial on a copy shows that this takes long or wipes the text.
fn finish_printing(stage: &mut Stage, text: &str) -> Result<(), Stop> {
    let finished =
        |now: &Emulator, pause| matches!(pause, Pause::Line(_)) || now.activity() != Activity::Running;
    if !stage.emulator.is_printing() {
        return Ok(());
    }
    stage.emulator.pause_at_lines(true);
    let mut trial = stage.emulator.clone();
    let in_time = (0..FINISHING_FRAMES).any(|_| {
        let pause = trial.run();
        finished(&trial, pause)
    });
    if in_time && trial.shows(text) {
        stage.run_until(Time::Frames(FINISHING_FRAMES), finished)?;
    }
    stage.emulator.pause_at_lines(false);
    Ok(())
}

fn until_input(stage: &mut Stage, within: Time) -> Result<bool, Stop> {
    stage.emulator.watch_for_input(true);
    let asked = stage.run_until(within, |now, _| now.wants_input());
    stage.emulator.watch_for_input(false);
    // The editor wants a key too, but that is not the program's wish if it has just ended.
    Ok(asked? && stage.emulator.report().is_none_or(|report| report.line.is_none()))
}

fn until_line(stage: &mut Stage, line: u16, within: Time) -> Result<bool, Stop> {
    stage.emulator.pause_at_lines(true);
    let ended = stage.run_until(within, |now, pause| pause == Pause::Line(line) || has_stopped(now));
    stage.emulator.pause_at_lines(false);
    Ok(ended? && !has_stopped(stage.emulator))
}
