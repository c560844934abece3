//! The sound and the printing since the previous step that let time pass, and the checks of them.

mod printing;
mod sound;

pub use machine::sound::Tone;

use crate::Stop;
use crate::context::StepContext;
use crate::instance::Instance;
use crate::script::OutputCheck;
use anyhow::{Context, Result};
use emulator::{Emulator, Pause, Printed};
use printing::Printing;

#[derive(Clone, Default)]
pub struct RecentOutput {
    /// Some step may check the sound, so that is worth the time that it takes to follow.
    pub(crate) listens: bool,
    has_run: bool,
    printing: Printing,
}

impl RecentOutput {
    /// Called before each run of the machine. With `is_new_step`, the output so far is forgotten.
    pub(crate) fn before_run(&mut self, emulator: &mut Emulator, is_new_step: bool) {
        if is_new_step {
            self.printing.begin(emulator);
        }
        if self.listens && (is_new_step || !self.has_run) {
            emulator.listen();
        }
        self.has_run = true;
    }

    /// Called at each pause, with what the printers have put out since the last.
    pub(crate) fn follow(&mut self, emulator: &Emulator, pause: Pause, printed: Option<Printed>) {
        self.printing.follow(emulator, pause, printed);
    }
}

/// The recent tones, in the order in which they began. Fails if they were not listened for.
pub fn tones(instance: &Instance) -> Result<Vec<Tone>> {
    let tones = instance.emulator.tones().or((!instance.recent_output.has_run).then(Vec::new));
    tones.context("the sound of the last step was not kept: give that step and this check together")
}

/// The recent lines of the printers, without trailing spaces.
pub fn printed(instance: &Instance) -> String {
    let lines = instance.recent_output.printing.lines(&instance.emulator);
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

pub(crate) async fn check(context: &mut StepContext<'_>, check: &OutputCheck) -> Result<(), Stop> {
    let instance = &*context.instance;
    let failure = match check {
        OutputCheck::Silence => sound::silence_failure(&tones(instance)?),
        OutputCheck::Sound(pitches) => sound::failure(instance.emulator.model(), &tones(instance)?, pitches)?,
        OutputCheck::Printed { text, present } => printing::failure(instance, text, *present)?,
    };
    failure.map_or(Ok(()), |message| Err(Stop::Failed(message)))
}
