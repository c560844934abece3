//! What is open now, and changing it: another file, another machine, or back to one that was left.

use super::{Live, emulator_of};
use crate::rewind::RewindHistory;
use crate::{Opening, recent};
use anyhow::{Context, Result};
use emulator::Emulator;
use media::model::Model;
use native::{driver, files, notice};
use programs::Guide;
use runner::live::pokes::Pokes;
use runner::live::tape_browser::TapeBrowser;
use runner::load::launch::Setup;
use runner::load::sources::Source;
use runner::{Options, Runner};
use std::path::Path;
use std::rc::Rc;

/// How many machines can be gone back to.
const MOST_LEFT: usize = 8;

/// All that belongs to one running machine.
pub struct Opened {
    /// What the user chose. A change of machine shares it, even if the new machine cannot run it.
    pub chosen: Rc<Opening>,
    /// What this machine was started with.
    pub opening: Opening,
    pub guide: Option<&'static Guide>,
    pub tapes: TapeBrowser,
    /// Looked for when they are first wanted.
    pokes: Option<Pokes>,
    pub history: RewindHistory,
}

impl Opened {
    pub fn new(chosen: Rc<Opening>, opening: Opening) -> Self {
        let tapes = TapeBrowser::new(native::host(), &opening.setup, &opening.files);
        Self {
            guide: opening.guide(),
            chosen,
            opening,
            tapes,
            pokes: None,
            history: RewindHistory::default(),
        }
    }

    pub fn pokes(&mut self) -> &mut Pokes {
        self.pokes.get_or_insert_with(|| Pokes::find(&native::host(), &self.opening.files))
    }
}

pub struct Left {
    pub opened: Opened,
    pub model: Model,
    runner: Runner,
}

impl Live {
    /// The options for something newly opened. Those of the last program's machine do not carry over.
    pub(super) fn usual_setup(&self, model: Option<Model>) -> Setup {
        let real_tape = self.opened.opening.setup.real_tape;
        Setup { model, rom: self.settings.rom.clone(), real_tape, ..Setup::default() }
    }

    /// On an error the present machine goes on.
    pub(super) fn open(&mut self, opening: Opening, runner: &mut Runner) -> Result<()> {
        let started = opening.start()?;
        recent::add(&opening.files);
        self.switch_to_new(Opened::new(opening.clone().into(), opening), started, runner);
        Ok(())
    }

    /// A machine of this model on which the present program was left.
    pub(super) fn left_on(&self, model: Model) -> Option<usize> {
        self.left
            .iter()
            .rposition(|left| left.model == model && Rc::ptr_eq(&left.opened.chosen, &self.opened.chosen))
    }

    /// Goes on where the program was left on that model, or else starts it there, or else gives its BASIC.
    pub(super) fn change_machine(&mut self, model: Model, runner: &mut Runner) -> Result<()> {
        if let Some(index) = self.left_on(model) {
            return self.go_back_to(index, runner);
        }
        let (mut opening, mut refusal) = (self.on_model(&self.opened.chosen, model), None);
        let started = opening.start().or_else(|error| {
            let reason = format!("{error:#}").lines().next().unwrap_or_default().to_string();
            let reason = reason.trim_start_matches("error: ");
            refusal = Some(format!("{} does not run on the {model}: {reason}", opening.name()));
            opening = Opening::of(&[], self.usual_setup(Some(model)));
            opening.start()
        })?;
        self.switch_to_new(Opened::new(self.opened.chosen.clone(), opening), started, runner);
        refusal.into_iter().for_each(notice::tell);
        Ok(())
    }

    /// For a saved machine of the present program, which may be of any model.
    pub(super) fn resume_saved(&mut self, saved: Emulator, runner: &mut Runner) {
        let emulator = emulator_of(runner);
        if saved.model() == emulator.model() {
            return self.replace_machine(saved, emulator, true);
        }
        let opening = self.on_model(&self.opened.opening, saved.model());
        let sources = Source::open_all(&native::host(), Path::new(""), &opening.files, &opening.setup);
        let opened = Opened::new(self.opened.chosen.clone(), opening);
        self.switch_to_new(opened, (saved, sources.unwrap_or_default()), runner);
    }

    /// What was typed into another program comes back as BASIC, so that its saves do not replace this one's.
    pub(super) fn restore_autosave(&mut self, runner: &mut Runner) -> Result<String> {
        let (kept, path) = self.autosave.restore(&self.opened.opening.setup)?;
        let name = files::name(Path::new(path.file_name().unwrap_or_default()));
        let opening = &self.opened.opening;
        if opening.is_prompt() || name.starts_with(&format!("{}-{}-", opening.stem(), kept.model())) {
            self.replace_machine(kept, emulator_of(runner), true);
        } else {
            let opening = Opening::of(&[], self.usual_setup(Some(kept.model())));
            self.switch_to_new(Opened::new(opening.clone().into(), opening), (kept, Vec::new()), runner);
        }
        Ok(format!("brought back {name}; again for an older one"))
    }

    fn on_model(&self, opening: &Opening, model: Model) -> Opening {
        let Setup { dialect, ref program, ram_kib, .. } = opening.setup;
        let (program, extras) = (program.clone(), self.opened.opening.setup.extras);
        let ram_kib = ram_kib.filter(|size| model.ram_sizes().contains(size));
        opening.with_setup(Setup { dialect, program, extras, ram_kib, ..self.usual_setup(Some(model)) })
    }

    pub(super) fn go_back(&mut self, runner: &mut Runner) -> Result<()> {
        self.go_back_to(self.left.len().checked_sub(1).context("nothing else has been open")?, runner)
    }

    fn go_back_to(&mut self, index: usize, runner: &mut Runner) -> Result<()> {
        let left = self.left.remove(index);
        self.switch(left.opened, left.runner, runner);
        Ok(())
    }

    pub(super) fn switch_to_new(
        &mut self,
        opened: Opened,
        (emulator, sources): (Emulator, Vec<Source>),
        runner: &mut Runner,
    ) {
        let setup = opened.opening.setup.clone();
        let mut next = driver::new_runner(setup.clone(), Vec::new(), Path::new(""), Options::default());
        next.session_mut().restart_with(setup, emulator, sources);
        self.switch(opened, next, runner);
    }

    fn switch(&mut self, opened: Opened, next: Runner, runner: &mut Runner) {
        self.notice = None;
        self.complete_work(runner);
        let model = emulator_of(runner).model();
        let (mut opened, old) =
            (std::mem::replace(&mut self.opened, opened), std::mem::replace(runner, next));
        // A minute of rewind takes some 40 MiB.
        opened.history = RewindHistory::default();
        self.left.push(Left { opened, model, runner: old });
        self.left.drain(..self.left.len().saturating_sub(MOST_LEFT));

        let emulator = emulator_of(runner);
        self.key_input.release_all(emulator);
        self.autosave.rename(self.opened.opening.stem());
        self.autosave.start_on(emulator);
        (self.paused, self.turbo) = (false, false);
        self.alerts.clear();
        self.menu.close();
        self.apply_settings(emulator.model());
    }
}
