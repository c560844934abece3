//! The sound and the printing since the previous step that let time pass, and the checks of them.

use crate::Stop;
use crate::context::StepContext;
use crate::saves::save_folder::SaveFolder;
use crate::script::OutputCheck;
use anyhow::anyhow;
use emulator::{Emulator, Pause};

#[derive(Clone, Default)]
pub struct RecentOutput {
    /// Some step may check the sound, so that is worth the time that it takes to follow.
    pub(crate) listens: bool,
}

impl RecentOutput {
    /// Called just before a step that is not a check first runs the machine.
    pub(crate) fn begin(&mut self, _emulator: &mut Emulator, _save_folder: &mut SaveFolder) {}

    /// Called at each pause, after the save folder has taken the printer's output.
    pub(crate) fn follow(&mut self, _emulator: &mut Emulator, _pause: Pause) {}
}

pub(crate) async fn check(_context: &mut StepContext<'_>, _check: &OutputCheck) -> Result<(), Stop> {
    Err(anyhow!("not built yet").into())
}
