//! [`Session`]: the state that lasts from one task to the next. It starts machines, runs steps on them and
//! gives each machine's verdict.

mod cases;
mod steps;

use super::context::{AtBreakpoint, StepContext};
use super::coverage::{self, Counts};
use super::debug::{self, Breakpoints, Hold};
use super::golden::Updates;
use super::instance::Instance;
use super::machine_code::Symbols;
use super::script_file::Script;
use super::verdict::Pending;
use super::{Event, Host, Stop, Task, basic_steps, print, wait};
use crate::load::launch::{BadOption, Setup};
use crate::load::rom_help;
use crate::load::sources::Source;
use crate::mailbox::Mailbox;
use crate::marking::Submission;
use crate::outline::{Place, Row, Steps};
use crate::overwrite::Inputs;
use crate::saves::save_folder::SaveFolder;
use basic::diagnostic::RenderedDiagnostic;
use emulator::{Activity, Emulator, Report};
use media::model::{Family, Model};
use std::path::Path;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub updates_goldens: bool,
    pub probes: coverage::Options,
    /// The model to use where a `machine` step names several.
    pub machine: Option<Model>,
    /// A person is giving the steps one by one, so there is no verdict and a breakpoint ends a wait.
    pub is_interactive: bool,
    /// Some step may be `back`. A script that is given whole turns this on if it needs it.
    pub keeps_history: bool,
    /// Likewise, some step may check the sound.
    pub listens: bool,
}

/// [`crate::Runner::copy`] makes a copy that can be run.
#[derive(Clone)]
pub struct Session {
    host: Host,
    mailbox: Mailbox,
    setup: Setup,
    options: Options,
    /// The files to load when a step first needs a machine.
    sources: Arc<[Source]>,
    instance: Option<Instance>,
    save_folder: SaveFolder,
    inputs: Inputs,
    breakpoints: Breakpoints,
    counts: Counts,
    updates: Updates,
    /// The last step was a `load`, or there has been none.
    has_only_loaded: bool,
    is_output_due: bool,
    /// Shared by the cases of a script, from the end of its set-up to the end of their first step.
    settled_starts: Option<Arc<cases::SettledStarts>>,
    /// These two outlast a machine.
    symbols: Arc<Symbols>,
    seed: Option<u16>,
    submission: Option<Arc<Submission>>,
    /// From the `else` of the next step.
    failure_message: Option<String>,
}

impl Session {
    pub(crate) fn new(
        host: Host,
        mailbox: Mailbox,
        setup: Setup,
        sources: Vec<Source>,
        folder: &Path,
        options: Options,
    ) -> Self {
        let save_folder = SaveFolder::new(host.clone(), folder.into(), &sources);
        let (inputs, (breakpoints, counts, updates)) = (Inputs::new(host.files.clone()), Default::default());
        Self {
            host,
            mailbox,
            setup,
            options,
            sources: sources.into(),
            instance: None,
            save_folder,
            inputs,
            breakpoints,
            counts,
            updates,
            has_only_loaded: true,
            is_output_due: true,
            settled_starts: None,
            symbols: Arc::default(),
            seed: None,
            submission: None,
            failure_message: None,
        }
    }

    /// Keeps the machine's saves in memory, so that tests are isolated. All tests of a run share `updates`.
    pub fn isolate_for_test(&mut self, updates: Updates) {
        self.updates = updates;
        self.save_folder.keep_in_memory();
    }

    /// From now on [`crate::Runner::take_held`] may have the machine at any [`Event::Frame`]. Copies inherit this.
    pub fn attach_debugger(&mut self) {
        self.breakpoints.attach();
    }

    /// A session with copies of all that a step is working on, for a person's steps.
    pub(crate) fn beside(context: &StepContext, mailbox: Mailbox) -> Self {
        let Instance { files, history, recent_output, symbols, .. } = &*context.instance;
        let options = Options {
            is_interactive: true,
            keeps_history: history.is_on,
            listens: recent_output.listens,
            ..Options::default()
        };
        let host = mailbox.host(files.clone());
        Self {
            instance: Some(context.instance.clone()),
            save_folder: context.save_folder.clone(),
            inputs: context.inputs.clone(),
            breakpoints: context.breakpoints.clone(),
            symbols: symbols.clone(),
            ..Self::new(host, mailbox, Setup::default(), Vec::new(), Path::new(""), options)
        }
    }

