//! Running the set-up of a script, copying the session, and running a case on the copy.

use super::Session;
use crate::debug::Breakpoints;
use crate::instance::Instance;
use crate::mailbox::Mailbox;
use crate::saves::save_folder::SaveFolder;
use crate::{Script, Stop, wait};
use std::sync::{Arc, OnceLock};

/// The machine once it has acted on the set-up's last key or load. The first step of each case would take the
/// same time to come to the same state, so the first case to get there leaves a copy for the others.
///
/// There is one for a check and one for any other step, since only the latter starts the recent output anew.
pub(super) type SettledStarts = [OnceLock<Settled>; 2];

#[derive(Clone)]
pub(super) struct Settled {
    instance: Option<Instance>,
    save_folder: SaveFolder,
    breakpoints: Breakpoints,
    is_output_due: bool,
}

impl Session {
    /// The copy has no recordings, and sends its events to `mailbox`.
    pub(crate) fn copy(&self, mailbox: Mailbox) -> Self {
        let host = mailbox.host(self.host.files.clone());
        let mut copy = Self { host, mailbox, counts: Default::default(), ..self.clone() };
        copy.save_folder.set_host(&copy.host);
        copy
    }

    /// Gives no verdict. What is pending, such as a key or an error, is left for each case.
    pub(super) async fn set_up(&mut self, script: &Script) -> Result<(), Stop> {
        self.inputs.add(script.included().to_vec());
        let mut is_machine_shared = true;
        for index in 0..script.case_count() {
            for (step, _) in &script.steps(Some(index))?.list {
                self.prepare_for(step);
                is_machine_shared &= !crate::script_file::replaces_machine(step);
            }
        }
        let mut outcome = self.perform(&script.steps(None)?).await;
        if outcome.is_ok() && is_machine_shared {
            let started = self.start().await;
            outcome = self.explain(started, None);
        }
        if outcome.is_err() {
            return self.finish_after(outcome);
        }
        // History would tell one case's first step from another's.
        self.settled_starts = (!self.options.keeps_history).then(Arc::default);
        // The set-up's recordings end here, and its lines are counted once.
        Ok(self.instance.as_mut().map_or(Ok(()), |instance| instance.finish(&mut self.counts))?)
    }

    /// Lets the machine act on its last key or load.
    pub(super) async fn settle(&mut self) -> Result<(), Stop> {
        let starts = self.settled_starts.take();
        let shared = starts.as_ref().map(|starts| &starts[usize::from(self.is_output_due)]);
        if let Some(settled) = shared.and_then(OnceLock::get) {
            Settled {
                instance: self.instance,
                save_folder: self.save_folder,
                breakpoints: self.breakpoints,
                is_output_due: self.is_output_due,
            } = settled.clone();
            self.save_folder.set_host(&self.host);
            return Ok(());
        }
        let sent = self.mailbox.open().sent;
        wait::settle(&mut self.step_context().await?).await?;
        // A case that took the copy would miss a trace or a notice.
        if let Some(shared) = shared.filter(|_| self.mailbox.open().sent == sent) {
            shared.get_or_init(|| Settled {
                instance: self.instance.clone(),
                save_folder: self.save_folder.clone(),
                breakpoints: self.breakpoints.clone(),
                is_output_due: self.is_output_due,
            });
        }
        Ok(())
    }
}
