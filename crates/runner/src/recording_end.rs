//! The end of an RZX recording: the step `wait replay`, and what the user is told.

use crate::context::StepContext;
use crate::load::{describe, rom_help};
use crate::script::Time;
use crate::{Notice, Stop};
use anyhow::anyhow;
use emulator::ReplayEnd;

/// Returns false on a timeout. If it loses step, the verdict fails the step.
pub async fn wait(context: &mut StepContext<'_>, within: Time) -> Result<bool, Stop> {
    if context.emulator().recording().is_none() {
        return Err(anyhow!("`wait replay` is for a recording: load an .rzx file").into());
    }
    Ok(!context.emulator().is_replaying() || context.run_until(within, |now, _| !now.is_replaying()).await?)
}

/// Where and why it has lost step, if it has.
pub fn failure(end: &ReplayEnd) -> Option<String> {
    let (lost, recording) = (end.lost_step?, &end.recording);
    let place = format!(
        "the recording lost step at frame {} of {} ({})",
        lost.frame,
        recording.frames.len(),
        describe::clock(recording.duration_of(lost.frame))
    );
    Some(match lost.lacks_original {
        Some(model) => rom_help::needed(&format!("{place} on the built-in firmware"), model),
        None if lost.has_read_more => format!("{place}: the program read more ports than were recorded"),
        None => format!("{place}: the program read fewer ports than were recorded"),
    })
}

pub fn notice(end: &ReplayEnd) -> Notice {
    const YOURS: &str = "The keys are yours";
    let frames = end.recording.frames.len();
    let unit = if frames == 1 { "frame" } else { "frames" };
    match failure(end) {
        Some(failure) => Notice::Warning(format!("{failure}. {YOURS}")),
        None => Notice::Note(format!("the recording has ended, after {frames} {unit}. {YOURS}")),
    }
}