    pub(crate) fn mark(&mut self, submission: Arc<Submission>) {
        self.submission = Some(submission);
    }

    /// Starts afresh with a machine that `setup` has just started with these files. What earlier
    /// machines have saved can still be loaded.
    pub fn restart_with(&mut self, setup: Setup, emulator: Emulator, sources: Vec<Source>) {
        (self.setup, self.breakpoints) = (setup, Breakpoints::default());
        self.install(emulator, sources);
    }

    pub(crate) async fn run_task(&mut self, task: Task) -> Result<(), Stop> {
        let outcome = match task {
            Task::Play(script) => {
                let steps = self.read_without_cases(script)?;
                return self.play(&steps).await;
            }
            Task::Perform(script) => {
                let steps = self.read_without_cases(script)?;
                return self.perform(&steps).await;
            }
            Task::SetUp(script) => return self.set_up(&script).await,
            Task::Case(script, index) => return self.play(&script.steps(Some(index))?).await,
            Task::Step(step) => match self.step(&step, Path::new("")).await {
                // The caller must learn that the step was cut short.
                Err(Stop::Break(reason)) => return Err(Stop::Break(reason)),
                outcome => outcome,
            },
            Task::Load(sources) => self.restart(sources).await,
            Task::AwaitLoad => self.await_load().await,
            Task::JudgeSoFar => self.judge_so_far().await,
            Task::Settle => self.started_context().await.map(drop),
            Task::End => {
                self.has_only_loaded = false;
                self.conclude().await
            }
            Task::Finish => Ok(self.finish()?),
            Task::RunFrame => {
                let context = self.step_context().await?;
                context.save_folder.run_frame(&mut context.instance.emulator);
                Ok(())
            }
        };
        self.explain(outcome, None)
    }

    fn read_without_cases(&mut self, script: Script) -> Result<Steps, Stop> {
        let script = script.with_includes(&*self.host.files).map_err(anyhow::Error::new)?;
        script.refuse_cases().map_err(anyhow::Error::new)?;
        self.inputs.add(script.included().to_vec());
        script.steps(None)
    }

    async fn play(&mut self, steps: &Steps) -> Result<(), Stop> {
        let mut played = self.perform(steps).await;
        if played.is_ok() {
            let concluded = async {
                self.start().await?;
                self.conclude().await
            }
            .await;
            played = self.explain(concluded, steps.list.last().map(|(_, place)| (place, &steps.row)));
        }
        self.finish_after(played)
    }

    /// Recordings are completed even after a failure, since they help to explain it.
    fn finish_after(&mut self, played: Result<(), Stop>) -> Result<(), Stop> {
        let finished = self.finish();
        match played {
            Ok(()) | Err(Stop::Abandoned) => finished.map_err(Stop::from).and(played),
            Err(stop) => Err(stop),
        }
    }

    async fn perform(&mut self, steps: &Steps) -> Result<(), Stop> {
        steps.list.iter().for_each(|(step, _)| self.prepare_for(step));
        if !self.sources.is_empty() {
            let started = self.start().await;
            self.explain(started, None)?;
        }
        for (step, place) in &steps.list {
            if let Some(attached) = self.breakpoints.attached() {
                attached.step = Some(place.clone());
            }
            let outcome = self.step(step, place.folder()).await;
            self.settled_starts = None;
            if let Err(Stop::Failed(message)) = &outcome
                && self.breakpoints.attached().is_some()
                && let Some(context) = &mut self.current_context()
            {
                // The failure stands, even if the task is abandoned at this stop.
                drop(Box::pin(debug::hold(context, Hold::Failure(message.clone()))).await);
            }
            self.explain(outcome, Some((place, &steps.row)))?;
        }
        Ok(())
    }

    async fn judge_so_far(&mut self) -> Result<(), Stop> {
        let has_program = self.step_context().await?.emulator().basic().has_program();
        self.judge()?;
        if has_program { self.check_breakpoints() } else { Ok(()) }
    }

    /// The report that ended the last run. Taking it counts as expecting it.
    pub fn take_report(&mut self) -> Option<Report> {
        let instance = self.instance.as_mut()?;
        let report = instance.verdict.report(&instance.emulator)?.clone();
        instance.verdict.accept_report();
        Some(report)
    }

    /// The last value that `print` has found, unless it has been taken.
    pub fn take_value(&mut self) -> Option<basic::Value> {
        self.mailbox.open().last_value.take()
    }

    async fn conclude(&mut self) -> Result<(), Stop> {
        self.conclude_machine().await?;
        self.check_breakpoints()
    }

    /// Lets the current machine respond to its last input, and gives its verdict.
    async fn conclude_machine(&mut self) -> Result<(), Stop> {
        let Some(instance) = self.instance.as_ref().filter(|_| !self.options.is_interactive) else {
            return Ok(());
        };
        let is_responding = match instance.verdict.pending {
            Pending::Key | Pending::Gesture => true,
            Pending::Load => self.has_only_loaded,
            Pending::Nothing | Pending::AfterText => false,
        };
        let context = &mut self.step_context().await?;
        let responded = async {
            if is_responding {
                wait::for_last_response(context).await?;
            }
            wait::for_imminent_report(context, true).await
        };
        match responded.await {
            Err(Stop::Break(reason)) => context.print_line(&reason),
            outcome => outcome?,
        }
        basic_steps::complete_subroutines(context).await?;
        self.judge()?;
        self.instance.as_mut().map_or(Ok(()), |instance| instance.verdict.judge_return(&instance.emulator))
    }

    fn judge(&mut self) -> Result<(), Stop> {
        self.instance.as_mut().map_or(Ok(()), |instance| instance.verdict.judge(instance.emulator.language()))
    }

    pub fn check_breakpoints(&mut self) -> Result<(), Stop> {
        self.instance.as_ref().map_or(Ok(()), |instance| Ok(self.breakpoints.check_reachable(instance)?))
    }

    /// Adds to a failure its place in the script, and the state of the machine.
    fn explain(&mut self, outcome: Result<(), Stop>, place: Option<(&Place, &Row)>) -> Result<(), Stop> {
        let placed = |headline: &str| match place {
            Some((place, row)) => place.failure_in(row, headline),
            None => format!("error: {headline}"),
        };
        let mut with_state = |message: String| {
            let (headline, detail) = message.split_once('\n').unwrap_or((&message, ""));
            let state = self.instance.as_mut().map(|instance| {
                instance.verdict.accept_failure();
                let unreachable =
                    self.breakpoints.check_reachable(instance).err().map(|cause| format!("note: {cause}"));
                let rom_reading = instance
                    .emulator
                    .rom_reading_note()
                    .map(|note| format!("note: {note}: {}", rom_help::TRY_ORIGINAL));
                let notes = [unreachable, rom_reading, instance.report_note()]
                    .into_iter()
                    .flatten()
                    .map(|note| note + "\n");
                notes.collect::<String>() + &print::framed_screen(&instance.emulator)
            });
            format!("{}\n{detail}{}", placed(headline), state.unwrap_or_default())
        };
        match (outcome, place) {
            (Err(Stop::Break(reason)), _) => {
                self.mailbox.send(Event::Output(format!("{reason}\n")));
                Ok(())
            }
            (Err(Stop::Failed(message)), _) => Err(Stop::Failed(with_state(message))),
            (Err(Stop::UnexpectedError(message)), _) => Err(Stop::UnexpectedError(with_state(message))),
            (Err(Stop::BadInput(error)), Some((place, row)))
                if !error.is::<RenderedDiagnostic>() && !error.is::<BadOption>() =>
            {
                Err(Stop::BadInput(place.mistake_in(row, &format!("{error:#}")).into()))
            }
            (outcome, _) => outcome,
        }
    }

    /// Starts a machine, unless one is running.
    async fn start(&mut self) -> Result<(), Stop> {
        self.step_context().await.map(drop)
    }

    fn finish(&mut self) -> anyhow::Result<()> {
        let Some(instance) = &mut self.instance else { return Ok(()) };
        let saved = self.save_folder.finish(&mut instance.emulator);
        instance.finish(&mut self.counts).and(saved)
    }

    /// As the `machine` steps so far have left it.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    /// None until a step has needed a machine.
    pub fn instance(&self) -> Option<&Instance> {
        self.instance.as_ref()
    }

    /// Why and where a breakpoint or a step of the debugger has stopped the machine. None once it has run on.
    pub fn last_stop(&self) -> Option<&crate::DebugStop> {
        self.breakpoints.last_stop(&self.instance.as_ref()?.emulator)
    }

    /// A file that the machine has saved in a test.
    pub fn saved_file(&self, path: &Path) -> Option<&[u8]> {
        self.save_folder.in_memory(path)
    }

    pub(crate) fn emulator(&mut self) -> Option<&mut Emulator> {
        self.instance.as_mut().map(|instance| &mut *instance.emulator)
    }

    pub fn take_counts(&mut self) -> Counts {
        std::mem::take(&mut self.counts)
    }

    async fn restart(&mut self, sources: Vec<Source>) -> Result<(), Stop> {
        self.finish_machine().await?;
        self.start_with(sources).await
    }

    async fn start_with(&mut self, mut sources: Vec<Source>) -> Result<(), Stop> {
        let guard = self
            .submission
            .as_ref()
            .map_or(Ok(None), |submission| submission.merge_into(&mut sources, &self.setup))?;
        self.install(self.setup.start(&self.host, &sources)?, sources);
        if let Some((instance, guard)) = self.instance.as_mut().zip(guard) {
            instance.emulator.debugger().pause_at_lines(true);
            instance.guard = Some(guard);
        }
        self.await_load().await
    }

    async fn finish_machine(&mut self) -> Result<(), Stop> {
        self.has_only_loaded = false;
        self.conclude_machine().await?;
        Ok(self.finish()?)
    }

    fn install(&mut self, emulator: Emulator, sources: Vec<Source>) {
        self.save_folder.set_program(&sources);
        self.inputs.add(sources.iter().filter_map(|source| source.path.clone()).chain(self.setup.rom.path()));
        (self.has_only_loaded, self.settled_starts) = (true, None);
        let (files, probes) = (self.host.files.clone(), self.options.probes);
        let instance = self.instance.insert(Instance::new(
            files,
            emulator,
            &self.setup,
            sources,
            probes,
            self.symbols.clone(),
        ));
        instance.verdict.is_lenient = self.options.is_interactive;
        self.breakpoints.move_to(instance);
        self.equip_machine();
    }

    async fn await_load(&mut self) -> Result<(), Stop> {
        let Some(context) = &mut self.current_context() else { return Ok(()) };
        let pending = if context.instance.has_files() { Pending::Load } else { Pending::Nothing };
        wait::until_loaded(context).await?;
        let Instance { emulator, verdict, .. } = context.instance;
        verdict.pending = pending;
        // A ZX81 program loads with the screen that it was saved with, which is not new output.
        let is_starting = pending == Pending::Load
            && emulator.activity() == Activity::Busy
            && emulator.model().family() == Family::Zx81;
        verdict.earlier_screen = is_starting.then(|| emulator.screen().rows());
        Ok(())
    }

    /// Starts a machine if there is none.
    async fn step_context(&mut self) -> Result<StepContext<'_>, Stop> {
        if self.instance.is_none() {
            self.start_with(self.sources.to_vec()).await?;
        }
        Ok(self.current_context().expect("a machine has just been started"))
    }

    pub(crate) fn current_context(&mut self) -> Option<StepContext<'_>> {
        Some(StepContext {
            instance: self.instance.as_mut()?,
            files: &*self.host.files,
            mailbox: &self.mailbox,
            save_folder: &mut self.save_folder,
            inputs: &mut self.inputs,
            breakpoints: &mut self.breakpoints,
            at_breakpoint: AtBreakpoint::EndStep,
            is_output_due: &mut self.is_output_due,
        })
    }
}
